//! `memref.subview`.

use hashbrown::HashMap;
use opsmith::interfaces::{OffsetSizeAndStrideOpInterface, Slice};
use opsmith::{
    Builder, CanonicalPatterns, Context, Diagnostic, Fold, Folded, Folder, IntoValue, Ir, List, MemRefType, Patterns,
    Rewriter, Value, Verify, VerifyResult,
};

use super::SubViewOp;
use super::casts::{can_stand_for, more_static_origin, replace_with_cast};
use super::layout::{is_fully_static, ranked_type, strided};
use crate::shapes::slice::{all_equal, check_bounds, dropped_dims, is_whole, kept, with_constants_inlined};
use crate::shapes::{plus, times};

/// The offsets, sizes and strides of a slice, as numbers.
type Numbers<'a> = [&'a [i64]; 3];

/// The strides and the offset of a slice of `source` that keeps every dimension.
fn slice_layout(
    cx: &Context,
    source: MemRefType,
    [offsets, _, steps]: Numbers<'_>,
) -> Result<(List<i64>, i64), String> {
    let layout = source.strides_and_offset(cx);
    let (strides, start) = layout.ok_or_else(|| format!("base type {} is not strided", source.quoted(cx)))?;
    let offset = offsets.iter().zip(&strides).map(|(&offset, &stride)| times(offset, stride)).fold(start, plus);
    Ok((steps.iter().zip(&strides).map(|(&step, &stride)| times(step, stride)).collect(), offset))
}

/// Whether leaving out unit dimensions turns `full` strides into `reduced` ones. Of the unit dimensions that have one
/// stride, the first are taken to be left out.
fn strides_reduce(sizes: &[i64], full: &[i64], reduced: &[i64]) -> bool {
    if full.len() == reduced.len() {
        return full == reduced;
    }
    let mut surplus = HashMap::<i64, isize>::new();
    full.iter().for_each(|&stride| *surplus.entry(stride).or_default() += 1);
    reduced.iter().for_each(|&stride| *surplus.entry(stride).or_default() -= 1);
    let remaining = sizes.iter().zip(full).filter(|&(&size, &stride)| {
        let surplus = surplus.entry(stride).or_default();
        let is_dropped = size == 1 && *surplus > 0;
        *surplus -= isize::from(is_dropped);
        !is_dropped
    });
    remaining.map(|(_, stride)| stride).eq(reduced)
}

/// Why a slice of `source` cannot have type `result`.
fn check(cx: &Context, source: MemRefType, slice: Numbers<'_>, result: MemRefType) -> Result<(), String> {
    let [offsets, sizes, steps] = slice;
    let (strides, offset) = slice_layout(cx, source, slice)?;
    let refuse = |expected: &str| Err(format!("expected result {expected}, but got {}", result.quoted(cx)));
    let mismatch = |part: &str| {
        let full = strided(cx, source.into(), sizes, &strides, offset)?.quoted(cx);
        refuse(&format!("type to be {full} or a rank-reduced version. (mismatch of result {part})"))
    };
    if result.rank(cx) > sizes.len() {
        return refuse("rank to be smaller or equal to the source rank");
    }
    if dropped_dims(sizes, result.shape(cx)).is_none() {
        return mismatch("sizes");
    }
    if result.element(cx) != source.element(cx) {
        return refuse(&format!("element type to be {}", source.element(cx).quoted(cx)));
    }
    match result.strides_and_offset(cx) {
        Some((reduced, start)) if start == offset && strides_reduce(sizes, &strides, &reduced) => {
            check_bounds(source.shape(cx), offsets, sizes, steps)
        }
        _ => mismatch("layout"),
    }
}

/// The type of a valid slice of `source` without the `dropped` dimensions.
fn reduced_type(ir: &Ir, source: MemRefType, slice: &Slice, dropped: &[bool]) -> Result<MemRefType, String> {
    let [offsets, sizes, steps] = slice.numbers(ir);
    let rank = source.rank(ir);
    if [offsets.len(), sizes.len(), steps.len(), dropped.len()] != [rank; 4] {
        return Err(format!("expected {rank} offsets, sizes and strides"));
    }
    let numbers = [&*offsets, &*sizes, &*steps];
    let (strides, offset) = slice_layout(ir, source, numbers)?;
    let ty = strided(ir, source.into(), &kept(&sizes, dropped), &kept(&strides, dropped), offset)?;
    check(ir, source, numbers, ty).map(|()| ty)
}

