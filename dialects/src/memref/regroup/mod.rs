//! `memref.collapse_shape` and `memref.expand_shape`.

mod simplify;

use opsmith::interfaces::ReifyRankedShapedTypeOpInterface;
use opsmith::{
    Builder, Context, DYNAMIC, Diagnostic, FoldResult, IntoValue, Ir, List, MemRefType, Value, Verify, VerifyResult,
};

use super::layout::{contiguous, ranked_type, strided};
use super::{CollapseShapeOp, ExpandShapeOp};
use crate::shapes::reshape::{borrowed, collapsed_shape, joined_size, owned, pieces};
use crate::shapes::times;

/// Why `groups` do not take `expanded` to `collapsed`.
fn check_groups(collapsed: &[i64], expanded: &[i64], groups: &[Vec<i64>]) -> Result<(), String> {
    if groups.len() != collapsed.len() {
        return Err(format!(
            "invalid number of reassociation groups: found {}, expected {}",
            groups.len(),
            collapsed.len()
        ));
    }
    let mut next = 0;
    for (dim, ((group, sizes), &size)) in groups.iter().zip(pieces(groups, expanded)).zip(collapsed).enumerate() {
        for &index in group {
            if index != next as i64 {
                return Err("reassociation indices must be contiguous".into());
            }
            if next >= expanded.len() {
                return Err(format!("reassociation index {index} is out of bounds"));
            }
            next += 1;
        }
        if (size == DYNAMIC) != sizes.contains(&DYNAMIC) {
            return Err(format!("collapsed dim ({dim}) must be dynamic if and only if reassociation group is dynamic"));
        }
        let joined = joined_size(sizes);
        if size != joined {
            let joined = if joined == DYNAMIC { "too large".to_owned() } else { joined.to_string() };
            return Err(format!("collapsed dim size ({size}) must equal reassociation group size ({joined})"));
        }
    }
    if collapsed.is_empty() && expanded.iter().any(|&size| size != 1) {
        return Err("rank 0 memrefs can only be extended/collapsed with/from ones".into());
    }
    if !collapsed.is_empty() && next != expanded.len() {
        return Err(format!(
            "expanded rank ({}) inconsistent with number of reassociation indices ({next})",
            expanded.len()
        ));
    }
    Ok(())
}

/// The stride of the dimension that joins these, unless their elements are known not to be evenly spaced.
fn joined_stride(sizes: &[i64], strides: &[i64]) -> Option<i64> {
    // The stride of a unit dimension means nothing, and a dynamic dimension may turn out to be one.
    let innermost = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
    let joined = if innermost > 0 && sizes[innermost] == DYNAMIC { DYNAMIC } else { *strides.get(innermost)? };
    let mut expected = joined;
    for dim in (1..sizes.len()).rev() {
        expected = times(expected, sizes[dim]);
        let found = strides[dim - 1];
        if sizes[dim - 1] != 1 && expected != DYNAMIC && found != DYNAMIC && expected != found {
            return None;
        }
    }
    Some(joined)
}

fn collapsed_type(cx: &Context, source: MemRefType, shape: &[i64], groups: &[Vec<i64>]) -> Result<MemRefType, String> {
    let sizes = source.shape(cx);
    if sizes.len() < shape.len() {
        let (from, to) = (sizes.len(), shape.len());
        return Err(format!("has source rank {from} and result rank {to}. This is not a collapse ({from} < {to})."));
    }
    check_groups(shape, sizes, groups)?;
    if source.has_identity_layout(cx) {
        return contiguous(cx, source, shape);
    }
    let layout = source.strides_and_offset(cx).and_then(|(strides, offset)| {
        let joined =
            pieces(groups, sizes).zip(pieces(groups, &strides)).map(|(sizes, strides)| joined_stride(sizes, strides));
        Some((joined.collect::<Option<List<i64>>>()?, offset))
    });
    let (strides, offset) = layout.ok_or("invalid source layout map or collapsing non-contiguous dims")?;
    strided(cx, source.into(), shape, &strides, offset)
}

