//! `--run-tests`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};

use super::{Failure, Verdict, files, verdict};
use crate::tool::opt::{Status, Tool};

const FLAG: &str = "run-tests";

/// The options that say which dialects there are. Any other belongs in a `RUN:` line.
const COMPATIBLE: [&str; 4] = ["load", "include", "foreign", "show-unenforced"];

/// Adds the option, after all others.
pub(crate) fn with_flag(command: Command) -> Command {
    let others =
        command.get_arguments().map(|arg| arg.get_id().clone()).filter(|id| !COMPATIBLE.contains(&id.as_str()));
    let flag = Arg::new(FLAG).long(FLAG).value_name("PATH").value_parser(value_parser!(PathBuf));
    let flag = flag.value_hint(ValueHint::AnyPath).action(ArgAction::Append).conflicts_with_all(others);
    command
        .next_help_heading("Testing")
        .arg(flag.help("Run this file test, or the .mlir files in and below this folder"))
}

/// Runs the tests that the option names, if it is given.
pub(crate) fn run_tests(
    tool: impl FnOnce() -> Tool,
    matches: &ArgMatches,
    stdout: &mut dyn Write,
    stderr: &mut dyn Write,
) -> Option<Status> {
    let (paths, tool) = (matches.get_many::<PathBuf>(FLAG)?, tool());
    let (mut passed, mut failed, mut expected, mut unsupported) = (0, 0, 0, 0);
    for file in paths.flat_map(|path| tests_at(path)) {
        match file.and_then(|file| verdict(&tool, &file)) {
            Ok(Verdict::Passed) => passed += 1,
            Ok(Verdict::FailedAsExpected) => expected += 1,
            Ok(Verdict::Unsupported) => unsupported += 1,
            Err(failure) => {
                failed += 1;
                // If a stream is closed, the exit status still tells.
                let _ = writeln!(stderr, "{failure}\n");
            }
        }
    }
    let _ =
        writeln!(stdout, "{passed} passed, {failed} failed, {expected} failed as expected, {unsupported} unsupported");
    Some(if failed == 0 { Status::Success } else { Status::Failure })
}

fn tests_at(path: &Path) -> Vec<Result<PathBuf, Failure>> {
    let fail = |error| vec![Err(Failure::io("run the tests in", &path.to_string_lossy(), &error))];
    match if path.is_dir() { files(path) } else { Ok(vec![path.to_owned()]) } {
        Ok(files) if files.is_empty() => fail(io::Error::other("it holds no .mlir file")),
        Ok(files) => files.into_iter().map(Ok).collect(),
        Err(error) => fail(error),
    }
}
