//! Errors and warnings about a spec, and how they are collected and shown.

mod codes;
#[cfg(feature = "cli")]
mod json;
mod render;
mod suggest;

use std::collections::HashSet;

pub(crate) use codes::Code;
pub(crate) use render::Style;
pub(crate) use suggest::closest;

use crate::base::for_editors;
use crate::base::limits;
use crate::base::source::{Sources, Span};

/// How many steps of a chain of instantiations are shown.
const MAX_CHAIN_LABELS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Severity {
    Error,
    Warning,
}

/// One mistake: what it is, where it is and how to mend it.
///
/// Messages start in lower case, have no full stop and quote the author's names in backticks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "a diagnostic does nothing until it is pushed to `Diagnostics`"]
pub(crate) struct Diagnostic(Box<Details>);

/// The contents of a [`Diagnostic`], which is boxed to keep a `Result` with one small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Details {
    pub(crate) code: Code,
    pub(crate) severity: Severity,
    pub(crate) message: String,
    pub(crate) span: Span,
    /// The words beside the mark under `span`.
    pub(crate) label: String,
    pub(crate) related: Vec<(Span, String)>,
    pub(crate) notes: Vec<String>,
    pub(crate) helps: Vec<String>,
    #[cfg(feature = "lsp")]
    pub(crate) fix: Option<Fix>,
}

/// An edit that carries out a help: `written`, where it stands in `span`, becomes `meant`.
#[cfg(feature = "lsp")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fix {
    pub(crate) span: Span,
    pub(crate) written: String,
    pub(crate) meant: String,
}

impl std::ops::Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl Diagnostic {
    /// An error, or a warning if `code` is that of a warning.
    pub(crate) fn new(code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic(Box::new(Details {
            code,
            severity: if code.lint_name().is_some() { Severity::Warning } else { Severity::Error },
            message: shortened(message.into()),
            span,
            label: String::new(),
            related: Vec::new(),
            notes: Vec::new(),
            helps: Vec::new(),
            #[cfg(feature = "lsp")]
            fix: None,
        }))
    }

    /// The same under another code, whose severity it takes.
    pub(crate) fn recoded(mut self, code: Code) -> Diagnostic {
        (self.0.code, self.0.severity) = (code, Diagnostic::new(code, self.span, "").severity);
        self
    }

    /// Sets the words beside the primary span.
    pub(crate) fn label(mut self, label: impl Into<String>) -> Diagnostic {
        self.0.label = shortened(label.into());
        self
    }

