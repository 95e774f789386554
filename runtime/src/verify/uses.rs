//! Is each operand in reach of its use: not beyond an isolated op, and defined before it?

use super::is_isolated;
use crate::context::{Diagnostic, VerifyResult};
use crate::dialect::Trait;
use crate::interfaces::dominance::Dominance;
use crate::ir::{Ir, Op, Value, ValueDef, ValueRun};

/// Checks the ops within `root`, but not those within the isolated ops among them.
pub(super) fn check(ir: &Ir, root: Op) -> VerifyResult {
    let isolated = root.has_trait(ir, Trait::IsolatedFromAbove);
    let mut dominance = Dominance::default();
    let mut walk = root.walk(ir);
    walk.next();
    let (mut block, mut passed) = (None, ValueRun::default());
    // Caches the last values from other blocks that dominate this one, since each query walks up all the regions.
    let mut reaching = [None; 4];
    while let Some(op) = walk.next() {
        if block != op.parent_block(ir) {
            (block, passed, reaching) = (op.parent_block(ir), ValueRun::default(), [None; 4]);
        }
        for (position, &value) in op.operands(ir).iter().enumerate() {
            if passed.contains(value) || value.is_defined_earlier_in_block(ir, op) || reaching.contains(&Some(value)) {
                continue;
            }
            if isolated && value.parent_block(ir) != op.parent_block(ir) && !is_defined_within(ir, value, root) {
                let error = op.error(ir, "using value defined outside the region");
                return Err(error.with_note(ir, root.loc(ir), "required by region isolation constraints"));
            }
            if !dominance.is_available_at(ir, value, op)
                && (op.parent_block(ir).is_some_and(|block| dominance.is_reachable(ir, block))
                    || !is_in_scope(ir, value, op))
            {
                return Err(not_dominated(ir, op, position, value));
            }
            if value.parent_block(ir) != block {
                reaching.rotate_right(1);
                reaching[0] = Some(value);
            }
        }
        op.results(ir).iter().for_each(|&result| passed.push(result));
        if is_isolated(ir, op) {
            walk.skip_regions();
        }
    }
    Ok(())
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
