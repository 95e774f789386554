//! Regions, and the order of their blocks.

use std::iter::successors;

use super::arena::handle;
use crate::context::Type;
use crate::ir::{Block, Change, Ir, Op, Value};

handle! {
    /// A list of blocks that an op holds.
    Region, "region"
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct RegionData {
    pub parent: Option<Op>,
    pub first: Option<Block>,
    pub last: Option<Block>,
    pub num_blocks: u32,
}

impl Region {
    /// Whether the region has not been erased.
    pub fn is_live(self, ir: &Ir) -> bool {
        ir.regions.contains(self)
    }

    /// The op that holds the region.
    #[inline]
    #[track_caller]
    pub fn parent_op(self, ir: &Ir) -> Option<Op> {
        ir.regions[self].parent
    }

    /// The region that holds this one's op.
    #[inline]
    #[track_caller]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.parent_op(ir)?.parent_region(ir)
    }

    /// Its position among its op's regions.
    #[track_caller]
    pub fn position(self, ir: &Ir) -> Option<usize> {
        self.parent_op(ir)?.regions(ir).iter().position(|&region| region == self)
    }

    /// The blocks, in order.
    #[track_caller]
    pub fn blocks(self, ir: &Ir) -> impl Iterator<Item = Block> + Clone {
        successors(self.entry(ir), move |block| block.next_block(ir))
    }

    /// How many blocks there are.
    #[inline]
    #[track_caller]
    pub fn num_blocks(self, ir: &Ir) -> usize {
        ir.regions[self].num_blocks as usize
    }

    /// Whether there is no block.
    #[inline]
    #[track_caller]
    pub fn is_empty(self, ir: &Ir) -> bool {
        self.entry(ir).is_none()
    }

    /// The first block.
    #[inline]
    #[track_caller]
    pub fn entry(self, ir: &Ir) -> Option<Block> {
        ir.regions[self].first
    }

    /// The last block.
    #[track_caller]
    pub fn last_block(self, ir: &Ir) -> Option<Block> {
        ir.regions[self].last
    }

    /// The arguments of the first block; none if there is no block.
    #[track_caller]
    pub fn arguments(self, ir: &Ir) -> &[Value] {
        self.entry(ir).map_or(&[], |block| block.arguments(ir))
    }

    /// The ops of all blocks, without those nested in them.
    #[track_caller]
    pub fn ops(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        self.blocks(ir).flat_map(move |block| block.ops(ir))
    }

    /// Whether `other` is this region or lies within it.
    #[track_caller]
    pub fn contains(self, ir: &Ir, other: Region) -> bool {
        successors(Some(other), |region| region.parent_region(ir)).any(|region| region == self)
    }

    /// Whether `value` is defined in this region or within it.
    #[track_caller]
    pub fn defines(self, ir: &Ir, value: Value) -> bool {
        value.parent_region(ir).is_some_and(|region| self.contains(ir, region))
    }

    /// How a panic speaks of the region.
    fn described(self, ir: &Ir) -> String {
        self.parent_op(ir).map_or_else(|| "a region".to_owned(), |op| format!("a region of '{}'", op.name(ir)))
    }
}

impl Ir {
    /// Makes an empty region, to fill and then hand to an [`OpState`](crate::OpState).
    pub fn create_region(&mut self) -> Region {
        self.regions.insert(RegionData::default())
    }

    /// Makes a block at the end of `region`, with arguments at the location of the region's op.
    #[track_caller]
    pub fn append_block(&mut self, region: Region, arguments: impl IntoIterator<Item = Type>) -> Block {
        let block = self.create_block(arguments);
        if let Some(loc) = region.parent_op(self).map(|op| op.loc(self)) {
            self.blocks[block].argument_locs.fill(loc);
        }
        self.move_block(block, region, None);
        block
    }

    /// Puts `block`, wherever it is, into `region`: before the block `before`, or else at the end.
    ///
    /// # Panics
    /// If `before` is not in `region`, or `region` lies within `block`.
    #[track_caller]
    pub fn move_block(&mut self, block: Block, region: Region, before: Option<Block>) {
        assert!(
            before.is_none_or(|next| next.parent_region(self) == Some(region)),
            "`before` is not in {}",
            region.described(self)
        );
        if block.first_op(self).is_some() {
            let mut enclosing = successors(region.parent_op(self), |op| op.parent_op(self));
            assert!(
                enclosing.all(|op| op.parent_block(self) != Some(block)),
                "cannot move {} into itself",
                block.described(self)
            );
        }
        if before == Some(block) {
            return;
        }
        self.detach_block(block);
        let previous = before.map_or(self.regions[region].last, |next| self.blocks[next].previous);
        let data = &mut self.blocks[block];
        (data.parent, data.previous, data.next) = (Some(region), previous, before);
        *previous.map_or(&mut self.regions[region].first, |previous| &mut self.blocks[previous].next) = Some(block);
        *before.map_or(&mut self.regions[region].last, |next| &mut self.blocks[next].previous) = Some(block);
        self.regions[region].num_blocks += 1;
        self.record_region_change(Some(region));
        // The ops of a detached region are recorded later, with the op that adopts it.
        if self.is_followed() && region.parent_op(self).is_some() {
            let moved: Vec<Op> = block.ops(self).collect();
            moved.into_iter().for_each(|op| self.record(Change::Inserted(op)));
        }
    }

    /// Moves all blocks of `from` into `to`: before the block `before`, or else at the end.
    ///
    /// # Panics
    /// If `before` is not in `to`, or `to` is or lies within `from`.
    #[track_caller]
    pub fn move_blocks(&mut self, from: Region, to: Region, before: Option<Block>) {
        assert!(!from.contains(self, to), "cannot move the blocks of {} into itself", from.described(self));
        while let Some(block) = from.entry(self) {
            self.move_block(block, to, before);
        }
    }

    /// Takes `block` out of its region, if it is in one.
    #[track_caller]
    pub fn detach_block(&mut self, block: Block) {
        let data = &mut self.blocks[block];
        let Some(region) = data.parent.take() else { return };
        let (previous, next) = (data.previous.take(), data.next.take());
        *previous.map_or(&mut self.regions[region].first, |previous| &mut self.blocks[previous].next) = next;
        *next.map_or(&mut self.regions[region].last, |next| &mut self.blocks[next].previous) = previous;
        self.regions[region].num_blocks -= 1;
        self.record_region_change(Some(region));
    }
}
