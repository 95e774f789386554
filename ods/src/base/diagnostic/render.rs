//! Shows a diagnostic as rustc would.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Severity};
use crate::base::limits;
use crate::base::source::{SourceFile, Sources, Span};

/// Whether rendered text carries a terminal's colour codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    #[cfg(feature = "cli")]
    Coloured,
}

#[derive(Clone, Copy)]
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
            group = match excerpt(sources, file, &marks) {
                Some(excerpt) => group.element(excerpt),
                None => marks.iter().fold(group, |group, mark| with_lone_mark(group, sources, file, mark)),
            };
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

/// Adds the line on which `mark` starts, or if even that is too long, its place.
fn with_lone_mark<'a>(group: Group<'a>, sources: &Sources, file: &'a SourceFile, mark: &Mark<'a>) -> Group<'a> {
    let first_line = sources.text(mark.span).lines().next().unwrap_or("");
    if let Some(excerpt) = excerpt(sources, file, &[Mark { span: mark.span.slice(0..first_line.len()), ..*mark }]) {
        return group.element(excerpt);
    }
    let (line, column) = sources.location(mark.span).map_or((1, 1), |place| (place.line, place.column));
    let label = (!mark.label.is_empty()).then(|| Level::NOTE.message(mark.label));
    group.element(Origin::path(file.name()).line(line).char_column(column)).elements(label)
}

/// The lines of `file` from the first mark to the last, unless they are too much.
fn excerpt<'a>(
    sources: &Sources,
    file: &'a SourceFile,
    marks: &[Mark<'a>],
) -> Option<Snippet<'a, annotate_snippets::Annotation<'a>>> {
    let text = file.text();
    let first = marks.iter().map(|mark| mark.span).min().unwrap_or(file.span());
    let last = marks.iter().map(|mark| file.range(mark.span).end).max().unwrap_or(text.len());
    let start = text[..file.range(first).start].rfind('\n').map_or(0, |at| at + 1);
    let end = text[last..].find('\n').map_or(text.len(), |at| last + at);
    let snippet = Snippet::source(&text[start..end])
        .path(file.name())
        .line_start(sources.location(first).map_or(1, |place| place.line))
        .annotations(marks.iter().map(|mark| {
            let range = file.range(mark.span);
            let label = Some(mark.label).filter(|label| !label.is_empty());
            mark.kind.span(range.start - start..range.end - start).label(label)
        }));
    (end - start <= limits::EXCERPT_BYTES).then_some(snippet)
}
