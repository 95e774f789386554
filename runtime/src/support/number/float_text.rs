//! Floats as MLIR prints them: six digits if they read back exactly, else all that the kind needs, else the bits.

use std::fmt;
use std::iter::repeat_n;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_apfloat::Float;
use smallvec::SmallVec;

use super::{ApFloat, FloatKind};

/// The significant digits of the short form. It is written with one more, which is always zero.
const SHORT_DIGITS: u32 = 6;
/// The most zeros that the long form writes to avoid an exponent.
const MAX_PADDING: i32 = 3;

type Text = SmallVec<[u8; 48]>;

impl ApFloat {
    /// Writes the decimal form, or returns false where MLIR prints the bits.
    fn write_decimal(self, text: &mut Text) -> bool {
        let Some((significand, exponent)) = self.binary_parts() else { return false };
        text.extend(self.is_negative().then_some(b'-'));
        let sign_length = text.len();
        Decimal::new(significand, exponent, SHORT_DIGITS).write_short(text);
        if self.is_nearest_to(text) {
            return true;
        }
        text.truncate(sign_length);
        let precision = 2 + digits_in_bits(self.kind().precision());
        Decimal::new(significand, exponent, precision).write_long(precision, text)
    }

    /// The magnitude of a finite float, as `significand * 2^exponent`.
    fn binary_parts(self) -> Option<(u128, i32)> {
        let (bits, fraction_bits, bias) = match self.kind() {
            FloatKind::F80 | FloatKind::F128 => (self.to_quad().abs().to_bits(), 112, 16383),
            _ => (self.to_f64().abs().to_bits().into(), 52, 1023),
        };
        let field = (bits >> fraction_bits) as i32;
        let significand = u128::from(field != 0) << fraction_bits | bits & ((1 << fraction_bits) - 1);
        (field <= 2 * bias).then_some((significand, field.max(1) - bias - fraction_bits))
    }

    fn is_nearest_to(self, decimal: &[u8]) -> bool {
        let Ok(decimal) = str::from_utf8(decimal) else { return false };
        Self::from_decimal(self.kind(), self.is_negative(), decimal.trim_start_matches('-')) == Some(self)
    }
}

/// The text that MLIR prints for this float, without its type.
impl fmt::Display for ApFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Text::new();
        if self.write_decimal(&mut text) {
            f.write_str(&String::from_utf8_lossy(&text))
        } else {
            write!(f, "0x{:X}", self.to_bits())
        }
    }
}

/// Estimates with 59/196 for log10(2). MLIR's digits depend on this very fraction.
fn digits_in_bits(bits: u32) -> u32 {
    bits * 59 / 196
}

/// `digits * 10^exponent`, with no zero at the end of `digits`.
struct Decimal {
    digits: u128,
    exponent: i32,
}

impl Decimal {
    /// `significand * 2^exponent` to `precision` digits.
    ///
    /// MLIR first cuts the exact expansion to about that many digits, judged by its length in bits, and only then
    /// rounds half up. So the last digit is sometimes truncated, and the same must happen here.
    fn new(significand: u128, exponent: i32, precision: u32) -> Self {
        if significand == 0 {
            return Self { digits: 0, exponent: 0 };
        }
        let zeros = significand.trailing_zeros();
        let (odd, twos) = (significand >> zeros, exponent + zeros as i32);
        let fraction_digits = twos.min(0).unsigned_abs();
        let expansion_bits = bits_of_product(odd, fraction_digits) + twos.max(0).unsigned_abs();
        let cut = digits_in_bits(expansion_bits.saturating_sub((precision * 196).div_ceil(59)));
        let mut exponent = cut as i32 - fraction_digits as i32;
        let mut digits = scale(odd, twos - exponent, -exponent);

        let excess = (digits.ilog10() + 1).saturating_sub(precision);
        if excess > 0 {
            let unit = 10_u128.pow(excess);
            digits = (digits + unit / 2) / unit;
            exponent += excess as i32;
        }
        while digits.is_multiple_of(10) {
            digits /= 10;
            exponent += 1;
        }
        Self { digits, exponent }
    }

    /// `1.500000e+02`
    fn write_short(&self, text: &mut Text) {
        self.write_scientific(SHORT_DIGITS as usize, b'e', 2, text);
    }

