//! Tests a dialect under `cargo test`, with no LLVM installed.
//!
//! [`test_dialect`] checks its hooks on generated ops. [`run_folder`] runs `.mlir` files with `RUN`, `CHECK` and
//! `expected-error` lines:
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
//! `mlir-opt` is refused.

pub(crate) mod command_line;
mod commands;
mod dialect;
mod filecheck;
mod script;

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

pub use self::dialect::{DialectTest, Finding, Property, Report, test_dialect};
use self::filecheck::Flags;
use self::script::Paths;
use crate::tool::opt::Tool;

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
    /// A file cannot be read or written.
    Unreadable,
    /// A `RUN` or `CHECK` line is itself wrong.
    Script,
    /// The tool failed, or succeeded after `not`.
    Tool,
    /// The output does not match the `CHECK` lines or the other file of a `diff`, or `test-op` finds a fault; or the
    /// opposite, after `not`.
    Check,
    /// The test passes, though its `XFAIL:` line holds.
    UnexpectedPass,
}

impl Failure {
    /// What made the test fail.
    pub fn kind(&self) -> FailureKind {
        self.kind
    }

    fn script(text: String) -> Self {
        Self { kind: FailureKind::Script, text }
    }

    fn io(verb: &str, path: &str, error: &io::Error) -> Self {
        Self { kind: FailureKind::Unreadable, text: format!("error: cannot {verb} {path}: {error}") }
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
///
/// A test that is `UNSUPPORTED:`, or fails as its `XFAIL:` expects, is no failure.
pub fn run_file(tool: &Tool, path: impl AsRef<Path>) -> Result<(), Failure> {
    verdict(tool, path.as_ref()).map(drop)
}

/// Matches `output` against the `CHECK` lines in `checks`, as `FileCheck` does with these flags.
///
/// ```
/// use opsmith::testing::file_check;
///
/// let checks = "CHECK: %[[#N:]] = first\nCHECK-NEXT: %[[#N+1]] = second";
/// assert!(file_check(checks, "%4 = first\n%5 = second", &[]).is_ok());
/// assert!(file_check(checks, "%4 = first\n%5 = second", &["--implicit-check-not=%"]).is_ok());
/// assert!(file_check(checks, "%4 = first\n%6 = second", &[]).is_err());
/// ```
pub fn file_check(checks: &str, output: &str, flags: &[&str]) -> Result<(), Failure> {
    let flags = Flags::parse(flags.iter().copied()).map_err(|problem| Failure::script(format!("error: {problem}")))?;
    if let Some(file) = flags.file.as_ref().or(flags.input_file.as_ref()) {
        return Err(Failure::script(format!("error: `file_check` reads no file, such as `{file}`")));
    }
    filecheck::check(checks.as_bytes(), output.as_bytes(), &flags).map_err(|mismatch| Failure {
        kind: if mismatch.is_mistake() { FailureKind::Script } else { FailureKind::Check },
        text: mismatch.describe("<checks>", output.as_bytes()),
    })
}

/// How a test ended that is no failure.
enum Verdict {
    Passed,
    FailedAsExpected,
    Unsupported,
}

fn verdict(tool: &Tool, path: &Path) -> Result<Verdict, Failure> {
    let file = &path.to_string_lossy();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let text = String::from_utf8_lossy(&commands::read(file)?).into_owned();
    let scratch = text.contains("%t").then(tempfile::tempdir).transpose();
    let scratch = scratch.map_err(|error| Failure::io("make a folder for", "%t", &error))?;
    let temporary = scratch.as_ref().map(|folder| folder.path().join("test.tmp")).unwrap_or_default();
    let paths = Paths { file, folder: &folder.to_string_lossy(), temporary: &temporary.to_string_lossy() };
    let script = script::read(&text, &paths);
    let script = script.map_err(|(line, problem)| Failure::script(format!("{file}:{line}: error: {problem}")))?;
    if script.is_unsupported {
        return Ok(Verdict::Unsupported);
    }
    let outcome = script.pipelines.iter().try_for_each(|pipeline| commands::run_pipeline(tool, file, pipeline));
    match (outcome, script.expected_to_fail) {
        (Ok(()), None) => Ok(Verdict::Passed),
        (Ok(()), Some(line)) => Err(Failure {
            kind: FailureKind::UnexpectedPass,
            text: format!("{file}:{line}: error: the test passes, though `XFAIL:` expects it to fail"),
        }),
        (Err(Failure { kind: FailureKind::Tool | FailureKind::Check, .. }), Some(_)) => Ok(Verdict::FailedAsExpected),
        (Err(failure), _) => Err(failure),
    }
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
