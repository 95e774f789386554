//! Drops the assembly formats that cannot be run without C++, and leaves their syntax to a hook.

use super::super::Reader;
use super::port::PORTED_FORMAT;
use crate::base::diagnostic::{Code, Diagnostics};
use crate::foreign;
use crate::format::Formats;
use crate::model::{DefId, Hook, Hooks, OpId};
use crate::schema::{Argument, HookTrait};

impl Reader<'_, '_> {
    pub(super) fn drop_unusable_def_formats(&mut self) {
        for id in (0..self.model.defs.len()).map(DefId) {
            let (mut hooks, mut found) = (Hooks::default(), Diagnostics::new());
            if self.model[id].members.assembly_format.is_none() {
                continue;
            }
            let format = Formats::new(&self.model, self.sources).def(id, &mut hooks, &mut found);
            let is_ported = self.model[id].item.record.flag(PORTED_FORMAT);
            // A type has no generic form to fall back on while a directive is missing.
            if format.is_none_or(|format| !format.hooks.is_empty() && !is_ported) {
                self.report_mistakes(&found, is_ported, format.is_none() && !self.model.is_borrowed(&self.model[id]));
                self.leave_syntax_to_code(id);
            }
        }
    }

    pub(super) fn drop_unusable_op_formats(&mut self) {
        for id in (0..self.model.ops.len()).map(OpId) {
            let Some(text) = self.model[id].members.assembly_format else { continue };
            if self.model[id].shared.iter().flat_map(|it| &it.hooks).any(|it| it.0 == HookTrait::CustomSyntax) {
                self.model.ops[id.0].members.assembly_format = None;
                continue;
            }
            self.model.ops[id.0].members.has_custom_assembly_format = None;
            let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
            let variables = || text.text.split('$').skip(1).filter_map(|rest| rest.split(|c| !is_word(c)).next());
            let arguments = self.model[id].item.record.dag("arguments").into_iter().flat_map(|dag| dag.args());
            let mut written = arguments.filter(|arg| variables().any(|name| Some(name) == arg.name));
            let needs_cpp = written.any(|arg| {
                let argument = arg.value.as_def().map(|it| it.def("constraint").unwrap_or(it));
                argument.is_some_and(|it| self.is_written_by_cpp(it))
            });

            let (mut hooks, mut found) = (Hooks::default(), Diagnostics::new());
            let format = Formats::new(&self.model, self.sources).op(id, &mut hooks, &mut found);
            let is_code = |argument: &Argument| matches!(argument, Argument::Code(_));
            let passes_cpp =
                |it: &Hook| matches!(it, Hook::Directive { arguments, .. } if arguments.iter().any(is_code));
            let is_ported = self.model[id].item.record.flag(PORTED_FORMAT);
            let needs_cpp = !is_ported && (needs_cpp || hooks.iter().any(passes_cpp));
            if needs_cpp || format.is_none() {
                self.report_mistakes(&found, is_ported, !needs_cpp);
                let members = &mut self.model.ops[id.0].members;
                (members.assembly_format, members.has_custom_assembly_format) = (None, Some(text.span));
            }
        }
    }

    /// Reports the mistakes in a dropped format. Those in what a port wrote are errors, and the others warnings. A
    /// missing type is then no mistake, since C++ may be able to build it.
    fn report_mistakes(&mut self, found: &Diagnostics, is_ported: bool, is_wanted: bool) {
        for mistake in found.iter() {
            let is_fatal = !matches!(mistake.code, Code::AmbiguousFormat | Code::LossyFormat);
            if is_fatal && (is_ported || self.cpp.ported_directives.contains(&mistake.span)) {
                self.diagnostics.push(mistake.clone());
            } else if is_wanted && mistake.code != Code::TypeNotInferable {
                self.diagnostics.push(foreign::tolerated(mistake).note("the format is not used"));
            }
        }
    }
}
