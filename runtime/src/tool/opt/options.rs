//! The command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use clap_complete::Shell;

use super::input::SPLIT_MARKER;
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
    let marker = |name: &'static str| Arg::new(name).long(name).value_name("MARKER");
    Command::new(name.to_owned())
        .version(version.to_owned())
        .about("Reads MLIR, verifies it, runs passes on it, and prints it")
        .after_help("Long options take one dash or two, and a flag also takes =true or =false.\nExit status: 0 on success, 1 if the input is refused, 2 on wrong usage.")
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
        .arg(
            marker("split-input-file")
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value(SPLIT_MARKER)
                .help("Process each part between lines that start with MARKER, by default '// -----', on its own"),
        )
        .arg(marker("output-split-marker").default_value(SPLIT_MARKER).help("Write this line between the parts' outputs"))
        .arg(flag("verify-roundtrip", "Check that the input, once printed, reads back as the same IR"))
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
        let arguments = opsmith_ods::flags::respelled(command, arguments);
        let matches = command.clone().no_binary_name(true).try_get_matches_from(arguments)?;
        Ok(Self { passes: super::passes::pipeline(&matches, registry)?, matches })
    }

    pub fn flag(&self, name: &str) -> bool {
        self.matches.get_flag(name)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.matches.get_one::<String>(name).map(String::as_str)
    }

    pub fn expects_diagnostics(&self) -> bool {
        self.text("verify-diagnostics").is_some()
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
