//! Erasing ops and block arguments that nothing observable depends on, though they may use each other.

use super::SideTable;
use super::block_arguments::erase_arguments;
use crate::interfaces::DynBranchOpInterface;
use crate::ir::{Block, Ir, Op, Region, Value, ValueDef};

/// Erases what is dead within `scope`, and says whether there was anything.
pub(super) fn erase_dead_code(ir: &mut Ir, scope: Region) -> bool {
    let mut liveness = Liveness::default();
    let (mut candidates, mut blocks) = (Vec::new(), Vec::new());
    let has_own_arguments = |block: &Block| !block.is_entry(ir) && !block.arguments(ir).is_empty();
    blocks.extend(scope.blocks(ir).filter(has_own_arguments));
    for op in scope.walk(ir) {
        blocks.extend(op.regions(ir).iter().flat_map(|region| region.blocks(ir)).filter(has_own_arguments));
        if op.is_dead_if_unused(ir) {
            candidates.push(op);
        } else {
            liveness.keep_op(ir, op);
        }
    }
    liveness.propagate(ir, scope);

    candidates.retain(|op| !liveness.ops.get(op.index()));
    let is_dead = |value: &Value| !liveness.arguments.get(value.index());
    blocks.retain(|block| block.arguments(ir).iter().any(is_dead));
    for &op in &candidates {
        ir.set_operands(op, []);
    }
    erase_arguments(ir, &blocks, |argument| is_dead(&argument));
    for &op in candidates.iter().rev() {
        ir.erase_op(op);
    }
    !candidates.is_empty() || !blocks.is_empty()
}

#[derive(Default)]
struct Liveness {
    ops: SideTable<bool>,
    arguments: SideTable<bool>,
    /// Values that are needed, whose sources have yet to be marked.
    pending: Vec<Value>,
}

impl Liveness {
    fn keep_op(&mut self, ir: &Ir, op: Op) {
        if self.ops.replace(op.index(), true) {
            return;
        }
        let (operands, successors) = (op.operands(ir), op.successors(ir));
        let Some(branch) = ir.cast::<DynBranchOpInterface>(op) else {
            self.pending.extend_from_slice(operands);
            return successors.iter().for_each(|block| self.pending.extend_from_slice(block.arguments(ir)));
        };
        // A forwarded operand is needed only if the argument that receives it is.
        let mut is_forwarded: smallvec::SmallVec<[bool; 16]> = smallvec::smallvec![false; operands.len()];
        for successor in 0..successors.len() {
            is_forwarded.get_mut(branch.successor_operands(ir, successor)).unwrap_or_default().fill(true);
        }
        self.pending.extend(operands.iter().zip(is_forwarded).filter(|(_, is_forwarded)| !is_forwarded).map(|it| it.0));
    }

    fn propagate(&mut self, ir: &Ir, scope: Region) {
        let is_closed = scope.parent_op(ir).is_none_or(|op| op.has_trait(ir, crate::dialect::Trait::IsolatedFromAbove));
        while let Some(value) = self.pending.pop() {
            match value.def(ir) {
                _ if !is_closed && !scope.defines(ir, value) => {}
                ValueDef::Result(op, _) => self.keep_op(ir, op),
                ValueDef::Argument(..) if self.arguments.replace(value.index(), true) => {}
                ValueDef::Argument(block, position) => {
                    for (op, successor) in block.uses(ir) {
                        let branch = ir.cast::<DynBranchOpInterface>(op);
                        self.pending.extend(branch.and_then(|it| it.forwarded_values(ir, successor).get(position)));
                    }
                }
            }
        }
    }
}
