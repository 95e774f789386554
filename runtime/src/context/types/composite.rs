//! Function, tuple and opaque types.

use super::{Type, TypeData};
use crate::context::{Context, Ident, IntoIdent, InvalidParameters, ParameterKind, expect_valid};

type_view! {
    /// `(i32, f32) -> i1`: inputs and results.
    FunctionType, TypeData::Function { .. }
}

impl FunctionType {
    /// The function type with these inputs and results.
    pub fn new(cx: &Context, inputs: &[Type], results: &[Type]) -> Self {
        Self(Type::intern(cx, TypeData::Function { inputs: inputs.into(), results: results.into() }))
    }

    /// The types of the arguments.
    pub fn inputs(self, cx: &Context) -> &[Type] {
        let TypeData::Function { inputs, .. } = self.data(cx) else { unreachable!() };
        inputs
    }

    /// The types of the results.
    pub fn results(self, cx: &Context) -> &[Type] {
        let TypeData::Function { results, .. } = self.data(cx) else { unreachable!() };
        results
    }
}

type_view! {
    /// `tuple<i32, f32>`: a fixed list of types.
    TupleType, TypeData::Tuple(_)
}

impl TupleType {
    /// The tuple of these types.
    pub fn new(cx: &Context, types: &[Type]) -> Self {
        Self(Type::intern(cx, TypeData::Tuple(types.into())))
    }

    /// The types of its members.
    pub fn types(self, cx: &Context) -> &[Type] {
        let TypeData::Tuple(types) = self.data(cx) else { unreachable!() };
        types
    }

    /// The types of its members, with every nested tuple replaced by its own.
    pub fn flattened_types(self, cx: &Context) -> Vec<Type> {
        let mut flat = Vec::new();
        let mut pending = vec![self.0];
        while let Some(ty) = pending.pop() {
            match ty.data(cx) {
                TypeData::Tuple(types) => pending.extend(types.iter().rev()),
                _ => flat.push(ty),
            }
        }
        flat
    }
}

type_view! {
    /// `!dialect<text>`: a type of a dialect that is not registered, kept as text.
    OpaqueType, TypeData::Opaque { .. }
}

impl OpaqueType {
    /// The type that `dialect` spells `text`.
    ///
    /// # Panics
    /// If [`try_new`](Self::try_new) refuses.
    #[track_caller]
    pub fn new(cx: &Context, dialect: impl IntoIdent, text: impl IntoIdent) -> Self {
        expect_valid(Self::try_new(cx, dialect, text))
    }

    /// The type that `dialect` spells `text`, if a dialect can have that name.
    pub fn try_new(cx: &Context, dialect: impl IntoIdent, text: impl IntoIdent) -> Result<Self, InvalidParameters> {
        let dialect = dialect.into_ident(cx);
        check_dialect_name(dialect.as_str(cx))?;
        Ok(Self(Type::intern(cx, TypeData::Opaque { dialect, data: text.into_ident(cx) })))
    }

    /// The name of its dialect.
    pub fn dialect(self, cx: &Context) -> Ident {
        let TypeData::Opaque { dialect, .. } = *self.data(cx) else { unreachable!() };
        dialect
    }

    /// What follows the name of the dialect.
    pub fn text(self, cx: &Context) -> Ident {
        let TypeData::Opaque { data, .. } = *self.data(cx) else { unreachable!() };
        data
    }
}

pub(crate) fn check_dialect_name(name: &str) -> Result<(), InvalidParameters> {
    let starts_well = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    if starts_well && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$')) {
        return Ok(());
    }
    Err(ParameterKind::Name.error(format!("invalid dialect namespace '\"{name}\"'")))
}
