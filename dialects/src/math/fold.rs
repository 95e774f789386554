//! Folding the ops whose results are exact.

use opsmith::{ApFloat, ApInt};

/// `value` rounded to a whole number, for the kinds that an `f64` holds exactly, if its kind has that number.
pub(super) fn rounded(value: ApFloat, round: fn(f64) -> f64) -> Option<ApFloat> {
    if value.is_nan() {
        // Arithmetic makes it quiet, which the host's rounding may not.
        return Some(value.quieted());
    }
    let whole = round(value.to_f64());
    Some(ApFloat::from_f64(value.kind(), whole)).filter(|result| value.kind().width() <= 64 && result.to_f64() == whole)
}

pub(super) fn count(value: &ApInt, count: fn(&ApInt) -> u32) -> Option<ApInt> {
    Some(ApInt::from_u64(value.width(), count(value).into()))
}

pub(super) fn power(base: &ApInt, exponent: &ApInt) -> Option<ApInt> {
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
