//! The kinds of float, and how those of at most 32 bits are encoded.

/// Which bit patterns are not finite numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NonFinite {
    /// The highest exponent holds infinities and NaNs.
    Ieee,
    /// Only all ones, with either sign, is NaN.
    AllOnesIsNan,
    /// What would be negative zero is NaN.
    NegativeZeroIsNan,
    /// Every pattern is finite.
    None,
}

#[derive(Clone, Copy)]
struct Layout {
    name: &'static str,
    width: u32,
    /// The stored bits of the significand, without a leading one.
    fraction: u32,
    bias: i32,
    non_finite: NonFinite,
}

macro_rules! float_kinds {
    ($($kind:ident $name:literal $width:literal $fraction:literal $bias:literal $non_finite:ident,)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`")] $kind,)*
        }

        impl FloatKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            const fn layout(self) -> Layout {
                match self {
                    $(Self::$kind => Layout { name: $name, width: $width, fraction: $fraction, bias: $bias, non_finite: NonFinite::$non_finite },)*
                }
            }
        }
    };
}

float_kinds! {
    F32 "f32" 32 23 127 Ieee,
    F64 "f64" 64 52 1023 Ieee,
    F16 "f16" 16 10 15 Ieee,
    BF16 "bf16" 16 7 127 Ieee,
    TF32 "tf32" 19 10 127 Ieee,
    F80 "f80" 80 63 16383 Ieee,
    F128 "f128" 128 112 16383 Ieee,
    F8E5M2 "f8E5M2" 8 2 15 Ieee,
    F8E4M3 "f8E4M3" 8 3 7 Ieee,
    F8E3M4 "f8E3M4" 8 4 3 Ieee,
    F8E4M3FN "f8E4M3FN" 8 3 7 AllOnesIsNan,
    F8E5M2FNUZ "f8E5M2FNUZ" 8 2 16 NegativeZeroIsNan,
    F8E4M3FNUZ "f8E4M3FNUZ" 8 3 8 NegativeZeroIsNan,
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8 3 11 NegativeZeroIsNan,
    F8E8M0FNU "f8E8M0FNU" 8 0 127 AllOnesIsNan,
    F6E2M3FN "f6E2M3FN" 6 3 1 None,
    F6E3M2FN "f6E3M2FN" 6 2 3 None,
    F4E2M1FN "f4E2M1FN" 4 1 1 None,
}

/// The positive quiet NaN of `f64`, without a payload.
pub(super) const QUIET_NAN: u64 = 0x7FF8 << 48;

/// 2 to a power for which that is a normal `f64`.
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

impl FloatKind {
    /// How the text form spells the type.
    pub fn name(self) -> &'static str {
        self.layout().name
    }

    /// The number of bits.
    #[inline]
    pub fn width(self) -> u32 {
        self.layout().width
    }

    /// The number of significant bits, the leading one included.
    pub fn precision(self) -> u32 {
        self.layout().fraction + 1
    }

    /// The sign's bit; 0 for the kind that is only an exponent.
    pub(super) fn sign_mask(self) -> u128 {
        if self == Self::F8E8M0FNU { 0 } else { 1 << (self.width() - 1) }
    }

    /// The bit that makes a NaN quiet; 0 for the kinds whose NaNs have no payload.
    pub(super) fn quiet_mask(self) -> u128 {
        let Layout { fraction, non_finite, .. } = self.layout();
        if non_finite == NonFinite::Ieee { 1 << (fraction - 1) } else { 0 }
    }

    pub(super) fn has_negative_zero(self) -> bool {
        self.layout().non_finite != NonFinite::NegativeZeroIsNan
    }

    /// All bits but the sign, and the greatest pattern among them that is finite.
    fn magnitudes(self) -> (u32, u32) {
        let Layout { width, fraction, non_finite, .. } = self.layout();
        let all = (((1 << width) - 1) ^ self.sign_mask()) as u32;
        let greatest = match non_finite {
            NonFinite::Ieee => all - (1 << fraction),
            NonFinite::AllOnesIsNan => all - 1,
            NonFinite::NegativeZeroIsNan | NonFinite::None => all,
        };
        (all, greatest)
    }

    /// The exact value of a pattern of a kind that has at most 32 bits. A NaN keeps its payload and becomes quiet.
    pub(super) fn decode(self, bits: u32) -> f64 {
        let Layout { fraction, bias, non_finite, .. } = self.layout();
        let (all, greatest) = self.magnitudes();
        let (magnitude, is_negative) = (bits & all, bits > all);
        let (exponent, significand) = ((magnitude >> fraction) as i32, f64::from(magnitude & ((1 << fraction) - 1)));
        let value = match non_finite {
            NonFinite::Ieee if magnitude == greatest + 1 => f64::INFINITY,
            NonFinite::NegativeZeroIsNan if is_negative && magnitude == 0 => return f64::from_bits(QUIET_NAN),
            _ if magnitude > greatest => {
                f64::from_bits(QUIET_NAN | u64::from(magnitude & ((1 << fraction) - 1)) << (52 - fraction))
            }
            _ if exponent == 0 && fraction > 0 => significand * power_of_two(1 - bias - fraction as i32),
            _ => (significand + f64::from(1 << fraction)) * power_of_two(exponent - bias - fraction as i32),
        };
        if is_negative { -value } else { value }
    }

    /// The nearest pattern, ties to even, of a kind that has at most 32 bits. What is too large becomes infinity, or
    /// else NaN, or else the greatest value.
    pub(super) fn encode(self, value: f64) -> u32 {
        let Layout { fraction, bias, non_finite, .. } = self.layout();
        let (all, greatest) = self.magnitudes();
        let sign = if value.is_sign_negative() { self.sign_mask() as u32 } else { 0 };
        let payload = (((value.to_bits() | QUIET_NAN) >> (52 - fraction)) & ((1 << fraction) - 1)) as u32;
        let beyond = |is_nan: bool| match non_finite {
            NonFinite::Ieee => sign | (greatest + 1) | if is_nan { payload } else { 0 },
            NonFinite::AllOnesIsNan => sign | all,
            NonFinite::NegativeZeroIsNan => self.sign_mask() as u32,
            NonFinite::None => sign | greatest,
        };
        if value.is_nan() || (value < 0.0 && sign == 0) {
            return beyond(true);
        }
        // Without subnormals, the lowest exponent field holds normal numbers too.
        let has_subnormals = i32::from(fraction > 0);
        let least = has_subnormals - bias;
        let exponent = (((value.to_bits() >> 52) & 0x7ff) as i32 - 1023).clamp(least, 256);
        let significand = (value.abs() * power_of_two(fraction as i32 - exponent)).round_ties_even() as u64;
        let magnitude = (((exponent - least) as u64) << fraction).saturating_add(significand);
        match u32::try_from(magnitude.saturating_sub(1 - has_subnormals as u64)) {
            Ok(0) if !self.has_negative_zero() => 0,
            Ok(magnitude) if magnitude <= greatest => sign | magnitude,
            _ => beyond(false),
        }
    }
}
