//! `--loop-invariant-code-motion`.

use std::collections::VecDeque;

use crate::interfaces::DynLoopLikeOpInterface;
use crate::rewrite::SideTable;
use crate::{InsertionPoint, Ir, Op, Pass, PassOptions, PassResult, PipelineError, Region, Trait, Value};

/// Moves each pure op whose operands are the same on every turn out of its loop, innermost loops first.
///
/// A loop may not run at all, so an op that is not speculatable, such as a division by an unknown number, stays.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct LoopInvariantCodeMotion;

impl Pass for LoopInvariantCodeMotion {
    const NAME: &'static str = "loop-invariant-code-motion";
    const SUMMARY: &'static str = "Move pure ops that do not depend on a loop out of it";

    fn from_options(_: &PassOptions<'_>) -> Result<Self, PipelineError> {
        Ok(Self)
    }

    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        let is_open = |op: &Op| *op != root && !op.has_trait(ir, Trait::IsolatedFromAbove);
        let loops: Vec<DynLoopLikeOpInterface> =
            root.walk_post_order(ir).filter(is_open).filter_map(|op| ir.cast(op)).collect();
        let mut is_queued = SideTable::default();
        for looping in loops {
            for region in looping.loop_regions(ir) {
                hoist_from(ir, looping, region, &mut is_queued);
            }
        }
        Ok(())
    }
}

fn hoist_from(ir: &mut Ir, looping: DynLoopLikeOpInterface, region: Region, is_queued: &mut SideTable<bool>) {
    let mut queue: VecDeque<Op> = region.ops(ir).collect();
    queue.iter().for_each(|op| *is_queued.get_mut(op.index()) = true);
    while let Some(op) = queue.pop_front() {
        *is_queued.get_mut(op.index()) = false;
        if is_invariant(ir, looping, op) {
            ir.move_op(op, InsertionPoint::Before(*looping));
            let users = op.results(ir).iter().flat_map(|result| result.users(ir));
            queue.extend(
                users.filter(|user| user.parent_region(ir) == Some(region) && !is_queued.replace(user.index(), true)),
            );
        }
    }
}

fn is_invariant(ir: &Ir, looping: DynLoopLikeOpInterface, op: Op) -> bool {
    let is_own = |value: Value| op.regions(ir).iter().any(|region| region.defines(ir, value));
    let mut operands = op.walk(ir).flat_map(|inner| inner.operands(ir));
    !op.has_trait(ir, Trait::Terminator)
        && !op.has_trait(ir, Trait::Symbol)
        && operands.all(|&value| is_own(value) || looping.is_defined_outside_of_loop(ir, value))
        && op.is_pure(ir)
}
