//! The pass that tiles the last op of each chain and fuses its producers.

use hashbrown::HashMap;
use opsmith::{Block, GreedyOptions, Ir, Op, PassResult, Patterns, PipelineError, RunPass};

use super::alias::{AccessTable, Memories};
use super::fuse_tensors::fuse_tensor_producers;
use super::part::Sizes;
use super::tile::{TiledOp, tile_with};
use crate::linalg::{DynLinalgOp, TileAndFuse};
use crate::tensor::DimOp;

impl RunPass for TileAndFuse {
    fn check_options(&self) -> Result<(), PipelineError> {
        match self.tile_sizes.iter().find(|&&size| size < 0) {
            Some(size) => Err(format!("a tile size cannot be negative, but 'tile-sizes' has {size}").into()),
            None if self.tile_sizes.is_empty() => {
                Err("the option 'tile-sizes' is required, as in tile-sizes=2,3".into())
            }
            None => Ok(()),
        }
    }

    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        let (mut sizes, mut memories, mut has_tiled) = (Sizes::default(), Memories::default(), false);
        // A producer can only be moved if nothing asks for the size of its result.
        for query in root.walk(ir).filter_map(|op| ir.cast::<DimOp>(op)).collect::<Vec<_>>() {
            if query.source(ir).defined_by::<DynLinalgOp>(ir).is_some() {
                let origin = sizes.origin(ir, query.source(ir));
                query.set_source(ir, origin);
            }
        }
        for block in blocks_outside_bodies(ir, root) {
            has_tiled |= self.run_on_block(ir, block, &mut sizes, &mut memories);
        }
        if has_tiled {
            // Folding merges the constants and drops the sizes that nothing came to use.
            ir.apply_patterns_with(root, &Patterns::new(), GreedyOptions::new().simplify_regions(false));
        }
        Ok(())
    }
}

impl TileAndFuse {
    /// Says whether it tiled anything. Consumers come first, so an op that no nest has taken is the last of a chain.
    fn run_on_block(&self, ir: &mut Ir, block: Block, sizes: &mut Sizes, memories: &mut Memories) -> bool {
        let ops: Vec<Op> = block.ops(ir).skip_while(|op| !op.is::<DynLinalgOp>(ir)).collect();
        let places: HashMap<Op, usize> = ops.iter().copied().zip(0..).filter(|it| it.0.is::<DynLinalgOp>(ir)).collect();
        // What the ops after the current one access, each at the place where it now runs, and the nests among them.
        let (mut later, mut nests) = (AccessTable::default(), HashMap::new());
        let mut has_tiled = false;
        for (place, &op) in ops.iter().enumerate().rev() {
            if !op.is_live(ir) {
                continue;
            }
            if let Some(op) = ir.cast::<DynLinalgOp>(op) {
                let reader = op.inits(ir).first().and_then(|&buffer| later.first_access(buffer));
                if let Some((place, nest)) =
                    reader.and_then(|(place, _)| nests.get_mut(&place).map(|nest| (place, nest)))
                    && TiledOp::fuse_buffer_producer_with(nest, ir, op, (&mut later, place), memories).is_ok()
                {
                    continue;
                }
                if let Ok(nest) = tile_with(ir, op, &self.tile_sizes, sizes, memories) {
                    has_tiled = true;
                    if nest.accesses.is_empty() {
                        fuse_tensor_producers(ir, &nest, (&places, place), sizes);
                    } else {
                        nest.accesses.iter().for_each(|&access| later.insert(access, place));
                        nests.insert(place, nest);
                    }
                    continue;
                }
            }
            // Only an op before a nest can stand in the way of a producer.
            if !nests.is_empty() {
                memories.accesses_of(ir, op).into_iter().for_each(|access| later.insert(access, place));
            }
        }
        has_tiled
    }
}

/// The blocks within `root`, except those within a structured op.
fn blocks_outside_bodies(ir: &Ir, root: Op) -> Vec<Block> {
    let (mut blocks, mut walk) = (Vec::new(), root.walk(ir));
    while let Some(op) = walk.next() {
        match op.is::<DynLinalgOp>(ir) {
            true => walk.skip_regions(),
            false => blocks.extend(op.regions(ir).iter().flat_map(|region| region.blocks(ir))),
        }
    }
    blocks
}
