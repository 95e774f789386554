//! The limits that keep a spec from hanging a build, exhausting its memory or overflowing its stack.
//!
//! `docs/limits.md` states those that an author may meet.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;

// Reading and evaluating TableGen.

/// The text of a spec with all that it includes.
pub(crate) const SOURCE_BYTES: usize = 64 << 20;
/// That text without comments and the contents of literals. The parser needs many bytes for each.
pub(crate) const TOKEN_BYTES: usize = 4 << 20;
/// Files that include each other twice over multiply.
pub(crate) const INCLUDES: usize = 10_000;
/// Brackets and statements in TableGen, lists and dags in a value, expressions in C++ and open choices in the solver.
pub(crate) const NESTING: usize = 256;
/// Expressions, fields and instantiations that wait for one another.
pub(crate) const EVALUATION_DEPTH: usize = 4096;
/// The elements of a value at all levels. A value shares its parts, so it can double in one step.
pub(crate) const VALUE_ELEMENTS: usize = 4 << 20;
pub(crate) const STRING_BYTES: usize = 16 << 20;
pub(crate) const BITS_WIDTH: usize = 1 << 16;
/// The fields, the base classes, the assertions and the template parameters of one record, each.
pub(crate) const RECORD_MEMBERS: usize = 4096;
/// A step takes a short, fixed time and keeps at most 32 bytes, so this bounds both time and memory.
pub(crate) const STEPS: usize = 1 << 24;
/// The compiled size of a regular expression.
pub(crate) const REGEX_BYTES: usize = 1 << 16;
/// The errors after which evaluation stops.
pub(crate) const EVALUATION_ERRORS: usize = 100;

// What a spec declares.

/// The declarations of a spec, and the entries of a list in one. Some checks compare each with each.
pub(crate) const DECLARATIONS: usize = 1 << 14;
/// Likewise for the arguments, results, regions, successors or parameters of one declaration.
pub(crate) const DAG_ARGS: usize = 1024;
/// Includes, predicates and constraints that wrap one another.
pub(crate) const DEPTH: usize = 100;
/// The tests of a predicate, counting a shared one each time that it is used.
pub(crate) const PREDICATE_SIZE: usize = 10_000;
/// The levels and the parts of a pattern, which the runtime matches by recursion.
pub(crate) const PATTERN_DEPTH: usize = 64;
pub(crate) const PATTERN_SIZE: usize = 2000;
/// Each `either` in a pattern doubles the work of a failing match.
pub(crate) const EITHERS: u8 = 8;
/// Groups in a format, lists in the type of a parameter and other short syntax that is read by recursion.
pub(crate) const SYNTAX_DEPTH: usize = 32;
/// MLIR text in a spec, which the runtime's parser must read too.
pub(crate) const MLIR_NESTING: usize = 200;
/// The brackets of Rust in a spec, and the tokens of a statement with those around it: `syn` recurses on both.
pub(crate) const RUST_BRACKETS: usize = 64;
pub(crate) const RUST_TOKENS: usize = 1000;

// Analyses that give up in silence.

/// The C++ that is read for a foreign spec.
pub(crate) const CPP_BYTES: usize = 8 << 20;
/// The C++ of one predicate, which each shared record or substitution can double.
pub(crate) const CONDITION_BYTES: usize = 1 << 20;
/// The bytes, tokens, calls, classes or pairs that one search goes through.
pub(crate) const SEARCH_STEPS: usize = 1000;
/// The alternatives that are tried where each costs an evaluation or a run of the solver.
pub(crate) const ALTERNATIVES: usize = 32;
/// The steps of one run of the solver.
pub(crate) const SOLVER_STEPS: usize = 50_000;

// Messages.

/// The errors that are kept, and the warnings.
pub(crate) const MESSAGES: usize = 1000;
/// A message may quote any amount of a spec, so the middle of a longer one is left out.
pub(crate) const MESSAGE_BYTES: usize = 2000;
/// A longer name gets no suggestion, since a comparison costs the product of both lengths.
pub(crate) const SUGGESTED_BYTES: usize = 80;
/// The source that the renderer is given at once, since its work grows faster than that.
pub(crate) const EXCERPT_BYTES: usize = 32 << 10;

/// Refuses `subject` if it has `count` of `what`, and that is more than `limit`.
#[inline]
pub(crate) fn check(count: usize, limit: usize, span: Span, subject: &str, what: &str) -> Result<(), Diagnostic> {
    if count > limit { Err(exceeded(span, subject, limit, what)) } else { Ok(()) }
}

/// The refusal of something that has more than `limit` of `what`.
pub(crate) fn exceeded(span: Span, subject: &str, limit: usize, what: &str) -> Diagnostic {
    Diagnostic::new(Code::LimitExceeded, span, format!("{subject} exceeds the limit of {limit} {what}"))
}
