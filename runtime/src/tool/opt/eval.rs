//! `--run` and its limits.

use std::io::{self, BufWriter, Write};

use clap::{Arg, Command, value_parser};

use super::message::Reporter;
use super::options::Options;
use crate::context::{Diagnostic, Diagnostics};
use crate::eval::{FaultKind, Interpreter, Limits};
use crate::ir::{Ir, Op};

pub(super) fn with_flags(command: Command) -> Command {
    let limit = |name: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name("N").value_parser(value_parser!(usize)).requires("run").help(help)
    };
    let run = Arg::new("run").long("run").value_name("NAME").num_args(0..=1).require_equals(true);
    command
        .next_help_heading("Running")
        .arg(run.default_missing_value("main").help("After the passes, run @main or @NAME instead of printing the IR"))
        .arg(limit("run-max-steps", "Stop a run after this many ops and elements"))
        .arg(limit("run-max-depth", "Stop a run that has more calls in progress"))
        .arg(limit("run-max-memory", "Stop a run that needs more bytes"))
}

/// The function to run, and how much it may do.
pub(super) struct Request<'a> {
    name: &'a str,
    limits: Limits,
}

impl<'a> Request<'a> {
    pub fn of(options: &'a Options) -> Option<Self> {
        let name = options.matches.get_one::<String>("run")?;
        let (given, limits) = (|flag| options.matches.get_one::<usize>(flag).copied(), Limits::new());
        let limits = given("run-max-steps").map_or(limits, |steps| limits.steps(steps as u64));
        let limits = given("run-max-depth").map_or(limits, |depth| limits.depth(depth));
        let limits = given("run-max-memory").map_or(limits, |memory| limits.memory(memory));
        Some(Self { name: name.strip_prefix('@').unwrap_or(name), limits })
    }

    /// `output` gets only what the program prints, so its results go to the `reporter`.
    pub fn run(
        &self,
        ir: &Ir,
        top: Op,
        output: &mut dyn Write,
        reporter: &mut Reporter<'_>,
    ) -> io::Result<Result<(), Diagnostics>> {
        let mut output = BufWriter::new(output);
        let outcome =
            Interpreter::new(ir).with_limits(self.limits).with_output(&mut output).call_named(top, self.name, &[]);
        // A write that failed has left its bytes in the buffer, so this gives the system's own error.
        output.flush()?;
        Ok(match outcome {
            Err(error) if error.kind() == FaultKind::Output => return Err(io::Error::other(error.to_string())),
            Err(error) => Err(Diagnostic::from(error).into()),
            Ok(results) if results.is_empty() => Ok(()),
            Ok(results) => {
                let results: Vec<_> = results.iter().map(ToString::to_string).collect();
                reporter.write(&format!("@{} returned {}\n", self.name, results.join(", ")));
                Ok(())
            }
        })
    }
}
