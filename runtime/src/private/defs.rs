//! Makes and reads the types and attributes that specs define.

use std::ops::Deref;

use opsmith_ods::schema;

use super::codec::{FromParam, ToParam};
use crate::context::{Attr, AttrData, Context, DefId, InvalidParameters, Param, ParameterKind, Type, TypeData};

/// The view that is generated for a `TypeDef` or an `AttrDef`.
pub trait DeclaredDef: Copy + Deref<Target: Defined> + 'static {
    const SCHEMA: &'static schema::Def;

    fn __wrap(handle: Self::Target) -> Self;
}

/// [`Type`] or [`Attr`].
#[expect(private_interfaces, reason = "generated code only names the trait")]
pub trait Defined: Copy {
    /// Which def this is an instance of, and with which parameters; none for a builtin one.
    fn definition(self, cx: &Context) -> Option<(DefId, &[Param])>;

    fn define(cx: &Context, def: &'static schema::Def, params: Vec<Param>) -> Result<Self, InvalidParameters>;
}

#[expect(private_interfaces, reason = "as for the trait")]
impl Defined for Type {
    #[inline]
    fn definition(self, cx: &Context) -> Option<(DefId, &[Param])> {
        let TypeData::Dialect { def, params } = self.data(cx) else { return None };
        Some((*def, params))
    }

    fn define(cx: &Context, def: &'static schema::Def, params: Vec<Param>) -> Result<Self, InvalidParameters> {
        registered(cx, def)?.make_type(cx, params)
    }
}

#[expect(private_interfaces, reason = "as for the trait")]
impl Defined for Attr {
    #[inline]
    fn definition(self, cx: &Context) -> Option<(DefId, &[Param])> {
        let AttrData::Dialect { def, params, .. } = self.data(cx) else { return None };
        Some((*def, params))
    }

    fn define(cx: &Context, def: &'static schema::Def, params: Vec<Param>) -> Result<Self, InvalidParameters> {
        registered(cx, def)?.make_attr(cx, params, None)
    }
}

fn registered(cx: &Context, def: &'static schema::Def) -> Result<DefId, InvalidParameters> {
    cx.catalog.def_of(def).ok_or_else(|| {
        ParameterKind::Unregistered
            .error(format!("'{}' is not registered: call its dialect's `register` before making the Ir", def.name))
    })
}

#[inline]
pub fn define<T: DeclaredDef>(cx: &Context, params: Vec<Param>) -> Result<T, InvalidParameters> {
    Defined::define(cx, T::SCHEMA, params).map(T::__wrap)
}

#[inline]
pub fn cast_def<T: DeclaredDef>(cx: &Context, handle: T::Target) -> Option<T> {
    let (def, _) = handle.definition(cx)?;
    let found = cx.catalog.def(def).schema;
    (std::ptr::eq(found, T::SCHEMA) || T::SCHEMA.is_borrowed && found.name == T::SCHEMA.name).then(|| T::__wrap(handle))
}

#[inline]
pub fn param<'a, T>(cx: &'a Context, handle: impl Defined, position: usize, codec: impl FromParam<'a, T>) -> T {
    let param = handle.definition(cx).and_then(|(_, params)| codec.read(cx, params.get(position)?));
    param.expect("a type or attribute is used with another context than the one that made it")
}

#[inline]
pub fn to_param<T>(cx: &Context, codec: impl ToParam<T>, value: T) -> Param {
    codec.write(cx, value)
}
