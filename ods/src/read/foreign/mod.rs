//! Reads what a spec for C++ spells differently, with the help of [`crate::foreign`].

mod constraint;
mod data;
mod def;
mod directives;
mod items;
mod port;
mod property;
mod syntax;
#[cfg(test)]
mod tests;
mod traits;

use std::collections::{HashMap, HashSet};

use heck::ToSnakeCase;

#[cfg(any(feature = "cli", test))]
pub(crate) use self::directives::calls;
pub(crate) use self::port::apply_port;
use super::Reader;
use crate::base::diagnostic::Diagnostic;
use crate::base::leak::leak_str;
use crate::base::source::Span;
use crate::model::{CppRole, Hook, Members, Omission};
use crate::schema::HookId;
use crate::tablegen::Record;

/// What the reader keeps for a foreign spec.
#[derive(Default)]
pub(super) struct State<'a> {
    /// Collects errors in place of the diagnostics, during [`Reader::attempt`].
    pub(super) trial: Option<Vec<Diagnostic>>,
    /// The name of the operand, result, attribute or parameter that is being read.
    pub(super) part: &'a str,
    /// One hook stands for all mentions of the same C++.
    hooks: HashMap<(CppRole, String), HookId>,
    hook_names: HashSet<String>,
    /// The interfaces whose methods have been reported.
    interfaces_seen: HashSet<&'a str>,
    /// Where the port says what each directive stands for.
    ported_directives: Vec<Span>,
}

impl<'a> Reader<'a, '_> {
    pub(super) fn is_foreign(&self) -> bool {
        self.model.foreign.is_some()
    }

    /// Runs `read`, whose first error is returned rather than reported.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Result<T, Diagnostic> {
        let outer = self.cpp.trial.replace(Vec::new());
        let value = read(self);
        std::mem::replace(&mut self.cpp.trial, outer).into_iter().flatten().next().map_or(Ok(value), Err)
    }

    /// The hook for the C++ `code`, which the author supplies as a function with a name like `name`.
    fn cpp_hook(&mut self, role: CppRole, code: String, name: &str, what: &str, span: Span) -> HookId {
        let State { hooks, hook_names, .. } = &mut self.cpp;
        *hooks.entry((role, code)).or_insert_with(|| {
            let stem = name.to_snake_case().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            let name = (1..).map(|n| if n == 1 { stem.clone() } else { format!("{stem}_{n}") });
            let name = name.into_iter().find(|name| hook_names.insert(name.clone())).unwrap_or_default();
            self.model.hooks.add(Hook::Cpp { role, name: leak_str(&name), what: leak_str(what), span })
        })
    }

    /// The Rust name of the item that is being read.
    fn owner(&self) -> String {
        self.current.as_ref().map(|item| item.rust_name.clone()).unwrap_or_default()
    }

    fn omit(&mut self, span: Span, what: String, remedy: impl Into<String>, affects_ir: bool) {
        let dialect = self.current.as_ref().and_then(|item| item.record.def("dialect"));
        let is_borrowed = self.model.dialects.iter().any(|it| Some(it.item.record) == dialect && !it.item.is_own());
        if let Some(foreign) = self.model.foreign.as_mut().filter(|_| !is_borrowed) {
            foreign.omissions.push(Omission { span, what, remedy: remedy.into(), affects_ir });
        }
    }

    pub(super) fn omit_successor_predicate(&mut self, constraint: Record<'a>, name: crate::model::Name) {
        let condition = constraint.def("predicate").map(crate::foreign::condition);
        if condition.is_some_and(|code| code.trim_matches(['(', ')']) != "true") {
            let what = format!("the constraint of {} in `{}`", name.described("successor"), self.owner());
            self.omit(name.span, what, "test the block in the op's impl of Verify", true);
        }
    }

    /// The syntax of an op, a type or an attribute. Its builders and methods are C++, and are left out.
    pub(super) fn foreign_members(&mut self, record: Record<'a>) -> Members<'a> {
        let has_derived = record.fields().any(|it| it.value().as_def().is_some_and(|it| it.is_a("DerivedAttr")));
        let kinds = [
            (record.list("builders").len() > 0, "builders"),
            (self.code(record, "extraClassDeclaration").is_some(), "extraClassDeclaration"),
            (self.code(record, "extraClassDefinition").is_some(), "extraClassDefinition"),
            (has_derived, "DerivedAttr"),
        ];
        if kinds.iter().any(|kind| kind.0) {
            let (owner, kinds) = (self.owner(), crate::model::quoted(kinds.iter().filter(|it| it.0).map(|it| it.1)));
            let what = format!("the {kinds} of `{}`", record.name());
            self.omit(self.place(record.span()), what, format!("methods in impl {owner}"), false);
        }
        let assembly_format = self.text(record, "assemblyFormat");
        Members {
            has_custom_assembly_format: self.flag(record, "hasCustomAssemblyFormat"),
            // The format that a type or an attribute inherits gives way to a custom one.
            assembly_format: assembly_format.filter(|_| !record.flag("hasCustomAssemblyFormat") || record.is_a("Op")),
            is_ported: record.flag(port::PORTED_FORMAT) || record.flag(directives::PORTED_DIRECTIVE),
            ..Members::default()
        }
    }
}
