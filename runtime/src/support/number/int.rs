//! Integers of a fixed width.

use std::borrow::Cow;
use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};
use num_traits::{One, Signed, ToPrimitive, Zero};

/// A two's complement integer of a fixed width. It has no sign of its own: each operation says how it reads the bits.
///
/// # Panics
/// Arithmetic, bitwise operations and [`unsigned_cmp`](Self::unsigned_cmp) panic if their operands differ in width.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ApInt {
    width: u32,
    /// The bits read as signed, so that a small negative number stays small however wide it is.
    value: Repr,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64),
    /// Never fits `Small`.
    Big(Box<BigInt>),
}

/// Defines an operation that reports overflow, on the operands read as signed or as unsigned.
macro_rules! overflowing {
    ($($(#[$doc:meta])* $name:ident, $signed:literal, $checked:ident, $op:tt;)*) => {$(
        $(#[$doc])*
        #[track_caller]
        pub fn $name(&self, other: &Self) -> (Self, bool) {
            self.check_width(other);
            if let Some(exact) = self.narrow($signed).zip(other.narrow($signed)).and_then(|(a, b)| a.$checked(b)) {
                let wrapped = Self::from_i128(self.width, exact);
                let overflowed = wrapped.narrow($signed) != Some(exact);
                return (wrapped, overflowed);
            }
            let exact = &*self.read($signed) $op &*other.read($signed);
            let wrapped = Self::from_big(self.width, exact.clone());
            let overflowed = *wrapped.read($signed) != exact;
            (wrapped, overflowed)
        }
    )*};
}

macro_rules! bitwise {
    ($($(#[$doc:meta])* $name:ident, $op:tt;)*) => {$(
        $(#[$doc])*
        #[track_caller]
        pub fn $name(&self, other: &Self) -> Self {
            self.check_width(other);
            match (&self.value, &other.value) {
                (Repr::Small(a), Repr::Small(b)) => Self::from_i64(self.width, a $op b),
                _ => Self::from_big(self.width, &*self.read(true) $op &*other.read(true)),
            }
        }
    )*};
}

impl ApInt {
    /// `value`, truncated or sign-extended to `width` bits.
    #[inline]
    pub fn from_i64(width: u32, value: i64) -> Self {
        let spare = 64_u32.saturating_sub(width);
        Self { width, value: Repr::Small(value.checked_shl(spare).map_or(0, |high| high >> spare)) }
    }

    /// `value`, truncated or zero-extended to `width` bits.
    pub fn from_u64(width: u32, value: u64) -> Self {
        Self::from_i128(width, value.into())
    }

    /// `value`, truncated or sign-extended to `width` bits.
    #[inline]
    pub fn from_i128(width: u32, value: i128) -> Self {
        if width <= 64 { Self::from_i64(width, value as i64) } else { Self::from_big(width, value.into()) }
    }

    /// One bit.
    pub fn from_bool(value: bool) -> Self {
        Self::from_i64(1, value.into())
    }

    /// The integer whose bytes these are, least significant first, truncated or zero-extended to `width` bits.
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if width <= 64 {
            return Self::from_u64(width, bytes.iter().take(8).rfold(0, |high, &byte| high << 8 | u64::from(byte)));
        }
        Self::from_big(width, BigInt::from_bytes_le(Sign::Plus, bytes))
    }

    /// `value`, truncated to `width` bits.
    pub(crate) fn from_big(width: u32, mut value: BigInt) -> Self {
        if value.bits() >= u64::from(width) {
            let modulus = BigInt::one() << width;
            value &= &modulus - 1;
            if width > 0 && value.bit(u64::from(width) - 1) {
                value -= modulus;
            }
        }
        Self { width, value: value.to_i64().map_or_else(|| Repr::Big(Box::new(value)), Repr::Small) }
    }

    /// No bit set.
    pub fn zero(width: u32) -> Self {
        Self::from_i64(width, 0)
    }

    /// Every bit set: -1, or the greatest unsigned value.
    pub fn all_ones(width: u32) -> Self {
        Self::from_i64(width, -1)
    }

    /// The least signed value.
    pub fn signed_min(width: u32) -> Self {
        Self::from_i64(width, 1).shl(width.saturating_sub(1))
    }

    /// The greatest signed value.
    pub fn signed_max(width: u32) -> Self {
        Self::signed_min(width).not()
    }

    /// The number of bits.
    pub fn width(&self) -> u32 {
        self.width
    }

    #[inline]
    #[track_caller]
    fn check_width(&self, other: &Self) {
        assert!(self.width == other.width, "the integers have different widths: {} and {}", self.width, other.width);
    }

    /// The value, if the width lets it be computed with in an `i128`.
    #[inline]
    fn narrow(&self, signed: bool) -> Option<i128> {
        let Repr::Small(value) = self.value else { return None };
        (self.width <= 64).then(|| i128::from(value) + if value < 0 && !signed { 1 << self.width } else { 0 })
    }

    pub(crate) fn read(&self, signed: bool) -> Cow<'_, BigInt> {
        let value = match &self.value {
            Repr::Small(value) => Cow::Owned(BigInt::from(*value)),
            Repr::Big(value) => Cow::Borrowed(&**value),
        };
        if signed || !self.is_negative() { value } else { Cow::Owned(&*value + (BigInt::one() << self.width)) }
    }

    /// The signed value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        if let Repr::Small(value) = self.value { Some(value) } else { None }
    }

    /// The unsigned value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        match self.narrow(false) {
            Some(value) => Some(value as u64),
            None if self.is_negative() => None,
            None => self.read(true).to_u64(),
        }
    }

    /// Fills `bytes` with the unsigned value, least significant byte first.
    pub fn write_le_bytes(&self, bytes: &mut [u8]) {
        let mut fill = |digits: &[u8]| {
            let shared = digits.len().min(bytes.len());
            bytes[..shared].copy_from_slice(&digits[..shared]);
            bytes[shared..].fill(0);
        };
        match self.narrow(false) {
            Some(value) => fill(&value.to_le_bytes()),
            None => fill(&self.read(false).to_bytes_le().1),
        }
    }

    /// The decimal digits of the value, read as signed or as unsigned.
    pub fn to_decimal(&self, signed: bool) -> String {
        self.narrow(signed).map_or_else(|| self.read(signed).to_string(), |value| value.to_string())
    }

    /// Whether no bit is set.
    pub fn is_zero(&self) -> bool {
        self.value == Repr::Small(0)
    }

    /// Whether only the lowest bit is set.
    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    /// Whether every bit is set.
    pub fn is_all_ones(&self) -> bool {
        *self == Self::all_ones(self.width)
    }

    /// Whether the highest bit is set.
    pub fn is_negative(&self) -> bool {
        match &self.value {
            Repr::Small(value) => *value < 0,
            Repr::Big(value) => value.is_negative(),
        }
    }

    /// The fewest bits that hold the signed value.
    pub fn significant_bits(&self) -> u32 {
        1 + match &self.value {
            Repr::Small(value) => 64 - (value ^ (value >> 63)).leading_zeros(),
            Repr::Big(value) if value.is_negative() => (!&**value).bits() as u32,
            Repr::Big(value) => value.bits() as u32,
        }
    }

    /// How many bits are set.
    pub fn count_ones(&self) -> u32 {
        if self.is_negative() {
            self.width - self.not().count_ones()
        } else {
            self.read(true).magnitude().count_ones() as u32
        }
    }

    /// How many of the highest bits are clear.
    pub fn leading_zeros(&self) -> u32 {
        if self.is_negative() { 0 } else { self.width + 1 - self.significant_bits() }
    }

    /// How many of the lowest bits are clear.
    pub fn trailing_zeros(&self) -> u32 {
        self.read(true).trailing_zeros().map_or(self.width, |count| count as u32)
    }

    /// Compares the signed values.
    pub fn signed_cmp(&self, other: &Self) -> Ordering {
        match (&self.value, &other.value) {
            (Repr::Small(a), Repr::Small(b)) => a.cmp(b),
            _ => self.read(true).cmp(&other.read(true)),
        }
    }

    /// Compares the unsigned values.
    pub fn unsigned_cmp(&self, other: &Self) -> Ordering {
        self.check_width(other);
        self.is_negative().cmp(&other.is_negative()).then_with(|| self.signed_cmp(other))
    }

    /// Truncates or sign-extends to `width` bits.
    pub fn signed_resize(&self, width: u32) -> Self {
        self.to_i64()
            .map_or_else(|| Self::from_big(width, self.read(true).into_owned()), |value| Self::from_i64(width, value))
    }

    /// Truncates or zero-extends to `width` bits.
    pub fn unsigned_resize(&self, width: u32) -> Self {
        match self.narrow(false) {
            Some(value) => Self::from_i128(width, value),
            None if width <= self.width => self.signed_resize(width),
            None => Self::from_big(width, self.read(false).into_owned()),
        }
    }

    overflowing! {
        /// The wrapped sum, and whether the signed sum overflowed.
        signed_add, true, checked_add, +;
        /// The wrapped sum, and whether the unsigned sum overflowed.
        unsigned_add, false, checked_add, +;
        /// The wrapped difference, and whether the signed difference overflowed.
        signed_sub, true, checked_sub, -;
        /// The wrapped difference, and whether the unsigned difference overflowed.
        unsigned_sub, false, checked_sub, -;
        /// The wrapped product, and whether the signed product overflowed.
        signed_mul, true, checked_mul, *;
        /// The wrapped product, and whether the unsigned product overflowed.
        unsigned_mul, false, checked_mul, *;
    }

    /// The wrapped sum.
    pub fn wrapping_add(&self, other: &Self) -> Self {
        self.signed_add(other).0
    }

    /// The wrapped difference.
    pub fn wrapping_sub(&self, other: &Self) -> Self {
        self.signed_sub(other).0
    }

    /// The wrapped product.
    pub fn wrapping_mul(&self, other: &Self) -> Self {
        self.signed_mul(other).0
    }

    /// The wrapped negation.
    pub fn wrapping_neg(&self) -> Self {
        Self::zero(self.width).wrapping_sub(self)
    }

    /// The signed quotient, rounded towards zero, and its remainder; `None` for a zero divisor or on overflow.
    pub fn signed_div_rem(&self, divisor: &Self) -> Option<(Self, Self)> {
        let overflows = divisor.is_all_ones() && self.is_negative() && self.wrapping_neg() == *self;
        if overflows { None } else { self.div_rem(divisor, true) }
    }

    /// The unsigned quotient and its remainder; `None` for a zero divisor.
    pub fn unsigned_div_rem(&self, divisor: &Self) -> Option<(Self, Self)> {
        self.div_rem(divisor, false)
    }

    fn div_rem(&self, divisor: &Self, signed: bool) -> Option<(Self, Self)> {
        self.check_width(divisor);
        if let Some((a, b)) = self.narrow(signed).zip(divisor.narrow(signed)) {
            return Some((Self::from_i128(self.width, a.checked_div(b)?), Self::from_i128(self.width, a % b)));
        }
        let (a, b) = (self.read(signed), divisor.read(signed));
        (!b.is_zero()).then(|| (Self::from_big(self.width, &*a / &*b), Self::from_big(self.width, &*a % &*b)))
    }

    bitwise! {
        /// The bits set in both.
        and, &;
        /// The bits set in either.
        or, |;
        /// The bits set in just one.
        xor, ^;
    }

    /// Every bit flipped.
    pub fn not(&self) -> Self {
        self.xor(&Self::all_ones(self.width))
    }

    /// Shifts left; by the width or more, to zero.
    pub fn shl(&self, amount: u32) -> Self {
        match self.narrow(true) {
            _ if amount >= self.width => Self::zero(self.width),
            Some(value) => Self::from_i128(self.width, value << amount),
            None => Self::from_big(self.width, &*self.read(true) << amount),
        }
    }

    /// Shifts right, filling with the highest bit.
    pub fn signed_shr(&self, amount: u32) -> Self {
        self.shift_right(amount, true)
    }

    /// Shifts right, filling with zeros.
    pub fn unsigned_shr(&self, amount: u32) -> Self {
        self.shift_right(amount, false)
    }

    fn shift_right(&self, amount: u32, signed: bool) -> Self {
        match self.narrow(signed) {
            Some(value) => Self::from_i128(self.width, value >> amount.min(127)),
            None => Self::from_big(self.width, &*self.read(signed) >> amount),
        }
    }
}