    /// `150.25`, `0.0015` or `1.5E-9`. Writes nothing and returns false for a whole number that needs no exponent.
    fn write_long(&self, precision: u32, text: &mut Text) -> bool {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.digits).as_bytes();
        let whole_digits = digits.len() as i32 + self.exponent;
        if self.exponent > MAX_PADDING || whole_digits > precision as i32 || whole_digits <= -MAX_PADDING {
            self.write_scientific(1, b'E', 1, text);
        } else if self.exponent >= 0 {
            return false;
        } else {
            let (whole, fraction) = digits.split_at(whole_digits.max(0) as usize);
            text.extend_from_slice(if whole.is_empty() { b"0" } else { whole });
            text.push(b'.');
            text.extend(repeat_n(b'0', whole_digits.min(0).unsigned_abs() as usize));
            text.extend_from_slice(fraction);
        }
        true
    }

    fn write_scientific(&self, min_fraction_digits: usize, letter: u8, min_exponent_digits: usize, text: &mut Text) {
        let mut buffer = itoa::Buffer::new();
        let (first, fraction) = buffer.format(self.digits).as_bytes().split_at(1);
        let exponent = self.exponent + fraction.len() as i32;
        text.extend_from_slice(&[first[0], b'.']);
        text.extend_from_slice(fraction);
        text.extend(repeat_n(b'0', min_fraction_digits.saturating_sub(fraction.len())));
        text.extend_from_slice(&[letter, if exponent < 0 { b'-' } else { b'+' }]);
        let exponent = buffer.format(exponent.unsigned_abs()).as_bytes();
        text.extend(repeat_n(b'0', min_exponent_digits.saturating_sub(exponent.len())));
        text.extend_from_slice(exponent);
    }
}

/// The length in bits of `value * 5^fives`.
fn bits_of_product(value: u128, fives: u32) -> u32 {
    if fives == 0 {
        return value.ilog2() + 1;
    }
    let logarithm = (value as f64).log2() + f64::from(fives) * 5_f64.log2();
    // The logarithm decides, unless it is so near a whole number that its error could matter.
    if (1e-6..1.0 - 1e-6).contains(&logarithm.fract()) {
        return logarithm as u32 + 1;
    }
    (BigUint::from(5_u8).pow(fives) * value).bits() as u32
}

/// `value * 2^twos * 5^fives`, rounded down. The caller knows that this fits.
fn scale(value: u128, twos: i32, fives: i32) -> u128 {
    let [twos_up, twos_down, fives_up, fives_down] = [twos, -twos, fives, -fives].map(|power| power.max(0) as u32);
    let without_allocating = || {
        let numerator = value.checked_mul(5_u128.checked_pow(fives_up)?)?.checked_mul(1_u128.checked_shl(twos_up)?)?;
        Some(numerator.unbounded_shr(twos_down) / 5_u128.checked_pow(fives_down)?)
    };
    without_allocating().unwrap_or_else(|| {
        let five = BigUint::from(5_u8);
        let scaled = ((five.pow(fives_up) * value) << twos_up >> twos_down) / five.pow(fives_down);
        scaled.to_u128().expect("the digits of the widest format fit in 128 bits")
    })
}

#[cfg(test)]
mod tests {
    use rustc_apfloat::ieee::Double;

    use super::*;

    /// `rustc_apfloat` follows LLVM's way of choosing digits, with big integers throughout.
    #[test]
    fn digits_agree_with_the_software_floats() {
        let mut state = 0x9E37_79B9_7F4A_7C15_u64;
        for round in 0..1500 {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let value = match round % 3 {
                0 => f64::from_bits(state),
                1 => f64::from(f32::from_bits((state >> 32) as u32)),
                _ => (state >> 40) as f64 / 10_f64.powi(round % 13),
            };
            let Some((significand, exponent)) = ApFloat::from_f64(FloatKind::F64, value).binary_parts() else {
                continue;
            };
            let reference = Double::from_bits(value.abs().to_bits().into());
            let (mut short, mut long) = (Text::new(), Text::new());
            Decimal::new(significand, exponent, 6).write_short(&mut short);
            assert_eq!(str::from_utf8(&short).unwrap(), format!("{reference:#0$.6}", 0));
            Decimal::new(significand, exponent, 17).write_long(17, &mut long);
            let expected = Some(format!("{reference:.17}")).filter(|text| text.contains('.'));
            assert_eq!(str::from_utf8(&long).unwrap(), expected.unwrap_or_default());
        }
    }
}
