//! How large a spec may be. `docs/limits.md` states the same figures.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;

pub(super) const INCLUDE_DEPTH: usize = 100;
pub(super) const INCLUDES: usize = 10_000;
/// The tokens of all files, without comments and the contents of literals.
pub(super) const TOKEN_BYTES: usize = 4 << 20;
/// Brackets and statements in the text, and lists and dags in a value.
pub(super) const NESTING: usize = 256;
/// Expressions, fields and instantiations that wait for one another.
pub(super) const EVALUATION_DEPTH: usize = 4096;
pub(super) const LIST_LENGTH: usize = 1 << 20;
/// The elements of a value at all levels, where a string counts one for every [`BYTES_PER_STEP`].
pub(super) const VALUE_WEIGHT: usize = 4 << 20;
pub(super) const STRING_BYTES: usize = 16 << 20;
pub(super) const BITS_WIDTH: usize = 1 << 16;
/// The fields, the base classes, the assertions and the template parameters of one record, each.
pub(super) const RECORD_MEMBERS: usize = 4096;
/// A step takes a short, fixed time and keeps at most 32 bytes, so this bounds both time and memory.
pub(super) const STEPS: usize = 1 << 24;
pub(super) const BYTES_PER_STEP: usize = 16;
/// What a record costs apart from its fields: its name and its entries in the tables.
pub(super) const STEPS_PER_RECORD: usize = 32;
pub(super) const STEPS_PER_MESSAGE: usize = 1 << 10;
/// The compiled size of a regular expression.
pub(super) const PATTERN_BYTES: usize = 1 << 16;
pub(super) const ERRORS: usize = 100;

/// The refusal of something that has more than `limit` of `what`.
pub(super) fn exceeded(span: Span, subject: &str, limit: usize, what: &str) -> Diagnostic {
    Diagnostic::new(Code::LimitExceeded, span, format!("{subject} exceeds the limit of {limit} {what}"))
}
