//! References to symbols.

use super::{Attr, AttrData};
use crate::context::{Context, Ident, IntoIdent};

attr_view! {
    /// `@outer::@inner`: a path to a symbol through nested symbol tables.
    SymbolRefAttr, AttrData::SymbolRef { .. }
}

family!(SymbolRefAttr: FlatSymbolRefAttr);

impl SymbolRefAttr {
    /// The path from `root` through `nested`.
    pub fn new(cx: &Context, root: impl IntoIdent, nested: &[Ident]) -> Self {
        Self(Attr::intern(cx, AttrData::SymbolRef { root: root.into_ident(cx), nested: nested.into() }))
    }

    /// The first name.
    pub fn root(self, cx: &Context) -> Ident {
        let AttrData::SymbolRef { root, .. } = *self.data(cx) else { unreachable!() };
        root
    }

    /// The names after the first.
    pub fn nested(self, cx: &Context) -> &[Ident] {
        let AttrData::SymbolRef { nested, .. } = self.data(cx) else { unreachable!() };
        nested
    }
}

attr_view! {
    /// `@name`: a reference to a symbol of the nearest symbol table.
    FlatSymbolRefAttr, AttrData::SymbolRef { nested, .. } if nested.is_empty()
}

impl FlatSymbolRefAttr {
    /// `@name`
    pub fn new(cx: &Context, name: impl IntoIdent) -> Self {
        Self(SymbolRefAttr::new(cx, name, &[]).0)
    }

    /// The symbol's name.
    pub fn ident(self, cx: &Context) -> Ident {
        SymbolRefAttr(self.0).root(cx)
    }

    /// The symbol's name as text.
    pub fn value(self, cx: &Context) -> &str {
        self.ident(cx).as_str(cx)
    }
}
