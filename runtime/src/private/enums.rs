//! What generated enums and sets of flags share.

use std::fmt;

use opsmith_ods::schema::Enum;

use crate::context::{InvalidParameters, ParameterKind};
use crate::text::format::enums::value_of;

/// The type that is generated for an enum.
pub trait SpecEnum: Copy {
    fn schema() -> &'static Enum;

    fn stored(self) -> u64;

    fn from_stored(value: u64) -> Option<Self>;
}

pub fn display_enum(f: &mut fmt::Formatter<'_>, schema: &'static Enum, value: u64) -> fmt::Result {
    let separator = schema.flags.as_ref().map_or("", |flags| flags.separator);
    f.pad(&super::keywords(schema, value).collect::<Vec<_>>().join(separator))
}

pub fn parse_enum<T: SpecEnum>(text: &str) -> Result<T, InvalidParameters> {
    let schema = T::schema();
    value_of(schema, text).and_then(T::from_stored).ok_or_else(|| {
        let known: Vec<&str> = schema.cases.iter().map(|case| case.keyword).collect();
        ParameterKind::Name.error(format!("expected {} to be one of: {}", schema.name, known.join(", ")))
    })
}

/// The methods and impls of an integer enum, whose variants are in the order of the schema's cases.
#[doc(hidden)]
#[macro_export]
macro_rules! __int_enum {
    ($name:ident, $integer:ty, $schema:expr, [$($case:ident),*]) => {
        impl $name {
            /// Every case, in the order of the spec.
            pub const ALL: &'static [Self] = &[$(Self::$case),*];

            /// The number that the spec gives this case.
            #[inline]
            pub fn value(self) -> $integer {
                $schema.cases[self as usize].value as $integer
            }

            /// The case with this number.
            #[inline]
            pub fn from_value(value: $integer) -> ::core::option::Option<Self> {
                Self::ALL.iter().copied().find(|case| case.value() == value)
            }

            /// How the text form writes this case.
            #[inline]
            pub fn keyword(self) -> &'static str {
                $schema.cases[self as usize].keyword
            }
        }

        $crate::__spec_enum!($name, $integer, $schema, value, from_value);
    };
}

/// The methods and impls of a bit enum.
#[doc(hidden)]
#[macro_export]
macro_rules! __bit_enum {
    ($name:ident, $integer:ty, $schema:expr) => {
        impl $name {
            /// No flag.
            #[inline]
            pub const fn empty() -> Self {
                Self(0)
            }

            /// Every flag.
            #[inline]
            pub fn all() -> Self {
                Self($schema.cases.iter().fold(0, |all, case| all | case.value) as $integer)
            }

            /// The flags as a number.
            #[inline]
            pub const fn bits(self) -> $integer {
                self.0
            }

            /// The flags with these bits, unless one of them is no flag's.
            #[inline]
            pub fn from_bits(bits: $integer) -> ::core::option::Option<Self> {
                Self::all().contains(Self(bits)).then_some(Self(bits))
            }

            /// Whether no flag is set.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether every flag of `other` is set.
            #[inline]
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether any flag of `other` is set.
            #[inline]
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// The words with which the text form writes these flags.
            #[inline]
            pub fn keywords(self) -> impl ::core::iter::Iterator<Item = &'static str> {
                $crate::__private::keywords($schema, self.0.into())
            }
        }

        $crate::__bit_enum!(@operator $name, BitOr, bitor, BitOrAssign, bitor_assign, |);
        $crate::__bit_enum!(@operator $name, BitAnd, bitand, BitAndAssign, bitand_assign, &);
        $crate::__bit_enum!(@operator $name, BitXor, bitxor, BitXorAssign, bitxor_assign, ^);

        impl ::core::ops::Not for $name {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                self ^ Self::all()
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::write!(f, "{}({})", ::core::stringify!($name), self)
            }
        }

        $crate::__spec_enum!($name, $integer, $schema, bits, from_bits);
    };
    (@operator $name:ident, $operator:ident, $method:ident, $assign:ident, $assign_method:ident, $symbol:tt) => {
        impl ::core::ops::$operator for $name {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0 $symbol other.0)
            }
        }

        impl ::core::ops::$assign for $name {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = *self $symbol other;
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __spec_enum {
    ($name:ident, $integer:ty, $schema:expr, $to_number:ident, $from_number:ident) => {
        impl $crate::__private::SpecEnum for $name {
            #[inline]
            fn schema() -> &'static $crate::__private::schema::Enum {
                $schema
            }

            #[inline]
            fn stored(self) -> u64 {
                self.$to_number().into()
            }

            #[inline]
            fn from_stored(value: u64) -> ::core::option::Option<Self> {
                Self::$from_number(<$integer as ::core::convert::TryFrom<u64>>::try_from(value).ok()?)
            }
        }

        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::display_enum(f, $schema, self.$to_number().into())
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::InvalidParameters;

            #[inline]
            fn from_str(text: &str) -> ::core::result::Result<Self, $crate::InvalidParameters> {
                $crate::__private::parse_enum(text)
            }
        }
    };
}
