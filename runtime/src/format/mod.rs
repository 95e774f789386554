//! Runs a compiled `assemblyFormat`.

use opsmith_ods::schema::Format;

use crate::hooks::Hooks;
use crate::{Op, OpParser, OpPrinter, OpState, ParseResult};

/// Whether every hook that `format` calls is there.
pub(crate) fn has_its_hooks(_: &Format, _: Hooks) -> bool {
    false
}

/// Reads what follows an op's name.
pub(crate) fn parse_op(_: &mut OpParser<'_>, _: &mut OpState, _: &Format) -> ParseResult {
    Ok(())
}

/// Writes what follows an op's name.
pub(crate) fn print_op(_: &mut OpPrinter<'_>, _: Op, _: &Format) {}
