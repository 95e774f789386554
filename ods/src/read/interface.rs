//! Reads interfaces.

use super::Reader;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::model::{Interface, InterfaceId, InterfaceKind, Method};
use crate::tablegen::{Record, Records, Value};

impl<'a> Reader<'a, '_> {
    pub(super) fn read_interfaces(&mut self, records: &'a Records) {
        for record in records.defs_of("Interface").filter(|record| !record.is_a("DeclareInterfaceMethods")) {
            if stand_in(record).is_none() {
                self.read_interface(record);
            }
        }
    }

    fn read_interface(&mut self, record: Record<'a>) {
        let name = record.string("cppInterfaceName").unwrap_or("");
        self.begin(record, name);
        let kinds = [InterfaceKind::Op, InterfaceKind::Type, InterfaceKind::Attr];
        let Some(kind) = kinds.into_iter().find(|kind| record.is_a(kind.class())) else {
            let message = format!("`{name}` must be an `OpInterface`, a `TypeInterface` or an `AttrInterface`");
            return self.error(Diagnostic::new(Code::InvalidInterface, self.place(record.span()), message));
        };
        let mut bases = Vec::new();
        for mention in record.list("baseInterfaces") {
            // A base is defined before what derives from it, so there can be no cycle.
            let base = mention.as_def().filter(|base| base.is_a("Interface") && stand_in(*base).is_none());
            let Some(base) = base.and_then(|base| self.interface_of_record(base)) else { continue };
            let (base_name, base_kind) = (&self.model[base].item.rust_name, self.model[base].kind);
            if base_kind == kind {
                bases.push(base);
            } else {
                let message = format!(
                    "the `{}` `{name}` cannot have the `{}` `{base_name}` as a base",
                    kind.class(),
                    base_kind.class()
                );
                self.error(Diagnostic::new(Code::InvalidInterface, self.place(mention.span()), message));
            }
        }
        let interface = Interface {
            kind,
            bases,
            methods: record.list("methods").filter_map(|method| self.method(method.as_def()?)).collect(),
            verify: self.code(record, "verify"),
            verify_with_regions: record.flag("verifyWithRegions"),
            extra_declarations: self.code(record, "extraClassDeclaration"),
            extra_shared_declarations: self.code(record, "extraSharedClassDeclaration"),
            extra_trait_declarations: self.code(record, "extraTraitClassDeclaration"),
            item: self.end(),
        };
        self.model.interfaces.push(interface);
    }

    fn method(&mut self, record: Record<'a>) -> Option<Method<'a>> {
        Some(Method {
            name: self.required_name(record, "name", "a method")?,
            description: record.string("description").unwrap_or(""),
            is_static: record.is_a("StaticInterfaceMethod"),
            parameters: self.parameters(record, "arguments"),
            return_type: self.code(record, "returnType").filter(|it| !matches!(it.text.trim(), "()" | "void")),
            body: self.code(record, "body"),
            default: self.code(record, "defaultBody"),
        })
    }

    /// The interface that a record is, or whose methods it declares.
    pub(super) fn interface_of_record(&self, record: Record<'a>) -> Option<InterfaceId> {
        let interfaces = || self.model.interfaces.iter();
        let interface = record.def("declaredInterface").unwrap_or(record);
        let by_name = || interfaces().position(|it| record.string("cppInterfaceName") == Some(&it.item.rust_name));
        interfaces().position(|it| it.item.record == interface).or_else(by_name).map(InterfaceId)
    }
}

/// The trait that listing an interface of MLIR's means, if that is no Rust trait here.
pub(super) fn stand_in(record: Record<'_>) -> Option<Value<'_>> {
    let interface = record.def("declaredInterface").unwrap_or(record);
    interface.value("standsFor").filter(|it| it.as_def().is_some())
}
