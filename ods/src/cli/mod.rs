//! The `opsmith-tblgen` program.

mod action;
mod arguments;
mod explain;
mod output;

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use crate::diagnostic::{Code, Diagnostic, Diagnostics, Style};
use crate::source::{FileId, Origin, Sources, Span};
use action::Context;
use arguments::{Colour, Job, Request};

/// Runs the program on the arguments of this process.
///
/// The status is 0 on success, 1 if the input is refused and 2 on wrong usage.
pub fn main() -> ExitCode {
    let written = match arguments::parse() {
        Request::Explain(code) => output::write(None, |out| out.write_all(explain::page(code).as_bytes())),
        Request::Completions(shell) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut arguments::command(), arguments::PROGRAM, &mut script);
            output::write(None, |out| out.write_all(&script))
        }
        Request::Run(job) => return run(&job),
    };
    written.map_or_else(|error| complain(&format!("error: {error}\n")), |()| ExitCode::SUCCESS)
}

fn run(job: &Job) -> ExitCode {
    let (mut sources, mut diagnostics) = (Sources::new(), Diagnostics::new());
    job.levels.iter().for_each(|&(code, level)| diagnostics.set_level(code, level));
    let written = match read_input(&mut sources, job) {
        Ok(root) => (job.action.run)(Context { job, sources: &mut sources, root, diagnostics: &mut diagnostics }),
        Err(error) => Err(error),
    };
    diagnostics.extend(written.err());
    let text = if job.has_json_messages {
        diagnostics.iter().map(|diagnostic| diagnostic.to_json(&sources) + "\n").collect()
    } else {
        report(&sources, &diagnostics, style(job.colour))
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

fn style(colour: Colour) -> Style {
    let is_wanted = || {
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        !is_refused && std::io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    };
    match colour {
        Colour::Always => Style::Coloured,
        Colour::Auto if is_wanted() => Style::Coloured,
        Colour::Auto | Colour::Never => Style::Plain,
    }
}

/// Writes to standard error, and gives the status of a failed run.
fn complain(text: &str) -> ExitCode {
    // If that is closed too, there is nowhere left to say so.
    let _ = std::io::stderr().write_all(text.as_bytes());
    ExitCode::FAILURE
}
