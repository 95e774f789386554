//! What is stored for a type.

use std::borrow::Cow;

use super::{Signedness, Type};
use crate::context::intern::owned;
use crate::context::{Attr, Context, DefId, Ident, Param, SubElement};
use crate::support::FloatKind;

/// The lifetime lets a key borrow its lists; stored data owns them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TypeData<'a> {
    None,
    Index,
    Integer {
        width: u32,
        signedness: Signedness,
    },
    Float(FloatKind),
    Complex(Type),
    Function {
        inputs: Cow<'a, [Type]>,
        results: Cow<'a, [Type]>,
    },
    Tuple(Cow<'a, [Type]>),
    /// `scalable` has one flag per dimension.
    Vector {
        shape: Cow<'a, [i64]>,
        element: Type,
        scalable: Cow<'a, [bool]>,
    },
    RankedTensor {
        shape: Cow<'a, [i64]>,
        element: Type,
        encoding: Option<Attr>,
    },
    UnrankedTensor {
        element: Type,
    },
    /// The identity layout and memory space 0 are stored as `None`.
    MemRef {
        shape: Cow<'a, [i64]>,
        element: Type,
        layout: Option<Attr>,
        memory_space: Option<Attr>,
    },
    UnrankedMemRef {
        element: Type,
        memory_space: Option<Attr>,
    },
    Opaque {
        dialect: Ident,
        data: Ident,
    },
    Dialect {
        def: DefId,
        params: Cow<'a, [Param]>,
    },
}

impl TypeData<'_> {
    pub(super) fn into_owned(self) -> TypeData<'static> {
        use TypeData as T;
        match self {
            T::None => T::None,
            T::Index => T::Index,
            T::Integer { width, signedness } => T::Integer { width, signedness },
            T::Float(kind) => T::Float(kind),
            T::Complex(element) => T::Complex(element),
            T::Function { inputs, results } => T::Function { inputs: owned(inputs), results: owned(results) },
            T::Tuple(types) => T::Tuple(owned(types)),
            T::Vector { shape, element, scalable } => {
                T::Vector { shape: owned(shape), element, scalable: owned(scalable) }
            }
            T::RankedTensor { shape, element, encoding } => T::RankedTensor { shape: owned(shape), element, encoding },
            T::UnrankedTensor { element } => T::UnrankedTensor { element },
            T::MemRef { shape, element, layout, memory_space } => {
                T::MemRef { shape: owned(shape), element, layout, memory_space }
            }
            T::UnrankedMemRef { element, memory_space } => T::UnrankedMemRef { element, memory_space },
            T::Opaque { dialect, data } => T::Opaque { dialect, data },
            T::Dialect { def, params } => T::Dialect { def, params: owned(params) },
        }
    }

    /// Visits the types and attributes directly inside this type, in printing order.
    pub(crate) fn visit_sub_elements(&self, visit: &mut dyn FnMut(SubElement)) {
        let mut container = |element: &Type, attrs: &[Option<Attr>]| {
            visit(SubElement::Type(*element));
            attrs.iter().flatten().for_each(|&attr| visit(SubElement::Attr(attr)));
        };
        match self {
            Self::None | Self::Index | Self::Integer { .. } | Self::Float(_) | Self::Opaque { .. } => {}
            Self::Complex(element) | Self::Vector { element, .. } | Self::UnrankedTensor { element } => {
                container(element, &[]);
            }
            Self::RankedTensor { element, encoding, .. } => container(element, &[*encoding]),
            Self::MemRef { element, layout, memory_space, .. } => container(element, &[*layout, *memory_space]),
            Self::UnrankedMemRef { element, memory_space } => container(element, &[*memory_space]),
            Self::Function { inputs, results } => {
                inputs.iter().chain(results.iter()).for_each(|&ty| visit(SubElement::Type(ty)));
            }
            Self::Tuple(types) => types.iter().for_each(|&ty| visit(SubElement::Type(ty))),
            Self::Dialect { params, .. } => params.iter().for_each(|param| param.visit_sub_elements(visit)),
        }
    }

    /// The size of this type as an `Extent` counts it, without the types and attributes inside it.
    pub(super) fn own_size(&self, cx: &Context) -> usize {
        match self {
            Self::Vector { shape, .. } | Self::RankedTensor { shape, .. } | Self::MemRef { shape, .. } => shape.len(),
            Self::Opaque { dialect, data } => dialect.as_bytes(cx).len() + data.as_bytes(cx).len(),
            Self::Dialect { params, .. } => Param::own_size(cx, params),
            _ => 0,
        }
    }
}
