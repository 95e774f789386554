//! Floats of every kind.
//!
//! A kind of at most 32 bits computes in `f64` and rounds once more, which gives the correctly rounded result since `f64`
//! has more than twice its precision. Conversions pass through `f128`, which holds every value of every kind.

use std::cmp::Ordering;

use num_traits::ToPrimitive;
use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round, Status};

use super::{ApInt, FloatKind};

/// A float of any kind. Equality is that of the bits; [`compare`](Self::compare) is that of the numbers.
///
/// Arithmetic rounds to nearest, ties to even. Both operands must be of one kind.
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
            let (a, b) = (self.to_bits(), other.to_bits());
            match self.kind {
                FloatKind::F80 => Self::from_bits(self.kind, (X87DoubleExtended::from_bits(a) $op X87DoubleExtended::from_bits(b)).value.to_bits()),
                FloatKind::F128 => Self::from_bits(self.kind, (Quad::from_bits(a) $op Quad::from_bits(b)).value.to_bits()),
                _ if self.is_nan() => self,
                _ if other.is_nan() => other,
                _ => {
                    // The sign of a new NaN differs between processors.
                    let result = self.to_f64() $op other.to_f64();
                    Self::from_f64(self.kind, if result.is_nan() { f64::NAN.abs() } else { result })
                }
            }
        }
    )*};
}

impl ApFloat {
    /// The float with these bits; any above its width are dropped.
    pub fn from_bits(kind: FloatKind, bits: u128) -> Self {
        let bits = bits & (u128::MAX >> (128 - kind.width()));
        Self { kind, bits: [bits as u64, (bits >> 64) as u64] }
    }

    /// The float of this kind that is nearest to `value`.
    pub fn from_f64(kind: FloatKind, value: f64) -> Self {
        let double = Self::from_bits(FloatKind::F64, value.to_bits().into());
        match kind {
            FloatKind::F64 => double,
            FloatKind::F80 | FloatKind::F128 => double.convert(kind).0,
            _ => Self::from_bits(kind, kind.encode(value).into()),
        }
    }

    /// The float of this kind that is nearest to `value`, read as signed or as unsigned.
    pub fn from_int(kind: FloatKind, value: &ApInt, signed: bool) -> Self {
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
    pub fn to_f64(self) -> f64 {
        match self.kind {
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

    /// The nearest float of another kind, and whether it is the same number. A NaN is the same as a NaN.
    pub fn convert(self, kind: FloatKind) -> (Self, bool) {
        let converted = if kind == self.kind { self } else { Self::from_quad(kind, self.to_quad()) };
        (converted, converted.compare(self).map_or(converted.is_nan() && self.is_nan(), Ordering::is_eq))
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
                // Rounding to odd first keeps the second rounding right.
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
