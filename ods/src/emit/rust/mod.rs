//! Generates the Rust of a spec.
//!
//! The Rust is a table and thin views: the schema as statics, and for each op, type and attribute a newtype whose
//! methods are single calls into `opsmith::__private`. It names the runtime `__rt` and everything else by full paths,
//! so that nothing in the author's module can change its meaning.

mod bodies;
mod builders;
pub(crate) mod code;
mod defs;
mod enums;
#[cfg(feature = "generator")]
mod file;
mod format;
mod hooks;
mod implementations;
mod interfaces;
mod names;
mod nesting;
mod ops;
#[cfg(feature = "lsp")]
pub(crate) mod overview;
mod passes;
mod patterns;
mod repr;
mod requests;
mod scope;
mod shared;
mod signature;
mod table;

use std::fmt::{Display, Write};

use proc_macro2::{Literal, TokenStream};
use quote::quote;

#[cfg(feature = "generator")]
pub(crate) use file::rust_file;
pub use scope::use_alias;

use crate::base::diagnostic::Diagnostics;
use crate::base::source::Sources;
use crate::emit::docs::{self, markdown};
use crate::lower::{Checked, Lowered, Outcome, lower};
use crate::model::{DefKind, Dialect, Item, Model};
use names::{Namespace, ident};
use table::{Table, Tables};

/// A file of a spec.
#[derive(Debug, PartialEq, Eq)]
pub struct SpecFile {
    /// The package's name and the path within it, with `/` between the parts.
    pub name: String,
    /// The contents.
    pub text: String,
}

/// Where generated Rust goes.
#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    /// Into the expansion of `dialect!`, which imports `__rt` and the specs in `uses`.
    Macro {
        /// For each used spec, the way to its module as positions in successive `uses` lists.
        routes: &'a [&'a [usize]],
        /// How many specs `uses` lists.
        direct_uses: usize,
        /// What a loaded spec may include of this one.
        files: &'a [SpecFile],
    },
    /// Into a file that people read, in a crate that depends on `opsmith`.
    #[cfg_attr(not(feature = "generator"), expect(dead_code))]
    File,
}

/// The items of a spec. For a refused one they are those that can be told, so that code which uses them still resolves.
pub(crate) fn items(outcome: Outcome, sources: &Sources, target: Target) -> String {
    let mut out = String::new();
    emit_rust(outcome, sources, target, &mut |items| _ = writeln!(out, "{items}"));
    out
}

/// Hands `emit` the items of one declaration at a time, as tokens or as text.
fn emit_rust(outcome: Outcome, sources: &Sources, target: Target, emit: &mut dyn FnMut(&dyn Display)) {
    match outcome {
        Outcome::Checked(Checked { model, lowered }) => {
            Emitter { model, lowered, sources, target, is_refused: false }.items(emit);
        }
        Outcome::Refused(Some(model)) => {
            let lowered = &lower(model, sources, &mut Diagnostics::new());
            Emitter { model, lowered, sources, target, is_refused: true }.items(emit);
        }
        Outcome::Refused(None) => emit(&quote! {
            #[doc(hidden)]
            pub fn register(_: &mut __rt::Registry) {}
        }),
    }
}

struct Emitter<'a> {
    model: &'a Model<'a>,
    lowered: &'a Lowered<'a>,
    sources: &'a Sources,
    target: Target<'a>,
    /// Whether the spec has errors. Its hooks are then left out, and its Rust may not parse.
    is_refused: bool,
}

