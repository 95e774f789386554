//! A command-line tool like `mlir-opt`, for any set of dialects.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     let registry = opsmith::Registry::new();
//!     // Register dialects here.
//!     opsmith::opt::main(registry)
//! }
//! ```

#[cfg(feature = "bytecode")]
mod bytecode;
#[cfg(feature = "eval")]
mod eval;
mod expectations;
#[cfg(feature = "generate")]
mod generate;
mod graph;
mod input;
#[cfg(feature = "load")]
mod load;
mod message;
mod options;
mod passes;
pub(crate) mod posix;
mod round_trip;
mod run;
mod watch;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use self::options::Options;
use crate::dialect::Registry;

/// Runs the tool for `registry` on the arguments and standard streams of this process.
pub fn main(registry: Registry) -> ExitCode {
    Tool::new(registry).main()
}

/// The tool as a value, for a program that names it or runs it in its own process.
#[derive(Clone)]
pub struct Tool {
    registry: Registry,
    name: Option<String>,
    version: String,
}

crate::support::debug_by_name!(Tool);

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Exit status 0.
    Success,
    /// Exit status 1: the input was refused, or a file could not be read or written.
    Failure,
    /// Exit status 2: the arguments are wrong.
    Usage,
}

/// What a run in this process left on its streams.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended.
    pub status: Status,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

struct Streams<'a> {
    stdin: &'a mut dyn Read,
    stdout: &'a mut dyn Write,
    stderr: &'a mut dyn Write,
    /// Whether the process ends with the run, so that freeing the IR would be wasted time.
    exits: bool,
}

impl Tool {
    /// A tool that knows the dialects in `registry`.
    pub fn new(registry: Registry) -> Self {
        Self { registry, name: None, version: env!("CARGO_PKG_VERSION").to_owned() }
    }

    /// Sets the name in `--help` and in completion scripts. By default it is the executable's.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets what `--version` prints. By default it is opsmith's version.
    #[must_use]
    pub fn version(self, version: impl Into<String>) -> Self {
        Self { version: version.into(), ..self }
    }

    /// Runs on the arguments and standard streams of this process, which is expected to exit afterwards.
    pub fn main(mut self) -> ExitCode {
        let mut arguments = std::env::args_os();
        let program = arguments.next().unwrap_or_default();
        self.name = self.name.or_else(|| Some(Path::new(&program).file_stem()?.to_string_lossy().into_owned()));
        let (stdin, stdout, stderr) = (&mut io::stdin().lock(), &mut io::stdout(), &mut io::stderr());
        match self.run_on(arguments, Streams { stdin, stdout, stderr, exits: true }) {
            Status::Success => ExitCode::SUCCESS,
            Status::Failure => ExitCode::FAILURE,
            Status::Usage => ExitCode::from(2),
        }
    }

    /// Runs with `arguments`, which leave out the program's name, and `stdin` as standard input.
    ///
    /// ```
    /// let tool = opsmith::opt::Tool::new(opsmith::Registry::new());
    /// assert_eq!(tool.run(["--mlir-print-local-scope"], "module @m {}").stdout, "module @m {\n}\n");
    /// ```
    pub fn run(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>, stdin: impl AsRef<[u8]>) -> Outcome {
        let (status, stdout, stderr) = self.run_for_bytes(arguments, stdin.as_ref());
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Outcome { status, stdout: text(&stdout), stderr: text(&stderr) }
    }

    /// Gives the status, standard output and standard error.
    pub(crate) fn run_for_bytes(
        &self,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
        mut stdin: &[u8],
    ) -> (Status, Vec<u8>, Vec<u8>) {
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let streams = Streams { stdin: &mut stdin, stdout: &mut stdout, stderr: &mut stderr, exits: false };
        (self.run_on(arguments.into_iter().map(Into::into), streams), stdout, stderr)
    }

    #[cfg(feature = "testing")]
    pub(crate) fn registry(&self) -> &Registry {
        &self.registry
    }

    #[cfg(feature = "testing")]
    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.name.as_deref() == Some(name)
    }

    fn run_on(&self, arguments: impl Iterator<Item = OsString>, streams: Streams<'_>) -> Status {
        let name = self.name.as_deref().unwrap_or("opt");
        let command = options::command(name, &self.version);
        #[cfg(feature = "load")]
        let command = load::with_flags(command);
        #[cfg(feature = "generate")]
        let command = generate::with_flags(command);
        #[cfg(feature = "eval")]
        let command = eval::with_flags(command);
        #[cfg(feature = "bytecode")]
        let command = bytecode::with_flags(command);
        let command = passes::with_flags(command, &self.registry);
        #[cfg(feature = "testing")]
        let command = super::testing::command_line::with_flag(command);
        let mut command = command;
        let answer = match Options::parse(&command, &self.registry, arguments) {
            Err(error) if error.use_stderr() => {
                let _ = write!(streams.stderr, "{error}");
                return Status::Usage;
            }
            Err(help) => help.to_string().into_bytes(),
            Ok(options) => {
                let registry = &mut self.registry.clone();
                #[cfg(feature = "load")]
                if !load::add_specs(&options.matches, registry, streams.stderr) {
                    return Status::Failure;
                }
                #[cfg(feature = "testing")]
                if let Some(status) = super::testing::command_line::run_tests(
                    || Self { registry: registry.clone(), ..self.clone() },
                    &options.matches,
                    streams.stdout,
                    streams.stderr,
                ) {
                    return status;
                }
                if let Some(&shell) = options.matches.get_one::<clap_complete::Shell>("completions") {
                    let mut script = Vec::new();
                    clap_complete::generate(shell, &mut command, name, &mut script);
                    script
                } else if options.flag("show-dialects") {
                    format!("Available Dialects: {}\n", registry.dialects().join(",")).into_bytes()
                } else {
                    return run::file(registry, &options, streams);
                }
            }
        };
        let written = streams.stdout.write_all(&answer).and_then(|()| streams.stdout.flush());
        run::status_after_writing(written, None, Status::Success, streams.stderr)
    }
}

impl From<Registry> for Tool {
    fn from(registry: Registry) -> Self {
        Self::new(registry)
    }
}
