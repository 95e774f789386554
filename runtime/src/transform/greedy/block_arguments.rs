//! Erasing block arguments, with what the branches pass for them.

use hashbrown::HashMap;

use crate::interfaces::DynBranchOpInterface;
use crate::ir::{Block, Ir, Op, Value};

/// Erases the arguments of `blocks` that `is_dead` accepts. Only what goes with them may still use them.
///
/// Each branch is changed once, however many successors it has.
pub(super) fn erase_arguments(ir: &mut Ir, blocks: &[Block], is_dead: impl Fn(Value) -> bool) {
    let (mut branches, mut places) = (Vec::<(Op, Vec<bool>)>::new(), HashMap::new());
    for &block in blocks {
        for (op, successor) in block.uses(ir) {
            let Some(branch) = ir.cast::<DynBranchOpInterface>(op) else { continue };
            let place = *places.entry(op).or_insert_with(|| {
                branches.push((op, vec![true; op.operands(ir).len()]));
                branches.len() - 1
            });
            let forwarded = branches[place].1.get_mut(branch.successor_operands(ir, successor)).unwrap_or_default();
            forwarded.iter_mut().zip(block.arguments(ir)).for_each(|(stays, &argument)| *stays = !is_dead(argument));
        }
    }
    for (op, stays) in branches {
        ir.retain_operands(op, &stays);
    }
    for &block in blocks {
        ir.retain_arguments(block, |argument| !is_dead(argument));
    }
}
