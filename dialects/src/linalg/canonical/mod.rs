//! The canonicalization patterns that `patterns.td` cannot say, and the Rust that it calls.

mod copies;
mod fills;
mod relayout;
mod sizes;

pub(super) use copies::{both_broadcasts, both_permutations};
pub(super) use fills::{empty_like, only_pads_with};
use opsmith::{Ir, MemRefType, Rewriter, Value};
pub(super) use relayout::{SkipsCasts, fills_every_tile, have_equal_sizes};

use super::interface::shape_of;
use super::{DynLinalgOp, YieldOp};

/// The canonicalization of every structured op.
pub(super) fn simplify(op: DynLinalgOp, r: &mut Rewriter<'_>) -> Option<()> {
    // An op that accesses a buffer of no elements cannot have a turn.
    let is_empty = |&operand: &Value| operand.ty(r).is::<MemRefType>(r) && shape_of(r, operand).contains(&0);
    if op.operands(r).iter().any(is_empty) && op.results(r).is_empty() {
        r.erase_op(op);
        return Some(());
    }
    sizes::refine_operands(op, r)
}

/// What the body of `op` yields, if it does nothing else.
fn only_yielded(ir: &Ir, op: DynLinalgOp) -> Option<&[Value]> {
    Some(ir.cast::<YieldOp>(op.body(ir).first_op(ir)?)?.operands(ir))
}

/// Whether `result` is of a structured op with one input and one init, whose body just hands on the input's element.
pub(super) fn only_moves(ir: &Ir, result: Value) -> bool {
    result.defined_by::<DynLinalgOp>(ir).is_some_and(|op| match *op.body(ir).arguments(ir) {
        [element, _] => only_yielded(ir, op) == Some(&[element]),
        _ => false,
    })
}

/// Whether `result` is of a structured op whose body does not use the element that it replaces.
pub(super) fn ignores_init(ir: &Ir, result: Value) -> bool {
    result.defined_by::<DynLinalgOp>(ir).is_some_and(|op| op.init_operands(ir).iter().all(|&it| !op.body_reads(ir, it)))
}
