//! The language server, `opsmith-tblgen --lsp`.
//!
//! The `server` holds only the editor's texts. For each check and each request it starts a `worker`, a process that runs
//! the pipeline, answers and ends. So what the pipeline leaks is given back, a crash ends only one answer, and work on
//! stale text is dropped by ending its process.
//!
//! A worker finds the specs of a Cargo workspace with `project`, `packages` and `modules`, compiles one with `workspace`,
//! and answers from a `view` of it. `files` maps between its places and the editor's.

mod compile_commands;
mod completion;
mod diagnostics;
mod files;
mod hover;
mod modules;
mod navigation;
mod packages;
mod project;
mod rename;
mod server;
mod view;
mod worker;
mod workspace;

use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches};

const WORKER_FLAG: &str = "lsp-worker";

/// An answer, or why there is none, in words for the author.
type Answer<T> = Result<T, String>;

pub(super) fn flags() -> [Arg; 2] {
    let flag = |name| Arg::new(name).long(name).action(ArgAction::SetTrue).exclusive(true);
    [flag("lsp").help("Serve an editor on standard input and output"), flag(WORKER_FLAG).hide(true)]
}

/// Runs the server or one of its workers, if the command line asks for that.
pub(super) fn main(matches: &ArgMatches) -> Option<ExitCode> {
    let outcome = match (matches.get_flag("lsp"), matches.get_flag(WORKER_FLAG)) {
        (true, _) => server::serve(),
        (_, true) => worker::work(),
        _ => return None,
    };
    Some(outcome.map_or_else(|error| super::cli::complain(&format!("error: {error}\n")), |()| ExitCode::SUCCESS))
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The offsets at which `text` has `wanted`, other than as a part of a longer word.
fn whole_words<'a>(text: &'a str, wanted: &'a str) -> impl Iterator<Item = usize> {
    let is_apart = move |at: &usize| {
        !(wanted.starts_with(is_word) && text[..*at].ends_with(is_word)
            || wanted.ends_with(is_word) && text[at + wanted.len()..].starts_with(is_word))
    };
    text.match_indices(wanted).map(|(at, _)| at).filter(is_apart)
}
