//! The verifier. It makes two sweeps.
//!
//! The first checks every op's declared shape: counts, segments, attributes, type and region constraints, single blocks
//! and parents. The second runs only if that found nothing, so its hooks can use typed accessors on any op they reach.
//! It checks, in MLIR's order, relations, traits, interfaces, hooks, terminators, isolation, symbols and dominance.
//!
//! Each isolated op reports at most one error, and does not hide those of its siblings.

mod pred;
mod relation;
mod rules;
mod shape;
mod traits;
mod uses;

use crate::{Diagnostic, Diagnostics, Ir, Op, Trait};

pub(crate) use pred::Subject;
pub(crate) use relation::transformed;

impl Ir {
    /// Checks `op` and all ops within it.
    pub fn verify(&self, op: impl Into<Op>) -> Result<(), Diagnostics> {
        let op = op.into();
        Diagnostics::check(shape::sweep(self, op))?;
        Diagnostics::check(rules::sweep(self, op))
    }
}

/// Whether the ops within `op` can be checked without looking at those around it.
fn stands_alone(ir: &Ir, op: Op) -> bool {
    op.has_trait(ir, Trait::IsolatedFromAbove) && !op.regions(ir).is_empty()
}

/// The errors that `check` finds in each of `ops`, in order. Only the outer levels share out their work, since each that
/// does takes much stack.
fn errors_of_each(ir: &Ir, ops: &[Op], depth: usize, check: impl Fn(Op) -> Vec<Diagnostic> + Sync) -> Vec<Diagnostic> {
    const SHARING_LEVELS: usize = 3;
    let check_run = |run: &[Op]| {
        let mut errors = Vec::new();
        for &op in run {
            errors.append(&mut check(op));
        }
        errors
    };
    if depth < SHARING_LEVELS { ir.map_runs(ops, check_run).into_iter().flatten().collect() } else { check_run(ops) }
}
