//! Types: the [`Type`] handle, and a typed view for each builtin type.

/// Declares a view of the types whose data matches a pattern.
macro_rules! type_view {
    ($(#[$doc:meta])* $name:ident, $pattern:pat) => {
        view!($(#[$doc])* $name, Type, TypeView, from_type, $pattern);
    };
}

mod composite;
mod data;
mod memref;
mod scalar;
mod shaped;
mod strides;
mod tensor;
#[cfg(test)]
mod tests;
mod vector;

use std::num::NonZeroU32;

pub(crate) use composite::check_dialect_name;
pub use composite::{FunctionType, OpaqueType, TupleType};
pub(crate) use data::TypeData;
pub use memref::{BaseMemRefType, MemRefType, UnrankedMemRefType};
pub use scalar::{ComplexType, FloatType, IndexType, IntegerType, NoneType, Signedness};
pub use shaped::{DYNAMIC, ShapedType, compatible_shapes};
pub use tensor::{RankedTensorType, TensorType, UnrankedTensorType};
pub use vector::VectorType;

use crate::context::intern::{id_at, index_of};
use crate::context::{Context, Extent};
use crate::support::FloatKind;

/// An interned type. Equal types have equal handles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(pub(super) NonZeroU32);

/// A typed view of some types, which [`Type::cast`] gives.
pub trait TypeView: Copy + Into<Type> {
    /// The view of `ty`, if it is one of these types.
    fn from_type(cx: &Context, ty: Type) -> Option<Self>;
}

impl TypeView for Type {
    fn from_type(_: &Context, ty: Type) -> Option<Self> {
        Some(ty)
    }
}

const FIRST_FLOAT: u32 = 7;

impl Type {
    /// `none`
    pub const NONE: Self = Self(id_at(0));
    /// `index`
    pub const INDEX: Self = Self(id_at(1));
    /// `i1`
    pub const I1: Self = Self(id_at(2));
    /// `i8`
    pub const I8: Self = Self(id_at(3));
    /// `i16`
    pub const I16: Self = Self(id_at(4));
    /// `i32`
    pub const I32: Self = Self(id_at(5));
    /// `i64`
    pub const I64: Self = Self(id_at(6));
    /// `bf16`
    pub const BF16: Self = Self::float(FloatKind::BF16);
    /// `f16`
    pub const F16: Self = Self::float(FloatKind::F16);
    /// `f32`
    pub const F32: Self = Self::float(FloatKind::F32);
    /// `f64`
    pub const F64: Self = Self::float(FloatKind::F64);

    /// The float type of this kind.
    pub const fn float(kind: FloatKind) -> Self {
        Self(id_at(FIRST_FLOAT + kind as u32))
    }

    /// Interns the constants above, in the order that their ids assume.
    pub(crate) fn intern_constants(cx: &Context) {
        let integer = |width| TypeData::Integer { width, signedness: Signedness::Signless };
        let fixed = [TypeData::None, TypeData::Index].into_iter().chain([1, 8, 16, 32, 64].map(integer));
        for data in fixed.chain(FloatKind::ALL.iter().copied().map(TypeData::Float)) {
            Self::intern(cx, data);
        }
    }

    interned_in!(types, TypeData);

    /// This type as a `T`, if it is one.
    #[inline]
    pub fn cast<T: TypeView>(self, cx: &Context) -> Option<T> {
        T::from_type(cx, self)
    }

    /// Whether this type is a `T`.
    #[inline]
    pub fn is<T: TypeView>(self, cx: &Context) -> bool {
        self.cast::<T>(cx).is_some()
    }

    /// Whether this is `index`.
    pub fn is_index(self) -> bool {
        self == Self::INDEX
    }

    /// Whether this is a float type of any kind.
    pub fn is_float(self) -> bool {
        self.float_kind().is_some()
    }

    /// The kind of a float type.
    pub fn float_kind(self) -> Option<FloatKind> {
        FloatKind::ALL.get(self.index().checked_sub(FIRST_FLOAT as usize)?).copied()
    }

    /// Whether this is an integer type of any width and signedness.
    pub fn is_integer(self, cx: &Context) -> bool {
        self.signedness(cx).is_some()
    }

    /// The signedness of an integer type.
    pub fn signedness(self, cx: &Context) -> Option<Signedness> {
        match *self.data(cx) {
            TypeData::Integer { signedness, .. } => Some(signedness),
            _ => None,
        }
    }

    /// Whether this is `iN`.
    pub fn is_signless_integer(self, cx: &Context) -> bool {
        self.signedness(cx) == Some(Signedness::Signless)
    }

    /// Whether this is `siN`.
    pub fn is_signed_integer(self, cx: &Context) -> bool {
        self.signedness(cx) == Some(Signedness::Signed)
    }

    /// Whether this is `uiN`.
    pub fn is_unsigned_integer(self, cx: &Context) -> bool {
        self.signedness(cx) == Some(Signedness::Unsigned)
    }

    /// Whether this is `iN` or `index`.
    pub fn is_signless_int_or_index(self, cx: &Context) -> bool {
        self.is_index() || self.is_signless_integer(cx)
    }

    /// Whether this is an integer type or `index`.
    pub fn is_int_or_index(self, cx: &Context) -> bool {
        self.is_index() || self.is_integer(cx)
    }

    /// Whether this is an integer or float type.
    pub fn is_int_or_float(self, cx: &Context) -> bool {
        self.is_float() || self.is_integer(cx)
    }

    /// Whether this is an integer type, `index` or a float type.
    pub fn is_int_or_index_or_float(self, cx: &Context) -> bool {
        self.is_index() || self.is_int_or_float(cx)
    }

    /// The width in bits of an integer or float type. `index` has none.
    pub fn int_or_float_width(self, cx: &Context) -> Option<u32> {
        match *self.data(cx) {
            TypeData::Integer { width, .. } => Some(width),
            TypeData::Float(kind) => Some(kind.width()),
            _ => None,
        }
    }

    /// The width of the constants of an integer type or `index`, which has 64 bits.
    pub fn int_or_index_width(self, cx: &Context) -> Option<u32> {
        match *self.data(cx) {
            TypeData::Integer { width, .. } => Some(width),
            TypeData::Index => Some(IndexType::WIDTH),
            _ => None,
        }
    }

    /// The element type of a vector, tensor or memref; any other type itself.
    pub fn element_or_self(self, cx: &Context) -> Type {
        self.cast::<ShapedType>(cx).map_or(self, |shaped| shaped.element(cx))
    }

    /// The sizes of a vector, ranked tensor or ranked memref.
    pub fn ranked_shape(self, cx: &Context) -> Option<&[i64]> {
        match self.data(cx) {
            TypeData::Vector { shape, .. } | TypeData::RankedTensor { shape, .. } | TypeData::MemRef { shape, .. } => {
                Some(shape)
            }
            _ => None,
        }
    }

    /// The same container around another element type. For a type that is not shaped, `element` itself.
    ///
    /// # Panics
    /// If the container cannot hold such elements.
    #[track_caller]
    pub fn with_element(self, cx: &Context, element: impl Into<Type>) -> Type {
        crate::context::expect_valid(self.try_with_element(cx, element))
    }

    /// As [`with_element`](Self::with_element), but refuses an element type that the container cannot hold.
    pub fn try_with_element(
        self,
        cx: &Context,
        element: impl Into<Type>,
    ) -> Result<Type, crate::context::InvalidParameters> {
        let element = element.into();
        Ok(match self.data(cx) {
            TypeData::Vector { shape, scalable, .. } => VectorType::try_new(cx, shape, element, scalable)?.0,
            TypeData::RankedTensor { shape, encoding, .. } => {
                RankedTensorType::try_new(cx, shape, element, *encoding)?.0
            }
            TypeData::UnrankedTensor { .. } => UnrankedTensorType::try_new(cx, element)?.0,
            TypeData::MemRef { shape, layout, memory_space, .. } => {
                MemRefType::try_new(cx, shape, element, *layout, *memory_space)?.0
            }
            TypeData::UnrankedMemRef { memory_space, .. } => UnrankedMemRefType::try_new(cx, element, *memory_space)?.0,
            _ => element,
        })
    }

    /// Whether both types could have the same shape at run time: neither is shaped, or both are and no known rank or
    /// size differs.
    pub fn has_compatible_shape(self, cx: &Context, other: impl Into<Type>) -> bool {
        match (self.cast::<ShapedType>(cx), other.into().cast::<ShapedType>(cx)) {
            (Some(a), Some(b)) => a.shape(cx).zip(b.shape(cx)).is_none_or(|(a, b)| compatible_shapes(a, b)),
            (a, b) => a.is_none() && b.is_none(),
        }
    }
}
