//! `tensor.pad`.

use opsmith::interfaces::{OffsetSizeAndStrideOpInterface, ReifyRankedShapedTypeOpInterface};
use opsmith::{
    Builder, CanonicalPatterns, DYNAMIC, FoldResult, InsertionPoint, IntoValue, Ir, List, Patterns, RankedTensorType,
    Rewriter, Type, Value, Verify, VerifyResult,
};

use super::casts::{joined, refines, replace_with_cast};
use super::creation::yielded;
use super::sizes::{shape_of, sum};
use super::{CastOp, ExtractSliceOp, PadOp, mixed_size, most_static_source};
use crate::arith::ConstantOp;
use crate::shapes::{inline_constants, is_at_least_as_static, is_non_negative, slice};

/// The sizes after padding, which may be negative or too large. There are none unless the three lists are equally long.
fn padded_shape(shape: &[i64], low: &[i64], high: &[i64]) -> Option<List<i128>> {
    let padded =
        |terms: [i64; 3]| if terms.contains(&DYNAMIC) { DYNAMIC.into() } else { terms.map(i128::from).iter().sum() };
    let sizes = shape.iter().zip(low).zip(high).map(|((&size, &low), &high)| padded([size, low, high]));
    (low.len() == shape.len() && high.len() == shape.len()).then(|| sizes.collect())
}

/// What is known of the result's shape from the source and the amounts, if that is a valid shape.
pub(super) fn inferred_shape(ir: &Ir, source: Value, low: &[FoldResult], high: &[FoldResult]) -> Option<List<i64>> {
    let shape = padded_shape(shape_of(ir, source), &FoldResult::split(ir, low).1, &FoldResult::split(ir, high).1)?;
    shape.iter().map(|&size| i64::try_from(size).ok().filter(|&size| size >= 0 || size == DYNAMIC)).collect()
}

impl PadOp {
    /// Surrounds `source` with copies of `value`. The result type is as static as the source and the amounts are.
    ///
    /// # Panics
    /// If `low` and `high` lack an entry for each dimension of `source`, or would make a size negative or too large.
    #[track_caller]
    pub fn build(
        b: &mut Builder<'_>,
        source: impl IntoValue,
        low: &[FoldResult],
        high: &[FoldResult],
        value: impl IntoValue,
    ) -> Self {
        let (source, value) = (source.into_value(b), value.into_value(b));
        let shape = inferred_shape(b, source, low, high).expect("'tensor.pad' needs amounts that fit its source");
        let ty = RankedTensorType::new(b, &shape, source.ty(b).element_or_self(b));
        Self::with_body(b, ty, source, low, high, |_, _| value)
    }

    /// Surrounds `source` with elements that `element` builds from their indices in the result, which has type `ty`.
    pub fn with_body(
        b: &mut Builder<'_>,
        ty: RankedTensorType,
        source: impl IntoValue,
        low: &[FoldResult],
        high: &[FoldResult],
        element: impl FnOnce(&mut Builder<'_>, &[Value]) -> Value,
    ) -> Self {
        Self::build_with(b, *ty, source, low, high, element)
    }

    /// The value of every new element, if the region yields a constant or a value from outside.
    pub fn padding_value(self, ir: &Ir) -> Option<Value> {
        let region = self.region(ir);
        yielded(ir, region).filter(|&value| value.constant(ir).is_some() || !region.defines(ir, value))
    }

    /// A pad of the given shape that takes over this one's region and attributes.
    fn rebuilt(
        self,
        r: &mut Rewriter<'_>,
        shape: &[i64],
        source: Value,
        low: &[FoldResult],
        high: &[FoldResult],
    ) -> Value {
        let new = Self::default_build(r, *self.result_type(r).with_shape(r, shape), source, low, high);
        let (nofold, from, to) = (self.nofold(r), self.region(r), new.region(r));
        new.set_nofold(r, nofold);
        r.inherit_attrs(new, self);
        r.move_blocks(from, to, None);
        new.result(r)
    }

    /// Replaces the op by one with this source and these amounts, unless they contradict its result type.
    fn refine(self, r: &mut Rewriter<'_>, source: Value, low: &[FoldResult], high: &[FoldResult]) -> Option<()> {
        let shape = joined(&inferred_shape(r, source, low, high)?, self.result_type(r).shape(r))?;
        let refined = self.rebuilt(r, &shape, source, low, high);
        replace_with_cast(r, *self, refined);
        Some(())
    }
}

/// A tensor type in quotes, even if a size is negative.
fn spelled(ir: &Ir, shape: &[i64], element: Type) -> String {
    let sizes: String =
        shape.iter().map(|&size| if size == DYNAMIC { "?x".into() } else { format!("{size}x") }).collect();
    format!("'tensor<{sizes}{}>'", element.display(ir))
}

impl Verify for PadOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let (source, result) = (self.source_type(ir), self.result_type(ir));
        let shape = padded_shape(source.shape(ir), self.static_low(ir), self.static_high(ir));
        // A size that is too large wraps around, as in MLIR.
        let shape = shape.map(|shape| shape.iter().map(|&size| size as i64).collect::<List<i64>>());
        let Some(shape) = shape.filter(|shape| !is_at_least_as_static(result.shape(ir), shape)) else { return Ok(()) };
        let (given, inferred) = (result.quoted(ir), spelled(ir, &shape, source.element(ir)));
        Err(self.plain_error(ir, format_args!("specified type {given} does not match the inferred type {inferred}")))
    }
}

