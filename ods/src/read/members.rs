//! Reads the Rust that ops, types, attributes and interfaces carry. The emitter parses it.

use super::Reader;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::model::{Builder, Members, Parameter, Text};
use crate::tablegen::Record;

impl<'a> Reader<'a, '_> {
    pub(super) fn members(&mut self, record: Record<'a>) -> Members<'a> {
        if self.is_foreign() {
            return self.foreign_members(record);
        }
        Members {
            builders: record.list("builders").filter_map(|builder| self.builder(builder.as_def()?)).collect(),
            skip_default_builders: self.flag(record, "skipDefaultBuilders"),
            extra_declarations: self.code(record, "extraClassDeclaration"),
            extra_definitions: self.code(record, "extraClassDefinition"),
            assembly_format: self.text(record, "assemblyFormat"),
            has_custom_assembly_format: self.flag(record, "hasCustomAssemblyFormat"),
            is_ported: false,
        }
    }

    fn builder(&mut self, record: Record<'a>) -> Option<Builder<'a>> {
        if record.classes().any(|class| class.starts_with("Unnamed")) {
            let class =
                ["OpBuilder", "AttrBuilder"].into_iter().find(|it| record.classes().any(|of| of.starts_with(it)));
            let hint = format!(
                "Rust has no overloading, so name the builder, as in `{}<\"with_size\", (ins \"i64\":$size), [{{ ... }}]>`",
                class.unwrap_or("TypeBuilder")
            );
            let error = Diagnostic::new(Code::InvalidName, self.place(record.span()), "a builder needs a name");
            self.error(error.help(hint));
            return None;
        }
        let name = self.required_name(record, "name", "a builder")?;
        let Some(body) = self.code(record, "body") else {
            let error =
                Diagnostic::new(Code::InvalidMember, name.span, format!("the builder `{}` has no body", name.text));
            self.error(error.help("give it one, or leave it out of the spec and write the function in an `impl`"));
            return None;
        };
        Some(Builder {
            name,
            summary: record.string("summary").unwrap_or(""),
            parameters: self.parameters(record, "dagParams"),
            return_type: self.code(record, "returnType"),
            body,
        })
    }

    /// The name in a field of `what`, which must have one.
    pub(super) fn required_name(&mut self, record: Record<'a>, field: &str, what: &str) -> Option<Text<'a>> {
        let name = self.code(record, field);
        if name.is_none() {
            self.error(Diagnostic::new(Code::InvalidName, self.place(record.span()), format!("{what} needs a name")));
        }
        name
    }

    /// A dag such as `(ins "usize":$index)`.
    pub(super) fn parameters(&mut self, record: Record<'a>, field: &str) -> Vec<Parameter<'a>> {
        let mut parameters = Vec::new();
        for arg in self.dag_args(record, field, "ins") {
            let wrapper = arg.value.as_def().filter(|it| it.is_a("CArg"));
            if wrapper.is_some_and(|it| self.code(it, "defaultValue").is_some()) {
                let hint = "Rust has no default arguments; take an `Option`, or add a second builder or method";
                self.error(super::only_for_cpp("CArg", self.place(arg.value.span()), hint));
            }
            match self
                .text_of(wrapper.and_then(|it| it.value("type")).unwrap_or(arg.value))
                .filter(|_| arg.name.is_some())
            {
                Some(rust_type) => parameters.push(Parameter { name: self.name(arg), rust_type }),
                None => {
                    let message = "a parameter needs a Rust type in quotes and a name";
                    let help = format!("write it as `\"Value\":${}`", arg.name.unwrap_or("name"));
                    self.error(Diagnostic::new(Code::InvalidMember, self.place(arg.value.span()), message).help(help));
                }
            }
        }
        parameters
    }
}
