//! Erasing and replacing. Nothing here recurses, however deep the IR.

use crate::ir::{Block, Change, IntoValues, Ir, Op, Region, Value, Values};
use crate::support::List;

impl Ir {
    /// Erases `op` and all that it holds.
    ///
    /// # Panics
    /// If a value that it defines is still used outside it. The IR is then unchanged.
    #[track_caller]
    pub fn erase_op(&mut self, op: impl Into<Op>) {
        let op = op.into();
        if !op.has_regions(self) && op.is_unused(self) {
            self.detach_op(op);
            self.drop_references(op);
            return self.free_op(op);
        }
        let erasure = Erasure::within(self, op.walk(self).collect(), Vec::new());
        if let Some(user) = erasure.user_outside(self) {
            panic!("cannot erase '{}': a value that it defines is still used by '{}'", op.name(self), user.name(self));
        }
        self.detach_op(op);
        erasure.erase(self);
    }

    /// Makes the uses of each result of `op` use the matching one of `values`, and erases `op`.
    ///
    /// # Panics
    /// If there is not one value for each result, or a value is defined by `op` itself and used.
    #[track_caller]
    pub fn replace_op(&mut self, op: impl Into<Op>, values: impl IntoValues) {
        let (op, values) = (op.into(), values.into_values(self));
        let results = Values::from(op.results(self));
        let (old, new) = (results.len(), values.len());
        assert!(old == new, "cannot replace the {old} results of '{}' by {new} values", op.name(self));
        for (result, value) in results.into_iter().zip(values) {
            self.replace_all_uses(result, value);
        }
        self.erase_op(op);
    }

    /// Replaces the results of `op` by those of `replacement`, as [`replace_op`](Self::replace_op) does.
    #[track_caller]
    pub fn replace_op_with(&mut self, op: impl Into<Op>, replacement: impl Into<Op>) {
        let values = Values::from(replacement.into().results(self));
        self.replace_op(op, values);
    }

    /// Erases `blocks`, which may use each other, and all that they hold.
    ///
    /// # Panics
    /// If one of them, or a value that they define, is still used elsewhere. The IR is then unchanged.
    #[track_caller]
    pub fn erase_blocks(&mut self, blocks: &[Block]) {
        let erasure = Erasure::blocks(self, blocks);
        if let Some(user) = erasure.user_outside(self) {
            let (block, user) = (blocks[0].described(self), user.name(self));
            panic!("cannot erase {block}: it or a value that it defines is still used by '{user}'");
        }
        blocks.iter().for_each(|&block| self.detach_block(block));
        erasure.erase(self);
    }

    /// Erases all blocks of `region`, as [`erase_blocks`](Self::erase_blocks) does.
    #[track_caller]
    pub fn clear_region(&mut self, region: Region) {
        let blocks: List<Block> = region.blocks(self).collect();
        self.erase_blocks(&blocks);
    }

    /// Erases blocks and regions that are in no parent and that only each other use, such as what a failed parse
    /// leaves. Those that have a parent or are already erased are passed over.
    pub(crate) fn discard(&mut self, blocks: &[Block], regions: &[Region]) {
        let loose = |region: &&Region| self.regions.contains(**region) && region.parent_op(self).is_none();
        let regions: hashbrown::HashSet<Region> = regions.iter().filter(loose).copied().collect();
        let loose = blocks.iter().copied().filter(|block| block.is_live(self) && block.parent_region(self).is_none());
        let blocks: Vec<Block> = loose.chain(regions.iter().flat_map(|region| region.blocks(self))).collect();
        Erasure::blocks(self, &blocks).erase(self);
        regions.into_iter().for_each(|region| self.regions.remove(region));
    }

    fn drop_references(&mut self, op: Op) {
        self.drop_operands(op);
        self.drop_successors(op);
    }

    fn free_op(&mut self, op: Op) {
        let data = &self.ops[op];
        data.results.get(&self.results).iter().for_each(|&result| self.values.remove(result));
        data.regions.get(&self.op_regions).iter().for_each(|&region| self.regions.remove(region));
        data.results.release(&mut self.results);
        data.regions.release(&mut self.op_regions);
        data.slots.release(&mut self.slots);
        self.ops.remove(op);
        self.record(Change::Erased(op));
    }
}

/// Ops and blocks that go together, with everything nested in them.
struct Erasure {
    ops: Vec<Op>,
    blocks: Vec<Block>,
}

impl Erasure {
    fn blocks(ir: &Ir, blocks: &[Block]) -> Self {
        let ops = blocks.iter().flat_map(|block| block.ops(ir)).flat_map(|op| op.walk(ir));
        Self::within(ir, ops.collect(), blocks.to_vec())
    }

    fn within(ir: &Ir, ops: Vec<Op>, mut blocks: Vec<Block>) -> Self {
        blocks.extend(ops.iter().flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir)));
        Self { ops, blocks }
    }

    fn user_outside(&self, ir: &Ir) -> Option<Op> {
        let inside: hashbrown::HashSet<Op> = self.ops.iter().copied().collect();
        let is_outside = |user: &Op| !inside.contains(user);
        let user_of = |values: &[Value]| values.iter().find_map(|value| value.users(ir).find(is_outside));
        (self.ops.iter().find_map(|op| user_of(op.results(ir))))
            .or_else(|| self.blocks.iter().find_map(|block| user_of(block.arguments(ir))))
            .or_else(|| self.blocks.iter().find_map(|block| block.uses(ir).map(|(op, _)| op).find(is_outside)))
    }

    fn erase(self, ir: &mut Ir) {
        self.ops.iter().for_each(|&op| ir.drop_references(op));
        self.ops.iter().for_each(|&op| ir.free_op(op));
        for block in self.blocks {
            let data = std::mem::take(&mut ir.blocks[block]);
            data.arguments.into_iter().for_each(|argument| ir.values.remove(argument));
            ir.blocks.remove(block);
        }
    }
}
