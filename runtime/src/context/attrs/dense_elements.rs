//! `dense<…>`: every element of a vector or tensor. If all are equal, one is stored.

use std::cell::Cell;

use super::{Attr, AttrData};
use crate::context::{
    ArrayAttr, ComplexType, Context, FloatAttr, Ident, IntegerAttr, InvalidParameters, ParameterKind, ShapedType,
    StringAttr, Type, expect_valid,
};
use crate::support::{ApFloat, ApInt};

thread_local! {
    static DENSE_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// The bytes of all dense attributes that this thread has asked for, repeats included. The count wraps around. Budgets
/// bound its growth, and so do not depend on what other threads do.
pub(crate) fn dense_bytes() -> usize {
    DENSE_BYTES.get()
}

/// How many bytes hold an integer, index or float of this type.
pub(crate) fn scalar_size(cx: &Context, ty: Type) -> Option<usize> {
    let width = ty.int_or_float_width(cx).or_else(|| ty.int_or_index_width(cx))?;
    Some(width.div_ceil(8).max(1) as usize)
}

/// The integer or float attribute with these little-endian bytes.
pub(crate) fn scalar_attr(cx: &Context, ty: Type, bytes: &[u8]) -> Attr {
    match ty.float_kind() {
        Some(kind) => FloatAttr::from_ap_float(cx, ApFloat::from_le_bytes(kind, bytes)).into(),
        None => {
            IntegerAttr::from_ap_int(cx, ty, ApInt::from_le_bytes(ty.int_or_index_width(cx).unwrap_or(0), bytes)).into()
        }
    }
}

/// The scalar type that an element is made of, and how many of those it has.
fn parts(cx: &Context, element: Type) -> (Type, usize) {
    element.cast::<ComplexType>(cx).map_or((element, 1), |complex| (complex.element(cx), 2))
}

/// How many bytes hold one element; `None` where elements are strings.
pub(crate) fn element_size(cx: &Context, element: Type) -> Option<usize> {
    let (scalar, count) = parts(cx, element);
    Some(scalar_size(cx, scalar)? * count)
}

/// A byte for each of `count` bits, or one byte if `packed` is a splat.
pub(crate) fn unpack_bits(packed: &[u8], count: usize) -> Option<Vec<u8>> {
    match packed {
        [splat @ (0 | 0xff)] => Some(vec![splat & 1]),
        _ if packed.len() == count.div_ceil(8) => {
            Some((0..count).map(|bit| packed[bit / 8] >> (bit % 8) & 1).collect())
        }
        _ => None,
    }
}

/// The bits that `bytes` hold one each, eight to a byte.
pub(crate) fn pack_bits(bytes: &[u8]) -> Vec<u8> {
    bytes.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit != 0))).collect()
}

attr_view! {
    /// The elements of a statically shaped type, in row-major order: integers, floats, complex numbers or strings.
    DenseElementsAttr, AttrData::DenseElements { .. } | AttrData::DenseStrings { .. }
}

impl DenseElementsAttr {
    /// As [`try_new`](Self::try_new).
    ///
    /// # Panics
    /// Where that fails.
    #[track_caller]
    pub fn new(cx: &Context, ty: impl Into<Type>, elements: &[Attr]) -> Self {
        expect_valid(Self::try_new(cx, ty, elements))
    }

    /// The attribute with these elements, or with one element everywhere. A complex number is an array of its two parts.
    pub fn try_new(cx: &Context, ty: impl Into<Type>, elements: &[Attr]) -> Result<Self, InvalidParameters> {
        let ty = ty.into();
        let mismatch = || ParameterKind::Type.error("an element does not have the type's element type");
        let (scalar, count) = parts(cx, ty.element_or_self(cx));
        let Some(size) = scalar_size(cx, scalar) else {
            let strings: Option<Vec<Ident>> =
                elements.iter().map(|attr| Some(attr.cast::<StringAttr>(cx)?.ident(cx))).collect();
            return Self::from_strings(cx, ty, &strings.ok_or_else(mismatch)?);
        };
        let mut bytes = Vec::with_capacity(elements.len() * count * size);
        for element in elements {
            let scalars = element.cast::<ArrayAttr>(cx).map_or(std::slice::from_ref(element), |array| array.values(cx));
            if scalars.len() != count {
                return Err(mismatch());
            }
            for attr in scalars {
                let start = bytes.len();
                bytes.resize(start + size, 0);
                match attr.data(cx) {
                    AttrData::Integer { ty, value } if *ty == scalar => value.write_le_bytes(&mut bytes[start..]),
                    AttrData::Float(value) if Type::float(value.kind()) == scalar => {
                        bytes[start..].copy_from_slice(&value.to_bits().to_le_bytes()[..size]);
                    }
                    _ => return Err(mismatch()),
                }
            }
        }
        Self::from_bytes(cx, ty, bytes)
    }

