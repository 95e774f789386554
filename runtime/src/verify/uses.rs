//! Is each operand in reach of its use: not beyond an isolated op, and defined before it?

use super::is_isolated;
use crate::context::{Diagnostic, VerifyResult};
use crate::dialect::Trait;
use crate::interfaces::dominance::Dominance;
use crate::ir::{Block, Ir, Op, Value, ValueDef, ValueRun};

/// Checks the ops within `root`, but not those within the isolated ops among them.
pub(super) fn check(ir: &Ir, root: Op) -> VerifyResult {
    Uses { ir, root, dominance: Dominance::default(), path: Vec::new() }.within(root)
}

struct Uses<'a> {
    ir: &'a Ir,
    root: Op,
    dominance: Dominance,
    /// The ops between the root and the one that is being checked, each with its block.
    path: Vec<(Block, Op)>,
}

impl Uses<'_> {
    /// The first sweep has bounded the depth of this recursion.
    fn within(&mut self, holder: Op) -> VerifyResult {
        let ir = self.ir;
        for block in holder.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
            let mut passed = ValueRun::default();
            for op in block.ops(ir) {
                for (position, &value) in op.operands(ir).iter().enumerate() {
                    if !passed.contains(value) && !self.is_defined_on_path(value, (block, op)) {
                        self.check_use(op, position, value)?;
                    }
                }
                op.results(ir).iter().for_each(|&result| passed.push(result));
                if op.has_regions(ir) && !is_isolated(ir, op) {
                    self.path.push((block, op));
                    self.within(op)?;
                    self.path.pop();
                }
            }
        }
        Ok(())
    }

    /// Whether `value` is defined before `user` in its block, or before an op around it in that op's.
    #[inline]
    fn is_defined_on_path(&self, value: Value, user: (Block, Op)) -> bool {
        let (ir, defining) = (self.ir, value.defining_op(self.ir));
        let is_home = |&(block, _): &(Block, Op)| value.parent_block(ir) == Some(block);
        let home = Some(user).filter(is_home).or_else(|| self.path.iter().copied().rfind(is_home));
        home.is_some_and(|(_, op)| defining.is_none_or(|defining| defining.is_before(ir, op)))
    }

    #[inline(never)]
    fn check_use(&mut self, op: Op, position: usize, value: Value) -> VerifyResult {
        let Self { ir, root, ref mut dominance, .. } = *self;
        if root.has_trait(ir, Trait::IsolatedFromAbove) && !is_defined_within(ir, value, root) {
            let error = op.error(ir, "using value defined outside the region");
            return Err(error.with_note(ir, root.loc(ir), "required by region isolation constraints"));
        }
        if !dominance.is_available_at(ir, value, op)
            && (op.parent_block(ir).is_some_and(|block| dominance.is_reachable(ir, block))
                || !is_in_scope(ir, value, op))
        {
            return Err(not_dominated(ir, op, position, value));
        }
        Ok(())
    }
}

/// The check for unreachable blocks, where dominance does not apply: a value must still be used within its region.
fn is_in_scope(ir: &Ir, value: Value, user: Op) -> bool {
    value.parent_region(ir).zip(user.parent_region(ir)).is_some_and(|(defining, using)| defining.contains(ir, using))
}

fn is_defined_within(ir: &Ir, value: Value, root: Op) -> bool {
    value.parent_block(ir).and_then(|block| block.parent_op(ir)).is_some_and(|parent| root.contains(ir, parent))
}

#[cold]
fn not_dominated(ir: &Ir, op: Op, position: usize, value: Value) -> Diagnostic {
    let error = op.plain_error(ir, format_args!("operand #{position} does not dominate this use"));
    let place = match (op.parent_region(ir), value.parent_region(ir)) {
        _ if value.parent_block(ir) == op.parent_block(ir) => "in the same block",
        (using, defining) if using == defining => "in the same region",
        (Some(using), Some(defining)) if defining.contains(ir, using) => "in a parent region",
        (Some(using), Some(defining)) if using.contains(ir, defining) => "in a child region",
        _ => "neither in a parent nor in a child region",
    };
    match value.def(ir) {
        ValueDef::Result(defining, _) => {
            error.with_note(ir, defining.loc(ir), format_args!("operand defined here (op {place})"))
        }
        ValueDef::Argument(block, _) => {
            let number = block.parent_region(ir).and_then(|region| region.blocks(ir).position(|other| other == block));
            let loc = block.first_op(ir).map_or(value.loc(ir), |first| first.loc(ir));
            error.with_note(
                ir,
                loc,
                format_args!("operand defined as a block argument (block #{} {place})", number.unwrap_or(0)),
            )
        }
    }
}