impl Emitter<'_> {
    fn items(&self, emit: &mut dyn FnMut(&dyn Display)) {
        let model = self.model;
        let mut names = Namespace::default();
        self.own_items().for_each(|item| drop(names.try_claim(&item.rust_name)));
        // Only a refused spec has two items of one name; a second definition would be reported again by rustc.
        let mut defined = Namespace::default();
        let mut is_new = |item: &Item| defined.try_claim(&item.rust_name).is_some();

        model.own_dialects().filter(|(_, it)| is_new(&it.item)).for_each(|(_, it)| emit(&self.dialect(it)));
        for (index, (_, it)) in model.own_enums().enumerate().filter(|(_, (_, it))| is_new(&it.item)) {
            emit(&self.enumeration(it, index));
        }
        emit(&self.interfaces(model.own_interfaces().map(|(id, _)| id).filter(|&id| is_new(&model[id].item))));
        for kind in [DefKind::Type, DefKind::Attr] {
            let defs = model.own_defs().filter(|(_, def)| def.kind == kind).enumerate();
            defs.filter(|(_, (_, def))| is_new(&def.item)).for_each(|(index, (_, def))| emit(&self.def(def, index)));
        }
        for (index, (_, op)) in model.own_ops().enumerate().filter(|(_, (_, op))| is_new(&op.item)) {
            emit(&self.op(op, index, &mut names));
        }
        self.passes().filter(|it| is_new(&it.item)).for_each(|it| emit(&self.pass(it)));
        emit(&self.requests());
        emit(&self.built_in_directives_hide_nothing());
        emit(&self.register());
        emit(&self.pattern_groups());
        emit(&self.tables());
    }

    fn own_items(&self) -> impl Iterator<Item = &Item<'_>> {
        let model = self.model;
        let mut items = Vec::from_iter(model.dialects.iter().map(|it| &it.item));
        items.extend(model.ops.iter().map(|it| &it.item));
        items.extend(model.defs.iter().map(|it| &it.item));
        items.extend(model.enums.iter().map(|it| &it.item));
        items.extend(self.passes().map(|it| &it.item));
        items.extend(model.interfaces.iter().map(|it| &it.item));
        items.into_iter().filter(|item| item.is_own())
    }

    fn dialect(&self, dialect: &Dialect) -> TokenStream {
        let name = ident(&dialect.item.rust_name);
        let doc = docs::dialect(dialect, 0);
        let extra = self.extra_declarations(&dialect.item, dialect.extra_declarations).tokens;
        quote! {
            #[doc = #doc]
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
            pub struct #name;
            #extra
        }
    }

    fn register(&self) -> TokenStream {
        let (used, allow) = (self.direct_uses(), scope::allow_lints());
        let hooks =
            if self.is_refused { Vec::new() } else { self.lowered.hooks.iter().map(|it| self.hook(it)).collect() };
        let count = Literal::usize_unsuffixed(hooks.len());
        let files = if let Target::Macro { files, .. } = self.target { files } else { &[] };
        let (names, texts) = (files.iter().map(|it| &it.name), files.iter().map(|it| &it.text));
        let share =
            (!files.is_empty()).then(|| quote!(__rt::__private::share_files!(registry, #((#names, #texts)),*);));
        let passes = self.passes().filter(|_| !self.is_refused).map(|it| self.path(&it.item));
        quote! {
            #allow
            static __OPSMITH_HOOKS: [__rt::__private::Hook; #count] = [#(#hooks),*];

            /// Adds everything that this module's spec declares to `registry`, and the specs that it uses.
            ///
            /// # Panics
            ///
            /// If another spec in `registry` has a dialect, op, type, attribute or pass of the same name.
            pub fn register(registry: &mut __rt::Registry) {
                if __rt::__private::register(registry, &self::__opsmith_tables::SPEC, &self::__OPSMITH_HOOKS) {
                    #share
                    #(#used::register(registry);)*
                    #(registry.add_pass::<#passes>();)*
                }
            }
        }
    }

    fn tables(&self) -> String {
        let mut tables = Tables::default();
        let spec = self.lowered.spec.print(&mut tables);
        let enums: Vec<String> = self.model.own_enums().map(|(_, it)| (&it.schema).print(&mut tables)).collect();
        let (enums, shared) = (enums.join(","), tables.into_items());
        format!(
            "mod __opsmith_tables {{
                use super::__rt::__private::schema::*;
                pub(super) static SPEC: Spec = {spec};
                pub(super) static ENUMS: &[&Enum] = &[{enums}];
                {shared}
            }}"
        )
    }
}

/// An index, without a suffix.
fn index(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}
