//! The terminator of a parallel op.

use super::DynInParallelOpInterface;
use crate::context::VerifyResult;
use crate::ir::Ir;

pub(super) fn verify(ir: &Ir, op: DynInParallelOpInterface) -> VerifyResult {
    match op.regions(ir) {
        [region] if region.num_blocks(ir) == 1 => Ok(()),
        [_] => Err(op.plain_error(ir, "expected single block op region")),
        _ => Err(op.plain_error(ir, "expected single region op")),
    }
}
