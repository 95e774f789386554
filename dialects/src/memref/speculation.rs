//! When the ops that are undefined for some operands are known not to be.

use opsmith::{DYNAMIC, Ir, UnrankedMemRefType};

use super::{CastOp, CollapseShapeOp, DimOp, ExpandShapeOp};
use crate::shapes::reshape::{is_sure_expansion, pieces};
use crate::shapes::{existing_dim, speculatable_if};

speculatable_if! {
    CastOp: |ir, op| op.dest(ir).ty(ir).is::<UnrankedMemRefType>(ir) || op.only_forgets(ir);
    CollapseShapeOp: |ir, op| is_sure_to_be_even(ir, op);
    DimOp: |ir, op| existing_dim(ir, op.source(ir), op.index(ir)).is_some();
    ExpandShapeOp: |ir, op| {
        let (source, result) = (op.src_type(ir).shape(ir), op.result_type(ir).shape(ir));
        is_sure_expansion(ir, source, &op.reassociation(ir), &op.mixed_output_shape(ir), result)
    };
}

/// Whether the verifier could tell that the elements of each group are evenly spaced.
fn is_sure_to_be_even(ir: &Ir, op: CollapseShapeOp) -> bool {
    let (source, groups) = (op.src_type(ir), op.reassociation(ir));
    let is_known = |numbers: &[i64]| pieces(&groups, numbers).all(|piece| piece.len() < 2 || !piece.contains(&DYNAMIC));
    source.has_identity_layout(ir)
        || (is_known(source.shape(ir)) && source.strides_and_offset(ir).is_some_and(|(strides, _)| is_known(&strides)))
}