impl SubViewOp {
    /// Builds the view of `slice` in `source`, with every dimension kept.
    ///
    /// # Errors
    /// If `source` is not a strided memref, or the slice does not fit it.
    pub fn of(b: &mut Builder<'_>, source: impl IntoValue, slice: &Slice) -> Result<Self, Diagnostic> {
        let source = source.into_value(b);
        Self::rank_reduced(b, source, slice, &vec![false; slice.sizes.len()])
    }

    /// As [`of`](Self::of), without the dimensions that `dropped` marks, whose size must be the number 1.
    pub fn rank_reduced(
        b: &mut Builder<'_>,
        source: impl IntoValue,
        slice: &Slice,
        dropped: &[bool],
    ) -> Result<Self, Diagnostic> {
        let source = source.into_value(b);
        let ty = ranked_type(b, source).and_then(|ty| reduced_type(b, ty, slice, dropped));
        let ty = ty.map_err(|message| Diagnostic::error(b, b.location(), message))?;
        Ok(Self::with_type(b, ty, source, slice))
    }

    /// For each dimension of the source, whether the result leaves it out.
    pub fn dropped_dims(self, ir: &Ir) -> List<bool> {
        let (sizes, result) = (self.static_sizes(ir), self.result_type(ir));
        let by_strides = || {
            let (strides, _) = slice_layout(ir, self.source_type(ir), self.numbers(ir)).ok()?;
            let (reduced, _) = result.strides_and_offset(ir)?;
            let mut left = result.shape(ir).iter().zip(&reduced).rev().peekable();
            let dims = sizes.iter().zip(&strides).rev();
            let dropped = dims
                .map(|dim| if left.next_if_eq(&dim).is_some() { Some(false) } else { (*dim.0 == 1).then_some(true) });
            let mut dropped: List<bool> = dropped.collect::<Option<_>>()?;
            dropped.reverse();
            left.peek().is_none().then_some(dropped)
        };
        by_strides().or_else(|| dropped_dims(sizes, result.shape(ir))).unwrap_or_default()
    }

    fn numbers(self, ir: &Ir) -> Numbers<'_> {
        [self.static_offsets(ir), self.static_sizes(ir), self.static_strides(ir)]
    }

    pub(super) fn array_attr_max_ranks(self, ir: &Ir) -> [usize; 3] {
        [self.source_type(ir).rank(ir); 3]
    }

    /// Replaces the op by a view of `slice` in `source` that drops the same dimensions, if that is valid.
    fn rebuild(self, r: &mut Rewriter<'_>, source: Value, slice: &Slice) -> Option<()> {
        let ty = reduced_type(r, source.ty(r).cast(r)?, slice, &self.dropped_dims(r)).ok()?;
        can_stand_for(r, ty, self.result_type(r)).then_some(())?;
        let view = Self::with_type(r, ty, source, slice);
        replace_with_cast(r, *self, view.result(r))
    }
}

impl Verify for SubViewOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let checked = check(ir, self.source_type(ir), self.numbers(ir), self.result_type(ir));
        checked.map_err(|message| self.plain_error(ir, message))
    }
}

impl Fold for SubViewOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (source, ty) = (self.source(f), self.result_type(f));
        let repeats = |inner: Self| {
            all_equal(f, &self.mixed_offsets(f), 0)
                && all_equal(f, &self.mixed_strides(f), 1)
                && self.mixed_sizes(f) == inner.mixed_sizes(f)
        };
        let is_source =
            ty == self.source_type(f) && (is_fully_static(f, ty) || source.defined_by(f).is_some_and(repeats));
        is_source.then(|| source.into())
    }
}

impl CanonicalPatterns for SubViewOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(inline_constant_operands).add(skip_cast).add(whole_is_source);
    }
}

fn inline_constant_operands(op: SubViewOp, r: &mut Rewriter<'_>) -> Option<()> {
    let slice = with_constants_inlined(r, op.source_type(r).shape(r), op.mixed_slice(r))?;
    op.rebuild(r, op.source(r), &slice)
}

fn skip_cast(op: SubViewOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (origin, _) = more_static_origin(r, op.source(r))?;
    op.rebuild(r, origin, &op.mixed_slice(r))
}

fn whole_is_source(op: SubViewOp, r: &mut Rewriter<'_>) -> Option<()> {
    let source = op.source_type(r);
    (is_whole(r, source.shape(r), &op.mixed_slice(r)) && can_stand_for(r, source, op.result_type(r))).then_some(())?;
    replace_with_cast(r, *op, op.source(r))
}
