//! Folding integer arithmetic. What would be undefined or poison is left as it is.

use std::cmp::{max_by, min_by};

use opsmith::{ApInt, Attr, Fold, FoldResult, Folded, Folder, Ir, Op, OpView, Value};

use super::{binary_folders, evaluate_result, filled, is_int, when};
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

/// `a`, if `value` is `a - b`.
fn minuend(ir: &Ir, value: Value, b: Value) -> Option<Value> {
    operands_of::<SubIOp>(ir, value).filter(|&(_, rhs)| rhs == b).map(|(a, _)| a)
}

/// Whether one value is the other with every bit flipped.
fn are_complements(ir: &Ir, a: Value, b: Value) -> bool {
    let flips =
        |a, b| operands_of::<XOrIOp>(ir, a).is_some_and(|(lhs, mask)| lhs == b && is_int(ir, mask, ApInt::is_all_ones));
    flips(a, b) || flips(b, a)
}

/// `a`, if `dividend` is `a * divisor` and is known not to have wrapped.
fn exact_factor(ir: &Ir, dividend: Value, divisor: Value, no_wrap: IntegerOverflowFlags) -> Option<Folded> {
    dividend.defined_by::<MulIOp>(ir).filter(|product| product.overflow_flags(ir).contains(no_wrap))?;
    partner::<MulIOp>(ir, dividend, divisor).map(Folded::from)
}

fn zero_like(ir: &Ir, value: Value) -> Option<Folded> {
    filled(ir, value, false).map(Folded::from)
}

/// The signed quotient, rounded up or down.
fn rounded_quotient(a: &ApInt, b: &ApInt, up: bool) -> Option<ApInt> {
    let (quotient, remainder) = a.signed_div_rem(b)?;
    let is_positive = a.is_negative() == b.is_negative();
    let step = if remainder.is_zero() || is_positive != up {
        0
    } else if up {
        1
    } else {
        -1
    };
    Some(quotient.wrapping_add(&ApInt::from_i64(a.width(), step)))
}

fn shifted(a: &ApInt, amount: &ApInt, shift: fn(&ApInt, u32) -> ApInt) -> Option<ApInt> {
    u32::try_from(amount.to_u64()?).ok().filter(|&amount| amount < a.width()).map(|amount| shift(a, amount))
}

/// The identities of a minimum or maximum, given the constant that always wins and the one that always loses.
fn extremum(ir: &Ir, lhs: Value, rhs: Value, wins: fn(u32) -> ApInt, loses: fn(u32) -> ApInt) -> Option<Folded> {
    let equals = |bound: fn(u32) -> ApInt| is_int(ir, rhs, |constant| *constant == bound(constant.width()));
    when(lhs == rhs || equals(wins), rhs).or_else(|| when(equals(loses), lhs))
}

