//! The TableGen language: text in, records out. It knows nothing of ops.
//!
//! `scan` resolves includes and the preprocessor, `syntax` parses one statement at a time, `compile` resolves its
//! names and types into a `program`, and `eval` runs that, filling the `store` that [`Records`] reads.

mod amend;
mod body;
mod compile;
mod eval;
mod include;
#[cfg(feature = "lsp")]
pub(crate) mod index;
#[cfg(feature = "cli")]
mod json;
mod operators;
mod preprocess;
mod program;
mod records;
mod scan;
mod store;
mod syntax;
#[cfg(test)]
mod tests;
mod types;
mod value;

use std::path::PathBuf;

pub(crate) use amend::Amendment;
#[cfg(feature = "lsp")]
pub(crate) use index::Index;
#[cfg(feature = "cli")]
pub(crate) use json::JsonDump;
pub(crate) use records::{Field, Record, Records};
pub(crate) use store::RecordId;
pub(crate) use value::{Dag, DagArg, List, Value, ValueKind};

use crate::base::diagnostic::Diagnostics;
use crate::base::source::{FileId, Sources};
use crate::base::stack::on_large_stack;

/// A file that can be included without being on disk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryFile<'a> {
    /// The path at which `include` finds it, with `/` between folders.
    pub(crate) name: &'a str,
    pub(crate) text: &'a str,
}

/// What a spec is read with.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options<'a> {
    /// Searched after the folder of the including file.
    pub(crate) include_dirs: &'a [PathBuf],
    /// Searched last. The origin of such a file is its index here.
    pub(crate) memory_files: &'a [MemoryFile<'a>],
    /// The macros that `#ifdef` finds defined from the start.
    pub(crate) defines: &'a [String],
    /// Evaluates equal anonymous records once. That is quicker, but they all have the spans of the first mention.
    pub(crate) share_spans: bool,
    /// Lets the author's classes and defs take names that an in-memory file has used, from there on.
    pub(crate) may_shadow: bool,
}

/// Evaluates the file `root` and all that it includes. There are records only if there was no error.
pub(crate) fn evaluate(
    sources: &mut Sources,
    root: FileId,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Option<Records> {
    let errors = diagnostics.error_count();
    let tokens = scan::scan(sources, root, options, diagnostics)?;
    let store = on_large_stack(|| compile::run(sources, &tokens, options, diagnostics));
    (diagnostics.error_count() == errors).then_some(Records { store })
}
