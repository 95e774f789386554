//! Floats of every kind.
//!
//! A kind of at most 32 bits computes in `f64` and rounds once more, which gives the correctly rounded result since `f64`
//! has more than twice its precision. Conversions pass through `f128`, which holds every value of every kind.

use std::cmp::Ordering;

use num_traits::ToPrimitive;
use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round, Status};

use super::float_kind::QUIET_NAN;
use super::{ApInt, FloatKind};

/// A float of any kind. Equality is that of the bits; [`compare`](Self::compare) is that of the numbers.
///
/// Arithmetic rounds to nearest, ties to even. It panics if the operands differ in kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ApFloat {
    kind: FloatKind,
    /// Low half first. Two halves need less alignment than a `u128`.
    bits: [u64; 2],
}

macro_rules! arithmetic {
    ($($(#[$doc:meta])* $name:ident, $op:tt;)*) => {$(
        $(#[$doc])*
        pub fn $name(self, other: Self) -> Self {
            assert!(self.kind == other.kind, "the floats have different kinds: {} and {}", self.kind.name(), other.kind.name());
            let (a, b) = (self.to_bits(), other.to_bits());
            match self.kind {
                FloatKind::F80 => Self::from_bits(self.kind, (X87DoubleExtended::from_bits(a) $op X87DoubleExtended::from_bits(b)).value.to_bits()),
                FloatKind::F128 => Self::from_bits(self.kind, (Quad::from_bits(a) $op Quad::from_bits(b)).value.to_bits()),
                _ if self.is_nan() => self.quieted(),
                _ if other.is_nan() => other.quieted(),
                _ => {
                    // The sign of a new NaN differs between processors.
                    let result = self.to_f64() $op other.to_f64();
                    Self::from_f64(self.kind, if result.is_nan() { f64::from_bits(QUIET_NAN) } else { result })
                }
            }
        }
    )*};
}

impl ApFloat {
    /// The float with these bits; any above its width are dropped.
    #[inline]
    pub fn from_bits(kind: FloatKind, bits: u128) -> Self {
        let bits = bits & (u128::MAX >> (128 - kind.width()));
        Self { kind, bits: [bits as u64, (bits >> 64) as u64] }
    }

    /// The float whose bytes these are, least significant first.
    pub(crate) fn from_le_bytes(kind: FloatKind, bytes: &[u8]) -> Self {
        Self::from_bits(kind, bytes.iter().rfold(0, |high, &byte| high << 8 | u128::from(byte)))
    }

    /// The float of this kind that is nearest to `value`.
    #[inline]
    pub fn from_f64(kind: FloatKind, value: f64) -> Self {
        let double = Self::from_bits(FloatKind::F64, value.to_bits().into());
        match kind {
            FloatKind::F64 => double,
            FloatKind::F32 if !value.is_nan() => Self::from_bits(kind, (value as f32).to_bits().into()),
            FloatKind::F80 | FloatKind::F128 => double.convert(kind).0,
            _ => Self::from_bits(kind, kind.encode(value).into()),
        }
    }

    /// The float of this kind that is nearest to `value`, read as signed or as unsigned.
    pub fn from_int(kind: FloatKind, value: &ApInt, signed: bool) -> Self {
        // An `f64` holds a small integer exactly, so it is rounded only once.
        if let Some(small) = value.to_i64().filter(|&it| it.unsigned_abs() < 1 << 53 && (signed || it >= 0)) {
            return Self::from_f64(kind, small as f64);
        }
        let value = value.read(signed);
        // Keep as many bits as rounding needs, with the lowest saying whether any that were dropped were set.
        let kept = if kind == FloatKind::F128 { 120 } else { 112 };
        let dropped = value.bits().saturating_sub(kept);
        let sticky = value.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let high = (value.magnitude() >> dropped).to_u128().unwrap_or_default() | u128::from(sticky);
        let quad = Quad::from_u128(high).value.scalbn(dropped as i32);
        Self::from_quad(kind, if value.sign() == num_bigint::Sign::Minus { -quad } else { quad })
    }

    /// The format.
    pub fn kind(self) -> FloatKind {
        self.kind
    }

    /// The bits.
    pub fn to_bits(self) -> u128 {
        u128::from(self.bits[1]) << 64 | u128::from(self.bits[0])
    }

    /// The nearest `f64`, which is exact for all kinds but `f80` and `f128`.
    #[inline]
    pub fn to_f64(self) -> f64 {
        let single = f32::from_bits(self.bits[0] as u32);
        match self.kind {
            FloatKind::F32 if !single.is_nan() => single.into(),
            FloatKind::F64 => f64::from_bits(self.bits[0]),
            FloatKind::F80 | FloatKind::F128 => self.convert(FloatKind::F64).0.to_f64(),
            kind => kind.decode(self.bits[0] as u32),
        }
    }

    /// The integer part as an integer of `width` bits, read as signed or as unsigned, if it fits.
    pub fn to_int(self, width: u32, signed: bool) -> Option<ApInt> {
        let quad = self.to_quad();
        let shift = if quad.is_finite_non_zero() { (quad.ilogb() - 120).max(0) } else { 0 };
        let high = quad.scalbn(-shift).to_i128(128);
        let exact = num_bigint::BigInt::from(high.value) << shift;
        let value = ApInt::from_big(width, exact.clone());
        (!high.status.contains(Status::INVALID_OP) && *value.read(signed) == exact).then_some(value)
    }

    /// The nearest float of another kind, and whether nothing was lost: the value, the sign of a zero, the payload of a
    /// NaN, or that a NaN signals.
    pub fn convert(self, kind: FloatKind) -> (Self, bool) {
        if kind == self.kind {
            return (self, true);
        }
        let quad = self.to_quad();
        let converted = Self::from_quad(kind, quad);
        let is_exact = match (self.is_nan(), self.kind.quiet_mask()) {
            (true, 0) => converted.is_nan(),
            (true, _) if self != self.quieted() || kind.quiet_mask() == 0 => false,
            _ => converted.to_quad().to_bits() == quad.to_bits(),
        };
        (converted, is_exact)
    }

    /// What arithmetic makes of an operand that it hands on: a signalling NaN becomes quiet, and all else stays.
    #[must_use]
    pub fn quieted(self) -> Self {
        if self.is_nan() { Self::from_bits(self.kind, self.to_bits() | self.kind.quiet_mask()) } else { self }
    }

    pub(super) fn to_quad(self) -> Quad {
        match self.kind {
            FloatKind::F128 => Quad::from_bits(self.to_bits()),
            FloatKind::F80 => X87DoubleExtended::from_bits(self.to_bits()).convert(&mut false).value,
            _ => Double::from_bits(self.to_f64().to_bits().into()).convert(&mut false).value,
        }
    }

    fn from_quad(kind: FloatKind, quad: Quad) -> Self {
        match kind {
            FloatKind::F128 => Self::from_bits(kind, quad.to_bits()),
            FloatKind::F80 => {
                Self::from_bits(kind, FloatConvert::<X87DoubleExtended>::convert(quad, &mut false).value.to_bits())
            }
            FloatKind::F64 => Self::from_bits(kind, FloatConvert::<Double>::convert(quad, &mut false).value.to_bits()),
            _ => {
                // Rounding twice can go wrong at a tie. Rounding to odd in the first step prevents that.
                let mut is_inexact = false;
                let double: Double = quad.convert_r(Round::TowardZero, &mut is_inexact).value;
                Self::from_f64(kind, f64::from_bits(double.to_bits() as u64 | u64::from(is_inexact)))
            }
        }
    }

    fn is_wide(self) -> bool {
        self.kind.width() > 64
    }

    /// Whether it is not a number.
    #[inline]
    pub fn is_nan(self) -> bool {
        if self.is_wide() { self.to_quad().is_nan() } else { self.to_f64().is_nan() }
    }

    /// Whether it is an infinity.
    pub fn is_infinite(self) -> bool {
        if self.is_wide() { self.to_quad().is_infinite() } else { self.to_f64().is_infinite() }
    }

    /// Whether it is zero, of either sign.
    pub fn is_zero(self) -> bool {
        if self.is_wide() { self.to_quad().is_zero() } else { self.to_f64() == 0.0 }
    }

    /// Whether its sign bit is set.
    pub fn is_negative(self) -> bool {
        self.to_bits() & self.kind.sign_mask() != 0
    }

    /// Compares the numbers, which may be of different kinds; `None` if either is NaN.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        if self.is_wide() || other.is_wide() {
            self.to_quad().partial_cmp(&other.to_quad())
        } else {
            self.to_f64().partial_cmp(&other.to_f64())
        }
    }

    /// The same magnitude with the other sign, where the kind has that.
    pub fn negated(self) -> Self {
        if self.kind.sign_mask() == 0 || !self.kind.has_negative_zero() {
            return Self::from_f64(self.kind, -self.to_f64());
        }
        Self::from_bits(self.kind, self.to_bits() ^ self.kind.sign_mask())
    }

    /// The same magnitude without a sign.
    pub fn abs(self) -> Self {
        if self.is_negative() { self.negated() } else { self }
    }

    arithmetic! {
        /// The sum.
        plus, +;
        /// The difference.
        minus, -;
        /// The product.
        times, *;
        /// The quotient.
        divided_by, /;
        /// The remainder of the quotient rounded towards zero, as C's `fmod`.
        remainder, %;
    }
}

