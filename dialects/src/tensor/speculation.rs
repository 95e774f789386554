//! The conditions under which an op is sure to be defined, where its spec cannot state them.

use opsmith::interfaces::{OffsetSizeAndStrideOpInterface, Slice};
use opsmith::{DYNAMIC, Ir, Op, Value};

use super::sizes::shape_of;
use super::{ConcatOp, ExpandShapeOp, ExtractSliceOp, InsertSliceOp, PadOp, pad};
use crate::shapes::reshape::is_sure_expansion;
use crate::shapes::{dynamic_count, is_at_least_as_static, is_non_negative};

/// Whether the type of the result says nothing about the shape that the type of the source does not.
pub(super) fn cast_claims_nothing(op: Op, ir: &Ir) -> bool {
    let [known, claimed] = [op.operands(ir)[0], op.results(ir)[0]].map(|value| value.ty(ir).ranked_shape(ir));
    claimed.is_none_or(|claimed| known.is_some_and(|known| is_at_least_as_static(known, claimed)))
}

pub(super) fn concat_fits(op: Op, ir: &Ir) -> bool {
    let op = ConcatOp(op);
    let is_settled =
        |&input: &Value| (0..).zip(shape_of(ir, input)).all(|(dim, &size)| size != DYNAMIC || dim == op.dim(ir));
    op.operands(ir).iter().all(is_settled)
        && op.inferred_type(ir).is_ok_and(|ty| is_at_least_as_static(ty.shape(ir), op.result_type(ir).shape(ir)))
}

pub(super) fn padding_fits(op: Op, ir: &Ir) -> bool {
    let op = PadOp(op);
    let (low, high) = (op.mixed_low(ir), op.mixed_high(ir));
    pad::inferred_shape(ir, op.source(ir), &low, &high).as_deref() == Some(op.result_type(ir).shape(ir))
        && low.into_iter().chain(high).all(|size| is_non_negative(ir, size))
}

pub(super) fn expansion_fits(op: Op, ir: &Ir) -> bool {
    let op = ExpandShapeOp(op);
    let (source, result) = (shape_of(ir, op.src(ir)), shape_of(ir, op.result(ir)));
    is_sure_expansion(ir, source, &op.reassociation(ir), &op.mixed_sizes(ir), result)
}

pub(super) fn extracted_slice_fits(op: Op, ir: &Ir) -> bool {
    let op = ExtractSliceOp(op);
    is_sure_to_fit(ir, op.source_type(ir).shape(ir), &op.mixed_slice(ir))
}

pub(super) fn inserted_slice_fits(op: Op, ir: &Ir) -> bool {
    let op = InsertSliceOp(op);
    dynamic_count(op.static_sizes(ir)) == 0 && is_sure_to_fit(ir, op.dest_type(ir).shape(ir), &op.mixed_slice(ir))
}

/// Whether `slice` lies within `shape` whenever the program runs.
fn is_sure_to_fit(ir: &Ir, shape: &[i64], slice: &Slice) -> bool {
    let fits = |dim: usize| {
        let [offset, size, stride] =
            [&slice.offsets, &slice.sizes, &slice.strides].map(|list| list[dim].constant_int(ir));
        let (first, size) = (i128::from(offset?), i128::from(size?));
        let (last, extent) = (first + (size - 1).max(0) * i128::from(stride?), 0..i128::from(shape[dim]));
        Some(size >= 0 && extent.contains(&first) && extent.contains(&last))
    };
    (0..shape.len()).all(|dim| fits(dim) == Some(true))
}
