//! What a pass says besides its result: warnings, remarks and counts.
//!
//! They are kept in the `Ir` that the pass changes, and not in the `Context` that threads share. So they need no lock,
//! and whoever lends ops to threads can gather them in the order of the ops.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::context::{Diagnostic, Severity};
use crate::ir::{Ir, Op};

/// A number that a pass counts with [`Ir::count`], and that `--mlir-pass-statistics` shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Statistic {
    name: &'static str,
    description: &'static str,
}

impl Statistic {
    /// A statistic for a pass that no spec declares.
    pub const fn new(name: &'static str, description: &'static str) -> Self {
        Self { name, description }
    }

    /// Its name in a report.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What it counts.
    pub fn description(self) -> &'static str {
        self.description
    }
}

pub(crate) type Counts = BTreeMap<Statistic, usize>;

/// What all runs of one pass have counted.
#[derive(Clone)]
pub(crate) struct Totals(Arc<Mutex<Counts>>);

impl Totals {
    pub fn new(statistics: &[Statistic]) -> Self {
        Self(Arc::new(Mutex::new(statistics.iter().map(|&statistic| (statistic, 0)).collect())))
    }

    pub fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub(crate) struct Report {
    pub diagnostics: Vec<Diagnostic>,
    pub counts: Counts,
}

impl Report {
    pub fn append(&mut self, later: Self) {
        self.diagnostics.extend(later.diagnostics);
        later.counts.into_iter().for_each(|(statistic, amount)| add_count(&mut self.counts, statistic, amount));
    }
}

fn add_count(counts: &mut Counts, statistic: Statistic, amount: usize) {
    let count = counts.entry(statistic).or_default();
    *count = count.saturating_add(amount);
}

impl Ir {
    /// Reports a diagnostic and goes on. An error makes the running pass fail when it returns.
    pub fn emit(&mut self, diagnostic: Diagnostic) {
        self.report.diagnostics.push(diagnostic);
    }

    /// [Emits](Self::emit) a warning at `op`.
    pub fn warn(&mut self, op: impl Into<Op>, message: impl Display) {
        self.emit(Diagnostic::new(self, Severity::Warning, op.into().loc(self), message));
    }

    /// [Emits](Self::emit) a remark at `op`.
    pub fn remark(&mut self, op: impl Into<Op>, message: impl Display) {
        self.emit(Diagnostic::new(self, Severity::Remark, op.into().loc(self), message));
    }

    /// Removes and returns what has been [emitted](Self::emit), in order. The errors of a pass that a
    /// [`PassManager`](crate::PassManager) ran are in its result instead.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.report.diagnostics)
    }

    /// Adds `amount` to a statistic of the running pass.
    pub fn count(&mut self, statistic: Statistic, amount: usize) {
        add_count(&mut self.report.counts, statistic, amount);
    }

    /// The work of a fork may yet be dropped and done again, so its counts wait until it is joined.
    pub(crate) fn add_to_totals(&mut self, totals: &Totals, counts: Counts) {
        match &mut self.turn {
            _ if counts.is_empty() => {}
            Some(turn) => turn.counts.push((totals.clone(), counts)),
            None => counts.into_iter().for_each(|(it, amount)| add_count(&mut totals.counts(), it, amount)),
        }
    }
}
