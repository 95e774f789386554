//! When the ops that are undefined for some operands are known not to be.

use opsmith::interfaces::{OffsetSizeAndStrideOpInterface, Slice};
use opsmith::{DYNAMIC, FoldResult, Ir, List, Speculatability, Value};

use super::sizes::shape_of;
use super::*;
use crate::shapes::reshape::is_sure_expansion;
use crate::shapes::{dynamic_count, is_at_least_as_static, is_non_negative, speculatable_if};

speculatable_if! {
    BitcastOp: |ir, op| claims_nothing(ir, op.source(ir), op.dest(ir));
    CastOp: |ir, op| claims_nothing(ir, op.source(ir), op.dest(ir));
    DimOp: |ir, op| op.known_dim(ir).is_some();

    EmptyOp: |ir, op| are_non_negative(ir, op.mixed_sizes(ir));
    SplatOp: |ir, op| are_non_negative(ir, op.mixed_sizes(ir));
    ConcatOp: |ir, op| {
        let is_settled = |&input: &Value| {
            (0..).zip(shape_of(ir, input)).all(|(dim, &size)| size != DYNAMIC || dim == op.dim(ir))
        };
        op.operands(ir).iter().all(is_settled)
            && op.inferred_type(ir).is_ok_and(|ty| is_at_least_as_static(ty.shape(ir), op.result_type(ir).shape(ir)))
    };
    PadOp: |ir, op| {
        let (low, high) = (op.mixed_low(ir), op.mixed_high(ir));
        let is_safe = pad::inferred_shape(ir, op.source(ir), &low, &high).as_deref() == Some(op.result_type(ir).shape(ir))
            && are_non_negative(ir, low)
            && are_non_negative(ir, high);
        if is_safe { Speculatability::RecursivelySpeculatable } else { Speculatability::NotSpeculatable }
    };

    ExtractOp: |ir, op| elements::flat_position(ir, op.tensor_type(ir).shape(ir), &op.indices(ir)).is_some();
    InsertOp: |ir, op| elements::flat_position(ir, op.dest_type(ir).shape(ir), &op.indices(ir)).is_some();
    ExtractSliceOp: |ir, op| is_sure_to_fit(ir, op.source_type(ir).shape(ir), &op.mixed_slice(ir));
    InsertSliceOp: |ir, op| {
        dynamic_count(op.static_sizes(ir)) == 0 && is_sure_to_fit(ir, op.dest_type(ir).shape(ir), &op.mixed_slice(ir))
    };

    CollapseShapeOp: |ir, op| {
        !shape_of(ir, op.result(ir)).is_empty() || shape_of(ir, op.src(ir)).iter().all(|&size| size == 1)
    };
    ExpandShapeOp: |ir, op| {
        let (source, result) = (shape_of(ir, op.src(ir)), shape_of(ir, op.result(ir)));
        is_sure_expansion(ir, source, &op.reassociation(ir), &op.mixed_sizes(ir), result)
    };
}

/// Whether the type of `result` says nothing about the shape that the type of `source` does not.
fn claims_nothing(ir: &Ir, source: Value, result: Value) -> bool {
    let [known, claimed] = [source, result].map(|value| value.ty(ir).ranked_shape(ir));
    claimed.is_none_or(|claimed| known.is_some_and(|known| is_at_least_as_static(known, claimed)))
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

fn are_non_negative(ir: &Ir, sizes: List<FoldResult>) -> bool {
    sizes.into_iter().all(|size| is_non_negative(ir, size))
}
