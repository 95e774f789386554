//! The order of ops in a block: inserting, moving and splitting.

use crate::ir::{Block, Change, Ir, Op, Value, Values};

/// The gap left between the order labels of ops that are added at either end of a block.
const STRIDE: u64 = 1 << 32;

/// A place for an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InsertionPoint {
    /// Just before this op.
    Before(Op),
    /// Just after this op.
    After(Op),
    /// At the start of this block.
    Start(Block),
    /// At the end of this block.
    End(Block),
}

impl InsertionPoint {
    /// The block of the place, or `None` beside an op that is in no block.
    #[track_caller]
    pub fn block(self, ir: &Ir) -> Option<Block> {
        match self {
            Self::Before(op) | Self::After(op) => op.parent_block(ir),
            Self::Start(block) | Self::End(block) => Some(block),
        }
    }

    /// The op that follows the place.
    #[track_caller]
    pub(crate) fn next_op(self, ir: &Ir) -> Option<Op> {
        match self {
            Self::Before(op) => Some(op),
            Self::After(op) => op.next_op(ir),
            Self::Start(block) => block.first_op(ir),
            Self::End(_) => None,
        }
    }

    #[track_caller]
    fn resolve(self, ir: &Ir) -> (Block, Option<Op>) {
        let block = match self {
            Self::Start(block) | Self::End(block) => block,
            Self::Before(op) | Self::After(op) => match op.parent_block(ir) {
                Some(block) => block,
                None => panic!("cannot insert beside '{}', which is in no block", op.name(ir)),
            },
        };
        block.assert_live(ir);
        (block, self.next_op(ir))
    }
}

impl Ir {
    /// Puts `op`, wherever it is, at `point`.
    ///
    /// # Panics
    /// If `point` lies within `op`, or is beside an op that is in no block.
    #[track_caller]
    pub fn move_op(&mut self, op: impl Into<Op>, point: InsertionPoint) {
        let op = op.into();
        let (block, next) = point.resolve(self);
        if !op.regions(self).is_empty() {
            let within = block.parent_op(self).is_some_and(|parent| op.contains(self, parent));
            assert!(!within, "cannot move '{}' into itself", op.name(self));
        }
        if next != Some(op) {
            self.detach_op(op);
            self.link(op, block, next);
        }
    }

    /// Moves all ops of `block` to `point`, in order. Its arguments stay.
    ///
    /// # Panics
    /// If `point` lies within `block`, or is beside an op that is in no block.
    #[track_caller]
    pub fn move_ops(&mut self, block: Block, point: InsertionPoint) {
        let (target, next) = point.resolve(self);
        let mut enclosing = std::iter::successors(Some(target), |block| block.parent_op(self)?.parent_block(self));
        assert!(enclosing.all(|outer| outer != block), "cannot move the ops of {} into itself", block.described(self));
        while let Some(op) = block.first_op(self) {
            self.detach_op(op);
            self.link(op, target, next);
        }
    }

    /// Moves all ops of `block` to `point`, makes them use `arguments` for the block's own, and erases the block.
    ///
    /// # Panics
    /// If there is not one value for each argument, something still branches to `block`, or `point` lies within it.
    #[track_caller]
    pub fn inline_block(&mut self, block: Block, point: InsertionPoint, arguments: impl IntoIterator<Item = Value>) {
        let (old, new) = (Values::from(block.arguments(self)), Values::from_iter(arguments));
        let (needed, given) = (old.len(), new.len());
        assert!(
            needed == given,
            "cannot replace the {needed} arguments of {} by {given} values",
            block.described(self)
        );
        if let Some((branch, _)) = block.uses(self).next() {
            panic!("cannot inline {}: '{}' still branches to it", block.described(self), branch.name(self));
        }
        self.move_ops(block, point);
        old.into_iter().zip(new).for_each(|(old, new)| self.replace_all_uses(old, new));
        self.erase_blocks(&[block]);
    }

