//! Shows a diagnostic as rustc would.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Severity};
use crate::source::{SourceFile, Sources, Span};

/// Whether rendered text carries a terminal's colour codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    #[cfg(feature = "cli")]
    Coloured,
}

struct Mark<'a> {
    kind: AnnotationKind,
    span: Span,
    label: &'a str,
}

impl Diagnostic {
    /// The message with excerpts of the places it names, and no final newline.
    pub(crate) fn render(&self, sources: &Sources, style: Style) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(self.message.as_str()).id(self.code.number()));
        for (file, marks) in self.marks_by_file(sources) {
            group = group.element(excerpt(sources, file, &marks));
        }
        group = group.elements(self.notes.iter().map(|note| Level::NOTE.message(note.as_str())));
        group = group.elements(self.helps.iter().map(|help| Level::HELP.message(help.as_str())));
        let renderer = match style {
            Style::Plain => Renderer::plain(),
            #[cfg(feature = "cli")]
            Style::Coloured => Renderer::styled(),
        };
        renderer.render(&[group])
    }

    fn marks_by_file<'a>(&'a self, sources: &'a Sources) -> Vec<(&'a SourceFile, Vec<Mark<'a>>)> {
        let primary = Mark { kind: AnnotationKind::Primary, span: self.span, label: &self.label };
        let related =
            self.related.iter().map(|(span, label)| Mark { kind: AnnotationKind::Context, span: *span, label });
        let mut files: Vec<(&SourceFile, Vec<Mark>)> = Vec::new();
        for mark in std::iter::once(primary).chain(related) {
            let Some(file) = sources.file_of(mark.span) else { continue };
            match files.iter_mut().find(|(known, _)| known.id() == file.id()) {
                Some((_, marks)) => marks.push(mark),
                None => files.push((file, vec![mark])),
            }
        }
        files
    }
}

/// The lines of `file` from the first mark to the last; the renderer's work grows with the text that it is given.
fn excerpt<'a>(
    sources: &Sources,
    file: &'a SourceFile,
    marks: &[Mark<'a>],
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let text = file.text();
    let first = marks.iter().map(|mark| mark.span).min().unwrap_or(file.span());
    let last = marks.iter().map(|mark| file.range(mark.span).end).max().unwrap_or(text.len());
    let start = text[..file.range(first).start].rfind('\n').map_or(0, |at| at + 1);
    let end = text[last..].find('\n').map_or(text.len(), |at| last + at);
    Snippet::source(&text[start..end])
        .path(file.name())
        .line_start(sources.location(first).map_or(1, |place| place.line))
        .annotations(marks.iter().map(|mark| {
            let range = file.range(mark.span);
            let label = Some(mark.label).filter(|label| !label.is_empty());
            mark.kind.span(range.start - start..range.end - start).label(label)
        }))
}
