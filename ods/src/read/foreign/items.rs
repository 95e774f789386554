//! Finds the items of a foreign spec among all that its includes declare.

use std::collections::HashSet;

use heck::ToUpperCamelCase;

use super::super::{Reader, unqualified};
use crate::base::source::FileId;
use crate::model::{DefId, Input, Interface, InterfaceKind, Item, OpId};
use crate::read::prelude;
use crate::tablegen::{Record, Records};

/// The fields of a dialect that ask for C++ for which there is no hook.
const DIALECT_CODE: [(&str, bool); 4] = [
    ("hasRegionArgAttrVerify", true),
    ("hasRegionResultAttrVerify", true),
    ("hasCanonicalizer", false),
    ("hasOperationInterfaceFallback", false),
];

impl<'a> Reader<'a, '_> {
    pub(in super::super) fn read_foreign(&mut self, records: &'a Records, root: FileId) {
        let own = self.own_dialects(records, root);
        for record in records.defs_of("Dialect") {
            self.read_dialect(record);
            let Some(dialect) = self.model.dialects.last_mut().filter(|it| it.item.record == record) else { continue };
            dialect.extra_declarations = None;
            dialect.item.input = if own.contains(&record) { Input::Own } else { Input::Prelude };
            for (field, affects_ir) in DIALECT_CODE.into_iter().filter(|_| own.contains(&record)) {
                if let Some(span) = self.flag(record, field) {
                    self.omit(span, format!("`{field}` of `{}`", record.name()), "no hook replaces it", affects_ir);
                }
            }
        }
        records.defs_of("EnumInfo").for_each(|record| self.read_enum(record));
        records.defs_of("OpInterface").for_each(|record| self.adopt_interface(record));
        let is_builtin = |def: &Record| def.def("dialect").is_some_and(|it| it.string("name") == Some("builtin"));
        records.defs_of("AttrOrTypeDef").filter(|it| !is_builtin(it)).for_each(|record| self.declare_def(record));
        self.foreign_ops(records).into_iter().for_each(|record| self.declare_op(record));
        self.separate_names();

        let defs = || (0..self.model.defs.len()).map(DefId);
        let (defs, ops): (Vec<_>, Vec<_>) = (defs().collect(), (0..self.model.ops.len()).map(OpId).collect());
        for &id in &defs {
            self.current = Some(self.model[id].item.clone());
            self.model.defs[id.0].traits = self.foreign_def_traits(self.model[id].item.record);
        }
        self.read_meanings(records);
        defs.iter().for_each(|&id| self.read_foreign_def(id));
        let ported = records.defs_of("PortDirective").filter_map(|it| it.value("format"));
        self.cpp.ported_directives = ported.map(|it| it.span()).collect();
        self.drop_unusable_def_formats();
        ops.iter().for_each(|&id| self.read_op(id));
        self.drop_unusable_op_formats();
        self.current = None;
        self.read_passes(records);
        for (span, name) in Vec::from_iter(self.model.passes.iter().map(|it| (it.item.span, it.name.text))) {
            self.omit(span, format!("the pass `{name}`"), "its def in a native spec, and an impl of RunPass", false);
        }
        for pattern in records.defs_of("Pattern") {
            let remedy = "a pattern in the op's impl of CanonicalPatterns";
            self.omit(pattern.authored_span(self.sources), "a declarative pattern".to_owned(), remedy, false);
        }
    }

    /// All ops but the builtin ones of the prelude, which the runtime has.
    fn foreign_ops(&self, records: &'a Records) -> Vec<Record<'a>> {
        records.defs_of("Op").filter(|&it| !self.is_in_prelude(it)).collect()
    }

    /// The spec's own dialects: those that have ops or, if none has, those that the root file is about.
    fn own_dialects(&self, records: &'a Records, root: FileId) -> HashSet<Record<'a>> {
        let with_ops: HashSet<_> = self.foreign_ops(records).iter().filter_map(|op| op.def("opDialect")).collect();
        if !with_ops.is_empty() {
            return with_ops;
        }
        let is_in_root = |it: &Record| self.sources.file_of(it.span()).is_some_and(|file| file.id() == root);
        let of_defs = records.defs_of("AttrOrTypeDef").filter(is_in_root).filter_map(|def| def.def("dialect"));
        let in_root: HashSet<_> = of_defs.chain(records.defs_of("Dialect").filter(is_in_root)).collect();
        let last = records.defs_of("Dialect").filter(|it| it.string("name") != Some("builtin")).last();
        if in_root.is_empty() { last.into_iter().collect() } else { in_root }
    }

    /// Replaces an interface by the prelude's one of the same name, if there is one.
    fn adopt_interface(&mut self, record: Record<'a>) {
        let name = record.string("cppInterfaceName").unwrap_or("");
        let is_core = matches!(record.string("cppNamespace").map(unqualified), None | Some("" | "mlir"));
        if !is_core || record.is_a("DeclareInterfaceMethods") {
            return;
        }
        if prelude::has_op_interface(name) {
            self.begin(record, name);
            let item = Item { input: Input::Prelude, ..self.end() };
            self.model.interfaces.push(Interface {
                item,
                kind: InterfaceKind::Op,
                bases: Vec::new(),
                methods: Vec::new(),
                verify: None,
                verify_with_regions: false,
                extra_declarations: None,
                extra_shared_declarations: None,
                extra_trait_declarations: None,
            });
        }
    }

    /// C++ has namespaces where a spec has one module. An item whose name is taken gets its namespace as a prefix.
    fn separate_names(&mut self) {
        let model = &mut self.model;
        let is_own: Vec<bool> = model.dialects.iter().map(|it| it.item.is_own()).collect();
        let (own, borrowed): (Vec<_>, Vec<_>) = model.defs.iter_mut().partition(|def| is_own[def.dialect.0]);
        let items = model.dialects.iter_mut().map(|it| &mut it.item).chain(model.ops.iter_mut().map(|it| &mut it.item));
        let items = items.chain(own.into_iter().chain(borrowed).map(|it| &mut it.item));
        let mut taken = HashSet::new();
        // The spec's own enums come after those that it includes.
        for item in items.chain(model.enums.iter_mut().rev().map(|it| &mut it.item)) {
            item.input = if item.record.is_a("Dialect") { item.input } else { Input::Own };
            if taken.contains(&item.rust_name) {
                let namespace = unqualified(item.record.string("cppNamespace").unwrap_or(""));
                item.rust_name.insert_str(0, &namespace.to_upper_camel_case());
            }
            while !taken.insert(item.rust_name.clone()) {
                item.rust_name.push('_');
            }
        }
    }
}
