//! Which blocks control can reach, kept up to date while patterns change branches.
//!
//! Dominance does not hold in unreachable code, so a value there can come to depend on itself, and patterns that follow
//! definitions would never end. The driver leaves such blocks alone until it erases them.

use hashbrown::{HashMap, HashSet};

use crate::ir::{Block, Ir, Op, Region};

/// A block stays reachable while a reachable block that comes before it in reverse post-order branches to it. That is
/// exact for reducible control flow; otherwise a block may be passed over until the next round.
#[derive(Default)]
pub(super) struct Reachability {
    /// The number decreases along every edge that does not close a cycle. Only regions of several blocks are numbered.
    post_order: HashMap<Block, usize>,
    unreachable: HashSet<Block>,
}

impl Reachability {
    /// Numbers the blocks of `region`, erases those that cannot be reached, and says whether there were any.
    pub fn erase_unreachable(&mut self, ir: &mut Ir, region: Region) -> bool {
        let Some(entry) = region.entry(ir).filter(|_| region.num_blocks(ir) > 1) else { return false };
        let mut path = vec![(entry, 0)];
        let mut finished = 0;
        self.post_order.insert(entry, 0);
        while let Some((block, next)) = path.pop() {
            if let Some(&successor) = block.successors(ir).get(next) {
                path.push((block, next + 1));
                if self.post_order.try_insert(successor, 0).is_ok() {
                    path.push((successor, 0));
                }
            } else {
                finished += 1;
                self.post_order.insert(block, finished);
            }
        }
        let unreachable: Vec<Block> = region.blocks(ir).filter(|block| !self.post_order.contains_key(block)).collect();
        if !unreachable.is_empty() {
            ir.erase_blocks(&unreachable);
        }
        !unreachable.is_empty()
    }

    /// Takes note that a branch to `block` is gone.
    pub fn lose_predecessor(&mut self, ir: &Ir, block: Block) {
        let mut pending: smallvec::SmallVec<[Block; 8]> = smallvec::smallvec![block];
        while let Some(block) = pending.pop() {
            if block.is_live(ir)
                && !block.is_entry(ir)
                && !self.has_reachable_predecessor(ir, block)
                && self.unreachable.insert(block)
            {
                pending.extend_from_slice(block.successors(ir));
            }
        }
    }

    /// Whether `op` lies in a block that may have become unreachable.
    #[inline]
    pub fn may_be_unreachable(&self, ir: &Ir, op: Op) -> bool {
        let mut blocks = std::iter::successors(op.parent_block(ir), |block| block.parent_op(ir)?.parent_block(ir));
        !self.unreachable.is_empty() && blocks.any(|block| self.unreachable.contains(&block))
    }

    fn has_reachable_predecessor(&self, ir: &Ir, block: Block) -> bool {
        let own = self.post_order.get(&block);
        let comes_before = |other: Block| self.post_order.get(&other).zip(own).is_none_or(|(other, own)| other > own);
        block.predecessors(ir).any(|other| other != block && !self.unreachable.contains(&other) && comes_before(other))
    }
}
