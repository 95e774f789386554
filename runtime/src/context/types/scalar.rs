//! Integer, index, float, complex and none types.

pub use opsmith_ods::schema::Signedness;

use super::{Type, TypeData};
use crate::context::{Context, InvalidParameters, ParameterKind, expect_valid};
use crate::support::FloatKind;

type_view! {
    /// `i32`, `si8`, `ui1`: an integer of a fixed width.
    IntegerType, TypeData::Integer { .. }
}

impl IntegerType {
    /// The greatest width, as in MLIR.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// The signless integer of this width.
    ///
    /// # Panics
    /// If the width is above [`MAX_WIDTH`](Self::MAX_WIDTH), as do `signed` and `unsigned`.
    #[track_caller]
    pub fn new(cx: &Context, width: u32) -> Self {
        expect_valid(Self::try_new(cx, width, Signedness::Signless))
    }

    /// The signed integer of this width.
    #[track_caller]
    pub fn signed(cx: &Context, width: u32) -> Self {
        expect_valid(Self::try_new(cx, width, Signedness::Signed))
    }

    /// The unsigned integer of this width.
    #[track_caller]
    pub fn unsigned(cx: &Context, width: u32) -> Self {
        expect_valid(Self::try_new(cx, width, Signedness::Unsigned))
    }

    /// The integer of this width and signedness, unless it is too wide.
    pub fn try_new(cx: &Context, width: u32, signedness: Signedness) -> Result<Self, InvalidParameters> {
        Ok(Self(match (signedness, width) {
            (Signedness::Signless, 1) => Type::I1,
            (Signedness::Signless, 8) => Type::I8,
            (Signedness::Signless, 16) => Type::I16,
            (Signedness::Signless, 32) => Type::I32,
            (Signedness::Signless, 64) => Type::I64,
            (_, 0..=Self::MAX_WIDTH) => Type::intern(cx, TypeData::Integer { width, signedness }),
            _ => {
                return Err(
                    ParameterKind::Width.error(format!("integer bitwidth is limited to {} bits", Self::MAX_WIDTH))
                );
            }
        }))
    }

    /// The width in bits.
    pub fn width(self, cx: &Context) -> u32 {
        let TypeData::Integer { width, .. } = *self.data(cx) else { unreachable!() };
        width
    }

    /// Whether it is signless, signed or unsigned.
    pub fn signedness(self, cx: &Context) -> Signedness {
        let TypeData::Integer { signedness, .. } = *self.data(cx) else { unreachable!() };
        signedness
    }
}

type_view! {
    /// `index`: the integer type of sizes and positions.
    IndexType, TypeData::Index
}

impl IndexType {
    /// The width in which index constants are held.
    pub const WIDTH: u32 = 64;

    /// The index type, [`Type::INDEX`].
    pub fn new(_: &Context) -> Self {
        Self(Type::INDEX)
    }
}

type_view! {
    /// `f32`, `bf16`, `f8E5M2` and every other floating-point type.
    FloatType, TypeData::Float(_)
}

impl FloatType {
    /// The float type of this kind.
    pub fn new(_: &Context, kind: FloatKind) -> Self {
        Self(Type::float(kind))
    }

    /// Its format.
    pub fn kind(self, cx: &Context) -> FloatKind {
        let TypeData::Float(kind) = *self.data(cx) else { unreachable!() };
        kind
    }

    /// The width in bits.
    pub fn width(self, cx: &Context) -> u32 {
        self.kind(cx).width()
    }
}

type_view! {
    /// `complex<f32>`: a pair of integers or floats.
    ComplexType, TypeData::Complex(_)
}

impl ComplexType {
    /// The complex type with such parts.
    ///
    /// # Panics
    /// If [`try_new`](Self::try_new) refuses.
    #[track_caller]
    pub fn new(cx: &Context, element: impl Into<Type>) -> Self {
        expect_valid(Self::try_new(cx, element))
    }

    /// The complex type with such parts, which must be integers or floats.
    pub fn try_new(cx: &Context, element: impl Into<Type>) -> Result<Self, InvalidParameters> {
        let element = element.into();
        ParameterKind::Type.require(element.is_int_or_float(cx), "invalid element type for complex")?;
        Ok(Self(Type::intern(cx, TypeData::Complex(element))))
    }

    /// The type of each part.
    pub fn element(self, cx: &Context) -> Type {
        let TypeData::Complex(element) = *self.data(cx) else { unreachable!() };
        element
    }
}

type_view! {
    /// `none`: the type with a single value.
    NoneType, TypeData::None
}

impl NoneType {
    /// The none type, [`Type::NONE`].
    pub fn new(_: &Context) -> Self {
        Self(Type::NONE)
    }
}