    /// The attribute whose elements, or whose one repeated element, have these little-endian bytes. A scalar takes a
    /// whole number of bytes, even an `i1`.
    pub fn from_bytes(cx: &Context, ty: impl Into<Type>, mut bytes: Vec<u8>) -> Result<Self, InvalidParameters> {
        let ty = ty.into();
        let size = element_size(cx, ty.element_or_self(cx))
            .ok_or_else(|| ParameterKind::Type.error("the elements are not numbers"))?;
        // Spare bits are cleared, so that equal elements make equal attributes.
        let width = parts(cx, ty.element_or_self(cx)).0.int_or_float_width(cx).unwrap_or(0);
        if !width.is_multiple_of(8) {
            let lasts = bytes.chunks_exact_mut(width.div_ceil(8) as usize).filter_map(<[u8]>::last_mut);
            lasts.for_each(|last| *last &= (1 << (width % 8)) - 1);
        }
        let len = stored_len(cx, ty, &bytes, size)?;
        DENSE_BYTES.set(DENSE_BYTES.get().wrapping_add(bytes.len()));
        bytes.truncate(len);
        bytes.shrink_to_fit();
        Ok(Self(Attr::intern(cx, AttrData::DenseElements { ty, bytes: bytes.into() })))
    }

    /// The attribute with these strings, or with one string everywhere.
    pub fn from_strings(cx: &Context, ty: impl Into<Type>, values: &[Ident]) -> Result<Self, InvalidParameters> {
        let ty = ty.into();
        ParameterKind::Type.require(element_size(cx, ty.element_or_self(cx)).is_none(), "the elements are numbers")?;
        let values = values[..stored_len(cx, ty, values, 1)?].into();
        Ok(Self(Attr::intern(cx, AttrData::DenseStrings { ty, values })))
    }

    /// The type.
    pub fn ty(self, cx: &Context) -> ShapedType {
        let (AttrData::DenseElements { ty, .. } | AttrData::DenseStrings { ty, .. }) = self.data(cx) else {
            unreachable!()
        };
        ShapedType(*ty)
    }

    /// How many elements the type has, or `usize::MAX` if that overflows.
    pub fn len(self, cx: &Context) -> usize {
        element_count(cx, self.ty(cx))
    }

    /// Whether the type has no element.
    pub fn is_empty(self, cx: &Context) -> bool {
        self.len(cx) == 0
    }

    /// The stored bytes of numbers, as [`from_bytes`](Self::from_bytes) takes them.
    pub fn bytes(self, cx: &Context) -> Option<&[u8]> {
        if let AttrData::DenseElements { bytes, .. } = self.data(cx) { Some(bytes) } else { None }
    }

    /// Whether one element stands for all.
    pub fn is_splat(self, cx: &Context) -> bool {
        match self.data(cx) {
            AttrData::DenseElements { ty, bytes } => element_size(cx, ty.element_or_self(cx)) == Some(bytes.len()),
            data => matches!(data, AttrData::DenseStrings { values, .. } if values.len() == 1),
        }
    }

    /// The element that stands for all, if there is one.
    pub fn splat_value(self, cx: &Context) -> Option<Attr> {
        self.is_splat(cx).then(|| self.stored(cx, 0))?
    }

    /// The element at this row-major position.
    pub fn get(self, cx: &Context, index: usize) -> Option<Attr> {
        (index < self.len(cx)).then(|| self.stored(cx, if self.is_splat(cx) { 0 } else { index }))?
    }

    /// Every element. A splat may have very many.
    pub fn values(self, cx: &Context) -> impl Iterator<Item = Attr> + Clone {
        (0..self.len(cx)).map_while(move |index| self.get(cx, index))
    }

    /// The same elements under a type with the same element type and, unless this is a splat, as many elements.
    pub fn reshaped(self, cx: &Context, ty: impl Into<Type>) -> Result<Self, InvalidParameters> {
        let ty = ty.into();
        ParameterKind::Type.require(ty.element_or_self(cx) == self.ty(cx).element(cx), "the element types differ")?;
        match self.data(cx) {
            AttrData::DenseStrings { values, .. } => Self::from_strings(cx, ty, values),
            _ => Self::from_bytes(cx, ty, self.bytes(cx).unwrap_or_default().to_vec()),
        }
    }

    fn stored(self, cx: &Context, index: usize) -> Option<Attr> {
        let element = self.ty(cx).element(cx);
        if let AttrData::DenseStrings { values, .. } = self.data(cx) {
            return Some(StringAttr::typed(cx, *values.get(index)?, element).into());
        }
        let (scalar, count) = parts(cx, element);
        let bytes = self.bytes(cx)?.chunks(element_size(cx, element)?).nth(index)?;
        let part = |bytes: &[u8]| scalar_attr(cx, scalar, bytes);
        Some(if count == 1 {
            part(bytes)
        } else {
            ArrayAttr::collect(cx, bytes.chunks(bytes.len() / 2).map(part)).into()
        })
    }
}

fn element_count(cx: &Context, ty: ShapedType) -> usize {
    ty.num_elements(cx).and_then(|count| usize::try_from(count).ok()).unwrap_or(usize::MAX)
}

/// How much of `data`, which has `size` items for each element, is kept for `ty`.
fn stored_len<T: PartialEq>(cx: &Context, ty: Type, data: &[T], size: usize) -> Result<usize, InvalidParameters> {
    let shaped = ty.cast::<ShapedType>(cx).filter(|shaped| shaped.has_static_shape(cx));
    let count = element_count(
        cx,
        shaped.ok_or_else(|| ParameterKind::Shape.error("elements literal type must have static shape"))?,
    );
    let fits = data.len() == size || Some(data.len()) == count.checked_mul(size);
    ParameterKind::Shape.require(fits, "the number of elements does not match the type")?;
    // The data repeats its first element if it equals itself shifted by one element.
    let is_splat = data.len() >= size && data[size..] == data[..data.len() - size];
    Ok(if is_splat { size } else { data.len() })
}
