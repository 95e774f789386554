//! Whether an op may run again before the stack of its scope is freed.

use hashbrown::{HashMap, HashSet};

use super::components::components;
use crate::interfaces::{DynLoopLikeOpInterface, DynRegionBranchOpInterface, RegionPoint};
use crate::ir::{Block, Ir, Op, Region};

/// Remembers which blocks lie on a cycle of branches.
#[derive(Default)]
pub(super) struct Cycles {
    cyclic_blocks: HashMap<Region, HashSet<Block>>,
}

impl Cycles {
    pub fn may_repeat(&mut self, ir: &Ir, mut op: Op) -> bool {
        while let Some((block, region)) = op.parent_block(ir).zip(op.parent_region(ir)) {
            if !block.is_entry(ir)
                && self.cyclic_blocks.entry(region).or_insert_with(|| cyclic_blocks(ir, region)).contains(&block)
            {
                return true;
            }
            let Some(parent) = region.parent_op(ir) else { break };
            if parent.frees_stack(ir) {
                break;
            }
            if !runs_once(ir, parent, region) {
                return true;
            }
            op = parent;
        }
        false
    }
}

fn runs_once(ir: &Ir, op: Op, region: Region) -> bool {
    let only_leaves = |op: DynRegionBranchOpInterface| op.successor_regions(ir, region.into()) == [RegionPoint::Parent];
    !op.is::<DynLoopLikeOpInterface>(ir) && ir.cast(op).is_some_and(only_leaves)
}

fn cyclic_blocks(ir: &Ir, region: Region) -> HashSet<Block> {
    let blocks: Vec<Block> = region.blocks(ir).collect();
    let numbers: HashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
    let targets =
        |block: &Block| block.successors(ir).iter().filter_map(|target| numbers.get(target).copied()).collect();
    let edges: Vec<Vec<usize>> = blocks.iter().map(targets).collect();
    let is_cycle = |members: &Vec<usize>| members.len() > 1 || edges[members[0]].contains(&members[0]);
    components(&edges).into_iter().filter(is_cycle).flatten().map(|member| blocks[member]).collect()
}
