//! The limits that keep a spec from hanging a build, exhausting its memory or overflowing its stack.
//!
//! Things that fail in the same way share a limit. `docs/limits.md` states those that an author may meet.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;

// Sizes, which bound memory and time. Values and predicates share their parts, so one can double in a single step.

/// The bytes of a spec with its includes, of one string, and of all the text in its declarations.
pub(crate) const SOURCE_BYTES: usize = 64 << 20;
/// The elements of a value at all levels, and the bytes that are parsed as TableGen or as one C++ condition.
pub(crate) const ELEMENTS: usize = 4 << 20;
/// The steps of evaluating a spec. A step takes a short, fixed time and keeps at most 32 bytes.
pub(crate) const STEPS: usize = 1 << 24;
/// The includes and the declarations of a spec, the entries of a list in a declaration, and the tests of a predicate.
pub(crate) const COUNT: usize = 1 << 14;
/// The fields, bases or parameters of a record, the arguments or results of an op, and the parts of a pattern. These are
/// compared in pairs.
pub(crate) const MEMBERS: usize = 4096;
/// The width of `bits`. The index of a bit is stored in a `u16`.
pub(crate) const BITS_WIDTH: usize = 1 << 16;
/// The compiled size of a regular expression. Matching takes this times the length of the text.
pub(crate) const REGEX_BYTES: usize = 1 << 16;
/// The uses of `either` in a pattern. Each doubles the work of a failing match.
pub(crate) const EITHERS: u8 = 8;

// Depths, which bound recursion.

/// Expressions, fields and instantiations whose evaluation has begun and not ended.
pub(crate) const EVALUATION_DEPTH: usize = 4096;
/// The tokens of a Rust statement with those around it. `syn` may recurse once for each.
pub(crate) const RUST_TOKENS: usize = 1000;
/// Brackets and statements in TableGen, lists and dags in a value, expressions in C++ and open choices in the solver.
pub(crate) const NESTING: usize = 256;
/// MLIR text in a spec. This is the limit of the runtime's parser, which must read the same text.
pub(crate) const MLIR_NESTING: usize = 200;
/// The brackets in such a text that may still be open, which are counted before it is parsed.
pub(crate) const MLIR_BRACKETS: usize = 2048;
/// Includes, predicates, constraints, patterns and brackets in Rust.
pub(crate) const DEPTH: usize = 100;
/// Groups in a format, and other short syntax. The runtime recurses through a format again in each nested region.
pub(crate) const SYNTAX_DEPTH: usize = 32;

// Analyses that stop at their limit without an error, and then assume the least.

/// The steps of one run of the solver.
pub(crate) const SOLVER_STEPS: usize = 50_000;
/// The bytes, tokens, calls, classes or pairs that one search goes through.
pub(crate) const SEARCH_STEPS: usize = 1000;
/// The alternatives that are tried where each costs an evaluation or a run of the solver.
pub(crate) const ALTERNATIVES: usize = 32;

// Messages.

/// The errors that are kept, and the warnings. Evaluation stops when this many errors are found.
pub(crate) const MESSAGES: usize = 1000;
/// The text of a message. It may quote any amount of a spec, so the middle of a longer one is left out.
pub(crate) const MESSAGE_BYTES: usize = 2000;
/// The source that is shown in one excerpt, since rendering it takes more than linear time.
pub(crate) const EXCERPT_BYTES: usize = 32 << 10;
/// The longest name that gets a suggestion, since comparing two names costs the product of their lengths.
pub(crate) const SUGGESTED_BYTES: usize = 80;

/// Refuses `subject` if it has `count` of `what`, and that is more than `limit`.
#[inline]
pub(crate) fn check(count: usize, limit: usize, span: Span, subject: &str, what: &str) -> Result<(), Diagnostic> {
    if count > limit { Err(exceeded(span, subject, limit, what)) } else { Ok(()) }
}

/// The refusal of something that has more than `limit` of `what`.
pub(crate) fn exceeded(span: Span, subject: &str, limit: usize, what: &str) -> Diagnostic {
    Diagnostic::new(Code::LimitExceeded, span, format!("{subject} exceeds the limit of {limit} {what}"))
}
