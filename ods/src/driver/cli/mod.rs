//! The `opsmith-tblgen` program.

mod action;
mod arguments;
mod explain;
mod output;
mod scaffold;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Style};
use crate::base::source::{FileId, Origin, Sources, Span};
use action::Context;
use arguments::Job;
use scaffold::{NewCrate, Source};

/// The first line of each file that `--emit-prelude` writes.
pub(super) const COPY_HEADER: &str =
    "// Part of opsmith's prelude, written by `opsmith-tblgen --emit-prelude`. opsmith does not need this copy.\n";

/// Runs the program on the arguments of this process.
///
/// The status is 0 on success, 1 if the input is refused and 2 on wrong usage.
pub fn main() -> ExitCode {
    let (command, mut given) = (arguments::command(), std::env::args_os());
    let program = given.next().unwrap_or_default();
    let given = crate::flags::respelled(&command, given);
    let matches = command.get_matches_from([program].into_iter().chain(given));
    #[cfg(feature = "lsp")]
    if let Some(status) = super::lsp::main(&matches) {
        return status;
    }
    let print = |bytes: &[u8]| output::write(None, |out| out.write_all(bytes));
    let written = if let Some(&code) = matches.get_one("explain") {
        print(explain::page(code).as_bytes())
    } else if let Some(&shell) = matches.get_one::<clap_complete::Shell>("completions") {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut arguments::command(), arguments::PROGRAM, &mut script);
        print(&script)
    } else if let Some(folder) = matches.get_one::<PathBuf>("emit-prelude") {
        emit_prelude(folder)
    } else if let Some(new) = matches.get_one::<NewCrate>("new") {
        let source = matches.get_one("opsmith").cloned().unwrap_or_else(Source::of_this_program);
        new.create(&source).and_then(|advice| print(advice.as_bytes()))
    } else {
        return run(&arguments::job(&matches));
    };
    written.map_or_else(|error| complain(&format!("error: {error}\n")), |()| ExitCode::SUCCESS)
}

/// Writes each file of the prelude below `folder`. Only an earlier copy of it is replaced: MLIR's own include files have
/// the same names.
fn emit_prelude(folder: &Path) -> Result<(), String> {
    let files = || crate::read::prelude::FILES.iter().map(|file| (folder.join(file.name), file.text));
    let is_foreign =
        |path: &Path| path.exists() && !std::fs::read(path).is_ok_and(|old| old.starts_with(COPY_HEADER.as_bytes()));
    if let Some((path, _)) = files().find(|(path, _)| is_foreign(path)) {
        return Err(format!("`{}` exists and is not a copy of the prelude; nothing was written", path.display()));
    }
    files().try_for_each(|(path, text)| {
        let parent = path.parent().unwrap_or(folder);
        std::fs::create_dir_all(parent).map_err(|error| format!("cannot create `{}`: {error}", parent.display()))?;
        output::write(Some(&path), |out| write!(out, "{COPY_HEADER}{text}"))
    })
}

fn run(job: &Job) -> ExitCode {
    let (mut sources, mut diagnostics) = (Sources::new(), Diagnostics::new());
    job.levels.iter().for_each(|&(code, level)| diagnostics.set_level(code, level));
    let written = match read_input(&mut sources, job) {
        Ok(root) => (job.action.run)(Context { job, sources: &mut sources, root, diagnostics: &mut diagnostics }),
        Err(error) => Err(error),
    };
    diagnostics.extend(written.err());
    if !diagnostics.has_errors() {
        diagnostics.extend(action::write_dependencies(job, &sources).err());
    }
    let text = if job.has_json_messages {
        diagnostics.iter().map(|diagnostic| diagnostic.to_json(&sources) + "\n").collect()
    } else {
        report(&sources, &diagnostics, job.style)
    };
    let failure = complain(&text);
    if diagnostics.has_errors() { failure } else { ExitCode::SUCCESS }
}

fn read_input(sources: &mut Sources, job: &Job) -> Result<FileId, Diagnostic> {
    let (name, outcome) = match &job.input {
        Some(path) => (format!("`{}`", path.display()), sources.read(path)),
        None => ("standard input".to_owned(), sources.read_from("<stdin>".to_owned(), Origin::Text, std::io::stdin())),
    };
    outcome.map_err(|error| Diagnostic::new(Code::UnreadableFile, Span::NONE, format!("cannot read {name}: {error}")))
}

/// Every diagnostic, and then a count of the errors.
fn report(sources: &Sources, diagnostics: &Diagnostics, style: Style) -> String {
    let mut text: String = diagnostics.iter().map(|diagnostic| diagnostic.render(sources, style) + "\n\n").collect();
    let mut errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    if let Some(first) = errors.next() {
        let count = match errors.count() {
            0 => "1 error".to_owned(),
            others => format!("{} errors", others + 1),
        };
        text += &format!(
            "error: stopped after {count}; `{} --explain {}` says more\n",
            arguments::PROGRAM,
            first.code.number()
        );
    }
    text
}

/// Writes to standard error, and gives the status of a failed run.
pub(super) fn complain(text: &str) -> ExitCode {
    // If that is closed too, there is nowhere left to say so.
    let _ = std::io::stderr().write_all(text.as_bytes());
    ExitCode::FAILURE
}
