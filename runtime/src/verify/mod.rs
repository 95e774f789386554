//! The verifier, which changes nothing and must not know syntax or passes. It makes two sweeps.
//!
//! The first checks every op's declared shape: counts, segments, attributes, type and region constraints, single blocks
//! and parents. The second runs only if that found nothing, so its hooks can use typed accessors on any op they reach.
//! It checks, in MLIR's order, relations, traits, interfaces, hooks, terminators, isolation, symbols and dominance.
//!
//! To spare the second sweep, the first also prechecks the rules that depend only on an op's [`signature`], once for each
//! signature, and that each branch ends its block. If all prechecks pass, the second sweep skips those rules. If any
//! fails, it checks every rule of every op, so that the error comes in MLIR's order.
//!
//! Each isolated op reports at most one error, and does not hide those of its siblings.

mod bodies;
mod composite;
mod hooks;
mod requirement;
mod rules;
mod shape;
mod signature;
mod traits;
mod uses;

use crate::context::{Diagnostic, Diagnostics};
use crate::dialect::Trait;
use crate::ir::{Ir, Op};

pub use hooks::*;

impl Ir {
    /// Checks `op` and all ops within it.
    pub fn verify(&self, op: impl Into<Op>) -> Result<(), Diagnostics> {
        let op = op.into();
        let prechecks_passed = shape::sweep(self, op)?;
        rules::sweep(self, op, prechecks_passed)
    }
}

/// Whether the ops within `op` can be checked without looking at those around it.
#[inline]
fn is_isolated(ir: &Ir, op: Op) -> bool {
    !op.regions(ir).is_empty() && op.has_trait(ir, Trait::IsolatedFromAbove)
}

/// What one thread keeps from one isolated op to the next.
#[derive(Default)]
struct Worker {
    signatures: signature::SignatureCache,
    /// Whether this worker keeps nested work to itself, because the other threads have enough ops already.
    works_alone: bool,
}

impl Worker {
    /// The errors that `check` finds in each of `ops`, in order. Only the outer levels use threads, since each level
    /// that does needs much stack.
    fn errors_of_each(
        &mut self,
        ir: &Ir,
        ops: &[Op],
        depth: usize,
        check: impl Fn(&mut Worker, Op) -> Vec<Diagnostic> + Sync,
    ) -> Vec<Diagnostic> {
        const SHARING_LEVELS: usize = 3;
        const ENOUGH_OPS: usize = 64;
        let check_run = |worker: &mut Worker, run: &[Op]| {
            let mut errors = Vec::new();
            for &op in run {
                errors.append(&mut check(worker, op));
            }
            errors
        };
        if ops.len() < 2 || self.works_alone || depth >= SHARING_LEVELS || !ir.shares_work() {
            return check_run(self, ops);
        }
        let worker = || Worker { works_alone: ops.len() >= ENOUGH_OPS, ..Worker::default() };
        ir.map_runs(ops, |run| check_run(&mut worker(), run)).into_iter().flatten().collect()
    }
}
