//! Making branches pass more values to their successors.

use hashbrown::HashMap;

use crate::interfaces::DynBranchOpInterface;
use crate::ir::{Block, Ir, Op, Value, Values};

#[derive(Default)]
pub(super) struct Branches {
    /// Which of its operand lists each branch passes to each successor, if they can grow.
    lists: HashMap<Op, Option<Vec<usize>>>,
    /// The values to add to each list, for the branches in the order in which they were met.
    added: HashMap<Op, Vec<Values>>,
    order: Vec<Op>,
}

impl Branches {
    pub fn can_pass_more_to(&mut self, ir: &mut Ir, block: Block, probe: Value) -> bool {
        let branches: Vec<Op> = block.uses(ir).map(|(branch, _)| branch).collect();
        branches.into_iter().all(|op| self.lists.entry(op).or_insert_with(|| passed_lists(ir, op, probe)).is_some())
    }

    pub fn pass(&mut self, branch: Op, successor: usize, value: Value) {
        let Some(lists) = &self.lists[&branch] else { return };
        let added = self.added.entry(branch).or_insert_with(|| {
            self.order.push(branch);
            Vec::new()
        });
        added.resize_with(added.len().max(lists[successor] + 1), Values::new);
        added[lists[successor]].push(value);
    }

    pub fn rebuild(self, ir: &mut Ir) {
        self.order.iter().for_each(|branch| ir.extend_operand_lists(*branch, &self.added[branch]));
    }
}

/// Empty lists at one position look alike, so the branch is asked while each list ends in `probe`.
fn passed_lists(ir: &mut Ir, op: Op, probe: Value) -> Option<Vec<usize>> {
    let branch = ir.cast::<DynBranchOpInterface>(op)?;
    ir.extend_operand_lists(op, &vec![Values::from([probe]); op.operand_lists(ir).len()]);
    let (lists, mut stays) = (op.operand_lists(ir), vec![true; op.operands(ir).len()]);
    let mut unclaimed: HashMap<_, usize> = lists.iter().map(|list| list.range.clone()).zip(0..).collect();
    let passed = (0..op.successors(ir).len()).map(|it| unclaimed.remove(&branch.successor_operands(ir, it))).collect();
    lists.iter().for_each(|list| stays[list.range.end - 1] = false);
    ir.retain_operands(op, &stays);
    passed
}
