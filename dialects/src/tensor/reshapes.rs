//! `tensor.collapse_shape` and `tensor.expand_shape`: building, verifying and measuring them.

use opsmith::interfaces::ReifyRankedShapedTypeOpInterface;
use opsmith::{Builder, DYNAMIC, FoldResult, IntoValue, Ir, List, RankedTensorType, Type, Verify, VerifyResult};

use super::sizes::{product, shape_of};
use super::{CollapseShapeOp, ExpandShapeOp, mixed_size};
use crate::shapes::reshape;

/// Why `groups` does not lead from one of the types to the other.
fn check_groups(ir: &Ir, expanded: Type, collapsed: Type, groups: &[Vec<i64>]) -> Result<(), String> {
    let (Some(fine), Some(coarse)) = (expanded.ranked_shape(ir), collapsed.ranked_shape(ir)) else {
        return Err("expected the source and the result to be ranked".into());
    };
    if fine.len() < coarse.len() {
        let (expanded, collapsed) = (expanded.quoted(ir), collapsed.quoted(ir));
        return Err(format!(
            "expected the expanded type, {expanded} to have a higher (or same) rank \
             than the collapsed type, {collapsed}."
        ));
    }
    if coarse.len() != groups.len() {
        let (rank, count) = (coarse.len(), groups.len());
        return Err(format!("expected collapsed rank ({rank}) to equal the number of reassociation maps ({count})."));
    }
    // MLIR holds dimensions as unsigned 32-bit numbers, and its message shows that.
    let covered = groups.iter().flatten().map(|&dim| dim as u32).max().unwrap_or(0).wrapping_add(1);
    if !groups.is_empty() && covered.try_into() != Ok(fine.len()) {
        let rank = fine.len();
        return Err(format!(
            "expected reassociation map #0 to have size equal to the expanded rank ({rank}), but it is  {covered}."
        ));
    }
    if let Some(position) = reshape::first_invalid_group(groups) {
        return Err(format!("expected reassociation map #{position} to be valid and contiguous."));
    }
    let expected = reshape::collapsed_shape(fine, groups);
    if let Some((dim, (&size, _))) = expected.iter().zip(coarse).enumerate().find(|(_, (size, actual))| size != actual)
    {
        return Err(match size {
            DYNAMIC => format!(
                "expected dimension {dim} of collapsed type to be dynamic since one or more of the corresponding \
                 dimensions in the expanded type is dynamic"
            ),
            _ => format!("expected dimension {dim} of collapsed type to be static value of {size}"),
        });
    }
    let element = expanded.element_or_self(ir);
    if collapsed.element_or_self(ir) != element {
        let expected = RankedTensorType::new(ir, &expected, element);
        return Err(format!("expected collapsed type to be {}, but got {}", expected.quoted(ir), collapsed.quoted(ir)));
    }
    Ok(())
}

impl CollapseShapeOp {
    /// Joins each of `groups`, which count up through the dimensions of `src`, into one dimension.
    pub fn build(b: &mut Builder<'_>, src: impl IntoValue, groups: &[&[i64]]) -> Self {
        let src = src.into_value(b);
        let shape = reshape::collapsed_shape(shape_of(b, src), &reshape::owned(groups));
        Self::with_type(b, RankedTensorType::new(b, &shape, src.ty(b).element_or_self(b)), src, groups)
    }

    /// As [`build`](Self::build), with a result type that may have an encoding.
    pub fn with_type(b: &mut Builder<'_>, ty: impl Into<Type>, src: impl IntoValue, groups: &[&[i64]]) -> Self {
        let src = src.into_value(b);
        Self::default_build(b, ty.into(), src, groups)
    }
}

impl Verify for CollapseShapeOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let groups = self.reassociation(ir);
        check_groups(ir, self.src(ir).ty(ir), self.result(ir).ty(ir), &groups).map_err(|reason| self.error(ir, reason))
    }
}

impl ReifyRankedShapedTypeOpInterface for CollapseShapeOp {
    fn reify_dim_of_result(self, b: &mut Builder<'_>, _: usize, dim: usize) -> Option<FoldResult> {
        let size = *shape_of(b, self.result(b)).get(dim)?;
        if size != DYNAMIC {
            return Some(FoldResult::index(b, size));
        }
        let (src, groups) = (self.src(b), self.reassociation(b));
        let joined = groups.get(dim)?.iter().filter_map(|&dim| usize::try_from(dim).ok());
        let sizes: List<_> = joined.map(|dim| mixed_size(b, src, dim)).collect();
        Some(product(b, &sizes))
    }
}

impl ExpandShapeOp {
    /// Splits each dimension of `src` into one of `groups`, which count up through `sizes`.
    ///
    /// # Panics
    /// If a size is a negative number.
    #[track_caller]
    pub fn build(b: &mut Builder<'_>, src: impl IntoValue, groups: &[&[i64]], sizes: &[FoldResult]) -> Self {
        let src = src.into_value(b);
        let (shape, element) = (FoldResult::split(b, sizes).1, src.ty(b).element_or_self(b));
        let ty = super::creation::result_type(b, "tensor.expand_shape", &shape, element);
        Self::with_type(b, ty, src, groups, sizes)
    }

    /// As [`build`](Self::build), with a given result type.
    pub fn with_type(
        b: &mut Builder<'_>,
        ty: impl Into<Type>,
        src: impl IntoValue,
        groups: &[&[i64]],
        sizes: &[FoldResult],
    ) -> Self {
        Self::default_build(b, ty.into(), src, groups, sizes)
    }
}

impl Verify for ExpandShapeOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let groups = self.reassociation(ir);
        check_groups(ir, self.result(ir).ty(ir), self.src(ir).ty(ir), &groups).map_err(|reason| self.error(ir, reason))
    }
}

impl ReifyRankedShapedTypeOpInterface for ExpandShapeOp {
    fn reify_dim_of_result(self, b: &mut Builder<'_>, _: usize, dim: usize) -> Option<FoldResult> {
        self.mixed_sizes(b).get(dim).copied()
    }
}
