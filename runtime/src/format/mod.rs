//! Runs a compiled `assemblyFormat`: one parser and one printer for all ops, and one of each for all types and attributes.

mod built_in;
mod def_parser;
mod def_printer;
mod enums;
mod lookahead;
mod op_parser;
mod op_printer;
mod op_view;
pub(crate) mod parsed;
mod resolve;
mod styles;
#[cfg(test)]
mod tests;

use opsmith_ods::schema::Format;

pub(crate) use self::def_printer::Spelling;
pub(crate) use self::op_parser::parse_op;
pub(crate) use self::op_printer::print_op;
pub(crate) use self::op_view::{OpFields, can_print};
use crate::hooks::{Hook, Hooks};

/// Whether every hook that `format` calls is there.
pub(crate) fn has_its_hooks(format: &Format, hooks: Hooks) -> bool {
    format.hooks.iter().all(|&id| !matches!(hooks.get(id), Hook::Missing))
}
