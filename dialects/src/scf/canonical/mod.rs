//! Folders and canonicalization patterns.

mod forwarding;
mod if_else;
mod loops;
mod parallel;
mod run_once;
mod while_loop;

use hashbrown::HashSet;
use opsmith::{Block, InsertionPoint, Ir, Op, OpState, Region, Rewriter, Type, Value, Values};

use crate::affine::may_dissolve;

/// Moves the ops of `block` to just before `anchor`, with `arguments` in place of the block's own. Its terminator is
/// erased, and its operands are returned.
fn inline_block(ir: &mut Ir, block: Block, arguments: &[Value], anchor: Op) -> Values {
    for (old, &new) in Values::from(block.arguments(ir)).into_iter().zip(arguments) {
        ir.replace_all_uses(old, new);
    }
    let end = block.last_op(ir).expect("a valid block has a terminator");
    let values = end.operands(ir).into();
    ir.erase_op(end);
    ir.move_ops(block, InsertionPoint::Before(anchor));
    values
}

/// Puts the one block of `region`, if it has any, in the place of `op`, if it is valid there.
fn replace_with_region(r: &mut Rewriter<'_>, op: Op, region: Region, arguments: &[Value]) -> Option<()> {
    may_dissolve(r, op, region).then_some(())?;
    let values = region.entry(r).map_or_else(Values::new, |block| inline_block(r, block, arguments, op));
    r.replace_op(op, values);
    Some(())
}

/// Erases the first of each pair, an argument of `block`, and gives its users the second.
fn replace_arguments(ir: &mut Ir, block: Block, pairs: &[(Value, Value)]) {
    pairs.iter().for_each(|&(argument, value)| ir.replace_all_uses(argument, value));
    let replaced: HashSet<Value> = pairs.iter().map(|pair| pair.0).collect();
    ir.retain_arguments(block, |argument| !replaced.contains(&argument));
}

/// Builds a copy of `op` with results of other `types`, and moves the blocks of `op` into it.
fn with_result_types(r: &mut Rewriter<'_>, op: Op, types: impl IntoIterator<Item = Type>) -> Op {
    let (mut state, regions) = (OpState::like(r, op), op.regions(r).to_vec());
    *state.result_types_mut() = types.into_iter().collect();
    for old in regions {
        let new = r.create_region();
        r.move_blocks(old, new, None);
        state.add_region(new);
    }
    r.create(state)
}

/// Whether `op` is in `region`, at any depth.
fn is_within(ir: &Ir, op: Op, region: Region) -> bool {
    op.parent_region(ir).is_some_and(|own| region.contains(ir, own))
}

/// Whether `value` is defined in a region of `op`, at any depth.
fn is_defined_within(ir: &Ir, value: Value, op: Op) -> bool {
    value.parent_block(ir).and_then(|block| block.parent_op(ir)).is_some_and(|owner| op.contains(ir, owner))
}

/// Makes the uses of `old` use `new`, if there are any.
fn redirect(ir: &mut Ir, old: Value, new: Value) -> bool {
    let changes = old != new && !old.is_unused(ir);
    if changes {
        ir.replace_all_uses(old, new);
    }
    changes
}
