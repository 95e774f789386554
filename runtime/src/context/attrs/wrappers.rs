//! Attributes that hold one other thing: a type, a location, an attribute or foreign text.

use std::sync::atomic::Ordering;

use super::{Attr, AttrData};
use crate::context::types::check_dialect_name;
use crate::context::{Context, Ident, IntoIdent, InvalidParameters, Location, Type, expect_valid};

attr_view! {
    /// A type used as an attribute.
    TypeAttr, AttrData::Type(_)
}

impl TypeAttr {
    /// The attribute that holds `ty`.
    pub fn new(cx: &Context, ty: impl Into<Type>) -> Self {
        Self(Attr::intern(cx, AttrData::Type(ty.into())))
    }

    /// The type that it holds.
    pub fn value(self, cx: &Context) -> Type {
        let AttrData::Type(ty) = *self.data(cx) else { unreachable!() };
        ty
    }
}

attr_view! {
    /// `loc(...)`: a location used as an attribute.
    LocationAttr, AttrData::Location(_)
}

impl LocationAttr {
    /// The attribute that holds `location`.
    pub fn new(cx: &Context, location: Location) -> Self {
        Self(location.to_attr(cx))
    }

    /// The location that it holds.
    pub fn value(self, cx: &Context) -> Location {
        let Some(location) = Location::from_attr(cx, self.0) else { unreachable!() };
        location
    }
}

attr_view! {
    /// `distinct[0]<42>`: an attribute with an identity, unequal to every other.
    DistinctAttr, AttrData::Distinct { .. }
}

impl DistinctAttr {
    /// A fresh attribute that refers to `referenced`.
    pub fn new(cx: &Context, referenced: impl Into<Attr>) -> Self {
        let id = cx.distinct_count.fetch_add(1, Ordering::Relaxed);
        Self(Attr::intern(cx, AttrData::Distinct { id, referenced: referenced.into() }))
    }

    /// The attribute that it refers to.
    pub fn referenced(self, cx: &Context) -> Attr {
        let AttrData::Distinct { referenced, .. } = *self.data(cx) else { unreachable!() };
        referenced
    }
}

attr_view! {
    /// `#dialect<text>`: an attribute of a dialect that is not registered, kept as text.
    OpaqueAttr, AttrData::Opaque { .. }
}

impl OpaqueAttr {
    /// The attribute that `dialect` spells `text`, of type `none`.
    ///
    /// # Panics
    /// If [`try_new`](Self::try_new) refuses.
    #[track_caller]
    pub fn new(cx: &Context, dialect: impl IntoIdent, text: impl IntoIdent) -> Self {
        expect_valid(Self::try_new(cx, dialect, text, Type::NONE))
    }

    /// The attribute of type `ty` that `dialect` spells `text`, if a dialect can have that name.
    pub fn try_new(
        cx: &Context,
        dialect: impl IntoIdent,
        text: impl IntoIdent,
        ty: impl Into<Type>,
    ) -> Result<Self, InvalidParameters> {
        let dialect = dialect.into_ident(cx);
        check_dialect_name(dialect.as_str(cx))?;
        Ok(Self(Attr::intern(cx, AttrData::Opaque { dialect, data: text.into_ident(cx), ty: ty.into() })))
    }

    /// The name of its dialect.
    pub fn dialect(self, cx: &Context) -> Ident {
        let AttrData::Opaque { dialect, .. } = *self.data(cx) else { unreachable!() };
        dialect
    }

    /// What follows the name of the dialect.
    pub fn text(self, cx: &Context) -> Ident {
        let AttrData::Opaque { data, .. } = *self.data(cx) else { unreachable!() };
        data
    }
}
