//! `--strip-debuginfo`.

use super::StripDebugInfo;
use crate::context::Location;
use crate::ir::{Ir, Op, Values};
use crate::transform::{PassResult, RunPass};

impl RunPass for StripDebugInfo {
    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        for op in Vec::from_iter(root.walk(ir)) {
            ir.set_loc(op, Location::UNKNOWN);
            let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
            for argument in Values::from_iter(blocks.flat_map(|block| block.arguments(ir)).copied()) {
                ir.set_value_loc(argument, Location::UNKNOWN);
            }
        }
        Ok(())
    }
}
