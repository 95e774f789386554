//! The three ops on slices: building, verifying and measuring them.

use opsmith::interfaces::{
    DynInParallelOpInterface, OffsetSizeAndStrideOpInterface, ParallelCombiningOpInterface,
    ReifyRankedShapedTypeOpInterface, Slice,
};
use opsmith::{
    Builder, DYNAMIC, FoldResult, IntoValue, Ir, List, Op, RankedTensorType, Value, Values, Verify, VerifyResult,
};

use super::{ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp, mixed_size};
use crate::shapes::slice;

/// The tensor that an op takes a slice of, and the one that has the slice's elements.
pub(super) struct Sides {
    pub whole: fn(Op, &Ir) -> Value,
    pub part: fn(Op, &Ir) -> Value,
}

/// Which of `sizes` a tensor of shape `part` leaves out.
pub(super) fn dropped_dims(sizes: &[i64], part: &[i64]) -> List<bool> {
    slice::dropped_dims(sizes, part).unwrap_or_else(|| sizes.iter().map(|_| false).collect())
}

/// `slice` with each static size of `part` in place of its own. `part` lacks the `dropped` dimensions.
pub(super) fn with_static_sizes(ir: &Ir, mut slice: Slice, dropped: &[bool], part: &[i64]) -> Slice {
    let kept = slice.sizes.iter_mut().zip(dropped).filter(|&(_, &dropped)| !dropped);
    for ((size, _), &known) in kept.zip(part).filter(|&(_, &known)| known != DYNAMIC) {
        *size = FoldResult::index(ir, known);
    }
    slice
}

/// Checks that the slice of `op` lies within `whole` and has the type `part`.
fn verify_slice(
    ir: &Ir,
    op: impl OffsetSizeAndStrideOpInterface + Into<Op>,
    whole: RankedTensorType,
    part: RankedTensorType,
) -> VerifyResult {
    let sizes = op.static_sizes(ir);
    let checked = if part.rank(ir) > sizes.len() {
        Err("expected rank to be smaller or equal to the other rank. ".to_owned())
    } else if slice::dropped_dims(sizes, part.shape(ir)).is_none() {
        let expected = whole.with_shape(ir, sizes);
        Err(format!("expected type to be {} or a rank-reduced version. (size mismatch) ", expected.quoted(ir)))
    } else if part.element(ir) != whole.element(ir) {
        Err(format!("expected element type to be {}", whole.element(ir).quoted(ir)))
    } else {
        slice::check_bounds(whole.shape(ir), op.static_offsets(ir), sizes, op.static_strides(ir))
    };
    checked.map_err(|reason| op.into().plain_error(ir, reason))
}

impl ExtractSliceOp {
    /// Extracts `slice` from `source`. The result keeps every dimension, and is static where a size is a number.
    ///
    /// # Panics
    /// If `source` is not a ranked tensor, or a size is a negative number.
    #[track_caller]
    pub fn build(b: &mut Builder<'_>, source: impl IntoValue, slice: &Slice) -> Self {
        let source = source.into_value(b);
        let whole = source.ty(b).cast::<RankedTensorType>(b).expect("'tensor.extract_slice' needs a ranked tensor");
        let shape = FoldResult::split(b, &slice.sizes).1;
        super::creation::result_type(b, "tensor.extract_slice", &shape, whole.element(b));
        Self::with_type(b, whole.with_shape(b, &shape), source, slice)
    }

    /// Extracts `slice` from `source` as a `ty`, which may leave out dimensions of size 1.
    pub fn with_type(b: &mut Builder<'_>, ty: RankedTensorType, source: impl IntoValue, slice: &Slice) -> Self {
        Self::default_build(b, *ty, source, &slice.offsets, &slice.sizes, &slice.strides)
    }
}

impl Verify for ExtractSliceOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        verify_slice(ir, self, self.source_type(ir), self.result_type(ir))
    }
}

impl ReifyRankedShapedTypeOpInterface for ExtractSliceOp {
    fn reify_dim_of_result(self, b: &mut Builder<'_>, _: usize, dim: usize) -> Option<FoldResult> {
        slice::kept(&self.mixed_sizes(b), &self.dropped_dims(b)).get(dim).copied()
    }
}

impl InsertSliceOp {
    /// Puts `source` in the place of `slice` in a copy of `dest`.
    pub fn build(b: &mut Builder<'_>, source: impl IntoValue, dest: impl IntoValue, slice: &Slice) -> Self {
        Self::default_build(b, source, dest, &slice.offsets, &slice.sizes, &slice.strides)
    }
}

impl Verify for InsertSliceOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        verify_slice(ir, self, self.dest_type(ir), self.source_type(ir))
    }
}

impl ReifyRankedShapedTypeOpInterface for InsertSliceOp {
    fn reify_dim_of_result(self, b: &mut Builder<'_>, _: usize, dim: usize) -> Option<FoldResult> {
        (dim < self.dest_type(b).rank(b)).then(|| mixed_size(b, self.dest(b), dim))
    }
}

impl ParallelInsertSliceOp {
    /// Contributes `source` as `slice` of the shared tensor `dest`.
    pub fn build(b: &mut Builder<'_>, source: impl IntoValue, dest: impl IntoValue, slice: &Slice) -> Self {
        Self::default_build(b, source, dest, &slice.offsets, &slice.sizes, &slice.strides)
    }
}

impl Verify for ParallelInsertSliceOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let parent = self.parent_op(ir);
        if !parent.is_some_and(|parent| parent.is::<DynInParallelOpInterface>(ir)) {
            let found = parent.map_or("no parent", |parent| parent.name(ir));
            return Err(self.plain_error(ir, format_args!("expected InParallelOpInterface parent, got:\n{found}")));
        }
        verify_slice(ir, self, self.dest_type(ir), self.source_type(ir))
    }
}

impl ParallelCombiningOpInterface for ParallelInsertSliceOp {
    fn updated_destinations(self, ir: &Ir) -> Values {
        [self.dest(ir)].into()
    }
}
