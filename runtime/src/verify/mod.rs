//! The verifier, which changes nothing and must not know syntax or passes. It makes two sweeps.
//!
//! The first checks every op's declared shape: counts, segments, attributes, type and region constraints, single blocks
//! and parents. The second runs only if that found nothing, so its hooks can use typed accessors on any op they reach.
//! It checks, in MLIR's order, relations, traits, interfaces, hooks, terminators, isolation, symbols and dominance.
//!
//! To spare the second sweep, the first also prechecks the rules that depend only on an op's `Signature`, once for each
//! signature, and that each branch ends its block. If all prechecks pass, the second sweep skips those rules. If any
//! fails, it checks every rule of every op, so that the error comes in MLIR's order.
//!
//! A check is skipped for a signature that has passed only if it reads nothing else:
//!
//! | Check | Skipped | Why |
//! |---|---|---|
//! | Counts, segments, constraints on types and attributes | Yes | They read only the signature |
//! | Rust within such a constraint, a type transform or a cast | Yes | It is given types or an attribute, and no op |
//! | Relations and native traits on types | Yes | [`Plan`](crate::dialect::plan::Plan) picks those that read nothing else |
//! | Constraints on regions, parents and successors | No | The signature has only their number |
//! | Predicates on the op, traits, interfaces and verifiers in Rust | No | They are given the op and the `Ir` |
//!
//! Each isolated op reports at most one error, and does not hide those of its siblings.

mod bodies;
mod composite;
mod hooks;
mod requirement;
mod rules;
mod shape;
mod traits;
mod uses;

use std::sync::LazyLock;

use hashbrown::HashSet;

use crate::context::{Diagnostic, Diagnostics};
use crate::dialect::Trait;
use crate::ir::{Edits, Ir, Op, SignatureCache, runs, share};

pub use hooks::*;

impl Ir {
    /// Checks `op` and all ops within it.
    pub fn verify(&self, op: impl Into<Op>) -> Result<(), Diagnostics> {
        sweep(self, op.into(), &|_| true)
    }

    /// The same for an op that was valid before `edits`. It passes over each isolated op if no edit was within it or
    /// beside it. What is beside it includes the symbols that it may refer to.
    pub(crate) fn verify_edits(&self, root: Op, edits: &Edits) -> Result<(), Diagnostics> {
        // Most roots are functions, which hold no isolated op to ask about.
        let sets = LazyLock::new(|| {
            let edited: HashSet<Op> = edits.scopes.iter().copied().filter(|op| op.is_live(self)).collect();
            let mut around = HashSet::new();
            for &op in edited.iter().chain(edits.verified.iter().filter(|op| op.is_live(self))) {
                op.ancestors(self).all(|outer| around.insert(outer));
            }
            (edited, around)
        });
        sweep(self, root, &|op| {
            let (edited, around) = &*sets;
            around.contains(&op) || edited.contains(&op) || op.ancestors(self).any(|outer| edited.contains(&outer))
        })
    }
}

/// Says which of the isolated ops within the root are checked.
type Filter<'a> = &'a (dyn Fn(Op) -> bool + Sync);

fn sweep(ir: &Ir, root: Op, filter: Filter<'_>) -> Result<(), Diagnostics> {
    let mut worker = Worker::new(ir, filter, false);
    let prechecks_passed = shape::sweep(&mut worker, root)?;
    rules::sweep(&mut worker, root, prechecks_passed)
}

/// Whether the ops within `op` can be checked without looking at those around it.
#[inline]
fn is_isolated(ir: &Ir, op: Op) -> bool {
    op.has_regions(ir) && op.has_trait(ir, Trait::IsolatedFromAbove)
}

/// What one thread keeps from one isolated op to the next.
struct Worker<'a> {
    ir: &'a Ir,
    filter: Filter<'a>,
    signatures: SignatureCache<()>,
    /// Whether this worker keeps nested work to itself, because the other threads have enough ops already.
    works_alone: bool,
}

impl<'a> Worker<'a> {
    fn new(ir: &'a Ir, filter: Filter<'a>, works_alone: bool) -> Self {
        let signatures = ir.valid_signatures().pop().unwrap_or_default();
        Self { ir, filter, signatures, works_alone }
    }

    /// The errors that `check` finds in each of `ops`, in order. Only the outer levels use threads, since each level
    /// that does needs much stack.
    fn errors_of_each(
        &mut self,
        mut ops: Vec<Op>,
        depth: usize,
        check: &(dyn Fn(&mut Worker<'a>, Op) -> Vec<Diagnostic> + Sync),
    ) -> Vec<Diagnostic> {
        const SHARING_LEVELS: usize = 3;
        const ENOUGH_OPS: usize = 64;
        ops.retain(|&op| (self.filter)(op));
        let check_run = |worker: &mut Self, run: &[Op]| run.iter().flat_map(|&op| check(worker, op)).collect();
        let threads = if self.works_alone || depth >= SHARING_LEVELS { 1 } else { self.ir.threads_for(&ops, 0) };
        if threads == 1 {
            return check_run(self, &ops);
        }
        let mut workers =
            Vec::from_iter((0..threads).map(|_| Self::new(self.ir, self.filter, ops.len() >= ENOUGH_OPS)));
        let runs = runs(&ops, threads);
        share(&mut workers, runs.len(), &|worker, run| check_run(worker, runs[run])).concat()
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.ir.valid_signatures().push(std::mem::take(&mut self.signatures));
    }
}
