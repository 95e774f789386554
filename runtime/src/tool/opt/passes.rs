//! The flags that name passes, and what the driver reports while it runs them.

use std::fmt::Write;
use std::time::{Duration, Instant};

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::options::flag;
use crate::dialect::Registry;
use crate::transform::{PassEvent, PassManager};

const PIPELINE: &str = "pass-pipeline";

fn id_of(pass: &str) -> String {
    format!("pass {pass}")
}

/// Adds a flag for each pass of `registry`. One whose name is already a flag can only be named in a pipeline.
pub(super) fn with_flags(command: Command, registry: &Registry) -> Command {
    let pipeline = Arg::new(PIPELINE).long(PIPELINE).short('p').value_name("PIPELINE");
    let verify_each =
        Arg::new("verify-each").long("verify-each").value_name("BOOL").num_args(0..=1).require_equals(true);
    let verify_each = verify_each.default_value("true").default_missing_value("true");
    let truth = |text: &str| opsmith_ods::flags::truth(text).ok_or("expected 'true' or 'false'");
    let command = command
        .next_help_heading("Running passes")
        .arg(pipeline.help("Run these passes, as in 'builtin.module(inline,func.func(cse))'"))
        .arg(verify_each.value_parser(truth).help("Verify after each pass, and not only after the last"))
        .arg(flag("dump-pass-pipeline", "Write the pipeline to standard error, with the options of its passes"))
        .arg(flag("trace-patterns", "Give a remark for each pattern that is tried: that it applied, or why not"))
        .arg(flag("mlir-pass-statistics", "Report on standard error what each pass has counted"))
        .arg(flag("mlir-timing", "Report on standard error how long each pass takes"));
    let mut command =
        super::watch::with_flags(command, registry).next_help_heading("Passes, which run in the order given");
    for pass in &registry.passes {
        if ["help", "version"].contains(&pass.name)
            || command.get_arguments().any(|arg| arg.get_long() == Some(pass.name))
        {
            continue;
        }
        let options: String = pass.options.iter().map(|(name, summary)| format!("\n  {name}: {summary}")).collect();
        let arg = Arg::new(id_of(pass.name)).long(pass.name).help(format!("{}{options}", pass.summary));
        let arg = arg.value_name("OPTIONS").num_args(0..=1).require_equals(true).default_missing_value("");
        command = command.arg(arg.action(ArgAction::Append).conflicts_with(PIPELINE));
    }
    command
}

/// The pipeline that the arguments ask for.
pub(super) fn pipeline(matches: &ArgMatches, registry: &Registry) -> Result<PassManager, clap::Error> {
    let mut manager = named_passes(matches, registry)?;
    manager.verify_each(matches.get_flag("verify-each"));
    Ok(manager)
}

fn named_passes(matches: &ArgMatches, registry: &Registry) -> Result<PassManager, clap::Error> {
    let refuse = |error| clap::Error::raw(ErrorKind::InvalidValue, format!("{error}\n"));
    if let Some(text) = matches.get_one::<String>(PIPELINE) {
        return PassManager::parse(registry, text).map_err(refuse);
    }
    let mut given = Vec::new();
    for pass in &registry.passes {
        let id = id_of(pass.name);
        if let Ok(Some(options)) = matches.try_get_many::<String>(&id) {
            given.extend(
                matches.indices_of(&id).into_iter().flatten().zip(options).map(|(at, text)| (at, pass.name, text)),
            );
        }
    }
    given.sort_unstable();
    let mut manager = PassManager::new();
    for (_, name, options) in given {
        let options = options.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(options);
        manager.add_named(registry, name, options).map_err(refuse)?;
    }
    Ok(manager)
}

/// What `--mlir-timing` adds up.
pub(super) struct Timing {
    start: Instant,
    pub parser: Duration,
    pub verifier: Duration,
    pub output: Duration,
    /// By position in the pipeline; a pass that never ran has no name.
    passes: Vec<(&'static str, Duration)>,
}

impl Timing {
    pub fn start() -> Self {
        let zero = Duration::ZERO;
        Self { start: Instant::now(), parser: zero, verifier: zero, output: zero, passes: Vec::new() }
    }

    pub fn add(&mut self, event: &PassEvent) {
        self.passes.resize(self.passes.len().max(event.position + 1), Default::default());
        let (name, time) = &mut self.passes[event.position];
        (*name, *time) = (event.name, *time + event.pass_time);
        self.verifier += event.verify_time;
    }

    pub fn report(&self) -> String {
        let total = self.start.elapsed();
        let mut rows = vec![("Parser", self.parser)];
        rows.extend(self.passes.iter().filter(|(name, _)| !name.is_empty()));
        rows.extend([("Verifier", self.verifier), ("Output", self.output)]);
        let rest = total.saturating_sub(rows.iter().map(|&(_, time)| time).sum());
        rows.extend([("Rest", rest), ("Total", total)]);
        let (mut text, total) = (banner("Execution time report"), total.as_secs_f64());
        let _ = write!(text, "  Total Execution Time: {total:.4} seconds\n\n  ----Wall Time----  ----Name----\n");
        for (name, time) in rows {
            let seconds = time.as_secs_f64();
            let _ = writeln!(text, "  {seconds:8.4} ({:5.1}%)  {name}", 100.0 * seconds / total.max(f64::MIN_POSITIVE));
        }
        text
    }
}

/// The heading of a report.
pub(super) fn banner(title: &str) -> String {
    let (rule, title) = (format!("==={}===", "-".repeat(73)), format!("... {title} ..."));
    format!("{rule}\n{}\n{rule}\n", format!("{title:^80}").trim_end())
}

/// Runs `work` and adds how long it took to `sum`.
pub(super) fn timed<T>(sum: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *sum += start.elapsed();
    result
}
