//! How likely the successors or the regions of an op are.

use super::{DynWeightedBranchOpInterface, DynWeightedRegionBranchOpInterface};
use crate::context::{DenseI32ArrayAttr, VerifyResult};
use crate::ir::{Ir, Op};

pub(super) fn stored(ir: &Ir, op: Op, name: &str) -> Vec<i32> {
    op.attr(ir, name).and_then(|it| it.cast::<DenseI32ArrayAttr>(ir)).map_or(Vec::new(), |it| it.values(ir).to_vec())
}

pub(super) fn verify_branch(ir: &Ir, op: DynWeightedBranchOpInterface) -> VerifyResult {
    verify(ir, *op, &op.weights(ir), op.successors(ir).len(), "branch", "successors")
}

pub(super) fn verify_regions(ir: &Ir, op: DynWeightedRegionBranchOpInterface) -> VerifyResult {
    verify(ir, *op, &op.weights(ir), op.regions(ir).len(), "region", "regions")
}

fn verify(ir: &Ir, op: Op, weights: &[i32], count: usize, kind: &str, parts: &str) -> VerifyResult {
    let message = match weights.len() {
        0 => return Ok(()),
        given if given != count => {
            format!("expects number of {kind} weights to match number of {parts}: {given} vs {count}")
        }
        _ if weights.iter().all(|&it| it == 0) => "branch weights cannot all be zero".to_owned(),
        _ => return Ok(()),
    };
    Err(op.plain_error(ir, message))
}
