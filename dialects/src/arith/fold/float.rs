//! Folding floating-point arithmetic.

use std::cmp::Ordering;

use opsmith::{ApFloat, Attr, Fold, Folded, Folder, Ir, Value};

use super::{binary_folders, evaluate, is_float, map_constants, when};
use crate::arith::*;

fn is_one(value: ApFloat) -> bool {
    value == ApFloat::from_f64(value.kind(), 1.0)
}

/// What arithmetic makes of an operand that it hands on: a signalling NaN becomes quiet.
fn quieted(value: ApFloat) -> ApFloat {
    if value.is_nan() { value.plus(value) } else { value }
}

fn is_quiet_nan(value: ApFloat) -> bool {
    value.is_nan() && quieted(value) == value
}

/// `operand` if the op `is_identity`, unless it is a constant in which the op would quiet a NaN.
fn handed_on(ir: &Ir, is_identity: bool, operand: Value) -> Option<Folded> {
    let is_kept = |constant: Attr| {
        map_constants(ir, [Some(constant)], operand.ty(ir), |[a]| Some(quieted(a))).is_none_or(|new| new == constant)
    };
    when(is_identity && operand.constant(ir).is_none_or(is_kept), operand)
}

/// The operand that lies further in `direction`, where -0 is less than +0. A quiet NaN is kept or passed over, and a
/// signalling one always gives a quiet one.
fn extremum(a: ApFloat, b: ApFloat, direction: Ordering, keeps_nan: bool) -> Option<ApFloat> {
    let first_wins = match a.compare(b) {
        None if keeps_nan => a.is_nan(),
        None => is_quiet_nan(b) || (a.is_nan() && !is_quiet_nan(a)),
        Some(order) => order.then(b.is_negative().cmp(&a.is_negative())) == direction,
    };
    Some(quieted(if first_wins { a } else { b }))
}

binary_folders! { ApFloat:
    AddFOp: |ir, _, lhs, rhs| handed_on(ir, is_float(ir, rhs, |b| b.is_zero() && b.is_negative()), lhs), |a, b| Some(a.plus(*b));
    SubFOp: |ir, _, lhs, rhs| handed_on(ir, is_float(ir, rhs, |b| b.is_zero() && !b.is_negative()), lhs), |a, b| Some(a.minus(*b));
    MulFOp: |ir, op, lhs, rhs| {
        let zero_absorbs = op.fastmath(ir).contains(FastMathFlags::NNAN | FastMathFlags::NSZ);
        handed_on(ir, is_float(ir, rhs, is_one), lhs).or_else(|| when(zero_absorbs && is_float(ir, rhs, ApFloat::is_zero), rhs))
    }, |a, b| Some(a.times(*b));
    DivFOp: |ir, _, lhs, rhs| handed_on(ir, is_float(ir, rhs, is_one), lhs), |a, b| Some(a.divided_by(*b));
    RemFOp: |_, _, _, _| None, |a, b| Some(a.remainder(*b));

    MaximumFOp: |ir, _, lhs, rhs| handed_on(ir, lhs == rhs || is_float(ir, rhs, |b| b.is_infinite() && b.is_negative()), lhs),
        |a, b| extremum(*a, *b, Ordering::Greater, true);
    MinimumFOp: |ir, _, lhs, rhs| handed_on(ir, lhs == rhs || is_float(ir, rhs, |b| b.is_infinite() && !b.is_negative()), lhs),
        |a, b| extremum(*a, *b, Ordering::Less, true);
    MaxNumFOp: |ir, _, lhs, rhs| handed_on(ir, lhs == rhs || is_float(ir, rhs, is_quiet_nan), lhs),
        |a, b| extremum(*a, *b, Ordering::Greater, false);
    MinNumFOp: |ir, _, lhs, rhs| handed_on(ir, lhs == rhs || is_float(ir, rhs, is_quiet_nan), lhs),
        |a, b| extremum(*a, *b, Ordering::Less, false);
}

impl Fold for NegFOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let twice = self.operand(f).defined_by::<NegFOp>(f).map(|inner| inner.operand(f).into());
        twice.or_else(|| evaluate(f, self, |[a]: [ApFloat; 1]| Some(a.negated())))
    }
}
