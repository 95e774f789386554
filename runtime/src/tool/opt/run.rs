//! One run over an input: parse, verify, transform and print each chunk.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::input::{Chunk, Input, reason};
use super::message::{Message, Reporter};
use super::options::Options;
use super::passes::{Timing, banner, timed};
use super::watch::Watch;
use super::{Status, Streams, expectations, round_trip};
use crate::context::{Diagnostics, Severity};
use crate::dialect::Registry;
use crate::ir::{Ir, Op};
use crate::text::ParseOptions;

pub(super) fn file(registry: &Registry, options: &Options, streams: Streams<'_>) -> Status {
    let Streams { stdin, stdout, stderr, exits } = streams;
    #[cfg(feature = "generate")]
    let made = options
        .matches
        .get_one::<super::generate::Request>("generate")
        .zip(options.text("split-input-file"))
        .map(|(it, marker)| it.input(registry, marker, stderr));
    #[cfg(not(feature = "generate"))]
    let made = None;
    let input = match made.unwrap_or_else(|| Input::read(options.file("input"), stdin)) {
        Ok(input) => input,
        Err(message) => {
            Reporter::new(None, stderr).report(&message);
            return Status::Failure;
        }
    };
    let (mut status, mut timing) = (Status::Success, Timing::start());
    if options.flag("dump-pass-pipeline") {
        Reporter::new(None, stderr).write(&format!("{:#}\n\n", options.passes));
    }
    let fill = |is_terminal: bool, output: &mut dyn Write| -> io::Result<bool> {
        let reporter = Reporter::new(Some(&input), stderr);
        let mut run = Run { registry, options, input: &input, reporter, status: &mut status, timing: &mut timing };
        let Some((ir, top)) = run.chunks(is_terminal, output)? else { return Ok(status == Status::Success) };
        // No message is left to quote the input, so it need not be held beside the output.
        drop(input);
        let written = print(&ir, top, options, &mut timing, output).and_then(|()| output.flush());
        if exits {
            std::mem::forget(ir);
        }
        written.map(|()| status == Status::Success)
    };
    let written = match options.file("output") {
        None => fill(exits && io::stdout().is_terminal(), stdout).map(drop),
        Some(path) => opsmith_ods::output::replace(path, |file| fill(file.is_terminal(), file)),
    };
    let mut reporter = Reporter::new(None, stderr);
    if options.flag("mlir-pass-statistics") {
        reporter.write(&format!("{}{}\n", banner("Pass statistics report"), options.passes.statistics()));
    }
    if options.flag("mlir-timing") {
        reporter.write(&timing.report());
    }
    status_after_writing(written, options.file("output"), status, stderr)
}

fn print(ir: &Ir, top: Op, options: &Options, timing: &mut Timing, output: &mut dyn Write) -> io::Result<()> {
    let text = top.display(ir).with_options(options.print().assume_verified(true));
    timed(&mut timing.output, || text.write_to(output))?;
    output.write_all(b"\n")
}

/// Reports a failure to write. A reader that has stopped listening is not one.
pub(super) fn status_after_writing(
    written: io::Result<()>,
    path: Option<&Path>,
    status: Status,
    stderr: &mut dyn Write,
) -> Status {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let name = path.unwrap_or(Path::new("<stdout>")).display();
            Reporter::new(None, stderr).report(&Message::of_tool(format!("cannot write '{name}': {}", reason(&error))));
            Status::Failure
        }
        _ => status,
    }
}

struct Run<'a> {
    registry: &'a Registry,
    options: &'a Options,
    input: &'a Input,
    reporter: Reporter<'a>,
    status: &'a mut Status,
    timing: &'a mut Timing,
}

