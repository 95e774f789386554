//! Folding and canonicalizing the ops on slices.

use opsmith::interfaces::{OffsetSizeAndStrideOpInterface, Slice};
use opsmith::{
    CanonicalPatterns, Fold, FoldResult, Folded, Folder, InsertionPoint, Ir, List, Op, Patterns, RankedTensorType,
    Rewriter, Value,
};

use super::casts::{joined, replace_with_cast};
use super::creation::{splat_constant, splat_element};
use super::sizes::shape_of;
use super::slices::with_static_sizes;
use super::{ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp, cast_to, most_static_source};
use crate::shapes::slice;

impl Fold for ExtractSliceOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (source, ty) = (self.source(f), self.result(f).ty(f));
        if let Some(splat) = splat_element(f, source).and_then(|element| splat_constant(f, ty, element)) {
            return Some(splat);
        }
        if source.ty(f) == ty && slice::is_whole(f, shape_of(f, source), &self.mixed_slice(f)) {
            return Some(source.into());
        }
        let insert = source.defined_by::<InsertSliceOp>(f).filter(|insert| insert.source(f).ty(f) == ty)?;
        slice::is_same(&insert.mixed_slice(f), &self.mixed_slice(f)).then(|| insert.source(f).into())
    }
}

impl CanonicalPatterns for ExtractSliceOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(extract_with_constants).add(extract_before_cast);
    }
}

/// The result loses the same dimensions as before, whichever other sizes turn out to be 1.
fn extract_with_constants(op: ExtractSliceOp, r: &mut Rewriter<'_>) -> Option<()> {
    let inlined = slice::with_constants_inlined(r, op.source_type(r).shape(r), op.mixed_slice(r))?;
    let shape = slice::kept(&FoldResult::split(r, &inlined.sizes).1, &op.dropped_dims(r));
    let refined = ExtractSliceOp::with_type(r, op.result_type(r).with_shape(r, &shape), op.source(r), &inlined);
    replace_with_cast(r, *op, refined.result(r));
    Some(())
}

fn extract_before_cast(op: ExtractSliceOp, r: &mut Rewriter<'_>) -> Option<()> {
    let source = most_static_source(r, op.source(r))?;
    slice::is_in_bounds(r, shape_of(r, source), &op.mixed_slice(r)).then(|| op.set_source(r, source))
}

impl Fold for InsertSliceOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (source, dest, own) = (self.source(f), self.dest(f), self.mixed_slice(f));
        if source.ty(f) == dest.ty(f) && slice::is_whole(f, shape_of(f, dest), &own) {
            return Some(source.into());
        }
        let puts_back =
            |extract: ExtractSliceOp| extract.source(f) == dest && slice::is_same(&extract.mixed_slice(f), &own);
        if source.defined_by(f).is_some_and(puts_back) || own.sizes.iter().any(|size| size.constant_int(f) == Some(0)) {
            return Some(dest.into());
        }
        let overwritten =
            dest.mergeable_into::<Self>(f, self).filter(|earlier| slice::is_same(&earlier.mixed_slice(f), &own))?;
        let original = overwritten.dest(f);
        (original != dest).then(|| {
            self.set_dest(f, original);
            Folded::InPlace
        })
    }
}

/// What a `tensor.insert_slice` or a `tensor.parallel_insert_slice` does.
struct Insertion {
    op: Op,
    source: Value,
    dest: Value,
    slice: Slice,
    dropped: List<bool>,
}

impl Insertion {
    fn of_plain(ir: &Ir, op: InsertSliceOp) -> Self {
        Self {
            op: *op,
            source: op.source(ir),
            dest: op.dest(ir),
            slice: op.mixed_slice(ir),
            dropped: op.dropped_dims(ir),
        }
    }

    fn of_parallel(ir: &Ir, op: ParallelInsertSliceOp) -> Self {
        Self {
            op: *op,
            source: op.source(ir),
            dest: op.dest(ir),
            slice: op.mixed_slice(ir),
            dropped: op.dropped_dims(ir),
        }
    }

    fn is_parallel(&self, ir: &Ir) -> bool {
        self.op.is::<ParallelInsertSliceOp>(ir)
    }

    fn simplify(self, r: &mut Rewriter<'_>) -> Option<()> {
        self.inline_constants(r).or_else(|| self.absorb_source_cast(r)).or_else(|| self.absorb_dest_cast(r))
    }

    fn inline_constants(&self, r: &mut Rewriter<'_>) -> Option<()> {
        let inlined = slice::with_constants_inlined(r, shape_of(r, self.dest), self.slice.clone())?;
        self.replace(r, self.source, self.dest, &inlined)
    }

    fn absorb_source_cast(&self, r: &mut Rewriter<'_>) -> Option<()> {
        let source = most_static_source(r, self.source)?;
        self.replace(
            r,
            source,
            self.dest,
            &with_static_sizes(r, self.slice.clone(), &self.dropped, shape_of(r, source)),
        )
    }

    /// The destination of a parallel insertion is a block argument, and has to stay that.
    fn absorb_dest_cast(&self, r: &mut Rewriter<'_>) -> Option<()> {
        let dest = most_static_source(r, self.dest).filter(|_| !self.is_parallel(r))?;
        self.replace(r, self.source, dest, &self.slice)
    }

    /// Replaces the op, with casts to make up for sizes that have become static, unless the new one would be invalid.
    fn replace(&self, r: &mut Rewriter<'_>, source: Value, dest: Value, slice: &Slice) -> Option<()> {
        let shape = joined(&slice::kept(&FoldResult::split(r, &slice.sizes).1, &self.dropped), shape_of(r, source))?;
        let ty = source.ty(r).cast::<RankedTensorType>(r)?.with_shape(r, &shape);
        if !slice::is_in_bounds(r, shape_of(r, dest), slice) {
            return None;
        }
        if self.is_parallel(r) {
            // Only insertions may stand in the terminator.
            let terminator = self.op.parent_op(r)?;
            let source = cast_to(&mut r.at(InsertionPoint::Before(terminator)), source, ty);
            let new = ParallelInsertSliceOp::build(r, source, dest, slice);
            r.replace_op_with(self.op, new);
        } else {
            let source = cast_to(r, source, ty);
            let updated = InsertSliceOp::build(r, source, dest, slice).result(r);
            replace_with_cast(r, self.op, updated);
        }
        Some(())
    }
}

impl CanonicalPatterns for InsertSliceOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(|op: Self, r| Insertion::of_plain(r, op).simplify(r));
    }
}

impl CanonicalPatterns for ParallelInsertSliceOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(|op: Self, r| Insertion::of_parallel(r, op).simplify(r));
    }
}