impl ReifyRankedShapedTypeOpInterface for PadOp {
    fn reify_dim_of_result(self, b: &mut Builder<'_>, _: usize, dim: usize) -> Option<FoldResult> {
        let size = *self.result_type(b).shape(b).get(dim)?;
        if size != DYNAMIC {
            return Some(FoldResult::index(b, size));
        }
        let (low, high) = (*self.mixed_low(b).get(dim)?, *self.mixed_high(b).get(dim)?);
        let inner = mixed_size(b, self.source(b), dim);
        Some(sum(b, &[inner, low, high]))
    }
}

impl CanonicalPatterns for PadOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(drop_empty_border).add(absorb_source_cast).add(absorb_result_cast);
        patterns.add(inline_constant_amounts).add(merge_borders).add(merge_across_slice);
    }
}

/// Whether the op may be removed or merged: it does not forbid that, and nothing shows whether its body runs.
fn may_go(ir: &Ir, op: PadOp) -> bool {
    !op.nofold(ir) && op.is_dead_if_unused(ir)
}

/// A dimension has no border if both its amounts are 0, or if one is and a static size stays the same. Otherwise one
/// side may crop what the other adds.
fn drop_empty_border(op: PadOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (source, result) = (op.source_type(r), op.result_type(r));
    let sides = op.mixed_low(r).into_iter().zip(op.mixed_high(r));
    let is_empty = sides.zip(source.shape(r).iter().zip(result.shape(r))).all(|((low, high), (&before, &after))| {
        let [no_low, no_high] = [low, high].map(|amount| amount.constant_int(r) == Some(0));
        (no_low && no_high) || ((no_low || no_high) && before == after && before != DYNAMIC)
    });
    let can_cast = source.element(r) == result.element(r) && source.has_compatible_shape(r, result);
    (is_empty && can_cast && may_go(r, op)).then(|| replace_with_cast(r, *op, op.source(r)))
}

fn absorb_source_cast(op: PadOp, r: &mut Rewriter<'_>) -> Option<()> {
    op.refine(r, most_static_source(r, op.source(r))?, &op.mixed_low(r), &op.mixed_high(r))
}

/// What a cast claims need only be true once it runs, so the padding is done there.
fn absorb_result_cast(op: PadOp, r: &mut Rewriter<'_>) -> Option<()> {
    let cast = r.cast::<CastOp>(op.result(r).single_use(r)?.owner()).filter(|&cast| op.is_before(r, cast))?;
    (refines(r, cast.dest(r).ty(r), op.result(r).ty(r)) && op.is_effect_free(r)).then(|| {
        let shape = List::from(shape_of(r, cast.dest(r)));
        let late = &mut r.at(InsertionPoint::Before(*cast));
        let refined = op.rebuilt(late, &shape, op.source(late), &op.mixed_low(late), &op.mixed_high(late));
        r.replace_op(cast, [refined]);
        r.erase_op(op);
    })
}

fn inline_constant_amounts(op: PadOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (mut low, mut high) = (op.mixed_low(r), op.mixed_high(r));
    if !(inline_constants(r, &mut low, i64::MIN) | inline_constants(r, &mut high, i64::MIN)) {
        return None;
    }
    // As in MLIR, the amounts stay operands unless the result's type gains by them.
    let shape = inferred_shape(r, op.source(r), &low, &high)?;
    (!is_at_least_as_static(op.result_type(r).shape(r), &shape)).then(|| op.refine(r, op.source(r), &low, &high))?
}

