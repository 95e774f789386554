//! Runs a compiled `assemblyFormat`: one parser and one printer for all ops, and one of each for all types and attributes.

mod affine;
mod built_in;
mod def_parser;
mod def_printer;
pub(crate) mod enums;
mod labels;
mod lookahead;
mod missing;
mod numbers;
mod op_parser;
mod op_printer;
mod op_view;
pub(crate) mod parsed;
mod reduction;
mod resolve;
mod shared_type;
mod styles;
#[cfg(test)]
mod tests;

pub(crate) use self::missing::missing_syntax;
pub(crate) use self::op_parser::parse_op;
pub(crate) use self::op_printer::print_op;
pub(crate) use self::op_view::{OpFields, broken_assumption, can_print};
