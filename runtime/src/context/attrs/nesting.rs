//! What is inside a type or attribute: visiting it, and how much of it there is.

use super::{Attr, AttrData, DenseElementsAttr, Param};
use crate::context::{Context, Ident, Location, LocationData, Type};

/// Something that a type, an attribute or a location holds directly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SubElement {
    Type(Type),
    Attr(Attr),
    /// Only locations hold these.
    Location(Location),
}

impl SubElement {
    pub(crate) fn extent(self, cx: &Context) -> Extent {
        match self {
            Self::Type(ty) => ty.extent(cx),
            Self::Attr(attr) => attr.extent(cx),
            Self::Location(location) => location.extent(cx),
        }
    }

    /// Visits what this element holds directly, in printing order.
    pub(crate) fn visit_sub_elements(self, cx: &Context, visit: &mut dyn FnMut(SubElement)) {
        match self {
            Self::Type(ty) => ty.data(cx).visit_sub_elements(visit),
            Self::Attr(attr) => attr.data(cx).visit_sub_elements(visit),
            Self::Location(location) => location.data(cx).visit_sub_elements(visit),
        }
    }
}

/// How large something is when written out without aliases. Both numbers saturate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    /// 1 for something that holds no type, attribute or location.
    pub(crate) depth: u32,
    /// One per type, attribute, dimension and byte of text or data. It is proportional to the printed length.
    pub(crate) size: u32,
}

impl Extent {
    pub(crate) fn leaf(own_size: usize) -> Self {
        Self { depth: 1, size: u32::try_from(own_size).unwrap_or(u32::MAX).saturating_add(1) }
    }

    pub(crate) fn include(&mut self, child: Self) {
        self.depth = self.depth.max(child.depth.saturating_add(1));
        self.size = self.size.saturating_add(child.size);
    }
}

impl AttrData<'_> {
    /// Visits the types, attributes and locations directly inside this attribute, in printing order.
    pub(crate) fn visit_sub_elements(&self, visit: &mut dyn FnMut(SubElement)) {
        match self {
            Self::Unit | Self::SymbolRef { .. } | Self::StridedLayout { .. } => {}
            Self::AffineMap(_) | Self::IntegerSet(_) => {}
            Self::Integer { ty, .. }
            | Self::Type(ty)
            | Self::DenseElements { ty, .. }
            | Self::DenseStrings { ty, .. }
            | Self::SparseElements { ty, .. }
            | Self::DenseResource { ty, .. } => visit(SubElement::Type(*ty)),
            Self::String { ty, .. } | Self::Opaque { ty, .. } => {
                if *ty != Type::NONE {
                    visit(SubElement::Type(*ty));
                }
            }
            Self::Float(value) => visit(SubElement::Type(Type::float(value.kind()))),
            Self::DenseArray(array) => visit(SubElement::Type(array.element())),
            Self::Array(elements) => elements.iter().for_each(|&attr| visit(SubElement::Attr(attr))),
            Self::Dictionary(entries) => entries.iter().for_each(|entry| visit(SubElement::Attr(entry.value))),
            Self::Distinct { referenced, .. } => visit(SubElement::Attr(*referenced)),
            Self::Location(location) => location.visit_sub_elements(visit),
            Self::Dialect { params, ty, .. } => {
                params.iter().for_each(|param| param.visit_sub_elements(visit));
                ty.iter().for_each(|&ty| visit(SubElement::Type(ty)));
            }
        }
    }

    /// The size of this attribute as an [`Extent`] counts it, without the types and attributes inside it.
    pub(super) fn own_size(&self, cx: &Context) -> usize {
        let length = |text: &Ident| text.as_bytes(cx).len();
        match self {
            Self::Integer { value, .. } => value.significant_bits() as usize / 8,
            Self::String { value: text, .. } | Self::DenseResource { key: text, .. } => length(text),
            Self::Dictionary(entries) => entries.iter().map(|entry| length(&entry.name)).sum(),
            Self::SymbolRef { root, nested } => length(root) + nested.iter().map(length).sum::<usize>(),
            Self::AffineMap(map) => map.size(cx),
            Self::IntegerSet(set) => set.as_map(cx).size(cx),
            Self::DenseArray(array) => array.len(cx),
            Self::DenseElements { bytes, .. } => bytes.len(),
            Self::DenseStrings { values, .. } => values.iter().map(|text| length(text) + 1).sum(),
            Self::SparseElements { indices, values, .. } => {
                // Indices that are all equal are stored once, but written out for each of several values.
                let written =
                    if DenseElementsAttr(*values).is_splat(cx) { 0 } else { DenseElementsAttr(*indices).len(cx) };
                written.max(indices.extent(cx).size.saturating_add(values.extent(cx).size) as usize)
            }
            Self::StridedLayout { strides, .. } => strides.len(),
            Self::Opaque { dialect, data, .. } => length(dialect) + length(data),
            Self::Location(LocationData::FileRange { file: text, .. } | LocationData::Name { name: text, .. }) => {
                length(text)
            }
            Self::Dialect { params, .. } => Param::own_size(cx, params),
            _ => 0,
        }
    }
}
