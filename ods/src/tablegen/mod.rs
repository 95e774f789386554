//! The TableGen language: text in, records out. It knows nothing of ops.

mod records;
mod store;
mod value;

use std::path::PathBuf;

pub(crate) use records::{Field, Record, Records};
pub(crate) use store::RecordId;
pub(crate) use value::{Dag, DagArg, List, Value, ValueKind};

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::source::{FileId, Sources};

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
}

/// Evaluates the file `root` and all that it includes. There are records only if there was no error.
pub(crate) fn evaluate(
    sources: &mut Sources,
    root: FileId,
    _options: &Options,
    diagnostics: &mut Diagnostics,
) -> Option<Records> {
    diagnostics.push(Diagnostic::new(Code::Syntax, sources.file(root).span(), "TableGen cannot be evaluated yet"));
    None
}
