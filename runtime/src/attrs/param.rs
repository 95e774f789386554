//! The parameters of the types and attributes that dialects define.

use super::{Attr, SubElement};
use crate::{Context, Ident, Type};

/// The number under which the definition of a dialect's type or attribute is registered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DefId(pub(crate) u32);

/// The value of one parameter of a dialect's type or attribute.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Param {
    /// An optional parameter that was left out.
    Absent,
    /// A boolean.
    Bool(bool),
    /// An integer, or the value of an enum.
    Int(i128),
    /// The bits of an `f64`.
    Float(u64),
    /// A string.
    Str(Ident),
    /// A type.
    Type(Type),
    /// An attribute.
    Attr(Attr),
    /// A list of values.
    List(Box<[Param]>),
}

impl Param {
    pub(crate) fn visit_sub_elements(&self, visit: &mut dyn FnMut(SubElement)) {
        match self {
            Self::Type(ty) => visit(SubElement::Type(*ty)),
            Self::Attr(attr) => visit(SubElement::Attr(*attr)),
            Self::List(items) => items.iter().for_each(|item| item.visit_sub_elements(visit)),
            _ => {}
        }
    }

    /// The size of `params`, without the types and attributes in them.
    pub(crate) fn own_size(cx: &Context, params: &[Self]) -> usize {
        let size = |param: &Self| match param {
            Self::Str(text) => text.as_bytes(cx).len(),
            Self::List(items) => Self::own_size(cx, items),
            _ => 1,
        };
        params.iter().map(size).fold(0, usize::saturating_add)
    }
}
