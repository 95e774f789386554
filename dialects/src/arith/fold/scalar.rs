//! The numbers that folders compute with, as attributes and as the elements of one.

use opsmith::{ApFloat, ApInt, Attr, Context, DenseElementsAttr, FloatAttr, IntegerAttr, Type};

/// Gives the element at each position.
pub(crate) type Elements<'a, T> = &'a dyn Fn(usize) -> Option<T>;

/// A number that an attribute can hold. Attributes are never freed, so elements are best read and written without them.
pub(crate) trait Scalar: Sized {
    fn read(cx: &Context, attr: Attr) -> Option<Self>;

    fn write(self, cx: &Context, ty: Type) -> Option<Attr>;

    fn read_element(cx: &Context, dense: DenseElementsAttr, index: usize) -> Option<Self>;

    /// The constant of type `ty` that stores the first `count` of `elements`.
    fn write_elements(cx: &Context, ty: Type, count: usize, elements: Elements<'_, Self>) -> Option<Attr>;
}

impl Scalar for ApInt {
    fn read(cx: &Context, attr: Attr) -> Option<Self> {
        Some(attr.cast::<IntegerAttr>(cx)?.value(cx).clone())
    }

    fn write(self, cx: &Context, ty: Type) -> Option<Attr> {
        IntegerAttr::try_from_ap_int(cx, ty, self).ok().map(Attr::from)
    }

    fn read_element(cx: &Context, dense: DenseElementsAttr, index: usize) -> Option<Self> {
        read_bits(cx, dense, dense.ty(cx).element(cx).int_or_index_width(cx)?, index)
    }

    fn write_elements(cx: &Context, ty: Type, count: usize, elements: Elements<'_, Self>) -> Option<Attr> {
        let width = ty.element_or_self(cx).int_or_index_width(cx)?;
        write_bytes(cx, ty, width, count, &|index, bytes| {
            elements(index).filter(|value| value.width() == width).map(|value| value.write_le_bytes(bytes))
        })
    }
}

impl Scalar for ApFloat {
    fn read(cx: &Context, attr: Attr) -> Option<Self> {
        Some(attr.cast::<FloatAttr>(cx)?.value(cx))
    }

    fn write(self, cx: &Context, ty: Type) -> Option<Attr> {
        (ty.float_kind() == Some(self.kind())).then(|| FloatAttr::from_ap_float(cx, self).into())
    }

    fn read_element(cx: &Context, dense: DenseElementsAttr, index: usize) -> Option<Self> {
        let element = dense.ty(cx).element(cx);
        let (kind, mut bits) = (element.float_kind()?, [0; 16]);
        read_bits(cx, dense, element.int_or_float_width(cx)?, index)?.write_le_bytes(&mut bits);
        Some(Self::from_bits(kind, u128::from_le_bytes(bits)))
    }

    fn write_elements(cx: &Context, ty: Type, count: usize, elements: Elements<'_, Self>) -> Option<Attr> {
        let element = ty.element_or_self(cx);
        let kind = element.float_kind()?;
        write_bytes(cx, ty, element.int_or_float_width(cx)?, count, &|index, bytes| {
            let bits = elements(index).filter(|value| value.kind() == kind)?.to_bits();
            bytes.copy_from_slice(&bits.to_le_bytes()[..bytes.len()]);
            Some(())
        })
    }
}

impl Scalar for Attr {
    fn read(_: &Context, attr: Attr) -> Option<Self> {
        Some(attr)
    }

    fn write(self, _: &Context, _: Type) -> Option<Attr> {
        Some(self)
    }

    fn read_element(cx: &Context, dense: DenseElementsAttr, index: usize) -> Option<Self> {
        dense.get(cx, index)
    }

    fn write_elements(cx: &Context, ty: Type, count: usize, elements: Elements<'_, Self>) -> Option<Attr> {
        let elements: Vec<Attr> = (0..count).map(elements).collect::<Option<_>>()?;
        DenseElementsAttr::try_new(cx, ty, &elements).ok().map(Attr::from)
    }
}

fn byte_size(width: u32) -> usize {
    width.div_ceil(8).max(1) as usize
}

fn read_bits(cx: &Context, dense: DenseElementsAttr, width: u32, index: usize) -> Option<ApInt> {
    let (bytes, size) = (dense.bytes(cx)?, byte_size(width));
    let element =
        if bytes.len() == size { (!dense.is_empty(cx)).then_some(bytes) } else { bytes.chunks(size).nth(index) };
    Some(ApInt::from_le_bytes(width, element?))
}

/// Fills the bytes of the element at a position.
type Fill<'a> = &'a dyn Fn(usize, &mut [u8]) -> Option<()>;

fn write_bytes(cx: &Context, ty: Type, width: u32, count: usize, fill: Fill<'_>) -> Option<Attr> {
    let mut bytes = vec![0; count * byte_size(width)];
    bytes.chunks_mut(byte_size(width)).enumerate().try_for_each(|(index, element)| fill(index, element))?;
    DenseElementsAttr::from_bytes(cx, ty, bytes).ok().map(Attr::from)
}
