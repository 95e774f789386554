//! Folding integer arithmetic. What would be undefined or poison is left as it is.

use opsmith::{ApInt, Attr, Fold, FoldResult, Folded, Folder, Ir, Op, OpView, Value};

use super::{evaluate_result, filled, is_int, when};
use crate::arith::*;

/// The operands of the `T` that defines `value`.
fn operands_of<T: OpView>(ir: &Ir, value: Value) -> Option<(Value, Value)> {
    match value.defined_by::<T>(ir)?.operands(ir) {
        &[lhs, rhs] => Some((lhs, rhs)),
        _ => None,
    }
}

/// `a`, if `value` is `a T b` or `b T a`.
fn partner<T: OpView>(ir: &Ir, value: Value, b: Value) -> Option<Value> {
    let (lhs, rhs) = operands_of::<T>(ir, value)?;
    if rhs == b { Some(lhs) } else { (lhs == b).then_some(rhs) }
}

/// The constant whose bits are all `set`, if one operand of `op` is the other with every bit flipped.
pub(crate) fn complementary(ir: &Ir, op: Op, set: bool) -> Option<Folded> {
    let &[lhs, rhs] = op.operands(ir) else { return None };
    let flips =
        |a, b| operands_of::<XOrIOp>(ir, a).is_some_and(|(lhs, mask)| lhs == b && is_int(ir, mask, ApInt::is_all_ones));
    (flips(lhs, rhs) || flips(rhs, lhs)).then(|| filled(ir, lhs, set).map(Folded::from))?
}

/// `a & b`, if `op` is `(a & b) & b` in any order.
pub(crate) fn masked_again(ir: &Ir, op: Op) -> Option<Folded> {
    let &[lhs, rhs] = op.operands(ir) else { return None };
    [(lhs, rhs), (rhs, lhs)].into_iter().find_map(|(both, b)| when(partner::<AndIOp>(ir, both, b).is_some(), both))
}

/// `a`, if `op` divides `a * b` by `b` and the product is known not to have wrapped.
pub(crate) fn exact_factor(ir: &Ir, op: Op, no_wrap: IntegerOverflowFlags) -> Option<Folded> {
    let &[dividend, divisor] = op.operands(ir) else { return None };
    dividend.defined_by::<MulIOp>(ir).filter(|product| product.overflow_flags(ir).contains(no_wrap))?;
    partner::<MulIOp>(ir, dividend, divisor).map(Folded::from)
}

/// The signed quotient, rounded up or down.
pub(crate) fn signed_quotient(a: &ApInt, b: &ApInt, up: bool) -> Option<ApInt> {
    let (quotient, remainder) = a.signed_div_rem(b)?;
    let is_rounded_already = remainder.is_zero() || (a.is_negative() == b.is_negative()) != up;
    let step = ApInt::from_i64(a.width(), if up { 1 } else { -1 });
    Some(if is_rounded_already { quotient } else { quotient.wrapping_add(&step) })
}

pub(crate) fn unsigned_ceiling(a: &ApInt, b: &ApInt) -> Option<ApInt> {
    let (quotient, remainder) = a.unsigned_div_rem(b)?;
    Some(quotient.wrapping_add(&ApInt::from_i64(a.width(), (!remainder.is_zero()).into())))
}

/// Dividing the least value by -1 overflows, but leaves nothing over.
pub(crate) fn signed_remainder(a: &ApInt, b: &ApInt) -> Option<ApInt> {
    Some(if b.is_all_ones() { ApInt::zero(a.width()) } else { a.signed_div_rem(b)?.1 })
}

/// A shift by the width or more gives poison.
pub(crate) fn shift_amount(amount: &ApInt) -> Option<u32> {
    u32::try_from(amount.to_u64()?).ok().filter(|&bits| bits < amount.width())
}

fn pair(first: impl Into<FoldResult>, second: Attr) -> Folded {
    Folded::Results([first.into(), second.into()].into())
}

/// Folds an op with two results whose operands are constants.
fn evaluate_pair(f: &Folder<'_>, op: Op, compute: impl Fn(&ApInt, &ApInt) -> [ApInt; 2]) -> Option<Folded> {
    let result = |position| evaluate_result(f, op, position, |[a, b]| compute(&a, &b).into_iter().nth(position));
    Some(pair(result(0)?, result(1)?))
}

/// Folds a full multiplication, whose operands `widen` extends.
fn fold_wide_product(f: &Folder<'_>, op: Op, widen: fn(&ApInt, u32) -> ApInt) -> Option<Folded> {
    let rhs = op.operands(f)[1];
    if is_int(f, rhs, ApInt::is_zero) {
        return f.constant(rhs).map(|zero| pair(zero, zero));
    }
    evaluate_pair(f, op, |a, b| wide_product(a, b, widen))
}

/// The low and the high half of the product.
pub(crate) fn wide_product(a: &ApInt, b: &ApInt, widen: fn(&ApInt, u32) -> ApInt) -> [ApInt; 2] {
    let width = a.width();
    let product = widen(a, 2 * width).wrapping_mul(&widen(b, 2 * width));
    [product.signed_resize(width), product.signed_shr(width).signed_resize(width)]
}

impl Fold for AddUIExtendedOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        if is_int(f, self.rhs(f), ApInt::is_zero) {
            return Some(pair(self.lhs(f), filled(f, self.overflow(f), false)?));
        }
        evaluate_pair(f, *self, |a, b| {
            let (sum, carry) = a.unsigned_add(b);
            [sum, ApInt::from_bool(carry)]
        })
    }
}

impl Fold for MulSIExtendedOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        fold_wide_product(f, *self, ApInt::signed_resize)
    }
}

impl Fold for MulUIExtendedOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        if is_int(f, self.rhs(f), ApInt::is_one) {
            return Some(pair(self.lhs(f), filled(f, self.high(f), false)?));
        }
        fold_wide_product(f, *self, ApInt::unsigned_resize)
    }
}
