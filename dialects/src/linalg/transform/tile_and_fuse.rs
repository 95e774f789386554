//! The pass that tiles the last op of each chain and fuses its producers.

use std::collections::{HashSet, VecDeque};

use opsmith::{GreedyOptions, Ir, Op, OpOperand, Pass, PassOptions, PassResult, Patterns, PipelineError};

use super::{MOST_COPIES, TiledOp, tile};
use crate::linalg::DynLinalgOp;

/// How many ops before a nest are searched for the producers of its buffers.
const MOST_OPS_SEARCHED: usize = 1024;

/// After how many producers that cannot be fused the search ends.
const MOST_DECLINED: usize = 16;

/// Tiles the last structured op of each chain along its leading loops, and fuses its producers from the same block, and
/// theirs. A producer that cannot be fused, or is also needed whole, ends a chain of its own.
#[derive(Clone, Debug)]
pub struct TileAndFuse {
    sizes: Vec<i64>,
}

impl TileAndFuse {
    /// The pass with these tile sizes, where 0 leaves a loop whole.
    pub fn new(sizes: impl IntoIterator<Item = u32>) -> Self {
        Self { sizes: sizes.into_iter().map(i64::from).collect() }
    }
}

impl Pass for TileAndFuse {
    const NAME: &'static str = "linalg-tile-and-fuse";
    const SUMMARY: &'static str = "Tile the last structured op of each chain and fuse its producers";
    const OPTIONS: &'static [(&'static str, &'static str)] =
        &[("tile-sizes", "the tile's size along each leading loop, where 0 leaves a loop whole")];

    fn from_options(options: &PassOptions<'_>) -> Result<Self, PipelineError> {
        let sizes = options.list::<i64>("tile-sizes")?.filter(|sizes| !sizes.is_empty());
        let sizes = sizes.ok_or("the option 'tile-sizes' is required, as in tile-sizes=2,3")?;
        match sizes.iter().find(|&&size| size < 0) {
            Some(size) => Err(format!("a tile size cannot be negative, but 'tile-sizes' has {size}").into()),
            None => Ok(Self { sizes }),
        }
    }

    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        let (mut copied, mut has_tiled) = (HashSet::new(), false);
        // Consumers come first, so whatever is still needed when its turn comes is the last of a chain.
        let structured: Vec<DynLinalgOp> = root.walk(ir).skip(1).filter_map(|op| ir.cast(op)).collect();
        for op in structured.into_iter().rev() {
            if !op.is_live(ir) || op.enclosing::<DynLinalgOp>(ir).is_some() {
                continue;
            }
            if copied.contains(&*op) && op.is_unused(ir) {
                ir.erase_op(op);
            } else if let Ok(mut tiled) = tile(ir, op, &self.sizes) {
                has_tiled = true;
                fuse_tensors(ir, &tiled, &mut copied);
                fuse_buffers(ir, &mut tiled);
            }
        }
        if has_tiled {
            // Folding merges the constants and drops the sizes that nothing came to use.
            ir.apply_patterns_with(root, &Patterns::new(), GreedyOptions::new().simplify_regions(false));
        }
        Ok(())
    }
}

fn fuse_tensors(ir: &mut Ir, tiled: &TiledOp, copied: &mut HashSet<Op>) {
    let (block, mut copies) = (tiled.loops()[0].parent_block(ir), 0);
    let mut pending = VecDeque::from([tiled.op()]);
    while let Some(consumer) = pending.pop_front() {
        for operand in (0..consumer.operands(ir).len()).map(|position| OpOperand::new(consumer, position)) {
            let producer = tiled.tensor_producer(ir, operand).filter(|producer| producer.parent_block(ir) == block);
            if let Some(producer) = producer.filter(|_| copies < MOST_COPIES)
                && let Ok(copy) = tiled.fuse_tensor_producer(ir, operand)
            {
                copies += 1;
                copied.insert(*producer);
                pending.push_back(copy);
            }
        }
    }
}

fn fuse_buffers(ir: &mut Ir, tiled: &mut TiledOp) {
    if !tiled.op().has_buffer_semantics(ir) {
        return;
    }
    let earlier =
        std::iter::successors(tiled.loops()[0].previous_op(ir), |op| op.previous_op(ir)).take(MOST_OPS_SEARCHED);
    let mut declined = 0;
    for producer in earlier.filter_map(|op| ir.cast::<DynLinalgOp>(op)).collect::<Vec<_>>() {
        if declined < MOST_DECLINED && producer.inits(ir).into_iter().any(|buffer| tiled.accesses_buffer(buffer)) {
            // One that is declined stays where it is, and is tiled in its own turn.
            declined += usize::from(tiled.fuse_buffer_producer(ir, producer).is_err());
        }
    }
}