#[cfg(test)]
mod tests {
    use super::FloatKind::*;
    use super::*;

    #[test]
    fn a_conversion_says_what_it_loses() {
        for (from, bits, to, expected, is_exact) in [
            (F16, 0x7E01, F32, 0x7FC0_2000, true),
            (F32, 0xFFC0_2000, F16, 0xFE01, true),
            (F32, 0x7FC0_0001, F16, 0x7E00, false),
            (F16, 0x7C01, F32, 0x7FC0_2000, false),
            (F32, 0x7FC0_0000, F8E4M3FN, 0x7F, false),
            (F8E5M2FNUZ, 0x80, F32, 0x7FC0_0000, true),
            (F32, 0x8000_0000, F8E5M2FNUZ, 0, false),
            (F32, 0x8000_0000, F16, 0x8000, true),
        ] {
            assert_eq!(ApFloat::from_bits(from, bits).convert(to), (ApFloat::from_bits(to, expected), is_exact));
        }
    }

    #[test]
    fn arithmetic_makes_a_nan_quiet() {
        let (signalling, one) = (ApFloat::from_bits(F32, 0xFF80_0005), ApFloat::from_f64(F32, 1.0));
        assert_eq!(signalling.plus(one).to_bits(), 0xFFC0_0005);
        assert_eq!(one.times(signalling).to_bits(), 0xFFC0_0005);
    }
}
