//! `--loop-invariant-code-motion`.

use std::collections::BTreeSet;

use crate::interfaces::DynLoopLikeOpInterface;
use crate::rewrite::SideTable;
use crate::{
    Dominance, InsertionPoint, Ir, List, Op, Pass, PassOptions, PassResult, PipelineError, Region, Speculatability,
    Trait, Value,
};

/// Moves each pure op whose operands are the same on every turn out of as many loops as that holds for.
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
        let mut hoister = Hoister::default();
        hoister.nest.push(Level { op: root, loop_regions: List::new(), contents: Contents::default() });
        for op in root.walk(ir).skip(1).collect::<Vec<Op>>() {
            hoister.leave_until(ir, op.parent_op(ir).unwrap_or(root));
            if op.regions(ir).is_empty() {
                hoister.place(ir, op, Contents::default());
            } else {
                hoister.enter(ir, op);
            }
        }
        hoister.leave_until(ir, root);
        Ok(())
    }
}

/// Places each op once, after those within it, so that an op is not looked at again for each loop around it.
#[derive(Default)]
struct Hoister {
    /// The ops around the current one, from the root inwards. What stands directly in `nest[n]` has depth `n`.
    nest: Vec<Level>,
    /// The position in `nest` that each op has or had.
    depths: SideTable<usize>,
    dominance: Dominance,
}

fn is_invariant(ir: &Ir, looping: DynLoopLikeOpInterface, op: Op) -> bool {
    let is_own = |value: Value| op.regions(ir).iter().any(|region| region.defines(ir, value));
    let mut operands = op.walk(ir).flat_map(|inner| inner.operands(ir));
    !op.has_trait(ir, Trait::Terminator)
        && !op.has_trait(ir, Trait::Symbol)
        && !op.has_trait(ir, Trait::DependsOnParent)
        && operands.all(|&value| is_own(value) || looping.is_defined_outside_of_loop(ir, value))
        && op.is_pure(ir)
}
