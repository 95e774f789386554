//! What the program can do with a spec. An action is one row of [`ACTIONS`] and one function.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use super::arguments::Job;
use super::output;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::source::{FileId, Sources, Span};
use crate::driver::pipeline;
use crate::emit;
use crate::lower::{Checked, Outcome};
use crate::tablegen::JsonDump;

pub(super) struct Action {
    /// The long option, without its dashes.
    pub(super) flag: &'static str,
    pub(super) help: &'static str,
    /// Pushes the spec's mistakes to the context's diagnostics, and fails only if it cannot write its output.
    pub(super) run: fn(Context) -> Result<(), Diagnostic>,
}

/// The first is the default.
pub(super) const ACTIONS: &[Action] = &[
    Action { flag: "check", help: "Report the spec's mistakes and write nothing (the default)", run: check },
    Action { flag: "gen-rust", help: "Write the Rust that `dialect!` expands to", run: gen_rust },
    Action { flag: "gen-doc", help: "Write a reference in Markdown", run: gen_doc },
    Action { flag: "gen-pass-doc", help: "Write a reference of the passes alone", run: gen_pass_doc },
    Action { flag: "gen-stats", help: "Write a table of how many ops of each dialect need no Rust", run: gen_stats },
    Action {
        flag: "porting-report",
        help: "List the C++ of a foreign spec that Rust could replace",
        run: porting_report,
    },
    Action {
        flag: "porting-skeleton",
        help: "Write the outline of a port, most used places first",
        run: porting_skeleton,
    },
    Action { flag: "dump-json", help: "Write every record as JSON, as llvm-tblgen does", run: dump_json },
];

pub(super) struct Context<'a> {
    pub(super) job: &'a Job,
    pub(super) sources: &'a mut Sources,
    pub(super) root: FileId,
    pub(super) diagnostics: &'a mut Diagnostics,
}

impl Context<'_> {
    /// Compiles the spec, and writes the text that `emit` makes of it unless either finds an error.
    fn emit(
        self,
        emit: impl FnOnce(Checked, &Sources, &mut Diagnostics) -> Option<String> + Send,
    ) -> Result<(), Diagnostic> {
        let options = &self.job.options;
        let text =
            pipeline::compile(self.sources, self.root, options, self.diagnostics, |outcome, sources, diagnostics| {
                let Outcome::Checked(checked) = outcome else { return None };
                emit(checked, sources, diagnostics)
            });
        match text {
            Some(text) if !self.diagnostics.has_errors() => write(self.job, |out| out.write_all(text.as_bytes())),
            _ => Ok(()),
        }
    }
}

fn write(job: &Job, contents: impl FnOnce(&mut output::Output) -> io::Result<()>) -> Result<(), Diagnostic> {
    let written = match job.output.as_deref() {
        Some(path) if job.writes_if_changed => output::write_if_changed(path, contents),
        path => output::write(path, contents),
    };
    written.map_err(unwritable)
}

/// Writes the rule for `make` or `ninja` that `-d` asks for: the output depends on each included file on disk.
pub(super) fn write_dependencies(job: &Job, sources: &Sources) -> Result<(), Diagnostic> {
    let (Some(path), Some(target)) = (&job.dependency_file, &job.output) else { return Ok(()) };
    let escaped = |path: &Path| path.display().to_string().replace('$', "$$").replace('#', "\\#").replace(' ', "\\ ");
    let included = sources.disk_paths().filter(|&it| Some(it) != job.input.as_deref());
    let names = BTreeSet::from_iter(included.map(|it| format!(" {}", escaped(it))));
    output::write(Some(path), |out| writeln!(out, "{}:{}", escaped(target), String::from_iter(names)))
        .map_err(unwritable)
}

fn unwritable(message: String) -> Diagnostic {
    Diagnostic::new(Code::UnreadableFile, Span::NONE, message)
}

fn check(context: Context) -> Result<(), Diagnostic> {
    context.emit(|_, _, _| None)
}

fn gen_rust(context: Context) -> Result<(), Diagnostic> {
    context.emit(|checked, sources, diagnostics| {
        emit::docs::porting::warn_of_unenforced(checked, diagnostics);
        let refusal =
            |error| Diagnostic::new(Code::Syntax, Span::NONE, format!("the generated Rust does not parse: {error}"));
        emit::rust::rust_file(checked, sources).map_err(|error| diagnostics.push(refusal(error))).ok()
    })
}

fn gen_doc(context: Context) -> Result<(), Diagnostic> {
    context.emit(|checked, _, _| Some(emit::docs::reference(checked.model)))
}

fn gen_pass_doc(context: Context) -> Result<(), Diagnostic> {
    context.emit(|checked, _, _| Some(emit::docs::passes::reference(checked.model)))
}

fn gen_stats(context: Context) -> Result<(), Diagnostic> {
    context.emit(|checked, _, _| Some(emit::docs::stats::stats(checked)))
}

fn porting_report(context: Context) -> Result<(), Diagnostic> {
    context.emit(|checked, sources, _| Some(crate::emit::docs::porting::porting_report(checked, sources)))
}

fn porting_skeleton(context: Context) -> Result<(), Diagnostic> {
    let root = context.root;
    context.emit(|checked, sources, _| Some(emit::docs::skeleton::porting_skeleton(checked, sources, root)))
}

fn dump_json(Context { job, sources, root, diagnostics }: Context) -> Result<(), Diagnostic> {
    let options = pipeline::Options { share_spans: true, ..job.options.clone() };
    let Some(records) = pipeline::evaluate(sources, root, &options, diagnostics) else { return Ok(()) };
    write(job, |out| {
        serde_json::to_writer(&mut *out, &JsonDump { sources, records: &records })?;
        out.write_all(b"\n")
    })
}
