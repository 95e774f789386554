//! Collapses and expansions of one another, and of casts.

use opsmith::{
    CanonicalPatterns, DYNAMIC, Fold, FoldResult, Folded, Folder, Ir, List, MemRefType, Op, Patterns, Rewriter, Value,
};

use super::{collapsed_type, expanded_type};
use crate::arith::{ConstantOp, MulIOp};
use crate::memref::casts::{can_stand_for, more_static_origin, replace_with_cast};
use crate::memref::{CollapseShapeOp, ExpandShapeOp};
use crate::shapes::inline_constants;
use crate::shapes::reshape::{
    borrowed, coarsening, collapsed_shape, compose, pieces, regrouping, round_trip_is_identity,
};

/// What `op` folds to, given the source and groups of the opposite op before it, if there is one.
fn fold_reshape(ir: &Ir, op: Op, groups: &[Vec<i64>], opposite: Option<(Value, Vec<Vec<i64>>)>) -> Option<Folded> {
    let (source, ty) = (op.operands(ir)[0], op.results(ir)[0].ty(ir));
    let (origin, there) = opposite.filter(|(origin, _)| origin.ty(ir) == ty)?;
    round_trip_is_identity(ty.ranked_shape(ir)?, source.ty(ir).ranked_shape(ir)?, &there, groups).then(|| origin.into())
}

impl Fold for CollapseShapeOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let opposite = self.src(f).defined_by::<ExpandShapeOp>(f).map(|op| (op.src(f), op.reassociation(f)));
        fold_reshape(f, *self, &self.reassociation(f), opposite)
    }
}

impl Fold for ExpandShapeOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let opposite = self.src(f).defined_by::<CollapseShapeOp>(f).map(|op| (op.src(f), op.reassociation(f)));
        fold_reshape(f, *self, &self.reassociation(f), opposite)
    }
}

impl CanonicalPatterns for CollapseShapeOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(collapse_of_collapse).add(collapse_of_expansion).add(collapse_of_cast);
    }
}

impl CanonicalPatterns for ExpandShapeOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(expansion_of_expansion).add(expansion_of_collapse).add(expansion_of_cast);
    }
}

/// The op of type `T` that made the source of `op` from contiguous memory, if it can be merged into `op`.
fn contiguous_maker<T: opsmith::OpView>(ir: &Ir, op: Op) -> Option<T> {
    let value = op.operands(ir)[0];
    let maker = value.mergeable_into::<T>(ir, op)?;
    let source = maker.operands(ir)[0];
    (source != value && source.ty(ir).cast::<MemRefType>(ir)?.has_identity_layout(ir)).then_some(maker)
}

/// Replaces `op` by a collapse of `source`, if that is valid.
fn collapse_instead(r: &mut Rewriter<'_>, op: Op, source: Value, groups: &[Vec<i64>]) -> Option<()> {
    let from = source.ty(r).cast::<MemRefType>(r)?;
    let ty = collapsed_type(r, from, &collapsed_shape(from.shape(r), groups), groups).ok()?;
    can_stand_for(r, ty, op.results(r)[0].ty(r)).then_some(())?;
    let collapse = CollapseShapeOp::build(r, *ty, source, &borrowed(groups));
    replace_with_cast(r, op, collapse.result(r))
}

/// The type of the expansion of `source` to `shape`, if that is valid and can stand for the result of `op`.
fn expansion_for(ir: &Ir, op: Op, source: Value, groups: &[Vec<i64>], shape: &[i64]) -> Option<MemRefType> {
    let ty = expanded_type(ir, source.ty(ir).cast(ir)?, shape, groups).ok()?;
    can_stand_for(ir, ty, op.results(ir)[0].ty(ir)).then_some(ty)
}

/// Replaces `op` by an expansion of `source` to the same sizes, if that is valid.
fn expand_instead(r: &mut Rewriter<'_>, op: ExpandShapeOp, source: Value, groups: &[Vec<i64>]) -> Option<()> {
    let ty = expansion_for(r, *op, source, groups, op.result_type(r).shape(r))?;
    let expansion = ExpandShapeOp::with_type(r, ty, source, groups, &op.mixed_output_shape(r));
    replace_with_cast(r, *op, expansion.result(r))
}

fn collapse_of_collapse(op: CollapseShapeOp, r: &mut Rewriter<'_>) -> Option<()> {
    let first = contiguous_maker::<CollapseShapeOp>(r, *op)?;
    collapse_instead(r, *op, first.src(r), &compose(&first.reassociation(r), &op.reassociation(r)))
}

fn expansion_of_expansion(op: ExpandShapeOp, r: &mut Rewriter<'_>) -> Option<()> {
    let first = contiguous_maker::<ExpandShapeOp>(r, *op)?;
    expand_instead(r, op, first.src(r), &compose(&op.reassociation(r), &first.reassociation(r)))
}

fn collapse_of_expansion(op: CollapseShapeOp, r: &mut Rewriter<'_>) -> Option<()> {
    let first = contiguous_maker::<ExpandShapeOp>(r, *op)?;
    let (source, split, joined) = (first.src(r), first.reassociation(r), op.reassociation(r));
    if split.len() >= joined.len() {
        return collapse_instead(r, *op, source, &coarsening(&split, &joined)?);
    }
    let groups = coarsening(&joined, &split)?;
    let ty = expansion_for(r, *op, source, &groups, op.result_type(r).shape(r))?;
    let (shape, factors) = (List::from(ty.shape(r)), first.mixed_output_shape(r));
    let sizes = shape.into_iter().zip(pieces(&joined, &factors));
    let sizes: List<FoldResult> = sizes
        .map(|(size, factors)| if size == DYNAMIC { product(r, factors).into() } else { FoldResult::index(r, size) })
        .collect();
    let expansion = ExpandShapeOp::with_type(r, ty, source, &groups, &sizes);
    replace_with_cast(r, *op, expansion.result(r))
}

fn product(r: &mut Rewriter<'_>, factors: &[FoldResult]) -> Value {
    let factors: List<Value> = factors.iter().map(|&factor| ConstantOp::index_value(r, factor)).collect();
    let product = factors.into_iter().reduce(|a, b| MulIOp::build(r, a, b).result(r));
    product.unwrap_or_else(|| ConstantOp::index(r, 1))
}

fn expansion_of_collapse(op: ExpandShapeOp, r: &mut Rewriter<'_>) -> Option<()> {
    let first = contiguous_maker::<CollapseShapeOp>(r, *op)?;
    let (source, joined, split) = (first.src(r), first.reassociation(r), op.reassociation(r));
    let (from, to) = (first.src_type(r).shape(r), op.result_type(r).shape(r));
    if from.len() > to.len() {
        collapse_instead(r, *op, source, &regrouping(from, &joined, to, &split)?)
    } else {
        expand_instead(r, op, source, &regrouping(to, &split, from, &joined)?)
    }
}

fn collapse_of_cast(op: CollapseShapeOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (origin, _) = more_static_origin(r, op.src(r))?;
    collapse_instead(r, *op, origin, &op.reassociation(r))
}

fn expansion_of_cast(op: ExpandShapeOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (origin, _) = more_static_origin(r, op.src(r))?;
    let (groups, mut sizes) = (op.reassociation(r), op.mixed_output_shape(r));
    inline_constants(r, &mut sizes, 0);
    let ty = expansion_for(r, *op, origin, &groups, &FoldResult::split(r, &sizes).1)?;
    let expansion = ExpandShapeOp::with_type(r, ty, origin, &groups, &sizes);
    replace_with_cast(r, *op, expansion.result(r))
}
