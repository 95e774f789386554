//! Reads decimal literals, rounding each once.

use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float, Round, Status};

use super::{ApFloat, FloatKind};

/// More significant digits than any number has that lies halfway between two floats.
const MAX_DIGITS: usize = 11_600;

/// A power of ten that is beyond every kind, as is its reciprocal.
const MAX_EXPONENT: i64 = 5000;

impl ApFloat {
    /// The float of this kind that is nearest to `literal`, which is digits, a point and perhaps an exponent.
    pub(crate) fn from_decimal(kind: FloatKind, is_negative: bool, literal: &str) -> Option<Self> {
        let bits = match kind {
            FloatKind::F80 => shortened(literal)?.parse::<X87DoubleExtended>().ok()?.to_bits(),
            FloatKind::F128 => shortened(literal)?.parse::<Quad>().ok()?.to_bits(),
            _ => {
                let magnitude =
                    if kind == FloatKind::F64 { literal.parse().ok()? } else { for_narrowing(kind, literal)? };
                return Some(Self::from_f64(kind, if is_negative { -magnitude } else { magnitude }));
            }
        };
        Some(Self::from_bits(kind, bits | if is_negative { kind.sign_mask() } else { 0 }))
    }
}

/// An `f64` that rounds to the same float of a narrower kind as `literal` does.
fn for_narrowing(kind: FloatKind, literal: &str) -> Option<f64> {
    let nearest: f64 = literal.parse().ok()?;
    // Rounding via `f64` is wrong only if that lands on a tie, which has at most one bit more than the kind.
    if nearest.to_bits().trailing_zeros() < 52 - kind.precision()
        || ApFloat::from_f64(kind, nearest).to_f64() == nearest
    {
        return Some(nearest);
    }
    let cut = Double::from_str_r(&shortened(literal)?, Round::TowardZero).ok()?;
    let odd = cut.value.to_bits() as u64 | u64::from(cut.status.contains(Status::INEXACT));
    Some(if nearest.is_finite() { f64::from_bits(odd) } else { nearest })
}

/// A literal of bounded length that rounds as `literal` does, since software floats take quadratic time to read one.
fn shortened(literal: &str) -> Option<String> {
    let (significand, exponent) = literal.split_once(['e', 'E']).unwrap_or((literal, "0"));
    let (whole, fraction) = significand.split_once('.')?;
    let all = [whole, fraction].concat();
    let digits = all.trim_start_matches('0');
    let exponent = exponent.parse().unwrap_or(if exponent.starts_with('-') { i64::MIN } else { i64::MAX });
    let exponent =
        exponent.saturating_add(digits.len() as i64 - fraction.len() as i64).clamp(-MAX_EXPONENT, MAX_EXPONENT);
    let (kept, dropped) = digits.split_at(digits.len().min(MAX_DIGITS));
    Some(format!("0.{kept}{}e{exponent}", u8::from(dropped.bytes().any(|digit| digit != b'0'))))
}

#[cfg(test)]
mod tests {
    use super::FloatKind::*;
    use super::*;

    #[test]
    fn a_literal_is_rounded_once() {
        // This is 1 + 2^-64, which lies halfway between two values of `f80`.
        let tie = "1.0000000000000000000542101086242752217003726400434970855712890625";
        let (zeros, one) = ("0".repeat(100_000), 0x3FFF_8000_0000_0000_0000);
        for (kind, literal, bits) in [
            (F128, "0.1", 0x3FFB_9999_9999_9999_9999_9999_9999_999A),
            (F80, "0.1", 0x3FFB_CCCC_CCCC_CCCC_CCCD),
            (F80, "3.7e-4951", 1),
            (F80, "1.e99999999999999999999", 0x7FFF_8000_0000_0000_0000),
            (F80, "0.0e99999999999999999999", 0),
            (F128, "1.0E-99999999999999999999", 0),
            (F80, &format!("{tie}{zeros}"), one),
            (F80, &format!("{tie}{zeros}1"), one + 1),
            (F80, &format!("0.{zeros}1e+100001"), one),
            (F32, "1.000000059604644775390625", 0x3F80_0000),
            (F32, "1.000000059604644775390625000001", 0x3F80_0001),
            (F32, "1.0e999", 0x7F80_0000),
            (F16, "1.00146484374999999999999", 0x3C01),
        ] {
            let value = ApFloat::from_bits(kind, bits);
            assert_eq!(ApFloat::from_decimal(kind, false, literal), Some(value), "{literal:.80}");
            assert_eq!(ApFloat::from_decimal(kind, true, literal), Some(value.negated()), "-{literal:.80}");
        }
    }

    #[test]
    fn the_digits_of_a_wide_float_read_back() {
        let mut state = 1_u64;
        for kind in [F80, F128].repeat(300) {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let value = ApFloat::from_f64(kind, f64::from_bits(state >> 1));
            let text = value.to_string();
            assert!(text.starts_with("0x") || ApFloat::from_decimal(kind, false, &text) == Some(value), "{text}");
        }
    }
}
