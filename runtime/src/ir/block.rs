//! Blocks and their arguments.

use std::iter::successors;

use super::arena::handle;
use super::edges::{Edge, Target};
use super::value::{Owner, ValueData};
use crate::context::{Location, Type};
use crate::dialect::Trait;
use crate::ir::{Ir, Op, Region, Value, ValueDef, Values};
use crate::support::List;

handle! {
    /// A list of ops, with arguments.
    Block, "block"
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct BlockData {
    pub parent: Option<Region>,
    pub previous: Option<Block>,
    pub next: Option<Block>,
    pub first: Option<Op>,
    pub last: Option<Op>,
    pub arguments: Values,
    /// Parallel to `arguments`.
    pub argument_locs: List<Location>,
    pub newest_use: Edge,
}

impl Target for BlockData {
    fn newest_use(&mut self) -> &mut Edge {
        &mut self.newest_use
    }
}

impl Block {
    /// Whether the block has not been erased.
    pub fn is_live(self, ir: &Ir) -> bool {
        ir.blocks.contains(self)
    }

    /// The block's arguments.
    #[inline]
    #[track_caller]
    pub fn arguments(self, ir: &Ir) -> &[Value] {
        &ir.blocks[self].arguments
    }

    /// The types of the arguments.
    #[track_caller]
    pub fn argument_types(self, ir: &Ir) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone {
        self.arguments(ir).iter().map(move |value| value.ty(ir))
    }

    /// The ops, in order.
    #[track_caller]
    pub fn ops(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        successors(self.first_op(ir), move |op| op.next_op(ir))
    }

    /// The first op.
    #[inline]
    #[track_caller]
    pub fn first_op(self, ir: &Ir) -> Option<Op> {
        ir.note_walk(Some(self));
        ir.blocks[self].first
    }

    /// The last op, whatever it is.
    #[inline]
    #[track_caller]
    pub fn last_op(self, ir: &Ir) -> Option<Op> {
        ir.note_walk(Some(self));
        ir.blocks[self].last
    }

    /// The last op, if it is a terminator or, being unregistered, may be one.
    #[track_caller]
    pub fn terminator(self, ir: &Ir) -> Option<Op> {
        self.last_op(ir).filter(|op| op.kind(ir).may_have_trait(ir, Trait::Terminator))
    }

    /// The region that holds the block.
    #[inline]
    #[track_caller]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        ir.blocks[self].parent
    }

    /// The op that holds the block.
    #[inline]
    #[track_caller]
    pub fn parent_op(self, ir: &Ir) -> Option<Op> {
        self.parent_region(ir)?.parent_op(ir)
    }

    /// The block after this one in its region.
    #[inline]
    #[track_caller]
    pub fn next_block(self, ir: &Ir) -> Option<Block> {
        ir.blocks[self].next
    }

    /// Whether this is the first block of a region.
    #[track_caller]
    pub fn is_entry(self, ir: &Ir) -> bool {
        let data = &ir.blocks[self];
        data.parent.is_some() && data.previous.is_none()
    }

    /// The blocks to which the last op may branch.
    #[track_caller]
    pub fn successors(self, ir: &Ir) -> &[Block] {
        self.last_op(ir).map_or(&[], |op| op.successors(ir))
    }

    /// Each op that branches here, with the position of this block among its successors; newest first.
    #[track_caller]
    pub fn uses(self, ir: &Ir) -> impl Iterator<Item = (Op, usize)> + Clone {
        let edges = ir.successors.uses(ir.blocks[self].newest_use);
        edges.map(move |(op, edge)| (op, edge - ir.ops[op].successors.range().start))
    }

    /// The block of each branch here, so one block may come several times.
    #[track_caller]
    pub fn predecessors(self, ir: &Ir) -> impl Iterator<Item = Block> + Clone {
        self.uses(ir).filter_map(move |(op, _)| op.parent_block(ir))
    }

    /// How a panic speaks of the block.
    pub(super) fn described(self, ir: &Ir) -> String {
        self.parent_op(ir).map_or_else(|| "a block".to_owned(), |op| format!("a block of '{}'", op.name(ir)))
    }

    #[track_caller]
    pub(super) fn assert_live(self, ir: &Ir) {
        ir.blocks.assert_contains(self);
    }
}

impl Ir {
    /// Makes a block that is in no region yet, with arguments of unknown location.
    #[track_caller]
    pub fn create_block(&mut self, arguments: impl IntoIterator<Item = Type>) -> Block {
        let block = self.blocks.insert(BlockData::default());
        for ty in arguments {
            self.add_argument(block, ty, Location::UNKNOWN);
        }
        block
    }

    /// Gives a block one more argument, at the end.
    #[track_caller]
    pub fn add_argument(&mut self, block: Block, ty: impl Into<Type>, loc: Location) -> Value {
        let (ty, data) = (self.own_type(ty.into()), &mut self.blocks[block]);
        let value = self.values.insert(ValueData::new(ty, Owner::Block(block), data.arguments.len()));
        data.arguments.push(value);
        data.argument_locs.push(loc);
        self.record_region_change(block.parent_region(self));
        value
    }

    /// Erases the arguments of a block for which `stays` does not hold.
    ///
    /// # Panics
    /// If one of those is still used.
    pub fn retain_arguments(&mut self, block: Block, stays: impl Fn(Value) -> bool) {
        let data = &mut self.blocks[block];
        let old = std::mem::take(&mut data.arguments).into_iter().zip(std::mem::take(&mut data.argument_locs));
        for (value, loc) in old {
            if stays(value) {
                self.values[value].position = self.blocks[block].arguments.len() as u32;
                self.blocks[block].arguments.push(value);
                self.blocks[block].argument_locs.push(loc);
            } else {
                assert!(value.is_unused(self), "cannot erase a block argument that is still used");
                self.values.remove(value);
            }
        }
        self.record_region_change(block.parent_region(self));
    }

    /// Changes where a value is said to come from; for a result, that is its op's location.
    #[track_caller]
    pub fn set_value_loc(&mut self, value: Value, loc: Location) {
        match value.def(self) {
            ValueDef::Result(op, _) => self.set_loc(op, loc),
            ValueDef::Argument(block, position) => self.blocks[block].argument_locs[position] = loc,
        }
    }
}
