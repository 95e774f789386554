//! Merging blocks that do the same, and dropping block arguments that always receive the same value.

use hashbrown::{HashMap, HashSet};

use super::Signature;
use super::block_arguments::erase_arguments;
use crate::interfaces::DynBranchOpInterface;
use crate::ir::{Block, Ir, Region};

/// Makes the branches to each block of `region` go to the first that does the same. Returns whether any did.
pub(super) fn merge_equal_blocks(ir: &mut Ir, region: Region) -> bool {
    let (mut firsts, mut changed) = (HashMap::new(), false);
    for block in region.blocks(ir).skip(1).collect::<Vec<Block>>() {
        let Some(signature) = Signature::of_block(ir, block) else { continue };
        let first = *firsts.entry(signature).or_insert(block);
        if first != block {
            for (branch, position) in block.uses(ir).collect::<Vec<_>>() {
                ir.set_successor(branch, position, first);
            }
            ir.erase_blocks(&[block]);
            changed = true;
        }
    }
    changed
}

/// Replaces each argument of a block of `region` by the value that every branch passes for it. Returns whether any was.
pub(super) fn drop_uniform_arguments(ir: &mut Ir, region: Region) -> bool {
    let (mut blocks, mut replaced) = (Vec::new(), HashSet::new());
    for block in region.blocks(ir).skip(1).collect::<Vec<Block>>() {
        let branch = |(op, successor)| Some((ir.cast::<DynBranchOpInterface>(op)?, successor));
        let Some(branches) = block.uses(ir).map(branch).collect::<Option<Vec<_>>>() else { continue };
        for position in (0..block.arguments(ir).len()).rev() {
            let argument = block.arguments(ir)[position];
            let mut passed =
                branches.iter().map(|&(branch, successor)| branch.forwarded_values(ir, successor)[position]);
            let uniform = passed.next().filter(|&first| passed.all(|value| value == first));
            let Some(value) = uniform.filter(|&value| value != argument && value.ty(ir) == argument.ty(ir)) else {
                continue;
            };
            ir.replace_all_uses(argument, value);
            replaced.insert(argument);
            blocks.push(block);
        }
    }
    blocks.dedup();
    erase_arguments(ir, &blocks, |argument| replaced.contains(&argument));
    !blocks.is_empty()
}
