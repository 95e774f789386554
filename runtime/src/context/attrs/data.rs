//! What is stored for an attribute.

use std::borrow::Cow;

use super::{Attr, DefId, DenseArrayData, NamedAttr, Param};
use crate::context::intern::owned;
use crate::context::{AffineMap, Ident, IntegerSet, LocationData, Type};
use crate::support::{ApFloat, ApInt};

/// The lifetime lets a key borrow its lists; stored data owns them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AttrData<'a> {
    Unit,
    Integer {
        ty: Type,
        value: ApInt,
    },
    Float(ApFloat),
    /// `ty` is `none` unless one was given.
    String {
        value: Ident,
        ty: Type,
    },
    Type(Type),
    Array(Cow<'a, [Attr]>),
    /// Sorted by the bytes of the names, which differ.
    Dictionary(Cow<'a, [NamedAttr]>),
    SymbolRef {
        root: Ident,
        nested: Cow<'a, [Ident]>,
    },
    AffineMap(AffineMap),
    IntegerSet(IntegerSet),
    DenseArray(DenseArrayData<'a>),
    /// Little-endian numbers of whole bytes each, `i1` included. A splat holds one element.
    DenseElements {
        ty: Type,
        bytes: Cow<'a, [u8]>,
    },
    /// A splat holds one element.
    DenseStrings {
        ty: Type,
        values: Cow<'a, [Ident]>,
    },
    /// `indices` and `values` are dense elements.
    SparseElements {
        ty: Type,
        indices: Attr,
        values: Attr,
    },
    DenseResource {
        ty: Type,
        key: Ident,
    },
    StridedLayout {
        offset: i64,
        strides: Cow<'a, [i64]>,
    },
    Distinct {
        id: u32,
        referenced: Attr,
    },
    /// `ty` is `none` unless one was given.
    Opaque {
        dialect: Ident,
        data: Ident,
        ty: Type,
    },
    Location(LocationData<'a>),
    Dialect {
        def: DefId,
        params: Cow<'a, [Param]>,
        ty: Option<Type>,
    },
}

impl AttrData<'_> {
    pub(super) fn into_owned(self) -> AttrData<'static> {
        use AttrData as A;
        match self {
            A::Unit => A::Unit,
            A::Integer { ty, value } => A::Integer { ty, value },
            A::Float(value) => A::Float(value),
            A::String { value, ty } => A::String { value, ty },
            A::Type(ty) => A::Type(ty),
            A::Array(elements) => A::Array(owned(elements)),
            A::Dictionary(entries) => A::Dictionary(owned(entries)),
            A::SymbolRef { root, nested } => A::SymbolRef { root, nested: owned(nested) },
            A::AffineMap(map) => A::AffineMap(map),
            A::IntegerSet(set) => A::IntegerSet(set),
            A::DenseArray(array) => A::DenseArray(array.into_owned()),
            A::DenseElements { ty, bytes } => A::DenseElements { ty, bytes: owned(bytes) },
            A::DenseStrings { ty, values } => A::DenseStrings { ty, values: owned(values) },
            A::SparseElements { ty, indices, values } => A::SparseElements { ty, indices, values },
            A::DenseResource { ty, key } => A::DenseResource { ty, key },
            A::StridedLayout { offset, strides } => A::StridedLayout { offset, strides: owned(strides) },
            A::Distinct { id, referenced } => A::Distinct { id, referenced },
            A::Opaque { dialect, data, ty } => A::Opaque { dialect, data, ty },
            A::Location(location) => A::Location(location.into_owned()),
            A::Dialect { def, params, ty } => A::Dialect { def, params: owned(params), ty },
        }
    }
}
