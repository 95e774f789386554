//! Runs `.mlir` files with `RUN`, `CHECK` and `expected-error` lines under `cargo test`, with no LLVM installed.
//!
//! ```no_run
//! #[test]
//! fn file_tests() {
//!     let registry = opsmith::Registry::new();
//!     // Register dialects here.
//!     opsmith::testing::run_folder(registry, "tests/files");
//! }
//! ```
//!
//! In a `RUN:` line, `opt` and any name that ends in `-opt` stand for the given tool, which runs in this process.

mod check;
mod pattern;
mod script;

use std::fmt::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};

use self::check::Mismatch;
use self::script::{Command, Pipeline};
use crate::tool::opt::{Outcome, Status, Tool};

/// How many lines of output a failure shows before and after the place of a mismatch.
const CONTEXT_LINES: usize = 20;

/// Why a test failed. It displays as `file:line: error: …`, followed by what the tool printed.
#[derive(Clone, PartialEq, Eq)]
pub struct Failure {
    kind: FailureKind,
    text: String,
}

/// What made a test fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FailureKind {
    /// A file cannot be read.
    Unreadable,
    /// A `RUN` or `CHECK` line is itself wrong.
    Script,
    /// The tool failed, or succeeded after `not`.
    Tool,
    /// The output does not match the `CHECK` lines, or does after `not`.
    Check,
}

impl Failure {
    /// What made the test fail.
    pub fn kind(&self) -> FailureKind {
        self.kind
    }

    fn script(text: String) -> Self {
        Self { kind: FailureKind::Script, text }
    }
}

/// Runs every `.mlir` file in `folder` and below it.
///
/// # Panics
///
/// If a test fails, after running them all, or if there is none.
#[track_caller]
pub fn run_folder(tool: impl Into<Tool>, folder: impl AsRef<Path>) {
    let (tool, folder) = (tool.into(), folder.as_ref());
    let files = match files(folder) {
        Ok(files) => files,
        Err(error) => panic!("cannot list {}: {error}", folder.display()),
    };
    assert!(!files.is_empty(), "{} holds no .mlir file", folder.display());
    let failures: Vec<String> = files.iter().filter_map(|file| Some(run_file(&tool, file).err()?.text)).collect();
    assert!(
        failures.is_empty(),
        "{} of {} file tests failed\n\n{}",
        failures.len(),
        files.len(),
        failures.join("\n\n")
    );
}

/// The `.mlir` files in `folder` and below it, sorted, for a harness that makes a test of each.
pub fn files(folder: impl AsRef<Path>) -> io::Result<Vec<PathBuf>> {
    let (mut found, mut folders) = (Vec::new(), vec![folder.as_ref().to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                folders.push(entry.path());
            } else if entry.path().extension().is_some_and(|extension| extension == "mlir") {
                found.push(entry.path());
            }
        }
    }
    found.sort();
    Ok(found)
}

/// Runs the `RUN:` lines of one file, up to the first that fails.
pub fn run_file(tool: &Tool, path: impl AsRef<Path>) -> Result<(), Failure> {
    let path = path.as_ref();
    let file = path.to_string_lossy();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let text = read(&file)?;
    let pipelines = script::pipelines(&text, &file, &folder.to_string_lossy());
    let pipelines = pipelines.map_err(|(line, problem)| Failure::script(format!("{file}:{line}: error: {problem}")))?;
    pipelines.iter().try_for_each(|pipeline| run_pipeline(tool, &file, pipeline))
}

fn run_pipeline(tool: &Tool, file: &str, pipeline: &Pipeline) -> Result<(), Failure> {
    let fail = |kind, problem: &str, details: &str| {
        let text = format!("{file}:{}: error: {problem}: {}\n{details}", pipeline.line, pipeline.text);
        Failure { kind, text: text.trim_end().to_owned() }
    };
    let mut piped = String::new();
    for command in &pipeline.commands {
        if let Some(path) = &command.input {
            piped = read(path)?;
        }
        let outcome = match command.words[0].as_str() {
            "FileCheck" => file_check(command, &piped).map_err(|it| fail(it.kind, "cannot check", &it.text))?,
            name if name == "opt" || name.ends_with("-opt") => tool.run(&command.words[1..], &piped),
            name => {
                return Err(fail(
                    FailureKind::Script,
                    &format!("`{name}` is neither `FileCheck` nor a name that ends in `-opt`"),
                    "",
                ));
            }
        };
        let kind = if command.words[0] == "FileCheck" { FailureKind::Check } else { FailureKind::Tool };
        match (outcome.status == Status::Success, command.must_fail) {
            (true, true) => return Err(fail(kind, "the command after `not` succeeded", "")),
            (false, false) => return Err(fail(kind, "a command failed", &outcome.stderr)),
            _ => piped = if command.merges_errors { outcome.stderr + &outcome.stdout } else { outcome.stdout },
        }
    }
    Ok(())
}

/// Checks `output`. A mistake in the command or in a directive is an `Err`, so that `not` cannot hide it.
fn file_check(command: &Command, output: &str) -> Result<Outcome, Failure> {
    let (mut file, mut prefixes) = (None, Vec::new());
    let mut words = command.words[1..].iter().map(String::as_str);
    while let Some(word) = words.next() {
        let (name, value) = word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
        match name.trim_start_matches('-') {
            _ if !word.starts_with('-') && file.is_none() => file = Some(word),
            "check-prefix" | "check-prefixes" => match value.or_else(|| words.next()) {
                Some(list) if list.split(',').all(|prefix| !prefix.is_empty()) => {
                    prefixes.extend(list.split(',').map(str::to_owned));
                }
                _ => return Err(Failure::script(format!("`{name}` needs a prefix"))),
            },
            _ => return Err(Failure::script(format!("FileCheck takes a file and `--check-prefixes`, not `{word}`"))),
        }
    }
    let file = file.ok_or_else(|| Failure::script("FileCheck needs a file, such as `%s`".to_owned()))?;
    if prefixes.is_empty() {
        prefixes.push("CHECK".to_owned());
    }
    let (status, stderr) = match check::check(&read(file)?, &prefixes, output) {
        Ok(()) => (Status::Success, String::new()),
        Err(Mismatch { line, message, output_line }) => {
            let headline = format!("{file}:{line}: error: {message}");
            let Some(output_line) = output_line else { return Err(Failure::script(headline)) };
            (Status::Failure, headline + &surroundings(output, output_line))
        }
    };
    Ok(Outcome { status, stdout: String::new(), stderr })
}

fn surroundings(output: &str, marked: usize) -> String {
    let mut shown = String::new();
    for (line, number) in output.lines().zip(1..).filter(|&(_, number)| marked.abs_diff(number) <= CONTEXT_LINES) {
        let _ = write!(shown, "\n{} {number:>4} | {line}", if number == marked { '>' } else { ' ' });
    }
    shown
}

fn read(path: &str) -> Result<String, Failure> {
    fs::read_to_string(path)
        .map_err(|error| Failure { kind: FailureKind::Unreadable, text: format!("error: cannot read {path}: {error}") })
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The same as `Display`, so that `unwrap` shows it readably.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Failure {}
