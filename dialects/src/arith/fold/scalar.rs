//! The numbers that folders compute with, as attributes and as the elements of one.

use opsmith::{ApFloat, ApInt, Attr, DenseElementsAttr, FloatAttr, IntegerAttr, Ir, Type};

/// Gives the element at each position.
pub(crate) type Elements<'a, T> = &'a dyn Fn(usize) -> Option<T>;

/// A number that an attribute can hold. Attributes are never freed, so elements are best read and written without them.
pub(crate) trait Scalar: Sized {
    fn read(ir: &Ir, attr: Attr) -> Option<Self>;

    fn write(self, ir: &Ir, ty: Type) -> Option<Attr>;

    fn read_element(ir: &Ir, dense: DenseElementsAttr, index: usize) -> Option<Self>;

    /// The constant of type `ty` that stores the first `count` of `elements`.
    fn write_elements(ir: &Ir, ty: Type, count: usize, elements: Elements<'_, Self>) -> Option<Attr>;
}

impl Scalar for ApInt {
    fn read(ir: &Ir, attr: Attr) -> Option<Self> {
        Some(attr.cast::<IntegerAttr>(ir)?.value(ir).clone())
    }

    fn write(self, ir: &Ir, ty: Type) -> Option<Attr> {
        IntegerAttr::try_from_ap_int(ir, ty, self).ok().map(Attr::from)
    }

    fn read_element(ir: &Ir, dense: DenseElementsAttr, index: usize) -> Option<Self> {
        read_bits(ir, dense, dense.ty(ir).element(ir).int_or_index_width(ir)?, index)
    }

    fn write_elements(ir: &Ir, ty: Type, count: usize, elements: Elements<'_, Self>) -> Option<Attr> {
        let width = ty.element_or_self(ir).int_or_index_width(ir)?;
        write_bytes(ir, ty, width, count, &|index, bytes| {
            elements(index).filter(|value| value.width() == width).map(|value| value.write_le_bytes(bytes))
        })
    }
}

impl Scalar for ApFloat {
    fn read(ir: &Ir, attr: Attr) -> Option<Self> {
        Some(attr.cast::<FloatAttr>(ir)?.value(ir))
    }

    fn write(self, ir: &Ir, ty: Type) -> Option<Attr> {
        (ty.float_kind() == Some(self.kind())).then(|| FloatAttr::from_ap_float(ir, self).into())
    }

    fn read_element(ir: &Ir, dense: DenseElementsAttr, index: usize) -> Option<Self> {
        let element = dense.ty(ir).element(ir);
        let (kind, mut bits) = (element.float_kind()?, [0; 16]);
        read_bits(ir, dense, element.int_or_float_width(ir)?, index)?.write_le_bytes(&mut bits);
        Some(Self::from_bits(kind, u128::from_le_bytes(bits)))
    }

    fn write_elements(ir: &Ir, ty: Type, count: usize, elements: Elements<'_, Self>) -> Option<Attr> {
        let element = ty.element_or_self(ir);
        let kind = element.float_kind()?;
        write_bytes(ir, ty, element.int_or_float_width(ir)?, count, &|index, bytes| {
            let bits = elements(index).filter(|value| value.kind() == kind)?.to_bits();
            bytes.copy_from_slice(&bits.to_le_bytes()[..bytes.len()]);
            Some(())
        })
    }
}

impl Scalar for Attr {
    fn read(_: &Ir, attr: Attr) -> Option<Self> {
        Some(attr)
    }

    fn write(self, _: &Ir, _: Type) -> Option<Attr> {
        Some(self)
    }

    fn read_element(ir: &Ir, dense: DenseElementsAttr, index: usize) -> Option<Self> {
        dense.get(ir, index)
    }

    fn write_elements(ir: &Ir, ty: Type, count: usize, elements: Elements<'_, Self>) -> Option<Attr> {
        let elements: Vec<Attr> = (0..count).map(elements).collect::<Option<_>>()?;
        DenseElementsAttr::try_new(ir, ty, &elements).ok().map(Attr::from)
    }
}

fn byte_size(width: u32) -> usize {
    width.div_ceil(8).max(1) as usize
}

fn read_bits(ir: &Ir, dense: DenseElementsAttr, width: u32, index: usize) -> Option<ApInt> {
    let (bytes, size) = (dense.bytes(ir)?, byte_size(width));
    let element =
        if bytes.len() == size { (!dense.is_empty(ir)).then_some(bytes) } else { bytes.chunks(size).nth(index) };
    Some(ApInt::from_le_bytes(width, element?))
}

/// Fills the bytes of the element at a position.
type Fill<'a> = &'a dyn Fn(usize, &mut [u8]) -> Option<()>;

fn write_bytes(ir: &Ir, ty: Type, width: u32, count: usize, fill: Fill<'_>) -> Option<Attr> {
    let mut bytes = vec![0; count * byte_size(width)];
    bytes.chunks_mut(byte_size(width)).enumerate().try_for_each(|(index, element)| fill(index, element))?;
    DenseElementsAttr::from_bytes(ir, ty, bytes).ok().map(Attr::from)
}
