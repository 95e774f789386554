//! Forward declarations: all that a folder may name of those after it.
//!
//! The types stand only in fields and in the signatures of hooks, and the folder that stores them never looks inside.
//! Tables spell types and attributes as text, and messages quote them, so any folder may use the functions here and the
//! `display` of a handle.

#[cfg(feature = "bytecode")]
pub(crate) use crate::bytecode::hooks::BytecodeHooks;
use crate::context::{Attr, Context, Type};
pub(crate) use crate::dialect::Catalog;
#[cfg(feature = "eval")]
pub(crate) use crate::eval::Evaluators;
pub(crate) use crate::ir::{Builder, Folded, Folder, Ir, Op, OpState, Region};
pub(crate) use crate::text::format::parsed::Parsed;
pub(crate) use crate::text::{OpParser, OpPrinter, ParseResult, Parser, Printer};
#[cfg(feature = "passes")]
pub(crate) use crate::transform::pass::RegisteredPass;
pub(crate) use crate::transform::rewrite::declared::{Bound, Held};
pub(crate) use crate::transform::{Inline, Patterns, Rewriting};

pub(crate) fn read_type(cx: &Context, text: &str) -> Option<Type> {
    cx.parse_type(text).ok()
}

pub(crate) fn read_attr(cx: &Context, text: &str) -> Option<Attr> {
    cx.parse_attr(text).ok()
}

pub(crate) fn generic_text(ir: &Ir, op: Op) -> String {
    op.display(ir).with_options(crate::text::PrintOptions::new().generic(true)).to_string()
}
