//! Between data and the attributes or bytes that stand for them.

use std::cell::OnceCell;
use std::rc::Rc;

use super::array::count;
use super::datum::is_builtin;
use super::step::Action;
use super::{Array, Datum, Eval, Fault, Interpreter, Layout, Lifetime};
use crate::context::{
    ArrayAttr, Attr, ComplexType, Context, DenseElementsAttr, DenseResourceElementsAttr, FloatAttr, FunctionType,
    IntegerAttr, MemRefType, RankedTensorType, ShapedType, SparseElementsAttr, SymbolRefAttr, Type, UnrankedTensorType,
    VectorType, element_size,
};
use crate::ir::Value;
use crate::support::{ApFloat, ApInt, List};

/// How many bytes hold a number, or a vector of numbers that have whole bytes.
pub(super) fn byte_size(cx: &Context, ty: Type) -> Option<usize> {
    let Some(vector) = ty.cast::<VectorType>(cx) else { return element_size(cx, ty) };
    let element = vector.element(cx);
    element.int_or_float_width(cx).is_none_or(|width| width.is_multiple_of(8)).then_some(())?;
    count(vector.shape(cx)).ok()?.checked_mul(element_size(cx, element)?)
}

/// The action of an op whose `result` is the constant `attr`.
pub(super) fn giving(result: Value, attr: Attr) -> Action {
    let known = OnceCell::<Datum>::new();
    Box::new(move |m| {
        let Some(datum) = known.get() else {
            let datum = m.constant(attr, result.ty(m.ir))?;
            return m.set(result, datum.clone()).map(|()| drop(known.set(datum)));
        };
        m.put(result, datum.clone());
        Ok(())
    })
}

impl Datum {
    /// The constant of type `ty` that equals this, if there is one.
    pub fn to_attr(&self, cx: &Context, ty: Type) -> Option<Attr> {
        match self {
            Self::Int(int) => IntegerAttr::try_from_ap_int(cx, ty, int.clone()).ok().map(Attr::from),
            Self::Float(float) => Some(FloatAttr::from_ap_float(cx, *float).into()),
            Self::Complex(parts) => {
                let part = ty.cast::<ComplexType>(cx)?.element(cx);
                Some(ArrayAttr::new(cx, &[parts[0].to_attr(cx, part)?, parts[1].to_attr(cx, part)?]).into())
            }
            Self::Array(array) => {
                let ty = match ty.cast::<ShapedType>(cx)? {
                    shaped if shaped.has_static_shape(cx) => ty,
                    shaped => RankedTensorType::try_new(cx, array.shape(), shaped.element(cx), None).ok()?.into(),
                };
                let mut bytes = Vec::new();
                self.append_bytes(&mut bytes)?;
                DenseElementsAttr::from_bytes(cx, ty, bytes).ok().map(Attr::from)
            }
            Self::Function(_, name) => Some((*name).into()),
            Self::Attr(attr) => Some(*attr),
            Self::Buffer(_) | Self::Custom(_) | Self::Poison(_) | Self::Uninitialized => None,
        }
    }

    /// Adds the bytes of its numbers, least significant first, unless it holds anything else.
    pub(super) fn append_bytes(&self, bytes: &mut Vec<u8>) -> Option<()> {
        let start = bytes.len();
        match self {
            Self::Int(int) => {
                bytes.resize(start + int.width().div_ceil(8).max(1) as usize, 0);
                int.write_le_bytes(&mut bytes[start..]);
            }
            Self::Float(float) => {
                bytes.extend(&float.to_bits().to_le_bytes()[..float.kind().width().div_ceil(8) as usize])
            }
            Self::Complex(parts) => parts.iter().try_for_each(|part| part.append_bytes(bytes))?,
            Self::Array(array) => array.elements().iter().try_for_each(|element| element.append_bytes(bytes))?,
            _ => return None,
        }
        Some(())
    }
}

