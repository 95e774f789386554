//! Which values affine ops rely on to stay dimensions and symbols.

use hashbrown::HashSet;
use opsmith::interfaces::DynShapedDimOpInterface;
use opsmith::{AffineScope, Ir, Op, OpOperand, Region, Trait};

use super::{AppliedMap, DmaStartOp, DmaWaitOp, ParallelOp};
use crate::memref::{AllocOp, CastOp};

/// How many users are looked at before the answer is yes.
const MOST_VISITED: usize = 256;

/// Whether one of `uses` may be a dimension or symbol of an affine op, or something that one is computed from. Not
/// every equal value can then take its place.
pub(crate) fn may_need_symbol(ir: &Ir, uses: impl IntoIterator<Item = OpOperand>) -> bool {
    let (mut pending, mut seen) = (Vec::from_iter(uses), HashSet::new());
    while let Some(operand) = pending.pop() {
        let (user, value) = (operand.owner(), operand.value(ir));
        let hands_on = if value.ty(ir).is_index() {
            if restricted_maps(ir, user).iter().any(|applied| applied.operands().contains(&value)) {
                return true;
            }
            user.is::<AllocOp>(ir) || user.is_effect_free(ir)
        } else {
            user.is::<DynShapedDimOpInterface>(ir) || user.is::<CastOp>(ir)
        };
        if hands_on && !is_at_top(ir, user) && seen.insert(user) {
            pending.extend(user.results(ir).iter().flat_map(|result| result.uses(ir)));
        }
        if seen.len() > MOST_VISITED {
            return true;
        }
    }
    false
}

/// Whether a result of `op` is a symbol only because of what `op` is, and an affine op may rely on that.
pub(crate) fn gives_needed_symbol(ir: &Ir, op: Op) -> bool {
    let scope = AffineScope::around(ir, op);
    let symbols = op.results(ir).iter().filter(|&&result| scope.may_be_symbol(result));
    !is_at_top(ir, op) && may_need_symbol(ir, symbols.flat_map(|symbol| symbol.uses(ir)))
}

/// Whether the IR stays valid if the ops of `region` take the place of `op`.
pub(crate) fn may_dissolve(ir: &Ir, op: Op, region: Region) -> bool {
    region.may_replace(ir, op) && !gives_needed_symbol(ir, op)
}

/// Whether `op` is directly in an affine scope, where every index is a symbol.
fn is_at_top(ir: &Ir, op: Op) -> bool {
    op.parent_op(ir).is_some_and(|parent| parent.has_trait(ir, Trait::AffineScope))
}

/// The maps of `op` whose operands must be valid dimensions and symbols.
pub(super) fn restricted_maps(ir: &Ir, op: Op) -> Vec<AppliedMap> {
    if let Some(op) = ir.cast::<ParallelOp>(op) {
        op.bounds(ir).into()
    } else if let Some(op) = ir.cast::<DmaStartOp>(op) {
        op.endpoints(ir).iter().map(|endpoint| endpoint.subscripts().clone()).collect()
    } else if let Some(op) = ir.cast::<DmaWaitOp>(op) {
        vec![op.tag(ir).subscripts().clone()]
    } else {
        AffineScope::restricted_maps(ir, op).collect()
    }
}
