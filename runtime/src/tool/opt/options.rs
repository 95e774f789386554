//! The command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use clap_complete::Shell;

use crate::dialect::Registry;
use crate::text::PrintOptions;
use crate::transform::PassManager;

/// The arguments of one run.
pub(super) struct Options {
    pub matches: ArgMatches,
    pub passes: PassManager,
}

pub(super) fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

pub(super) fn command(name: &str, version: &str) -> Command {
    let path = |name: &'static str| {
        Arg::new(name).value_name("FILE").value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath)
    };
    Command::new(name.to_owned())
        .version(version.to_owned())
        .about("Reads MLIR text, verifies it, runs passes on it, and prints it")
        .after_help("Long options take one dash or two.\nExit status: 0 on success, 1 if the input is refused, 2 on wrong usage.")
        .args_override_self(true)
        .arg(path("input").help("The file to read; standard input if missing or '-'"))
        .arg(path("output").short('o').help("Write to this file, which changes only on success and may be the input"))
        .arg(flag("show-dialects", "List the registered dialects and exit"))
        .arg(flag("mlir-disable-threading", "Verify and print on one thread"))
        .arg(
            Arg::new("completions")
                .long("completions")
                .value_name("SHELL")
                .value_parser(value_parser!(Shell))
                .help("Print a completion script and exit"),
        )
        .next_help_heading("Reading")
        .arg(flag("allow-unregistered-dialect", "Accept ops, types and attributes of unknown dialects"))
        .arg(flag("no-implicit-module", "Take the one top-level op as it is, without a module around it"))
        .arg(flag("split-input-file", "Process each part between '// -----' lines on its own"))
        .arg(
            Arg::new("verify-diagnostics")
                .long("verify-diagnostics")
                .value_name("WHICH")
                .num_args(0..=1)
                .require_equals(true)
                .value_parser(["all", "only-expected"])
                .default_missing_value("all")
                .help("Succeed only if the diagnostics match the input's expected-* comments"),
        )
        .next_help_heading("Printing")
        .arg(flag("mlir-print-op-generic", "Print every op in the generic form"))
        .arg(flag("mlir-print-debuginfo", "Print locations"))
        .arg(flag("mlir-print-local-scope", "Print attributes, types and locations in place, without aliases"))
        .arg(flag("view-op-graph", "Also write the result to standard error as a Graphviz graph"))
}

impl Options {
    /// Reads `arguments`, which do not include the program's name.
    pub fn parse(
        command: &Command,
        registry: &Registry,
        arguments: impl Iterator<Item = OsString>,
    ) -> Result<Self, clap::Error> {
        let arguments = with_two_dashes(command, arguments);
        let matches = command.clone().no_binary_name(true).try_get_matches_from(arguments)?;
        Ok(Self { passes: super::passes::pipeline(&matches, registry)?, matches })
    }

    pub fn flag(&self, name: &str) -> bool {
        self.matches.get_flag(name)
    }

    /// The file of `input` or `output`, or `None` for the standard stream.
    pub fn file(&self, name: &str) -> Option<&Path> {
        self.matches.get_one::<PathBuf>(name).map(PathBuf::as_path).filter(|path| path.as_os_str() != "-")
    }

    pub fn print(&self) -> PrintOptions {
        PrintOptions::new()
            .generic(self.flag("mlir-print-op-generic"))
            .debug_info(self.flag("mlir-print-debuginfo"))
            .local_scope(self.flag("mlir-print-local-scope"))
    }
}

/// Gives a second dash to each long option that has one, as LLVM's tools accept both.
fn with_two_dashes(command: &Command, arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let is_long = |text: &str| {
        let name = text.split('=').next().unwrap_or(text);
        let takes_glued_value = |arg: &Arg| arg.get_short().is_some_and(|short| name.starts_with(short));
        command.get_arguments().any(|arg| arg.get_long() == Some(name))
            || name.len() > 1 && !name.starts_with('-') && !command.get_arguments().any(takes_glued_value)
    };
    let mut options_ended = false;
    let respell = |argument: OsString| {
        options_ended |= argument == "--";
        match argument.to_str().and_then(|text| text.strip_prefix('-')) {
            Some(text) if !options_ended && is_long(text) => format!("--{text}").into(),
            _ => argument,
        }
    };
    arguments.map(respell).collect()
}
