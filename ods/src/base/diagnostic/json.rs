//! Shows a diagnostic to a program.

use serde_json::{Value, json};

use super::{Diagnostic, Severity, Style};
use crate::base::source::{Sources, Span};

impl Diagnostic {
    /// The diagnostic as one line of JSON.
    pub(crate) fn to_json(&self, sources: &Sources) -> String {
        let related = self.related.iter().map(|(span, label)| span_to_json(sources, *span, label, false));
        let spans: Vec<Value> =
            std::iter::once(span_to_json(sources, self.span, &self.label, true)).chain(related).flatten().collect();
        json!({
            "code": self.code.number(),
            "level": match self.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
            },
            "message": self.message,
            "spans": spans,
            "notes": self.notes,
            "help": self.helps,
            "rendered": self.render(sources, Style::Plain),
        })
        .to_string()
    }
}

fn span_to_json(sources: &Sources, span: Span, label: &str, is_primary: bool) -> Option<Value> {
    let start = sources.location(span)?;
    let end = sources.location(span.slice(span.len()..span.len()))?;
    Some(json!({
        "file_name": start.file,
        "line_start": start.line,
        "column_start": start.column,
        "line_end": end.line,
        "column_end": end.column,
        "is_primary": is_primary,
        "label": Some(label).filter(|label| !label.is_empty()),
    }))
}
