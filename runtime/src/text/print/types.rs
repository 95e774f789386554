//! Builtin types and lists of types.

use super::Printer;
use super::aliases::type_alias_name;
use super::marker::{Kind, Marker, Visit};
use super::printer::copy_start;
use crate::context::{Attr, DYNAMIC, FunctionType, Signedness, Type, TypeData};
use std::borrow::Borrow;

/// Longer texts are rare, and copying them saves little.
const LONGEST_CACHED: usize = 1024;

/// The text of each type that has been printed.
#[derive(Default)]
pub(super) struct TypeTexts {
    /// The start and end in `bytes` by the type's index, or zeros.
    ranges: Vec<(u32, u32)>,
    bytes: Vec<u8>,
}

impl TypeTexts {
    /// Bytes that start with the text, and its length.
    #[inline]
    fn find(&self, ty: Type) -> Option<(&[u8], usize)> {
        let &(start, end) = self.ranges.get(ty.index()).filter(|(_, end)| *end != 0)?;
        Some((&self.bytes[start as usize..], (end - start) as usize))
    }

    fn insert(&mut self, ty: Type, text: &[u8]) {
        let Ok(end) = u32::try_from(self.bytes.len() + text.len()) else { return };
        // The text of a type with several lines depends on the indentation.
        if text.len() <= LONGEST_CACHED && !text.contains(&b'\n') {
            self.ranges.resize(self.ranges.len().max(ty.index() + 1), (0, 0));
            self.ranges[ty.index()] = (self.bytes.len() as u32, end);
            self.bytes.extend_from_slice(text);
        }
    }
}

impl Printer<'_> {
    /// Writes a type.
    #[inline]
    pub fn ty(&mut self, ty: impl Into<Type>) -> &mut Self {
        let ty = ty.into();
        match self.caches.as_ref().and_then(|caches| caches.types.find(ty)) {
            Some((source, len)) => copy_start(&mut self.buffer, source, len),
            None => self.uncached_type(ty),
        }
        self
    }

    fn uncached_type(&mut self, ty: Type) {
        let start = self.buffer.len();
        if self.uses_aliases && type_alias_name(self.cx, ty).is_some() {
            self.mark(Marker::of_type(Kind::Type, Visit::Yes, ty));
        } else {
            self.type_in_place(ty);
        }
        if let Some(caches) = &mut self.caches {
            caches.types.insert(ty, &self.buffer[start..]);
        }
    }

    /// Writes types with commas between them.
    pub fn types(&mut self, types: impl IntoIterator<Item = impl Borrow<Type>>) -> &mut Self {
        self.list(types, |p, ty| p.ty(*ty.borrow()))
    }

    /// Writes `(inputs) -> results`.
    pub fn functional_type(
        &mut self,
        inputs: impl IntoIterator<Item = impl Borrow<Type>>,
        results: impl IntoIterator<Item = impl Borrow<Type>>,
    ) -> &mut Self {
        self.text("(").types(inputs).text(")").arrow_types(results)
    }

    /// Writes ` -> type`, or ` -> (types)` unless there is exactly one and it is no function type.
    pub fn arrow_types(&mut self, types: impl IntoIterator<Item = impl Borrow<Type>>) -> &mut Self {
        let mut types = types.into_iter().map(|ty| *ty.borrow());
        match (types.next(), types.next()) {
            (Some(only), None) if !only.is::<FunctionType>(self.cx) => self.text(" -> ").ty(only),
            (first, second) => self.text(" -> (").types(first.into_iter().chain(second).chain(types)).text(")"),
        }
    }

    /// As [`arrow_types`](Self::arrow_types), but writes nothing if there are no types.
    pub fn optional_arrow_types(&mut self, types: impl IntoIterator<Item = impl Borrow<Type>>) -> &mut Self {
        let mut types = types.into_iter().peekable();
        if types.peek().is_some() { self.arrow_types(types) } else { self }
    }

    /// Writes `4x?x8`.
    pub fn dimension_list(&mut self, shape: &[i64]) -> &mut Self {
        self.separated("x", shape.iter().copied(), Self::size)
    }

    /// Writes the `4x?x` that comes before an element type.
    pub fn shape_prefix(&mut self, shape: &[i64]) -> &mut Self {
        self.separated("", shape, |p, &size| p.size(size).text("x"))
    }

    /// Writes a size, stride or offset, with `?` for [`DYNAMIC`].
    pub(super) fn size(&mut self, size: i64) -> &mut Self {
        if size == DYNAMIC { self.text("?") } else { self.integer(size) }
    }

    /// Writes a type itself, even if it has an alias.
    pub(super) fn type_in_place(&mut self, ty: Type) -> &mut Self {
        self.nested(|p| match ty.data(p.cx) {
            TypeData::None => p.text("none"),
            TypeData::Index => p.text("index"),
            TypeData::Integer { width, signedness: Signedness::Signless } => p.text("i").integer(*width),
            TypeData::Integer { width, signedness: Signedness::Signed } => p.text("si").integer(*width),
            TypeData::Integer { width, signedness: Signedness::Unsigned } => p.text("ui").integer(*width),
            TypeData::Float(kind) => p.text(kind.name()),
            TypeData::Complex(element) => p.text("complex<").ty(*element).text(">"),
            TypeData::Function { inputs, results } => p.functional_type(inputs.iter(), results.iter()),
            TypeData::Tuple(types) => p.text("tuple<").types(types.iter()).text(">"),
            TypeData::Vector { shape, element, scalable } => {
                p.text("vector<").vector_shape(shape, scalable).ty(*element).text(">")
            }
            TypeData::RankedTensor { shape, element, encoding } => {
                p.text("tensor<").shape_prefix(shape).ty(*element);
                p.separated("", encoding, |p, &encoding| p.text(", ").attr(encoding)).text(">")
            }
            TypeData::UnrankedTensor { element } => p.text("tensor<*x").ty(*element).text(">"),
            TypeData::MemRef { shape, element, layout, memory_space } => {
                p.text("memref<").shape_prefix(shape).ty(*element);
                p.memref_parameter(*layout).memref_parameter(*memory_space).text(">")
            }
            TypeData::UnrankedMemRef { element, memory_space } => {
                p.text("memref<*x").ty(*element).memref_parameter(*memory_space).text(">")
            }
            TypeData::Opaque { dialect, data } => p.opaque_symbol("!", *dialect, *data),
            TypeData::Dialect { .. } => p.defined(crate::context::SubElement::Type(ty)),
        })
    }

    fn vector_shape(&mut self, shape: &[i64], scalable: &[bool]) -> &mut Self {
        self.separated("", shape.iter().zip(scalable), |p, (&size, &is_scalable)| {
            if is_scalable { p.text("[").integer(size).text("]x") } else { p.integer(size).text("x") }
        })
    }

    fn memref_parameter(&mut self, attr: Option<Attr>) -> &mut Self {
        self.separated("", attr, |p, attr| p.text(", ").short_attr(attr))
    }
}
