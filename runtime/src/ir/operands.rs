//! Changing what an op uses.

use crate::ir::{Block, Change, IntoValue, Ir, Op, OpOperand, Value, Values};

impl Ir {
    /// Makes the operand of `op` at `position` use `value`.
    ///
    /// # Panics
    /// If there is no such operand.
    #[track_caller]
    pub fn set_operand(&mut self, op: impl Into<Op>, position: usize, value: impl IntoValue) {
        let (op, value) = (op.into(), value.into_value(self));
        value.assert_live(self);
        let Some(edge) = self.ops[op].operands.range().nth(position) else {
            panic!("'{}' has no operand {position}", op.name(self))
        };
        self.retarget(op, edge, value);
    }

    /// Replaces all operands of `op`. Segment sizes are left alone; the generated setters keep them right.
    #[track_caller]
    pub fn set_operands(&mut self, op: impl Into<Op>, values: impl IntoIterator<Item = Value>) {
        let (op, values) = (op.into(), Values::from_iter(values));
        for value in &values {
            value.assert_live(self);
        }
        self.drop_operands(op);
        self.ops[op].operands = self.operands.insert(&mut self.values, op, &values);
        self.record(Change::Modified(op));
    }

    /// Drops each operand of `op` for which `stays` is false. Segment sizes follow.
    pub(crate) fn retain_operands(&mut self, op: Op, stays: &[bool]) {
        let kept: Values = op.operands(self).iter().zip(stays).filter(|it| *it.1).map(|it| *it.0).collect();
        self.recount_groups(op, |position| stays[position].into());
        self.set_operands(op, kept);
    }

    /// Makes every use of `old` use `new`.
    #[track_caller]
    pub fn replace_all_uses(&mut self, old: impl IntoValue, new: impl IntoValue) {
        let (old, new) = (old.into_value(self), new.into_value(self));
        old.assert_live(self);
        new.assert_live(self);
        if old == new {
            return;
        }
        loop {
            let Some((op, edge)) = self.operands.uses(self.values[old].newest_use).next() else { break };
            self.retarget(op, edge, new);
        }
    }

    /// Makes the uses of `old` that `chosen` accepts use `new`.
    #[track_caller]
    pub fn replace_uses_if(&mut self, old: Value, new: Value, mut chosen: impl FnMut(&Ir, OpOperand) -> bool) {
        let uses: Vec<OpOperand> = old.uses(self).filter(|&operand| chosen(self, operand)).collect();
        for operand in uses {
            self.set_operand(operand.owner(), operand.position(), new);
        }
    }

    /// Makes the successor of `op` at `position` be `block`.
    ///
    /// # Panics
    /// If there is no such successor.
    #[track_caller]
    pub fn set_successor(&mut self, op: impl Into<Op>, position: usize, block: Block) {
        let op = op.into();
        block.assert_live(self);
        let Some(edge) = self.ops[op].successors.range().nth(position) else {
            panic!("'{}' has no successor {position}", op.name(self))
        };
        let old = self.successors.retarget(&mut self.blocks, self.ops[op].successors, edge, block);
        self.record(Change::LostPredecessor(old));
        self.record(Change::Modified(op));
    }

    /// Replaces all successors of `op`.
    #[track_caller]
    pub fn set_successors(&mut self, op: impl Into<Op>, blocks: &[Block]) {
        let op = op.into();
        for block in blocks {
            block.assert_live(self);
        }
        self.drop_successors(op);
        self.ops[op].successors = self.successors.insert(&mut self.blocks, op, blocks);
        self.record(Change::Modified(op));
    }

    #[inline]
    #[track_caller]
    pub(super) fn drop_operands(&mut self, op: Op) {
        let span = std::mem::take(&mut self.ops[op].operands);
        if let Some(journal) = &mut self.journal {
            journal.extend(self.operands.targets(span).iter().map(|&value| Change::LostUse(value)));
        }
        self.operands.release(&mut self.values, span);
    }

    #[inline]
    pub(super) fn drop_successors(&mut self, op: Op) {
        let span = std::mem::take(&mut self.ops[op].successors);
        if let Some(journal) = &mut self.journal {
            journal.extend(self.successors.targets(span).iter().map(|&block| Change::LostPredecessor(block)));
        }
        self.successors.release(&mut self.blocks, span);
    }

    fn retarget(&mut self, op: Op, edge: usize, value: Value) {
        let old = self.operands.retarget(&mut self.values, self.ops[op].operands, edge, value);
        self.record(Change::Modified(op));
        self.record(Change::LostUse(old));
    }
}