impl Run<'_> {
    /// Writes the output of each chunk. If that of the last is text, it returns the op to print instead.
    #[cfg_attr(not(feature = "bytecode"), expect(unused_variables, reason = "text may go to a terminal"))]
    fn chunks(&mut self, is_terminal: bool, output: &mut dyn Write) -> io::Result<Option<(Ir, Op)>> {
        let (chunks, warnings) = match self.options.text("split-input-file") {
            Some(marker) => self.input.split(marker),
            None => (vec![self.input.whole()], vec![]),
        };
        warnings.iter().for_each(|warning| self.reporter.report(warning));
        #[cfg(feature = "bytecode")]
        super::bytecode::check_output(self.options, is_terminal, chunks.len())?;
        for (index, chunk) in chunks.iter().enumerate() {
            if index > 0 {
                writeln!(output, "{}", self.options.text("output-split-marker").unwrap_or_default())?;
            }
            let mut ir = Ir::new(self.registry);
            ir.set_pattern_tracing(self.options.flag("trace-patterns"));
            ir.set_threading(!self.options.flag("mlir-disable-threading"));
            let outcome = self.process(&mut ir, chunk);
            let outcome = outcome.map(Some);
            #[cfg(feature = "eval")]
            let outcome = match (outcome, super::eval::Request::of(self.options)) {
                (Ok(Some(top)), Some(request)) => request.run(&ir, top, output, &mut self.reporter)?.map(|()| None),
                (outcome, _) => outcome,
            };
            self.report(&ir, chunk, outcome.as_ref().err());
            match outcome {
                #[cfg(feature = "bytecode")]
                Ok(Some(top)) if let Some(version) = super::bytecode::version(self.options) => {
                    self.encode(&ir, top, version, output)?;
                }
                Ok(Some(top)) if index + 1 == chunks.len() => return Ok(Some((ir, top))),
                Ok(Some(top)) => print(&ir, top, self.options, self.timing, output)?,
                _ => {}
            }
            output.flush()?;
        }
        Ok(None)
    }

    #[cfg(feature = "bytecode")]
    fn encode(&mut self, ir: &Ir, top: Op, version: u64, output: &mut dyn Write) -> io::Result<()> {
        match timed(&mut self.timing.output, || crate::bytecode::encode(ir, top, version)) {
            Ok(encoded) => return timed(&mut self.timing.output, || encoded.write_to(output)),
            Err(refusal) => Message::flatten(ir, &refusal, true).iter().for_each(|it| self.reporter.report(it)),
        }
        *self.status = Status::Failure;
        Ok(())
    }

    /// Gives the verified op to print.
    fn process(&mut self, ir: &mut Ir, chunk: &Chunk<'_>) -> Result<Op, Diagnostics> {
        let parse = ParseOptions::new()
            .file_name(&self.input.name)
            .first_line(chunk.first_line)
            .allow_unregistered_dialects(self.options.flag("allow-unregistered-dialect"))
            .implicit_module(!self.options.flag("no-implicit-module"))
            .verify(false);
        let top = timed(&mut self.timing.parser, || self.input.parse(ir, chunk, &parse))?;
        timed(&mut self.timing.verifier, || ir.verify(top))?;
        if self.options.flag("verify-roundtrip") {
            round_trip::verify(self.registry, ir, top, &parse)?;
        }
        self.options.passes.run_with(ir, top, &mut Watch::new(self.options, &mut self.reporter, self.timing))?;
        if !self.options.flag("verify-each") {
            timed(&mut self.timing.verifier, || ir.verify(top))?;
        }
        if self.options.flag("view-op-graph") {
            self.reporter.write(&super::graph::graph(ir, top).to_string());
        }
        Ok(top)
    }

    fn report(&mut self, ir: &Ir, chunk: &Chunk<'_>, diagnostics: Option<&Diagnostics>) {
        let failures = diagnostics.into_iter().flatten();
        let messages = match self.options.text("verify-diagnostics") {
            None => failures.flat_map(|it| Message::flatten(ir, it, true)).collect(),
            Some(which) => {
                // A note that stands alone names the pass that failed, and no test has to expect it.
                let all = ir.report.diagnostics.iter().chain(failures.filter(|it| it.severity() != Severity::Note));
                let reported = Vec::from_iter(all.flat_map(|it| Message::flatten(ir, it, false)));
                expectations::compare(&self.input.name, chunk, &reported, which == "only-expected")
            }
        };
        for message in &messages {
            self.reporter.report(message);
            *self.status = Status::Failure;
        }
    }
}