    /// Inlines `source` at the end of `target`, as [`inline_block`](Self::inline_block) does.
    #[track_caller]
    pub fn merge_blocks(&mut self, source: Block, target: Block, arguments: impl IntoIterator<Item = Value>) {
        self.inline_block(source, InsertionPoint::End(target), arguments);
    }

    /// Moves the ops from `point` on into a new block that follows theirs, and returns it.
    ///
    /// # Panics
    /// If `point` is beside an op that is in no block.
    #[track_caller]
    pub fn split_block(&mut self, point: InsertionPoint) -> Block {
        let (block, mut moving) = point.resolve(self);
        let rest = self.create_block([]);
        if let Some(region) = block.parent_region(self) {
            self.move_block(rest, region, block.next_block(self));
        }
        while let Some(op) = moving {
            moving = op.next_op(self);
            self.detach_op(op);
            self.link(op, rest, None);
        }
        rest
    }

    /// Takes `op` out of its block, if it is in one. It keeps its operands and uses.
    #[track_caller]
    pub fn detach_op(&mut self, op: impl Into<Op>) {
        let data = &mut self.ops[op.into()];
        let Some(block) = data.parent.take() else { return };
        let (previous, next) = (data.previous.take(), data.next.take());
        *previous.map_or(&mut self.blocks[block].first, |previous| &mut self.ops[previous].next) = next;
        *next.map_or(&mut self.blocks[block].last, |next| &mut self.ops[next].previous) = previous;
        self.touch(block);
    }

    /// Puts `op`, which is in no block and does not hold `block`, at the end of that.
    #[inline]
    pub(crate) fn append_op(&mut self, op: Op, block: Block) {
        self.link(op, block, None);
    }

    fn link(&mut self, op: Op, block: Block, next: Option<Op>) {
        let previous = match next {
            Some(next) => self.ops[next].previous.replace(op),
            None => self.blocks[block].last.replace(op),
        };
        let mut order = None;
        match previous.map(|previous| &mut self.ops[previous]) {
            Some(previous) => (previous.next, order) = (Some(op), previous.order.checked_add(STRIDE)),
            None => self.blocks[block].first = Some(op),
        }
        let data = &mut self.ops[op];
        (data.parent, data.previous, data.next) = (Some(block), previous, next);
        match order.filter(|_| next.is_none()) {
            Some(last) => data.order = last,
            None => self.label(op, block),
        }
        self.record(Change::Inserted(op));
    }

    /// Gives a newly linked op its order label. Where its neighbours leave no room, the following ops are spread out
    /// until `n` of them span more than `n * n` labels, as Dietz and Sleator do, which keeps relabelling rare.
    #[inline(never)]
    fn label(&mut self, op: Op, block: Block) {
        let order = |op: Option<Op>| op.map(|op| self.ops[op].order);
        let floor = match (order(op.previous_op(self)), order(op.next_op(self))) {
            (Some(previous), _) => previous,
            (None, Some(next)) => next.saturating_sub(2 * STRIDE),
            (None, None) => u64::MAX / 4,
        };
        let (mut count, mut beyond) = (1_u64, op.next_op(self));
        let step = loop {
            let Some(next) = beyond else { break STRIDE };
            let room = self.ops[next].order - floor;
            if room > count * count {
                break (room / (count + 1)).min(STRIDE);
            }
            (count, beyond) = (count + 1, next.next_op(self));
        };
        match count.checked_mul(step).and_then(|span| floor.checked_add(span)) {
            Some(_) => self.relabel(Some(op), beyond, floor, step),
            None => self.relabel(block.first_op(self), None, u64::MAX / 4, STRIDE),
        }
    }

    fn relabel(&mut self, mut from: Option<Op>, until: Option<Op>, mut order: u64, step: u64) {
        while let Some(op) = from.filter(|_| from != until) {
            order += step;
            self.ops[op].order = order;
            from = op.next_op(self);
        }
    }
}
