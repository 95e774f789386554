//! `--strip-debuginfo`.

use crate::context::Location;
use crate::ir::{Ir, Op, Values};
use crate::transform::{Pass, PassOptions, PassResult, PipelineError};

/// Makes the location of every op and block argument unknown.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct StripDebugInfo;

impl Pass for StripDebugInfo {
    const NAME: &'static str = "strip-debuginfo";
    const SUMMARY: &'static str = "Forget all locations";

    fn from_options(_: &PassOptions<'_>) -> Result<Self, PipelineError> {
        Ok(Self)
    }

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
