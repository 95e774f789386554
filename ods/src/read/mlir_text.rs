//! Checks that the MLIR text in a native spec is a type or an attribute.

use super::Reader;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::literal::{self, Mention};
use crate::model::{DefKind, Subject, Text};

impl<'a> Reader<'a, '_> {
    /// Interns `text`, which is `written` or was made from it, and is the type or the attribute that a message calls `what`.
    /// There is none after an error.
    pub(super) fn mlir_text(
        &mut self,
        text: &str,
        written: Text<'a>,
        subject: Subject,
        what: &str,
    ) -> Option<&'static str> {
        let Some(error) = self.mistake_in(text, written, subject, what).filter(|_| !self.is_foreign()) else {
            return Some(self.pool.text(text));
        };
        self.error(error);
        None
    }

    fn mistake_in(&self, text: &str, written: Text<'a>, subject: Subject, what: &str) -> Option<Diagnostic> {
        let error = |range: std::ops::Range<usize>, reason: String| {
            let start = written.text.find(text);
            let span = start.map_or(written.span, |at| written.span_of(self.sources, at + range.start..at + range.end));
            let message = format!("{what} is `{text}`, which is not {}", subject.noun());
            Diagnostic::new(Code::InvalidMlirText, span, message).label(reason)
        };
        let mistake =
            if subject == Subject::Type { literal::parse_type(text).err() } else { literal::parse_attr(text).err() };
        if let Some(mistake) = mistake {
            return Some(error(mistake.range, mistake.message));
        }
        literal::mentions(text).into_iter().find_map(|Mention { is_type, dialect, mnemonic, has_body, range }| {
            // Nothing is known of a dialect that the spec does not include.
            self.model.dialects.iter().find(|it| it.name.text == dialect)?;
            let (kind, noun) = if is_type { (DefKind::Type, "type") } else { (DefKind::Attr, "attribute") };
            let defs =
                self.model.defs.iter().filter(|it| it.kind == kind && self.model[it.dialect].name.text == dialect);
            let defs = defs.filter_map(|def| Some((def.mnemonic?.text, def.item.record)));
            let Some((_, def)) = defs.clone().find(|&(name, _)| name == mnemonic) else {
                let error = error(range, format!("`{dialect}` has no {noun} `{mnemonic}`"));
                return Some(error.suggest(mnemonic, defs.map(|(name, _)| name)));
            };
            let format = def.string("assemblyFormat").map(str::trim_start);
            match (format, has_body) {
                (None, true) if !def.flag("hasCustomAssemblyFormat") => {
                    Some(error(range, format!("nothing follows `{mnemonic}` in this {noun}")))
                }
                (Some(format), false) if format.starts_with("`<`") => {
                    Some(error(range, format!("a `<` follows `{mnemonic}` in this {noun}")))
                }
                _ => None,
            }
        })
    }
}
