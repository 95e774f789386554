//! The errors and warnings of a spec, and the quick fixes that their suggestions make.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use gen_lsp_types::{
    self as lsp, CodeAction, CodeActionKind, CodeActionParams, DiagnosticRelatedInformation, DiagnosticSeverity,
    TextEdit, Uri, WorkspaceEdit,
};
use serde::{Deserialize, Serialize};

use super::files::Files;
use super::workspace::{Reading, Workspace};
use super::{Answer, whole_words};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Fix, Level};
use crate::base::source::{Sources, Span};
use crate::driver::pipeline;
use crate::emit::docs::porting::warn_of_unenforced;
use crate::lower::Outcome;

/// What the check of a file found in the whole spec that it is part of.
#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    pub(super) root: PathBuf,
    pub(super) read: Vec<PathBuf>,
    /// Each of the spec's own files, even if nothing is wrong with it.
    pub(super) files: BTreeMap<PathBuf, (Uri, Vec<lsp::Diagnostic>)>,
}

pub(super) fn check(workspace: &Workspace, path: &Path) -> Answer<Report> {
    let spec = workspace.spec_of(path);
    compile(workspace, spec, |reading, files, diagnostics| {
        // A file that several specs include is always shown as one of them sees it.
        let own = files.all().filter(|&(file, path)| reading.is_own(file) && workspace.spec_of(path) == spec);
        let own = own.map(|(_, path)| path).chain([path]);
        let mut found: BTreeMap<_, _> = own.map(|path| (path.to_owned(), (workspace.uri(path), Vec::new()))).collect();
        let failure = workspace.failure.iter().map(|it| format!("no `dialect!` call could be sought, since {it}"));
        let doubts = failure.chain(reading.spec.doubts.iter().cloned());
        let mut everywhere: Vec<_> = doubts.map(|doubt| at_start(DiagnosticSeverity::Warning, doubt)).collect();
        for diagnostic in diagnostics.iter() {
            let mut shown = converted(files, diagnostic);
            match files.place(diagnostic.span).and_then(|(path, _)| found.get_mut(&path)) {
                Some((_, list)) => list.push(shown),
                // It is in another spec or in no file, and yet it keeps this spec from compiling.
                None => {
                    let cause = related(files, diagnostic.span, "the mistake is here");
                    shown.related_information.get_or_insert_default().splice(0..0, cause);
                    everywhere.push(lsp::Diagnostic { range: lsp::Range::default(), ..shown });
                }
            }
        }
        let is_shown = |it: &PathBuf| it == path || workspace.documents.contains_key(it);
        found.iter_mut().filter(|it| is_shown(it.0)).for_each(|(_, (_, list))| list.extend(everywhere.iter().cloned()));
        Report { root: reading.spec.root.clone(), read: files.all().map(|it| it.1.to_owned()).collect(), files: found }
    })
}

pub(super) fn fixes(workspace: &Workspace, path: &Path, params: CodeActionParams) -> Answer<Vec<CodeAction>> {
    let is_wanted = |kind: &CodeActionKind| matches!(kind, CodeActionKind::QuickFix | CodeActionKind::Empty);
    if params.context.only.is_some_and(|kinds| !kinds.iter().any(is_wanted)) {
        return Ok(Vec::new());
    }
    compile(workspace, workspace.spec_of(path), |_, files, diagnostics| {
        // A whole line counts, so that the cursor need not be on the word.
        let is_near = |diagnostic: &&Diagnostic| {
            let range = files.range(diagnostic.span);
            files.place(diagnostic.span).is_some_and(|it| it.0 == path)
                && range.start.line <= params.range.end.line
                && params.range.start.line <= range.end.line
        };
        diagnostics.iter().filter(is_near).filter_map(|diagnostic| quick_fix(files, diagnostic)).collect()
    })
}

/// Compiles a spec exactly as the macro does.
fn compile<T>(workspace: &Workspace, spec: usize, read: impl FnOnce(&Reading, &Files, &Diagnostics) -> T) -> Answer<T> {
    workspace.read(spec, |reading, sources| {
        let mut diagnostics = Diagnostics::new();
        for (name, is_denied) in &reading.spec.lints {
            let level = if *is_denied { Level::Deny } else { Level::Allow };
            Code::find(name).into_iter().for_each(|code| diagnostics.set_level(code, level));
        }
        pipeline::compile(sources, reading.root, &reading.options, &mut diagnostics, |outcome, _, diagnostics| {
            if let Outcome::Checked(checked) = outcome {
                warn_of_unenforced(checked, diagnostics);
            }
        });
        read(reading, &Files::new(workspace, reading, sources), &diagnostics)
    })
}

/// A message about a file as a whole.
pub(super) fn at_start(severity: DiagnosticSeverity, message: String) -> lsp::Diagnostic {
    let (source, message) = (Some("opsmith".to_owned()), lsp::Message::String(message));
    lsp::Diagnostic { severity: Some(severity), source, message, ..Default::default() }
}

fn converted(files: &Files, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    let label = Some(diagnostic.label.clone()).filter(|label| !label.is_empty());
    let notes = diagnostic.notes.iter().map(|note| format!("note: {note}"));
    let helps = diagnostic.helps.iter().map(|help| format!("help: {help}"));
    let lines: Vec<String> =
        std::iter::once(diagnostic.message.clone()).chain(label).chain(notes).chain(helps).collect();
    let severity = if diagnostic.is_error() { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning };
    let others: Vec<_> = diagnostic.related.iter().filter_map(|(span, label)| related(files, *span, label)).collect();
    lsp::Diagnostic {
        range: files.range(diagnostic.span),
        code: Some(lsp::Code::String(diagnostic.code.number().to_owned())),
        related_information: Some(others).filter(|others| !others.is_empty()),
        ..at_start(severity, lines.join("\n"))
    }
}

fn related(files: &Files, span: Span, label: &str) -> Option<DiagnosticRelatedInformation> {
    Some(DiagnosticRelatedInformation { location: files.location(span)?, message: label.to_owned() })
}

fn quick_fix(files: &Files, diagnostic: &Diagnostic) -> Option<CodeAction> {
    let Fix { span, written, meant } = diagnostic.fix.as_ref()?;
    let span = only_place_of(files.sources, files.sources.first_authored([*span, diagnostic.span]), written)?;
    let title = match (written.as_str(), meant.as_str()) {
        ("", _) => format!("Insert `{meant}`"),
        (_, "") => format!("Remove `{written}`"),
        _ if meant.starts_with('`') => format!("Write {meant}"),
        _ => format!("Write `{meant}`"),
    };
    // The editor's line ends may differ from those of the text that was read.
    let location = files.location(span).filter(|_| !meant.contains('\n'))?;
    let changes = HashMap::from([(location.uri, vec![TextEdit { range: location.range, new_text: meant.clone() }])]);
    Some(CodeAction {
        title,
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(vec![converted(files, diagnostic)]),
        is_preferred: Some(true),
        edit: Some(WorkspaceEdit { changes: Some(changes), ..Default::default() }),
        ..Default::default()
    })
}

/// Where `span` has `written`, if that is in one place. A computed name is in none, and then there is nothing to edit.
fn only_place_of(sources: &Sources, span: Span, written: &str) -> Option<Span> {
    let mut places = whole_words(sources.text(span), written);
    let at = places.next().filter(|_| places.next().is_none() && sources.is_authored(span))?;
    Some(span.slice(at..at + written.len()))
}
