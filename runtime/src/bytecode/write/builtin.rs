//! The encodings of the builtin attributes, locations and types.

use std::borrow::Cow;

use super::writer::Writer;
use crate::bytecode::format::{attr_code, type_code};
use crate::bytecode::limits;
use crate::context::attrs::pack_bits;
use crate::context::{
    AffineMap, AffineMapAttr, Attr, AttrData, DenseArrayData, DenseElementsAttr, FlatSymbolRefAttr, LocationData,
    ShapedType, Type, TypeData,
};

/// A negative integer takes a byte for each 64 bits of its type, so a wider one is stored as its text.
const WIDEST_NEGATIVE: u32 = 4096;

impl<'a> Writer<'a> {
    /// Writes `attr` and returns true, if the builtin dialect has an encoding for it.
    pub(super) fn builtin_attr(&mut self, attr: Attr) -> bool {
        use attr_code::*;
        let cx = self.cx();
        match attr.data(cx) {
            AttrData::Unit => self.number(UNIT),
            AttrData::Type(ty) => self.number(TYPE).ty(*ty),
            AttrData::Integer { value, .. } if value.is_negative() && value.width() > WIDEST_NEGATIVE => return false,
            AttrData::Integer { ty, value } => self.number(INTEGER).ty(*ty).integer(value),
            AttrData::Float(value) => self.number(FLOAT).ty(Type::float(value.kind())).float(*value),
            AttrData::String { value, ty: Type::NONE } => self.number(STRING).string(*value),
            AttrData::String { value, ty } => self.number(TYPED_STRING).string(*value).ty(*ty),
            AttrData::Array(elements) => self.number(ARRAY).list(elements, |w, &element| _ = w.attr(element)),
            AttrData::Dictionary(entries) => {
                self.number(DICTIONARY).list(entries, |w, it| _ = w.name(it.name).attr(it.value))
            }
            AttrData::SymbolRef { root, nested } if nested.is_empty() => self.number(FLAT_SYMBOL_REF).name(*root),
            AttrData::SymbolRef { root, nested } => {
                self.number(SYMBOL_REF).name(*root).list(nested, |w, &it| _ = w.attr(FlatSymbolRefAttr::new(cx, it)))
            }
            AttrData::Distinct { referenced, .. } => self.number(DISTINCT).attr(*referenced),
            AttrData::Location(location) => self.location_data(location),
            // MLIR gives an element without bits no byte, so only the text says how many there are.
            AttrData::DenseArray(array) if array.element().int_or_float_width(cx) == Some(0) => return false,
            AttrData::DenseArray(array) => {
                self.number(DENSE_ARRAY).ty(array.element()).number(array.len(cx) as u64).blob(array_bytes(array))
            }
            AttrData::DenseElements { ty, bytes } => {
                let data = match (ty.element_or_self(cx).int_or_float_width(cx), &**bytes) {
                    (Some(0), _) => Cow::Borrowed(&[][..]),
                    (Some(1), &[splat]) => vec![if splat == 0 { 0 } else { u8::MAX }].into(),
                    (Some(1), bits) => pack_bits(bits).into(),
                    (_, bytes) => bytes.into(),
                };
                self.number(DENSE_ELEMENTS).elements_type(*ty).blob(data)
            }
            AttrData::DenseStrings { ty, values } => {
                self.number(DENSE_STRINGS).elements_type(*ty).number((values.len() == 1).into());
                values.iter().fold(self, |w, &value| w.string(value))
            }
            &AttrData::SparseElements { ty, indices, values } => {
                self.expansion.add_sparse(cx, ShapedType(ty), DenseElementsAttr(indices), DenseElementsAttr(values));
                self.number(SPARSE_ELEMENTS).ty(ty).attr(indices).attr(values)
            }
            AttrData::DenseResource { ty, key } => {
                let resource = self.resources.number(*key);
                self.number(DENSE_RESOURCE).ty(*ty).number(resource as u64)
            }
            AttrData::AffineMap(_) | AttrData::IntegerSet(_) | AttrData::StridedLayout { .. } => return false,
            AttrData::Opaque { .. } | AttrData::Dialect { .. } => return false,
        };
        true
    }

    /// Writes the type of dense elements, whose whole shape the reader has to go through.
    fn elements_type(&mut self, ty: Type) -> &mut Self {
        self.expansion.add(ty.ranked_shape(self.cx()).map_or(0, <[i64]>::len));
        self.ty(ty)
    }

