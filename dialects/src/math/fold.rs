//! Folding the ops whose results are exact.

use opsmith::interfaces::ConditionallySpeculatable;
use opsmith::{ApFloat, ApInt, Fold, Folded, Folder, Ir, Speculatability};

use super::*;
use crate::arith::fold::evaluate;

/// `value` rounded to a whole number, for the kinds that an `f64` holds exactly, if its kind has that number.
fn rounded(value: ApFloat, round: fn(f64) -> f64) -> Option<ApFloat> {
    if value.is_nan() {
        // Arithmetic makes it quiet, which the host's rounding may not.
        return Some(value.plus(value));
    }
    let whole = round(value.to_f64());
    Some(ApFloat::from_f64(value.kind(), whole)).filter(|result| value.kind().width() <= 64 && result.to_f64() == whole)
}

fn count(value: &ApInt, count: fn(&ApInt) -> u32) -> Option<ApInt> {
    Some(ApInt::from_u64(value.width(), count(value).into()))
}

fn power(base: &ApInt, exponent: &ApInt) -> Option<ApInt> {
    let one = ApInt::from_i64(base.width(), 1);
    let exponent = exponent.to_i64()?;
    if exponent < 0 && !base.is_one() && !base.is_all_ones() {
        return (!base.is_zero()).then(|| ApInt::zero(base.width()));
    }
    // For 1 and -1, a negative power equals the positive one.
    let exponent = exponent.unsigned_abs();
    Some((0..u64::BITS - exponent.leading_zeros()).rev().fold(one, |result, bit| {
        let squared = result.wrapping_mul(&result);
        if exponent >> bit & 1 == 1 { squared.wrapping_mul(base) } else { squared }
    }))
}

/// A negative power of zero divides by zero.
impl ConditionallySpeculatable for IPowIOp {
    fn speculatability(self, ir: &Ir) -> Speculatability {
        let (base, exponent) = (self.lhs(ir).splat_int(ir), self.rhs(ir).splat_int(ir));
        (base.is_some_and(|base| !base.is_zero()) || exponent.is_some_and(|exponent| !exponent.is_negative())).into()
    }
}

macro_rules! folders {
    ($($op:ty: $compute:expr;)*) => {$(
        impl Fold for $op {
            fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
                evaluate(f, self, $compute)
            }
        }
    )*};
}

folders! {
    AbsFOp: |[a]: [ApFloat; 1]| Some(a.abs());
    CopySignOp: |[a, b]: [ApFloat; 2]| Some(if a.is_negative() == b.is_negative() { a } else { a.negated() });
    CeilOp: |[a]| rounded(a, f64::ceil);
    FloorOp: |[a]| rounded(a, f64::floor);
    TruncOp: |[a]| rounded(a, f64::trunc);
    RoundOp: |[a]| rounded(a, f64::round);
    RoundEvenOp: |[a]| rounded(a, f64::round_ties_even);
    AbsIOp: |[a]: [ApInt; 1]| Some(if a.is_negative() { a.wrapping_neg() } else { a });
    CountLeadingZerosOp: |[a]| count(&a, ApInt::leading_zeros);
    CountTrailingZerosOp: |[a]| count(&a, ApInt::trailing_zeros);
    CtPopOp: |[a]| count(&a, ApInt::count_ones);
    IPowIOp: |[base, exponent]| power(&base, &exponent);
}