    /// Marks another place, such as the other side of a conflict.
    pub(crate) fn related(mut self, span: Span, label: impl Into<String>) -> Diagnostic {
        if span != Span::NONE && span != self.span && self.related.iter().all(|&(known, _)| known != span) {
            self.0.related.push((span, shortened(label.into())));
        }
        self
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Diagnostic {
        self.0.notes.push(shortened(note.into()));
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Diagnostic {
        self.0.helps.push(shortened(help.into()));
        self
    }

    /// Lets an editor replace `written`, which is in the primary span, with `meant`. In an empty span it inserts.
    pub(crate) fn fix(self, written: &str, meant: &str) -> Diagnostic {
        let span = self.span;
        self.fix_in(span, written, meant)
    }

    /// As [`Self::fix`], for text in another span.
    #[cfg_attr(not(feature = "lsp"), expect(unused_mut, unused_variables))]
    pub(crate) fn fix_in(mut self, span: Span, written: &str, meant: &str) -> Diagnostic {
        for_editors!(self.0.fix = Some(Fix { span, written: written.to_owned(), meant: meant.to_owned() }));
        self
    }

    /// Adds "did you mean" if one of `candidates` is close to `written`.
    pub(crate) fn suggest<'a>(self, written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Diagnostic {
        match closest(written, candidates) {
            Some(name) => self.help(format!("did you mean `{name}`?")).fix(written, name),
            None => self,
        }
    }

    /// Shows the instantiations that led to the mistake, given innermost first.
    ///
    /// If the primary span is in an in-memory file, it moves to the first of them that the author wrote.
    pub(crate) fn instantiated_at(mut self, sources: &Sources, chain: impl IntoIterator<Item = Span>) -> Diagnostic {
        let mut steps: Vec<Span> = chain.into_iter().filter(|&span| sources.is_authored(span)).collect();
        self = self.moved_to_author(sources, steps.first().copied());
        steps.retain(|span| !span.contains(self.span));
        steps.dedup();
        if steps.len() > MAX_CHAIN_LABELS {
            steps.drain(MAX_CHAIN_LABELS - 1..steps.len() - 1);
        }
        steps.into_iter().fold(self, |diagnostic, span| diagnostic.related(span, "instantiated here"))
    }

    /// If the primary span is in an in-memory file, moves it to the first of `places` that the author wrote.
    pub(crate) fn moved_to_author(mut self, sources: &Sources, places: impl IntoIterator<Item = Span>) -> Diagnostic {
        let is_elsewhere = !sources.is_authored(self.span);
        let Some(span) = places.into_iter().find(|&span| is_elsewhere && sources.is_authored(span)) else {
            return self;
        };
        let cause = std::mem::replace(&mut self.0.span, span);
        self.0.related.retain(|&(known, _)| known != span);
        match sources.location(cause) {
            Some(place) => self.note(format!("this comes from {place}")),
            None => self,
        }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

fn shortened(mut text: String) -> String {
    if text.len() > limits::MESSAGE_BYTES {
        let kept = limits::MESSAGE_BYTES / 8;
        text.replace_range(text.floor_char_boundary(kept)..text.ceil_char_boundary(text.len() - kept), "...");
        text.shrink_to_fit();
    }
    text
}

/// What becomes of a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "as in rustc")]
pub enum Level {
    Allow,
    Warn,
    Deny,
}

/// Collects the diagnostics of a run, in the order in which they were found and without repeats.
#[derive(Debug, Default)]
pub(crate) struct Diagnostics {
    list: Vec<Diagnostic>,
    seen: HashSet<(Span, String)>,
    levels: Vec<(Code, Level)>,
    error_count: usize,
}

impl Diagnostics {
    pub(crate) fn new() -> Diagnostics {
        Diagnostics::default()
    }

    /// Decides what becomes of a warning that is pushed from now on. Errors stay errors.
    pub(crate) fn set_level(&mut self, code: Code, level: Level) {
        self.levels.push((code, level));
    }

    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        self.push_at(None, diagnostic);
    }

    /// Pushes a diagnostic; if it is a warning, `level` goes before what [`Self::set_level`] decided.
    pub(crate) fn push_at(&mut self, level: Option<Level>, mut diagnostic: Diagnostic) {
        if !diagnostic.is_error() {
            let general = self.levels.iter().rfind(|(code, _)| *code == diagnostic.code).map(|entry| entry.1);
            match level.or(general).unwrap_or(Level::Warn) {
                Level::Allow => return,
                Level::Warn => {}
                Level::Deny => diagnostic.0.severity = Severity::Error,
            }
        }
        self.error_count += usize::from(diagnostic.is_error());
        let count = if diagnostic.is_error() { self.error_count } else { self.list.len() + 1 };
        if count == limits::MESSAGES {
            self.list.push(diagnostic.note(format!("no more than {} are shown", limits::MESSAGES)));
        } else if count < limits::MESSAGES && self.seen.insert((diagnostic.span, diagnostic.message.clone())) {
            self.list.push(diagnostic);
        }
    }

    /// Whether further errors are dropped, so that looking for them is of no use.
    pub(crate) fn is_full(&self) -> bool {
        self.error_count >= limits::MESSAGES
    }

    /// How many errors were pushed, repeats included. Compare it before and after a step to see if that failed.
    pub(crate) fn error_count(&self) -> usize {
        self.error_count
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.error_count > 0
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.list.iter()
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}
