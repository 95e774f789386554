//! The encodings of the builtin attributes, locations and types.

use super::cursor::ReadResult;
use super::entries::Shared;
use super::reader::Reader;
use crate::bytecode::format::{attr_code, type_code};
use crate::bytecode::limits;
use crate::context::attrs::{element_size, unpack_bits};
use crate::context::{
    ArrayAttr, Attr, ComplexType, DenseArrayAttr, DenseElementsAttr, DenseResourceElementsAttr, DictionaryAttr,
    FlatSymbolRefAttr, FloatAttr, FloatType, FunctionType, IntegerAttr, IntegerType, Location, LocationData,
    LocationFile, MemRefType, NamedAttr, RankedTensorType, ShapedType, SparseElementsAttr, StringAttr, SubElement,
    SymbolRefAttr, TupleType, Type, TypeAttr, UnrankedMemRefType, UnrankedTensorType, VectorType,
};

impl Reader<'_> {
    /// Reads the attribute or location at `index` of the table.
    pub(super) fn builtin_attr(&mut self, shared: &mut Shared, index: usize) -> ReadResult<SubElement> {
        let cx = self.cx();
        let location = match self.number()? {
            attr_code::FILE_POINT => {
                let name = { self.cursor }.number()?;
                let file = LocationFile::new(cx, self.name()?);
                shared.file.insert((file, name)).0.at(cx, self.coordinate()?, self.coordinate()?)
            }
            attr_code::FILE_RANGE => self.file_range()?,
            attr_code::UNKNOWN => Location::UNKNOWN,
            attr_code::NAME => Location::name(cx, self.name()?, self.location()?),
            attr_code::CALL_SITE => Location::call_site(cx, self.location()?, self.location()?),
            code @ (attr_code::FUSED | attr_code::FUSED_WITH_METADATA) => self.fused(code != attr_code::FUSED)?,
            attr_code::DISTINCT => {
                let distinct = shared.fragments.distinct(cx, index, self.attr()?);
                let mismatch = || self.error("referenced attribute does not match previous definition");
                return distinct.map(SubElement::Attr).ok_or_else(mismatch);
            }
            code => return self.plain_attr(code).map(SubElement::Attr),
        };
        Ok(SubElement::Location(location))
    }

    #[inline]
    fn coordinate(&mut self) -> ReadResult<u32> {
        u32::try_from(self.number()?).map_err(|_| self.error("a line or column must fit 32 bits"))
    }

    fn file_range(&mut self) -> ReadResult<Location> {
        let file = self.name()?;
        let (start, end) = match self.list(Self::coordinate)?[..] {
            [] => ((0, 0), (0, 0)),
            [line] => ((line, 0), (line, 0)),
            [line, column] => ((line, column), (line, column)),
            [line, column, end_column] => ((line, column), (line, end_column)),
            [line, column, end_line, end_column] => ((line, column), (end_line, end_column)),
            _ => return Err(self.error("a range in a file has at most four numbers")),
        };
        Ok(Location::file_range(self.cx(), file, start, end))
    }

    fn fused(&mut self, has_metadata: bool) -> ReadResult<Location> {
        let (cx, parts) = (self.cx(), self.list(Self::location)?);
        let metadata: Option<Attr> = has_metadata.then(|| self.attr()).transpose()?;
        self.expand(metadata.map_or(0, |metadata| limits::size(metadata.extent(cx))))?;
        for part in &parts {
            // The parts of a fusion within this one are copied.
            if let LocationData::Fused { locations, metadata: inner } = part.data(cx)
                && inner == metadata
            {
                self.expand(size_of_val(&*locations))?;
            }
        }
        Ok(Location::fused(cx, &parts, metadata))
    }

    fn plain_attr(&mut self, code: u64) -> ReadResult<Attr> {
        let cx = self.cx();
        Ok(match code {
            attr_code::UNIT => Attr::UNIT,
            attr_code::TYPE => TypeAttr::new(cx, self.ty::<Type>()?).into(),
            attr_code::STRING => StringAttr::new(cx, self.string()?).into(),
            attr_code::TYPED_STRING => StringAttr::typed(cx, self.string()?, self.ty::<Type>()?).into(),
            attr_code::ARRAY => ArrayAttr::new(cx, &self.list(Self::attr)?).into(),
            attr_code::DICTIONARY => {
                let entries = self.list(|r| Ok(NamedAttr { name: r.name()?, value: r.attr()? }))?;
                self.checked(DictionaryAttr::try_new(cx, &entries))?.into()
            }
            attr_code::FLAT_SYMBOL_REF => FlatSymbolRefAttr::new(cx, self.name()?).into(),
            attr_code::SYMBOL_REF => {
                let root = self.name()?;
                let nested = self.list(|r| r.attr().map(|name: FlatSymbolRefAttr| name.ident(cx)))?;
                SymbolRefAttr::new(cx, root, &nested).into()
            }
            attr_code::INTEGER => {
                let ty: Type = self.ty()?;
                let width = ty.int_or_index_width(cx).ok_or_else(|| self.error("expected integer or index type"))?;
                let value = self.integer(width)?;
                self.checked(IntegerAttr::try_from_ap_int(cx, ty, value))?.into()
            }
            attr_code::FLOAT => {
                let kind = self.ty::<FloatType>()?.kind(cx);
                FloatAttr::from_ap_float(cx, self.float(kind)?).into()
            }
            attr_code::DENSE_ARRAY => {
                let (element, len, bytes) = (self.ty::<Type>()?, self.number()?, self.blob()?);
                let array = self.checked(DenseArrayAttr::from_data(cx, element, bytes.into()))?;
                if array.len(cx) as u64 != len {
                    return Err(self.error(format_args!("the data does not hold {len} elements")));
                }
                array.into()
            }
            attr_code::DENSE_ELEMENTS => self.dense_elements()?.into(),
            attr_code::DENSE_STRINGS => {
                let ty: ShapedType = self.ty()?;
                let count = if self.number()? == 0 { ty.num_elements(cx).unwrap_or(0) } else { 1 };
                let strings = (0..self.cursor.bounded(count as u64)?).map(|_| self.string());
                let strings: Vec<_> = strings.collect::<ReadResult<_>>()?;
                self.expand(ty.rank(cx).unwrap_or(0))?;
                self.checked(DenseElementsAttr::from_strings(cx, ty, &strings))?.into()
            }
            attr_code::SPARSE_ELEMENTS => {
                let (ty, indices, values) = (self.ty()?, self.attr()?, self.attr()?);
                self.expansion.add_sparse(cx, ty, indices, values);
                self.check_expansion()?;
                self.checked(SparseElementsAttr::try_new(cx, ty, indices, values))?.into()
            }
            attr_code::DENSE_RESOURCE => {
                let (ty, keys) = (self.ty()?, &self.tables.resources);
                DenseResourceElementsAttr::new(cx, ty, keys[self.cursor.index(keys.len(), "resource")?]).into()
            }
            _ => return Err(self.error(format_args!("dialect 'builtin' has no attribute with the code {code}"))),
        })
    }

    fn dense_elements(&mut self) -> ReadResult<DenseElementsAttr> {
        let (cx, ty, data) = (self.cx(), self.ty::<ShapedType>()?, self.blob()?);
        self.expand(ty.rank(cx).unwrap_or(0))?;
        let element = ty.element(cx);
        let bytes = match element.int_or_float_width(cx) {
            Some(0) if data.is_empty() => element_size(cx, element).map(|size| vec![0; size]),
            Some(1) => unpack_bits(data, ty.num_elements(cx).map_or(usize::MAX, |count| count as usize)),
            _ => Some(data.to_vec()),
        };
        let bytes = bytes.ok_or_else(|| self.error("the number of elements does not match the type"))?;
        self.checked(DenseElementsAttr::from_bytes(cx, ty, bytes))
    }

    pub(super) fn builtin_type(&mut self) -> ReadResult<Type> {
        use type_code::*;
        let (cx, code) = (self.cx(), self.number()?);
        let has_attr = matches!(code, MEMREF_IN_SPACE | UNRANKED_MEMREF_IN_SPACE | TENSOR_WITH_ENCODING);
        let attr: Option<Attr> = has_attr.then(|| self.attr()).transpose()?;
        let made = match code {
            NONE => Ok(Type::NONE),
            INDEX => Ok(Type::INDEX),
            FIRST_FLOAT..COMPLEX => Ok(Type::float(FLOATS[(code - FIRST_FLOAT) as usize])),
            INTEGER => {
                let bits = self.number()?;
                let signedness = SIGNEDNESS[self.cursor.within(bits & 3, SIGNEDNESS.len(), "signedness")?];
                IntegerType::try_new(cx, (bits >> 2).try_into().unwrap_or(u32::MAX), signedness).map(Type::from)
            }
            COMPLEX => ComplexType::try_new(cx, self.ty::<Type>()?).map(Type::from),
            FUNCTION => Ok(FunctionType::new(cx, &self.list(Self::ty)?, &self.list(Self::ty)?).into()),
            TUPLE => Ok(TupleType::new(cx, &self.list(Self::ty)?).into()),
            VECTOR | SCALABLE_VECTOR => {
                let scalable = if code == VECTOR { Vec::new() } else { self.list(Self::boolean)? };
                VectorType::try_new(cx, &self.list(Self::signed)?, self.ty::<Type>()?, &scalable).map(Type::from)
            }
            TENSOR | TENSOR_WITH_ENCODING => {
                RankedTensorType::try_new(cx, &self.list(Self::signed)?, self.ty::<Type>()?, attr).map(Type::from)
            }
            UNRANKED_TENSOR => UnrankedTensorType::try_new(cx, self.ty::<Type>()?).map(Type::from),
            MEMREF | MEMREF_IN_SPACE => {
                let (shape, element, layout) = (self.list(Self::signed)?, self.ty::<Type>()?, self.attr()?);
                MemRefType::try_new(cx, &shape, element, Some(layout), attr).map(Type::from)
            }
            UNRANKED_MEMREF | UNRANKED_MEMREF_IN_SPACE => {
                UnrankedMemRefType::try_new(cx, self.ty::<Type>()?, attr).map(Type::from)
            }
            _ => return Err(self.error(format_args!("dialect 'builtin' has no type with the code {code}"))),
        };
        self.checked(made)
    }
}
