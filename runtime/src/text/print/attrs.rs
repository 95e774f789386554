//! Builtin attributes, other than lists of elements.

use super::Printer;
use super::aliases::attr_alias_name;
use super::marker::{Kind, Marker, Visit};
use crate::context::{Attr, AttrData, Ident, NamedAttr, SubElement, Type};
use std::borrow::Borrow;

/// When the `: type` after an attribute is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Elision {
    Never,
    /// If it is the type that the literal has anyway: `i64` or `f64`.
    IfDefault,
    Always,
}

impl Printer<'_> {
    /// Writes an attribute.
    pub fn attr(&mut self, attr: impl Into<Attr>) -> &mut Self {
        self.attr_or_alias(attr.into(), Elision::Never)
    }

    /// Writes an attribute without its `: type`, for syntax in which the type is known.
    pub fn attr_without_type(&mut self, attr: impl Into<Attr>) -> &mut Self {
        self.attr_or_alias(attr.into(), Elision::Always)
    }

    /// Writes an attribute, without `: i64` or `: f64`.
    pub(super) fn short_attr(&mut self, attr: Attr) -> &mut Self {
        self.attr_or_alias(attr, Elision::IfDefault)
    }

    /// Writes `name = attribute`, or only the name of a unit attribute.
    pub fn named_attr(&mut self, entry: NamedAttr) -> &mut Self {
        self.keyword_or_string(entry.name.as_bytes(self.cx));
        if entry.value == Attr::UNIT { self } else { self.text(" = ").attr(entry.value) }
    }

    /// Writes ` {name = attribute, …}` for the entries not named in `elided`, or nothing if there are none.
    pub fn attr_dict(
        &mut self,
        entries: impl IntoIterator<Item = impl Borrow<NamedAttr>>,
        elided: &[&str],
    ) -> &mut Self {
        let cx = self.cx;
        let entries = entries.into_iter().map(|entry| *entry.borrow());
        let mut shown = entries.filter(|entry| !elided.contains(&entry.name.as_str(cx))).peekable();
        if shown.peek().is_some() { self.text(" {").list(shown, Self::named_attr).text("}") } else { self }
    }

    fn attr_or_alias(&mut self, attr: Attr, elision: Elision) -> &mut Self {
        if self.uses_aliases && attr_alias_name(self.cx, attr).is_some() {
            return self.mark(Marker::of_attr(Kind::Attr, Visit::Yes, attr));
        }
        self.attr_in_place(attr, elision)
    }

    /// Writes an attribute itself, even if it has an alias.
    pub(super) fn attr_in_place(&mut self, attr: Attr, elision: Elision) -> &mut Self {
        let start = self.buffer.len();
        self.nested(|p| p.attr_value(attr));
        let Some(ty) = attr.ty(self.cx).filter(|_| elision != Elision::Always) else { return self };
        let is_implied = match attr.data(self.cx) {
            AttrData::Integer { .. } => ty == Type::I1 || (ty == Type::I64 && elision == Elision::IfDefault),
            AttrData::Float(_) => {
                ty == Type::F64 && elision == Elision::IfDefault && !self.buffer[start..].starts_with(b"0x")
            }
            AttrData::Dialect { .. } => ty == Type::NONE && self.can_leave_out_type(attr),
            _ => ty == Type::NONE,
        };
        if is_implied { self } else { self.text(" : ").ty(ty) }
    }

    fn attr_value(&mut self, attr: Attr) -> &mut Self {
        let cx = self.cx;
        match attr.data(cx) {
            AttrData::Unit => self.text("unit"),
            AttrData::Integer { ty, value } => self.typed_integer(value, *ty),
            AttrData::Float(value) => self.float(*value),
            AttrData::String { value, .. } => self.string(value.as_bytes(cx)),
            AttrData::Type(ty) => self.ty(*ty),
            AttrData::Array(elements) => self.text("[").list(elements.iter().copied(), Self::short_attr).text("]"),
            AttrData::Dictionary(entries) => self.text("{").list(entries.iter().copied(), Self::named_attr).text("}"),
            AttrData::SymbolRef { root, nested } => self.symbol_ref(*root, nested),
            AttrData::AffineMap(map) => self.text("affine_map<").affine_map(*map).text(">"),
            AttrData::IntegerSet(set) => self.text("affine_set<").integer_set(*set).text(">"),
            AttrData::DenseArray(_) => self.dense_array(attr),
            AttrData::DenseElements { .. } | AttrData::DenseStrings { .. } => {
                self.text("dense<").dense_elements(attr, true).text(">")
            }
            AttrData::SparseElements { indices, values, .. } => self.sparse_elements(*indices, *values),
            AttrData::DenseResource { key, .. } => {
                self.mark(Marker::of_attr(Kind::Resource, Visit::No, attr));
                self.text("dense_resource<").keyword_or_string(key.as_bytes(cx)).text(">")
            }
            AttrData::StridedLayout { offset, strides } => self.strided_layout(*offset, strides),
            AttrData::Distinct { referenced, .. } => self.distinct(attr, *referenced),
            AttrData::Opaque { dialect, data, .. } => self.opaque_symbol("#", *dialect, *data),
            AttrData::Location(data) => self.text("loc(").location_data(data).text(")"),
            AttrData::Dialect { .. } => self.defined(SubElement::Attr(attr)),
        }
    }

    fn symbol_ref(&mut self, root: Ident, nested: &[Ident]) -> &mut Self {
        self.separated("::", [&root].into_iter().chain(nested).copied(), Self::symbol_name)
    }

    fn strided_layout(&mut self, offset: i64, strides: &[i64]) -> &mut Self {
        self.text("strided<[").list(strides.iter().copied(), Self::size).text("]");
        if offset != 0 {
            self.text(", offset: ").size(offset);
        }
        self.text(">")
    }

    fn distinct(&mut self, attr: Attr, referenced: Attr) -> &mut Self {
        self.text("distinct[").mark(Marker::of_attr(Kind::DistinctId, Visit::No, attr)).text("]<");
        if referenced != Attr::UNIT {
            self.attr(referenced);
        }
        self.text(">")
    }
}
