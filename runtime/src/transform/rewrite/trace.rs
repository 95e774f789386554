//! Why a pattern declines, and the trace of those that are tried.

use std::fmt::Display;
use std::sync::OnceLock;

use super::patterns::Pattern;
use crate::context::{Diagnostic, Severity};
use crate::ir::{Ir, Op};
use crate::transform::Rewriter;

/// What a driver leaves in the [`Ir`] for its patterns, so that every builder and helper of theirs can reach it.
#[derive(Default)]
pub(crate) struct Rewriting {
    is_traced: bool,
    /// Present while somebody wants to know why the running pattern declines. The box keeps interior mutability out of the
    /// `Ir`, so that the compiler may assume that it does not change behind a `&Ir`.
    reason: Option<Box<OnceLock<String>>>,
    /// While functions are canonicalized one by one, whether one has needed more than its share of the limits.
    pub has_spent_a_share: bool,
    #[cfg(feature = "convert")]
    pub conversion: Option<Box<crate::transform::convert::Converting>>,
}

impl Rewriting {
    pub fn wants_reasons(&self) -> bool {
        self.reason.is_some()
    }

    /// That of a fork, in which no driver runs yet.
    pub fn fork(&self) -> Self {
        Self { is_traced: self.is_traced, ..Self::default() }
    }
}

impl Ir {
    /// Whether each pattern that is tried [emits](Self::emit) a remark, which says that it applied or why it declined.
    pub fn set_pattern_tracing(&mut self, enabled: bool) {
        self.rewriting.is_traced = enabled;
    }

    /// Says why the running pattern declines, and gives the `None` for it to return. The first reason counts.
    ///
    /// The reason is formatted only in a trace or a conversion, so with `format_args!` it otherwise costs nothing.
    #[inline]
    pub fn decline<T>(&self, reason: impl Display) -> Option<T> {
        if let Some(heard) = &self.rewriting.reason {
            keep(heard, &reason);
        }
        None
    }

    /// [Declines](Self::decline) unless `holds`, as in `r.require(rank > 0, "it has no dimension")?`.
    #[inline]
    pub fn require(&self, holds: bool, reason: impl Display) -> Option<()> {
        if holds { Some(()) } else { self.decline(reason) }
    }
}

#[cold]
fn keep(heard: &OnceLock<String>, reason: &dyn Display) {
    heard.get_or_init(|| reason.to_string());
}

impl Pattern {
    #[inline]
    pub(crate) fn apply(&self, ir: &mut Ir, op: Op) -> Option<()> {
        if ir.rewriting.is_traced && (self.fits)(op, ir) {
            return self.apply_or_explain(ir, op).ok();
        }
        (self.rewrite)(op, &mut Rewriter::before(ir, op))
    }

    /// Applies the pattern to an op that it fits. The error is the reason for declining, if it gave one.
    pub fn apply_or_explain(&self, ir: &mut Ir, op: Op) -> Result<(), Option<String>> {
        let (kind, loc) = (op.kind(ir), op.loc(ir));
        let outer = ir.rewriting.reason.replace(Box::default());
        let outcome = (self.rewrite)(op, &mut Rewriter::before(ir, op));
        let outcome = outcome.ok_or(std::mem::replace(&mut ir.rewriting.reason, outer).and_then(|it| it.into_inner()));
        if ir.rewriting.is_traced {
            let (pattern, op) = (&self.name, kind.name(ir));
            let message = match &outcome {
                Ok(()) => format!("pattern '{pattern}' applied to '{op}'"),
                Err(None) => format!("pattern '{pattern}' declined '{op}'"),
                Err(Some(reason)) => format!("pattern '{pattern}' declined '{op}': {reason}"),
            };
            ir.emit(Diagnostic::new(ir, Severity::Remark, loc, message));
        }
        outcome
    }
}