binary_folders! { ApInt:
    AddIOp: |ir, _, lhs, rhs| when(is_int(ir, rhs, ApInt::is_zero), lhs)
        .or_else(|| minuend(ir, lhs, rhs).or_else(|| minuend(ir, rhs, lhs)).map(Folded::from)),
        |a, b| Some(a.wrapping_add(b));
    SubIOp: |ir, _, lhs, rhs| {
        if lhs == rhs {
            return zero_like(ir, lhs);
        }
        when(is_int(ir, rhs, ApInt::is_zero), lhs).or_else(|| partner::<AddIOp>(ir, lhs, rhs).map(Folded::from))
    }, |a, b| Some(a.wrapping_sub(b));
    MulIOp: |ir, _, lhs, rhs| when(is_int(ir, rhs, ApInt::is_zero), rhs).or_else(|| when(is_int(ir, rhs, ApInt::is_one), lhs)),
        |a, b| Some(a.wrapping_mul(b));

    DivUIOp: |ir, _, lhs, rhs| when(is_int(ir, rhs, ApInt::is_one), lhs).or_else(|| exact_factor(ir, lhs, rhs, IntegerOverflowFlags::NUW)),
        |a, b| Some(a.unsigned_div_rem(b)?.0);
    DivSIOp: |ir, _, lhs, rhs| when(is_int(ir, rhs, ApInt::is_one), lhs).or_else(|| exact_factor(ir, lhs, rhs, IntegerOverflowFlags::NSW)),
        |a, b| Some(a.signed_div_rem(b)?.0);
    CeilDivUIOp: |ir, _, lhs, rhs| when(is_int(ir, rhs, ApInt::is_one), lhs),
        |a, b| a.unsigned_div_rem(b).map(|(quotient, rest)| quotient.wrapping_add(&ApInt::from_i64(a.width(), (!rest.is_zero()).into())));
    CeilDivSIOp: |ir, _, lhs, rhs| when(is_int(ir, rhs, ApInt::is_one), lhs), |a, b| rounded_quotient(a, b, true);
    FloorDivSIOp: |ir, _, lhs, rhs| when(is_int(ir, rhs, ApInt::is_one), lhs), |a, b| rounded_quotient(a, b, false);
    RemUIOp: |ir, _, lhs, rhs| is_int(ir, rhs, ApInt::is_one).then(|| zero_like(ir, lhs))?, |a, b| Some(a.unsigned_div_rem(b)?.1);
    RemSIOp: |ir, _, lhs, rhs| is_int(ir, rhs, ApInt::is_one).then(|| zero_like(ir, lhs))?,
        |a, b| if b.is_all_ones() { Some(ApInt::zero(a.width())) } else { Some(a.signed_div_rem(b)?.1) };

    AndIOp: |ir, _, lhs, rhs| when(is_int(ir, rhs, ApInt::is_zero), rhs)
        .or_else(|| when(is_int(ir, rhs, ApInt::is_all_ones), lhs))
        .or_else(|| are_complements(ir, lhs, rhs).then(|| zero_like(ir, lhs))?)
        .or_else(|| when(partner::<AndIOp>(ir, lhs, rhs).is_some(), lhs))
        .or_else(|| when(partner::<AndIOp>(ir, rhs, lhs).is_some(), rhs)),
        |a, b| Some(a.and(b));
    OrIOp: |ir, _, lhs, rhs| when(is_int(ir, rhs, ApInt::is_zero), lhs)
        .or_else(|| is_int(ir, rhs, ApInt::is_all_ones).then(|| rhs.constant(ir).map(Folded::from))?)
        .or_else(|| are_complements(ir, lhs, rhs).then(|| filled(ir, lhs, true).map(Folded::from))?),
        |a, b| Some(a.or(b));
    XOrIOp: |ir, _, lhs, rhs| when(is_int(ir, rhs, ApInt::is_zero), lhs)
        .or_else(|| (lhs == rhs).then(|| zero_like(ir, lhs))?)
        .or_else(|| partner::<XOrIOp>(ir, lhs, rhs).or_else(|| partner::<XOrIOp>(ir, rhs, lhs)).map(Folded::from)),
        |a, b| Some(a.xor(b));

    ShLIOp: |ir, _, lhs, rhs| when(is_int(ir, rhs, ApInt::is_zero), lhs), |a, b| shifted(a, b, ApInt::shl);
    ShRSIOp: |ir, _, lhs, rhs| when(is_int(ir, rhs, ApInt::is_zero), lhs), |a, b| shifted(a, b, ApInt::signed_shr);
    ShRUIOp: |ir, _, lhs, rhs| when(is_int(ir, rhs, ApInt::is_zero), lhs), |a, b| shifted(a, b, ApInt::unsigned_shr);

    MaxSIOp: |ir, _, lhs, rhs| extremum(ir, lhs, rhs, ApInt::signed_max, ApInt::signed_min),
        |a, b| Some(max_by(a, b, |a, b| a.signed_cmp(b)).clone());
    MinSIOp: |ir, _, lhs, rhs| extremum(ir, lhs, rhs, ApInt::signed_min, ApInt::signed_max),
        |a, b| Some(min_by(a, b, |a, b| a.signed_cmp(b)).clone());
    MaxUIOp: |ir, _, lhs, rhs| extremum(ir, lhs, rhs, ApInt::all_ones, ApInt::zero),
        |a, b| Some(max_by(a, b, |a, b| a.unsigned_cmp(b)).clone());
    MinUIOp: |ir, _, lhs, rhs| extremum(ir, lhs, rhs, ApInt::zero, ApInt::all_ones),
        |a, b| Some(min_by(a, b, |a, b| a.unsigned_cmp(b)).clone());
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
    evaluate_pair(f, op, |a, b| {
        let width = a.width();
        let product = widen(a, 2 * width).wrapping_mul(&widen(b, 2 * width));
        [product.signed_resize(width), product.signed_shr(width).signed_resize(width)]
    })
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
