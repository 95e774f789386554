//! The conditions under which an op is sure to be defined, where its spec cannot state them.

use opsmith::{DYNAMIC, Ir, Op, UnrankedMemRefType};

use super::{CastOp, CollapseShapeOp, ExpandShapeOp};
use crate::shapes::reshape::{is_sure_expansion, pieces};

pub(super) fn cast_only_forgets(op: Op, ir: &Ir) -> bool {
    CastOp(op).dest(ir).ty(ir).is::<UnrankedMemRefType>(ir) || CastOp(op).only_forgets(ir)
}

pub(super) fn expansion_fits(op: Op, ir: &Ir) -> bool {
    let op = ExpandShapeOp(op);
    let (source, result) = (op.src_type(ir).shape(ir), op.result_type(ir).shape(ir));
    is_sure_expansion(ir, source, &op.reassociation(ir), &op.mixed_output_shape(ir), result)
}

/// Whether the verifier could tell that the elements of each group are evenly spaced.
pub(super) fn groups_are_even(op: Op, ir: &Ir) -> bool {
    let (source, groups) = (CollapseShapeOp(op).src_type(ir), CollapseShapeOp(op).reassociation(ir));
    let is_known = |numbers: &[i64]| pieces(&groups, numbers).all(|piece| piece.len() < 2 || !piece.contains(&DYNAMIC));
    source.has_identity_layout(ir)
        || (is_known(source.shape(ir)) && source.strides_and_offset(ir).is_some_and(|(strides, _)| is_known(&strides)))
}
