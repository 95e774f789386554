//! The text form: the parser, the printer, and the interpreter of `assemblyFormat`.
//!
//! It must not know passes, or the syntax of any one op.

pub mod directives;
pub(crate) mod format;
mod hooks;
pub(crate) mod parse;
pub(crate) mod print;

pub use hooks::*;
pub use parse::op::*;
pub use parse::{Delimiter, ParseResult, Parser, TextPosition};
pub use print::Printer;
pub use print::op::*;