    fn location_data(&mut self, location: &LocationData<'_>) -> &mut Self {
        use attr_code::*;
        match *location {
            LocationData::Unknown => self.number(UNKNOWN),
            LocationData::Name { name, child } => self.number(NAME).name(name).location(child),
            LocationData::CallSite { callee, caller } => self.number(CALL_SITE).location(callee).location(caller),
            LocationData::Fused { ref locations, metadata } => {
                self.expansion.add(metadata.map_or(0, |metadata| limits::size(metadata.extent(self.cx()))));
                self.number(if metadata.is_some() { FUSED_WITH_METADATA } else { FUSED });
                self.list(locations, |w, &part| _ = w.location(part));
                metadata.into_iter().fold(self, Self::attr)
            }
            LocationData::FileRange { file, line, column, end_line, end_column } => {
                let numbers: &[u32] = match (end_line == line, end_column == column) {
                    (true, true) => {
                        return self.number(FILE_POINT).name(file).number(line.into()).number(column.into());
                    }
                    (true, false) => &[line, column, end_column],
                    (false, _) => &[line, column, end_line, end_column],
                };
                self.number(FILE_RANGE).name(file).list(numbers, |w, &number| _ = w.number(number.into()))
            }
        }
    }

    /// Writes `ty` and returns true, if the builtin dialect has an encoding for it.
    pub(super) fn builtin_type(&mut self, ty: Type) -> bool {
        use type_code::*;
        let cx = self.cx();
        match ty.data(cx) {
            TypeData::None => self.number(NONE),
            TypeData::Index => self.number(INDEX),
            TypeData::Integer { width, signedness } => {
                let signedness = SIGNEDNESS.iter().take_while(|it| *it != signedness).count();
                self.number(INTEGER).number(u64::from(*width) << 2 | signedness as u64)
            }
            TypeData::Float(kind) => match FLOATS.iter().position(|it| it == kind) {
                Some(position) => self.number(FIRST_FLOAT + position as u64),
                None => return false,
            },
            TypeData::Complex(element) => self.number(COMPLEX).ty(*element),
            TypeData::Function { inputs, results } => self.number(FUNCTION).types(inputs).types(results),
            TypeData::Tuple(types) => self.number(TUPLE).types(types),
            TypeData::Vector { shape, element, scalable } if scalable.contains(&true) => {
                self.number(SCALABLE_VECTOR).list(scalable, |w, &it| _ = w.boolean(it)).shape(shape).ty(*element)
            }
            TypeData::Vector { shape, element, .. } => self.number(VECTOR).shape(shape).ty(*element),
            TypeData::RankedTensor { shape, element, encoding } => {
                self.code_by_attr(*encoding, TENSOR, TENSOR_WITH_ENCODING).shape(shape).ty(*element)
            }
            TypeData::UnrankedTensor { element } => self.number(UNRANKED_TENSOR).ty(*element),
            TypeData::MemRef { shape, element, layout, memory_space } => {
                let identity = || AffineMapAttr::new(cx, AffineMap::identity(cx, shape.len())).into();
                self.code_by_attr(*memory_space, MEMREF, MEMREF_IN_SPACE);
                self.shape(shape).ty(*element).attr(layout.unwrap_or_else(identity))
            }
            TypeData::UnrankedMemRef { element, memory_space } => {
                self.code_by_attr(*memory_space, UNRANKED_MEMREF, UNRANKED_MEMREF_IN_SPACE).ty(*element)
            }
            TypeData::Opaque { .. } | TypeData::Dialect { .. } => return false,
        };
        true
    }

    /// Writes the code of a type without an attribute, or else the other code and the attribute.
    fn code_by_attr(&mut self, attr: Option<Attr>, without: u64, with: u64) -> &mut Self {
        match attr {
            None => self.number(without),
            Some(attr) => self.number(with).attr(attr),
        }
    }

    fn types(&mut self, types: &[Type]) -> &mut Self {
        self.list(types, |w, &ty| _ = w.ty(ty))
    }

    fn shape(&mut self, shape: &[i64]) -> &mut Self {
        self.list(shape, |w, &size| _ = w.signed(size))
    }
}

fn array_bytes<'a>(array: &'a DenseArrayData<'_>) -> Cow<'a, [u8]> {
    fn encoded<T: Copy, const N: usize>(values: &[T], encode: fn(T) -> [u8; N]) -> Cow<'static, [u8]> {
        values.iter().copied().map(encode).collect::<Vec<_>>().into_flattened().into()
    }
    match array {
        DenseArrayData::Bool(values) => encoded(values, |value| [value.into()]),
        DenseArrayData::I8(values) => encoded(values, i8::to_le_bytes),
        DenseArrayData::I16(values) => encoded(values, i16::to_le_bytes),
        DenseArrayData::I32(values) => encoded(values, i32::to_le_bytes),
        DenseArrayData::I64(values) => encoded(values, i64::to_le_bytes),
        DenseArrayData::Other(_, bytes) => Cow::Borrowed(bytes),
    }
}