fn expanded_type(cx: &Context, source: MemRefType, shape: &[i64], groups: &[Vec<i64>]) -> Result<MemRefType, String> {
    if source.rank(cx) > shape.len() {
        let (from, to) = (source.rank(cx), shape.len());
        return Err(format!("has source rank {from} and result rank {to}. This is not an expansion ({from} > {to})."));
    }
    check_groups(source.shape(cx), shape, groups)?;
    if source.has_identity_layout(cx) {
        return contiguous(cx, source, shape);
    }
    let (joined, offset) = source.strides_and_offset(cx).ok_or("invalid source layout map")?;
    let mut strides: List<i64> = shape.iter().map(|_| 1).collect();
    for (group, mut stride) in groups.iter().zip(joined) {
        for &dim in group.iter().rev() {
            strides[dim as usize] = stride;
            stride = times(stride, shape[dim as usize]);
        }
    }
    strided(cx, source.into(), shape, &strides, offset)
}

fn check_type(cx: &Context, kind: &str, wanted: MemRefType, found: MemRefType) -> Result<(), String> {
    if wanted == found {
        return Ok(());
    }
    Err(format!("expected {kind} type to be {} but found {}", wanted.quoted(cx), found.quoted(cx)))
}

impl CollapseShapeOp {
    /// Builds the view of `source` that joins each of `groups`.
    ///
    /// # Errors
    /// If `source` is not a strided memref whose dimensions can be joined so.
    pub fn of(b: &mut Builder<'_>, source: impl IntoValue, groups: &[&[i64]]) -> Result<Self, Diagnostic> {
        let source = source.into_value(b);
        let owned = owned(groups);
        let ty =
            ranked_type(b, source).and_then(|ty| collapsed_type(b, ty, &collapsed_shape(ty.shape(b), &owned), &owned));
        let ty = ty.map_err(|message| Diagnostic::error(b, b.location(), message))?;
        Ok(Self::build(b, *ty, source, groups))
    }
}

impl Verify for CollapseShapeOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let found = self.result_type(ir);
        collapsed_type(ir, self.src_type(ir), found.shape(ir), &self.reassociation(ir))
            .and_then(|wanted| check_type(ir, "collapsed", wanted, found))
            .map_err(|message| self.error(ir, message))
    }
}

impl ExpandShapeOp {
    /// Builds the view of `source` that has these `sizes`, with a group of them for each of its dimensions.
    ///
    /// # Errors
    /// If `source` is not a strided memref whose dimensions can be split so.
    pub fn of(
        b: &mut Builder<'_>,
        source: impl IntoValue,
        groups: &[&[i64]],
        sizes: &[FoldResult],
    ) -> Result<Self, Diagnostic> {
        let source = source.into_value(b);
        let (groups, (_, shape)) = (owned(groups), FoldResult::split(b, sizes));
        let ty = ranked_type(b, source).and_then(|ty| expanded_type(b, ty, &shape, &groups));
        let ty = ty.map_err(|message| Diagnostic::error(b, b.location(), message))?;
        Ok(Self::with_type(b, ty, source, &groups, sizes))
    }

    fn with_type(
        b: &mut Builder<'_>,
        ty: MemRefType,
        source: Value,
        groups: &[Vec<i64>],
        sizes: &[FoldResult],
    ) -> Self {
        Self::build(b, *ty, source, &borrowed(groups), sizes)
    }

    fn check(self, ir: &Ir) -> Result<(), String> {
        let (result, numbers) = (self.result_type(ir), self.static_output_shape(ir));
        let shape = result.shape(ir);
        check_type(ir, "expanded", expanded_type(ir, self.src_type(ir), shape, &self.reassociation(ir))?, result)?;
        if numbers.len() != shape.len() {
            let (rank, found) = (shape.len(), numbers.len());
            return Err(format!(
                "expected number of static shape bounds to be equal to the output rank ({rank}) but found {found} inputs instead"
            ));
        }
        let wrong = shape.iter().zip(numbers).position(|(&size, &number)| size != DYNAMIC && size != number);
        wrong.map_or(Ok(()), |dim| Err(format!("invalid output shape provided at pos {dim}")))
    }
}

impl Verify for ExpandShapeOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        self.check(ir).map_err(|message| self.error(ir, message))
    }
}

impl ReifyRankedShapedTypeOpInterface for ExpandShapeOp {
    fn reify_dim_of_result(self, b: &mut Builder<'_>, _: usize, dim: usize) -> Option<FoldResult> {
        self.mixed_output_shape(b).get(dim).copied()
    }
}
