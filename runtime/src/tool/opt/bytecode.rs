//! The flags for bytecode.

use std::io;

use clap::{Arg, Command, value_parser};

use super::options::{Options, flag};
use crate::bytecode::VERSION;

const EMIT: &str = "emit-bytecode";
const EMIT_VERSION: &str = "emit-bytecode-version";

pub(super) fn with_flags(command: Command) -> Command {
    let version = Arg::new(EMIT_VERSION).long(EMIT_VERSION).value_name("N").requires(EMIT);
    let emit = flag(EMIT, "Write bytecode instead of text");
    #[cfg(feature = "eval")]
    let emit = emit.conflicts_with("run");
    command
        .next_help_heading("Bytecode")
        .arg(emit)
        .arg(version.value_parser(value_parser!(u64).range(..=VERSION)).help("Write this version of the format"))
}

/// The version to write, if bytecode is asked for.
pub(super) fn version(options: &Options) -> Option<u64> {
    options.flag(EMIT).then(|| options.matches.get_one(EMIT_VERSION).copied().unwrap_or(VERSION))
}

/// Fails if bytecode is asked for where nobody could read it.
pub(super) fn check_output(options: &Options, is_terminal: bool, parts: usize) -> io::Result<()> {
    match version(options) {
        Some(_) if is_terminal => Err(io::Error::other("bytecode is not written to a terminal; use -o or a pipe")),
        Some(_) if parts > 1 => Err(io::Error::other(format!("bytecode holds one input, but there are {parts} parts"))),
        _ => Ok(()),
    }
}