impl Interpreter<'_> {
    /// What the constant `attr` is as a value of type `ty`. For a dialect's type that is [`Datum::Attr`], and for a
    /// memref a new buffer that may not be written.
    pub fn constant(&mut self, attr: Attr, ty: Type) -> Eval<Datum> {
        let cx = self.ir();
        if !is_builtin(cx, ty) {
            Ok(Datum::Attr(attr))
        } else if let Some(memref) = ty.cast::<MemRefType>(cx) {
            let (element, layout) = (memref.element(cx), Layout::of(cx, memref, memref.shape(cx), &[])?);
            let contents =
                self.constant(attr, UnrankedTensorType::try_new(cx, element).map_err(Fault::unsupported)?.into())?;
            self.preallocate(element, layout, Lifetime::Constant, Some(contents.array()?)).map(Datum::from)
        } else if let Some(int) = attr.cast::<IntegerAttr>(cx) {
            Ok(int.value(cx).clone().into())
        } else if let Some(float) = attr.cast::<FloatAttr>(cx) {
            Ok(float.value(cx).into())
        } else if let Some(dense) = attr.cast::<DenseElementsAttr>(cx) {
            self.dense(dense).map(Datum::from)
        } else if let Some(sparse) = attr.cast::<SparseElementsAttr>(cx) {
            self.sparse(sparse).map(Datum::from)
        } else if let Some(resource) = attr.cast::<DenseResourceElementsAttr>(cx) {
            let blob = cx.resource(resource.key(cx)).ok_or_else(|| Fault::unsupported("its resource has no data"))?;
            self.decode(resource.ty(cx).into(), blob.bytes())
        } else if let Some(name) = attr.cast::<SymbolRefAttr>(cx).filter(|_| ty.is::<FunctionType>(cx)) {
            Ok(Datum::Function(self.resolve(name)?, name))
        } else if let Some((parts, ty)) = attr.cast::<ArrayAttr>(cx).zip(ty.cast::<ComplexType>(cx))
            && let &[real, imaginary] = parts.values(cx)
        {
            Ok(Datum::Complex(Rc::new([
                self.constant(real, ty.element(cx))?,
                self.constant(imaginary, ty.element(cx))?,
            ])))
        } else {
            Err(Fault::unsupported(format_args!("{} is no value of type {}", attr.display(cx), ty.quoted(cx))))
        }
    }

    fn dense(&mut self, dense: DenseElementsAttr) -> Eval<Array> {
        let cx = self.ir();
        let shape = dense.ty(cx).shape(cx).unwrap_or_default();
        let Some(bytes) = dense.bytes(cx) else {
            return self.interning(|m| m.collect_array(shape, dense.values(cx).map(|text| Ok(Datum::Attr(text)))));
        };
        self.decode_elements(shape, dense.ty(cx).element(cx), bytes)
    }

    fn sparse(&mut self, sparse: SparseElementsAttr) -> Eval<Array> {
        let cx = self.ir();
        let (shape, element) = (sparse.ty(cx).shape(cx).unwrap_or_default(), sparse.ty(cx).element(cx));
        let mut array = self.decode_elements(shape, element, &vec![0; element_size(cx, element).unwrap_or(0)])?;
        let (places, values) = (self.dense(sparse.indices(cx))?, self.dense(sparse.values(cx))?);
        // Of two values for one place, the first counts.
        for (row, value) in values.elements().iter().enumerate().rev() {
            let place = places.elements().iter().skip(row * shape.len()).take(shape.len());
            array.set(&place.map(Datum::index).collect::<Eval<List<_>>>()?, value.clone())?;
        }
        Ok(array)
    }

    /// The array whose elements, or whose one repeated element, have these bytes.
    fn decode_elements(&mut self, shape: &[i64], element: Type, bytes: &[u8]) -> Eval<Array> {
        let len = count(shape)?;
        let fits = |&size: &usize| size > 0 && (bytes.len() == size || Some(bytes.len()) == len.checked_mul(size));
        let size = byte_size(self.ir, element).filter(fits);
        let size = size.ok_or_else(|| Fault::unsupported("the bytes of a constant do not fit its type"))?;
        let mut parts = bytes.chunks(size).cycle();
        self.build_array(shape, |m, _| m.decode(element, parts.next().unwrap_or_default()))
    }

    pub(super) fn decode(&mut self, ty: Type, bytes: &[u8]) -> Eval<Datum> {
        let cx = self.ir();
        if let Some(kind) = ty.float_kind() {
            Ok(ApFloat::from_le_bytes(kind, bytes).into())
        } else if let Some(width) = ty.int_or_index_width(cx) {
            Ok(ApInt::from_le_bytes(width, bytes).into())
        } else if let Some(part) = ty.cast::<ComplexType>(cx).map(|complex| complex.element(cx)) {
            let (real, imaginary) = bytes.split_at(bytes.len() / 2);
            Ok(Datum::Complex(Rc::new([self.decode(part, real)?, self.decode(part, imaginary)?])))
        } else {
            self.decode_elements(ty.ranked_shape(cx).unwrap_or_default(), ty.element_or_self(cx), bytes)
                .map(Datum::from)
        }
    }
}
