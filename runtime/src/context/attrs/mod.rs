//! Attributes: the [`Attr`] handle, and a typed view for each builtin attribute.

/// Declares a view of the attributes whose data matches a pattern.
macro_rules! attr_view {
    ($(#[$doc:meta])* $name:ident, $pattern:pat $(if $guard:expr)?) => {
        view!($(#[$doc])* $name, Attr, AttrView, from_attr, $pattern $(if $guard)?);
    };
}

mod collections;
mod data;
mod dense_array;
mod dense_elements;
mod elements;
mod layout;
mod nesting;
pub(crate) mod param;
mod resource;
mod scalar;
mod symbol_ref;
#[cfg(test)]
mod tests;
mod wrappers;

use std::num::NonZeroU32;

pub use collections::{ArrayAttr, DictionaryAttr, NamedAttr};
pub(crate) use data::AttrData;
pub(crate) use dense_array::DenseArrayData;
pub use dense_array::{
    DenseArrayAttr, DenseBoolArrayAttr, DenseF32ArrayAttr, DenseF64ArrayAttr, DenseI8ArrayAttr, DenseI16ArrayAttr,
    DenseI32ArrayAttr, DenseI64ArrayAttr,
};
pub use dense_elements::DenseElementsAttr;
pub(crate) use dense_elements::dense_bytes;
pub(crate) use dense_elements::{element_size, pack_bits, unpack_bits};
pub use elements::{ElementsAttr, SparseElementsAttr};
pub use layout::*;
pub(crate) use nesting::{Extent, SubElement};
pub(crate) use param::DefId;
pub(crate) use param::Param;
pub(crate) use resource::Resources;
pub use resource::{DenseResourceElementsAttr, ResourceBlob};
pub use scalar::{BoolAttr, FloatAttr, IntegerAttr, StringAttr, UnitAttr};
pub use symbol_ref::{FlatSymbolRefAttr, SymbolRefAttr};
pub use wrappers::{DistinctAttr, LocationAttr, OpaqueAttr, TypeAttr};

use crate::context::intern::{id_at, index_of};
use crate::context::{Context, LocationData, Type};
use crate::support::ApInt;

/// An interned attribute. Equal attributes have equal handles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attr(pub(super) NonZeroU32);

/// A typed view of some attributes, which [`Attr::cast`] gives.
pub trait AttrView: Copy + Into<Attr> {
    /// The view of `attr`, if it is one of these attributes.
    fn from_attr(cx: &Context, attr: Attr) -> Option<Self>;
}

impl AttrView for Attr {
    fn from_attr(_: &Context, attr: Attr) -> Option<Self> {
        Some(attr)
    }
}

impl Attr {
    /// `unit`
    pub const UNIT: Self = Self(id_at(0));
    /// `false`
    pub const FALSE: Self = Self(id_at(1));
    /// `true`
    pub const TRUE: Self = Self(id_at(2));
    const EMPTY_ARRAY: Self = Self(id_at(3));
    const EMPTY_DICTIONARY: Self = Self(id_at(4));
    pub(crate) const UNKNOWN_LOCATION: Self = Self(id_at(5));

    /// Interns the constants above, in the order that their ids assume.
    pub(crate) fn intern_constants(cx: &Context) {
        for data in [
            AttrData::Unit,
            AttrData::Integer { ty: Type::I1, value: ApInt::from_bool(false) },
            AttrData::Integer { ty: Type::I1, value: ApInt::from_bool(true) },
            AttrData::Array(Default::default()),
            AttrData::Dictionary(Default::default()),
            AttrData::Location(LocationData::Unknown),
        ] {
            Self::intern(cx, data);
        }
    }

    interned_in!(attrs, AttrData);

    /// This attribute as a `T`, if it is one.
    #[inline]
    pub fn cast<T: AttrView>(self, cx: &Context) -> Option<T> {
        T::from_attr(cx, self)
    }

    /// Whether this attribute is a `T`.
    #[inline]
    pub fn is<T: AttrView>(self, cx: &Context) -> bool {
        self.cast::<T>(cx).is_some()
    }

    /// The type of the value that this attribute stands for: numbers, strings (`none` unless given) and elements have
    /// one.
    pub fn ty(self, cx: &Context) -> Option<Type> {
        match *self.data(cx) {
            AttrData::Integer { ty, .. }
            | AttrData::String { ty, .. }
            | AttrData::DenseElements { ty, .. }
            | AttrData::DenseStrings { ty, .. }
            | AttrData::SparseElements { ty, .. }
            | AttrData::DenseResource { ty, .. }
            | AttrData::Opaque { ty, .. } => Some(ty),
            AttrData::Float(value) => Some(Type::float(value.kind())),
            AttrData::Dialect { ty, .. } => ty,
            _ => None,
        }
    }

    /// The element of a splat; any other attribute itself.
    pub fn splat_or_self(self, cx: &Context) -> Self {
        self.cast::<DenseElementsAttr>(cx).and_then(|dense| dense.splat_value(cx)).unwrap_or(self)
    }
}
