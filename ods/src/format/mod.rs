//! The `assemblyFormat` language: parses a format, checks it and lowers it to a [`Format`].
//!
//! A mistake is fatal unless its code is [`Code::AmbiguousFormat`] or [`Code::LossyFormat`]. With only those, the format
//! is still lowered, and the runtime prints in another form whatever would be misread.
//!
//! It sees the model, and must not know records or generated code.

mod body;
mod built_in;
mod def;
mod directive;
mod fields;
mod layout;
mod lookahead;
mod op;
mod op_elements;
mod outline;
mod reduction;
mod report;
mod spelling;
mod styled;
mod syntax;
mod tokens;
mod unwritten_types;
#[cfg(feature = "lsp")]
mod variables;

use std::collections::HashMap;

pub(crate) use self::built_in::is_built_in;
use self::outline::Outline;
use self::report::Report;
#[cfg(feature = "lsp")]
pub(crate) use self::{def::DIRECTIVES as DEF_DIRECTIVES, fields::DIRECTIVES as OP_DIRECTIVES, variables::variables};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::leak::leak;
use crate::base::source::Sources;
use crate::model::{DefId, Hooks, Item, Members, Model, OpId, Text};
use crate::schema::Format;

/// Compiles the formats of one model.
pub(crate) struct Formats<'a, 'm> {
    model: &'m Model<'a>,
    sources: &'m Sources,
    /// How each type or attribute looks without its prefix, and whether that is ambiguous.
    outlines: HashMap<DefId, (Outline, bool)>,
    /// How many outlines are being computed, one within another.
    depth: usize,
    /// The tokens of each enum, by its address.
    enums: HashMap<*const crate::schema::Enum, tokens::Tokens>,
}

impl<'a, 'm> Formats<'a, 'm> {
    pub(crate) fn new(model: &'m Model<'a>, sources: &'m Sources) -> Self {
        Formats { model, sources, outlines: HashMap::new(), depth: 0, enums: HashMap::new() }
    }

    /// The format of an op, unless it has none or one that cannot be used.
    pub(crate) fn op(
        &mut self,
        id: OpId,
        hooks: &mut Hooks<'a>,
        diagnostics: &mut Diagnostics,
    ) -> Option<&'static Format> {
        let op = &self.model[id];
        let mut report = Report::new(format_text(&op.item, &op.members, diagnostics)?, self.sources);
        let format = syntax::parse(&mut report).map(|nodes| op::lower(self, id, &nodes, hooks, &mut report));
        report.finish(&op.item, diagnostics).then_some(format).flatten().map(leak)
    }

    /// The format of a type or attribute, unless it has none or one that cannot be used.
    pub(crate) fn def(
        &mut self,
        id: DefId,
        hooks: &mut Hooks<'a>,
        diagnostics: &mut Diagnostics,
    ) -> Option<&'static Format> {
        let def = &self.model[id];
        def::check_has_syntax(def, diagnostics);
        let mut report = Report::new(format_text(&def.item, &def.members, diagnostics)?, self.sources);
        let format = syntax::parse(&mut report).map(|nodes| def::lower(self, id, &nodes, hooks, &mut report).0);
        report.finish(&def.item, diagnostics).then_some(format).flatten().map(leak)
    }
}

fn format_text<'a>(item: &Item, members: &Members<'a>, diagnostics: &mut Diagnostics) -> Option<Text<'a>> {
    let text = members.assembly_format.filter(|_| !item.is_broken)?;
    if let Some(custom) = members.has_custom_assembly_format {
        let message = format!("`{}` has both `assemblyFormat` and `hasCustomAssemblyFormat`", item.record.name());
        let error = Diagnostic::new(Code::ConflictingSyntax, custom, message).related(text.span, "the format");
        diagnostics
            .push(error.help("keep one; a format can call Rust for a part of the text, with `custom<Name>(...)`"));
        return None;
    }
    Some(text)
}