/// A border around a border of the same value is one wider border.
fn merge_borders(outer: PadOp, r: &mut Rewriter<'_>) -> Option<()> {
    let inner = outer.source(r).mergeable_into::<PadOp>(r, outer).filter(|inner| inner.source(r) != outer.source(r))?;
    if !may_go(r, outer) || !may_go(r, inner) || outer.padding_value(r)? != inner.padding_value(r)? {
        return None;
    }
    let sides = [(outer.mixed_low(r), inner.mixed_low(r)), (outer.mixed_high(r), inner.mixed_high(r))];
    let is_modest =
        |amount: FoldResult| amount.constant_int(r).is_none_or(|amount| (0..=i64::MAX / 2).contains(&amount));
    // A negative amount crops, which a later border does not undo.
    let add_up = |(&outer, &inner): (&FoldResult, &FoldResult)| {
        is_modest(outer) && is_modest(inner) && (is_non_negative(r, inner) || outer.constant_int(r) == Some(0))
    };
    if !sides.iter().all(|(outer, inner)| outer.iter().zip(inner).all(add_up)) {
        return None;
    }
    let mut add = |(&a, &b): (&FoldResult, &FoldResult)| match (a, b, sum(r, &[a, b])) {
        (FoldResult::Attr(_), FoldResult::Attr(_), total) => total,
        // An amount that became a number here could contradict the result type.
        (.., total) => ConstantOp::index_value(r, total).into(),
    };
    let [low, high] = sides.map(|(outer, inner)| outer.iter().zip(&inner).map(&mut add).collect::<List<_>>());
    let shape = List::from(outer.result_type(r).shape(r));
    let merged = outer.rebuilt(r, &shape, inner.source(r), &low, &high);
    r.replace_op(outer, [merged]);
    Some(())
}

/// The slice that `op` pads, if that keeps its rank, has unit strides and gains elements only at its ends.
fn padded_slice(ir: &Ir, op: PadOp) -> Option<ExtractSliceOp> {
    op.source(ir).defined_by::<ExtractSliceOp>(ir).filter(|extract| {
        !extract.dropped_dims(ir).contains(&true)
            && slice::all_equal(ir, &extract.mixed_strides(ir), 1)
            && slice::all_equal(ir, &op.mixed_low(ir), 0)
    })
}

/// Slicing and padding in some dimensions and then in others, as tiling one loop after another does, is done at once.
fn merge_across_slice(outer: PadOp, r: &mut Rewriter<'_>) -> Option<()> {
    let second = padded_slice(r, outer)?;
    let inner = second.source(r).mergeable_into::<PadOp>(r, outer).filter(|&inner| may_go(r, inner))?;
    let first = padded_slice(r, inner).filter(|&first| second.has_attrs_of(r, first))?;
    if !outer.is_dead_if_unused(r) || outer.padding_value(r)? != inner.padding_value(r)? {
        return None;
    }
    let (earlier, mut merged, mut high) = (first.mixed_slice(r), second.mixed_slice(r), outer.mixed_high(r));
    let is_zero = |entry: FoldResult| entry.constant_int(r) == Some(0);
    for (dim, (amount, &padded)) in inner.mixed_high(r).into_iter().zip(inner.result_type(r).shape(r)).enumerate() {
        let is_left_alone = is_zero(high[dim]) && is_zero(merged.offsets[dim]);
        if !is_zero(amount) {
            (is_left_alone && padded != DYNAMIC && merged.sizes[dim].constant_int(r) == Some(padded)).then_some(())?;
            (merged.sizes[dim], high[dim]) = (earlier.sizes[dim], amount);
        }
        match is_left_alone {
            true => merged.offsets[dim] = earlier.offsets[dim],
            false => is_zero(earlier.offsets[dim]).then_some(())?,
        }
    }
    slice::is_in_bounds(r, first.source_type(r).shape(r), &merged).then_some(())?;
    let extract = ExtractSliceOp::build(r, first.source(r), &merged);
    r.inherit_attrs(extract, second);
    outer.refine(r, extract.result(r), &outer.mixed_low(r), &high).or_else(|| {
        r.erase_op(extract);
        None
    })
}
