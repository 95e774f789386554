//! `array<i64: 1, 2>` and its like.

use std::borrow::Cow;

use super::dense_elements::{scalar_attr, scalar_size};
use super::{Attr, AttrData};
use crate::context::intern::owned;
use crate::context::{Context, IntegerAttr, InvalidParameters, ParameterKind, Type};

/// The elements of a dense array. The usual integer types are kept as such, so that they can be borrowed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DenseArrayData<'a> {
    Bool(Cow<'a, [bool]>),
    I8(Cow<'a, [i8]>),
    I16(Cow<'a, [i16]>),
    I32(Cow<'a, [i32]>),
    I64(Cow<'a, [i64]>),
    /// Little-endian elements of another type.
    Other(Type, Cow<'a, [u8]>),
}

impl DenseArrayData<'_> {
    pub(super) fn into_owned(self) -> DenseArrayData<'static> {
        match self {
            Self::Bool(values) => DenseArrayData::Bool(owned(values)),
            Self::I8(values) => DenseArrayData::I8(owned(values)),
            Self::I16(values) => DenseArrayData::I16(owned(values)),
            Self::I32(values) => DenseArrayData::I32(owned(values)),
            Self::I64(values) => DenseArrayData::I64(owned(values)),
            Self::Other(element, bytes) => DenseArrayData::Other(element, owned(bytes)),
        }
    }

    pub(crate) fn element(&self) -> Type {
        match self {
            Self::Bool(_) => Type::I1,
            Self::I8(_) => Type::I8,
            Self::I16(_) => Type::I16,
            Self::I32(_) => Type::I32,
            Self::I64(_) => Type::I64,
            Self::Other(element, _) => *element,
        }
    }

    pub(crate) fn len(&self, cx: &Context) -> usize {
        match self {
            Self::Bool(values) => values.len(),
            Self::I8(values) => values.len(),
            Self::I16(values) => values.len(),
            Self::I32(values) => values.len(),
            Self::I64(values) => values.len(),
            Self::Other(element, bytes) => bytes.len() / scalar_size(cx, *element).unwrap_or(1),
        }
    }
}

attr_view! {
    /// A list of integers or floats of one type, such as `array<i64: 1, 2>`.
    DenseArrayAttr, AttrData::DenseArray(_)
}

impl DenseArrayAttr {
    /// The array whose elements have these little-endian bytes; an `i1` takes a byte.
    pub fn from_bytes(cx: &Context, element: Type, bytes: Vec<u8>) -> Result<Self, InvalidParameters> {
        Self::from_data(cx, element, bytes.into())
    }

    /// The same for bytes that may be borrowed, which are copied once.
    pub(crate) fn from_data(cx: &Context, element: Type, bytes: Cow<'_, [u8]>) -> Result<Self, InvalidParameters> {
        fn decoded<T: Clone, const N: usize>(bytes: &[u8], decode: fn([u8; N]) -> T) -> Cow<'static, [T]> {
            bytes.as_chunks().0.iter().copied().map(decode).collect()
        }
        let size = scalar_size(cx, element)
            .ok_or_else(|| ParameterKind::Type.error("expected integer or floating point element type"))?;
        ParameterKind::Shape.require(bytes.len().is_multiple_of(size), "the data is not a whole number of elements")?;
        let data = match element {
            Type::I1 => DenseArrayData::Bool(decoded(&bytes, |[byte]| byte != 0)),
            Type::I8 => DenseArrayData::I8(decoded(&bytes, i8::from_le_bytes)),
            Type::I16 => DenseArrayData::I16(decoded(&bytes, i16::from_le_bytes)),
            Type::I32 => DenseArrayData::I32(decoded(&bytes, i32::from_le_bytes)),
            Type::I64 => DenseArrayData::I64(decoded(&bytes, i64::from_le_bytes)),
            _ => DenseArrayData::Other(element, bytes),
        };
        Ok(Self(Attr::intern(cx, AttrData::DenseArray(data))))
    }

    #[inline]
    pub(crate) fn elements(self, cx: &Context) -> &DenseArrayData<'static> {
        let AttrData::DenseArray(data) = self.data(cx) else { unreachable!() };
        data
    }

    /// The type of the elements.
    pub fn element_type(self, cx: &Context) -> Type {
        self.elements(cx).element()
    }

    /// How many elements there are.
    pub fn len(self, cx: &Context) -> usize {
        self.elements(cx).len(cx)
    }

    /// Whether there is no element.
    pub fn is_empty(self, cx: &Context) -> bool {
        self.len(cx) == 0
    }

    /// The element at `index`, as an integer or float attribute.
    pub fn get(self, cx: &Context, index: usize) -> Option<Attr> {
        let DenseArrayData::Other(element, bytes) = self.elements(cx) else {
            return Some(IntegerAttr::new(cx, self.element_type(cx), self.integer(cx, index)?).into());
        };
        Some(scalar_attr(cx, *element, bytes.chunks(scalar_size(cx, *element)?).nth(index)?))
    }

    /// The element at `index`, if it is an integer that fits.
    pub fn integer(self, cx: &Context, index: usize) -> Option<i64> {
        match self.elements(cx) {
            DenseArrayData::Bool(values) => values.get(index).copied().map(i64::from),
            DenseArrayData::I8(values) => values.get(index).copied().map(i64::from),
            DenseArrayData::I16(values) => values.get(index).copied().map(i64::from),
            DenseArrayData::I32(values) => values.get(index).copied().map(i64::from),
            DenseArrayData::I64(values) => values.get(index).copied(),
            DenseArrayData::Other(..) => self.get(cx, index)?.cast::<IntegerAttr>(cx)?.to_i64(cx),
        }
    }
}

macro_rules! integer_arrays {
    ($($view:ident $variant:ident $element:ident $text:literal,)*) => {$(
        attr_view! {
            #[doc = concat!("`array<", $text, ": …>`")]
            $view, AttrData::DenseArray(DenseArrayData::$variant(_))
        }
        family!(DenseArrayAttr: $view);

        impl $view {
            /// The array of these values.
            pub fn new(cx: &Context, values: &[$element]) -> Self {
                Self(Attr::intern(cx, AttrData::DenseArray(DenseArrayData::$variant(values.into()))))
            }

            /// The elements.
            #[inline]
            pub fn values(self, cx: &Context) -> &[$element] {
                let DenseArrayData::$variant(values) = DenseArrayAttr(self.0).elements(cx) else { unreachable!() };
                values
            }
        }
    )*};
}

integer_arrays! {
    DenseBoolArrayAttr Bool bool "i1",
    DenseI8ArrayAttr I8 i8 "i8",
    DenseI16ArrayAttr I16 i16 "i16",
    DenseI32ArrayAttr I32 i32 "i32",
    DenseI64ArrayAttr I64 i64 "i64",
}

macro_rules! float_arrays {
    ($($view:ident $ty:ident $element:ident,)*) => {$(
        attr_view! {
            #[doc = concat!("`array<", stringify!($element), ": …>`")]
            $view, AttrData::DenseArray(DenseArrayData::Other(Type::$ty, _))
        }
        family!(DenseArrayAttr: $view);

        impl $view {
            /// The array of these values.
            pub fn new(cx: &Context, values: &[$element]) -> Self {
                let bytes = values.iter().flat_map(|value| value.to_le_bytes()).collect();
                Self(Attr::intern(cx, AttrData::DenseArray(DenseArrayData::Other(Type::$ty, bytes))))
            }

            /// The elements.
            pub fn values(self, cx: &Context) -> Vec<$element> {
                let DenseArrayData::Other(_, bytes) = DenseArrayAttr(self.0).elements(cx) else { unreachable!() };
                bytes.as_chunks().0.iter().copied().map($element::from_le_bytes).collect()
            }
        }
    )*};
}

float_arrays! {
    DenseF32ArrayAttr F32 f32,
    DenseF64ArrayAttr F64 f64,
}
