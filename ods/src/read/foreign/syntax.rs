//! Drops the assembly formats that cannot be run without C++, and leaves their syntax to a hook.

use super::super::Reader;
use crate::base::diagnostic::{Code, Diagnostics};
use crate::foreign;
use crate::format::Formats;
use crate::model::{DefId, Hook, Hooks, OpId};
use crate::schema::Argument;

impl Reader<'_, '_> {
    pub(super) fn drop_unusable_def_formats(&mut self) {
        for id in (0..self.model.defs.len()).map(DefId) {
            let (mut hooks, mut found) = (Hooks::default(), Diagnostics::new());
            if self.model[id].members.assembly_format.is_none() {
                continue;
            }
            let format = Formats::new(&self.model, self.sources).def(id, &mut hooks, &mut found);
            // A type has no generic form to fall back on while a directive is missing.
            if format.is_none_or(|format| !format.hooks.is_empty()) {
                self.warn_of_mistakes(&found, format.is_none() && !self.model.is_borrowed(&self.model[id]));
                self.leave_syntax_to_code(id);
            }
        }
    }

    pub(super) fn drop_unusable_op_formats(&mut self) {
        for id in (0..self.model.ops.len()).map(OpId) {
            let Some(text) = self.model[id].members.assembly_format else { continue };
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
            let needs_cpp = needs_cpp || hooks.iter().any(passes_cpp);
            if needs_cpp || format.is_none() {
                self.warn_of_mistakes(&found, !needs_cpp);
                let members = &mut self.model.ops[id.0].members;
                (members.assembly_format, members.has_custom_assembly_format) = (None, Some(text.span));
            }
        }
    }

    /// Warns of the mistakes in a dropped format. A missing type is not one, since C++ may be able to build it.
    fn warn_of_mistakes(&mut self, found: &Diagnostics, is_wanted: bool) {
        let mistakes = found.iter().filter(|it| is_wanted && it.code != Code::TypeNotInferable);
        self.diagnostics.extend(mistakes.map(|it| foreign::tolerated(it).note("the format is not used")));
    }
}
