//! Folding floating-point arithmetic.

use std::cmp::Ordering;

use opsmith::{ApFloat, Fold, Folded, Folder};

use super::{binary_folders, evaluate, is_float, when};
use crate::arith::*;

fn is_one(value: ApFloat) -> bool {
    value == ApFloat::from_f64(value.kind(), 1.0)
}

/// The operand that lies further in `direction`, where -0 is less than +0. A NaN is kept or passed over.
fn extremum(a: ApFloat, b: ApFloat, direction: Ordering, keeps_nan: bool) -> Option<ApFloat> {
    let first_wins = match a.compare(b) {
        None => a.is_nan() == keeps_nan,
        Some(order) => order.then(b.is_negative().cmp(&a.is_negative())) == direction,
    };
    Some(if first_wins { a } else { b })
}

binary_folders! { ApFloat:
    AddFOp: |ir, _, lhs, rhs| when(is_float(ir, rhs, |b| b.is_zero() && b.is_negative()), lhs), |a, b| Some(a.plus(*b));
    SubFOp: |ir, _, lhs, rhs| when(is_float(ir, rhs, |b| b.is_zero() && !b.is_negative()), lhs), |a, b| Some(a.minus(*b));
    MulFOp: |ir, op, lhs, rhs| {
        let zero_absorbs = op.fastmath(ir).contains(FastMathFlags::NNAN | FastMathFlags::NSZ);
        when(is_float(ir, rhs, is_one), lhs).or_else(|| when(zero_absorbs && is_float(ir, rhs, ApFloat::is_zero), rhs))
    }, |a, b| Some(a.times(*b));
    DivFOp: |ir, _, lhs, rhs| when(is_float(ir, rhs, is_one), lhs), |a, b| Some(a.divided_by(*b));
    RemFOp: |_, _, _, _| None, |a, b| Some(a.remainder(*b));

    MaximumFOp: |ir, _, lhs, rhs| when(lhs == rhs || is_float(ir, rhs, |b| b.is_infinite() && b.is_negative()), lhs),
        |a, b| extremum(*a, *b, Ordering::Greater, true);
    MinimumFOp: |ir, _, lhs, rhs| when(lhs == rhs || is_float(ir, rhs, |b| b.is_infinite() && !b.is_negative()), lhs),
        |a, b| extremum(*a, *b, Ordering::Less, true);
    MaxNumFOp: |ir, _, lhs, rhs| when(lhs == rhs || is_float(ir, rhs, ApFloat::is_nan), lhs),
        |a, b| extremum(*a, *b, Ordering::Greater, false);
    MinNumFOp: |ir, _, lhs, rhs| when(lhs == rhs || is_float(ir, rhs, ApFloat::is_nan), lhs),
        |a, b| extremum(*a, *b, Ordering::Less, false);
}

impl Fold for NegFOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let twice = self.operand(f).defined_by::<NegFOp>(f).map(|inner| inner.operand(f).into());
        twice.or_else(|| evaluate(f, self, |[a]: [ApFloat; 1]| Some(a.negated())))
    }
}
