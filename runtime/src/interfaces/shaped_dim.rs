//! Ops that measure a dimension.

use super::DynShapedDimOpInterface;
use crate::context::VerifyResult;
use crate::ir::Ir;

pub(super) fn verify(ir: &Ir, op: DynShapedDimOpInterface) -> VerifyResult {
    match op.results(ir) {
        [result] if result.ty(ir).is_index() => Ok(()),
        [_] => Err(op.plain_error(ir, "expect index result type")),
        _ => Err(op.plain_error(ir, "expected single op result")),
    }
}
