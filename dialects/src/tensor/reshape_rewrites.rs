//! Folding and canonicalizing reshapes.

use std::cmp::Ordering;

use opsmith::{
    CanonicalPatterns, DYNAMIC, DenseElementsAttr, Fold, FoldResult, Folded, Folder, Ir, List, Op, Patterns,
    RankedTensorType, Rewriter, Value, Values,
};

use super::casts::{joined, replace_with_cast};
use super::sizes::shape_of;
use super::{CollapseShapeOp, DimOp, ExpandShapeOp, FromElementsOp, ReshapeOp, cast_to, most_static_source};
use crate::arith::{ConstantOp, MulIOp};
use crate::shapes::inline_constants;
use crate::shapes::reshape::{self, Groups};

/// The constant `source` under the type of `result`.
fn reshaped_constant(ir: &Ir, source: Value, result: Value) -> Option<Folded> {
    let is_narrow = |_: &DenseElementsAttr| crate::arith::fold::is_foldable(ir, result.ty(ir), 1);
    source.constant_as::<DenseElementsAttr>(ir).filter(is_narrow)?.reshaped(ir, result.ty(ir)).ok().map(Folded::from)
}

/// Folds a reshape of `src` by `groups`. `inverse` has the source and groups of an opposite reshape that made `src`.
fn fold_regrouping(
    ir: &Ir,
    src: Value,
    groups: &[Vec<i64>],
    result: Value,
    inverse: Option<(Value, Groups)>,
) -> Option<Folded> {
    let Some((origin, there)) = inverse else { return reshaped_constant(ir, src, result) };
    let restores = reshape::round_trip_is_identity(shape_of(ir, origin), shape_of(ir, src), &there, groups);
    (origin.ty(ir) == result.ty(ir) && restores).then(|| origin.into())
}

impl Fold for CollapseShapeOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let inverse = self.src(f).defined_by::<ExpandShapeOp>(f).map(|op| (op.src(f), op.reassociation(f)));
        fold_regrouping(f, self.src(f), &self.reassociation(f), self.result(f), inverse)
    }
}

impl Fold for ExpandShapeOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let inverse = self.src(f).defined_by::<CollapseShapeOp>(f).map(|op| (op.src(f), op.reassociation(f)));
        fold_regrouping(f, self.src(f), &self.reassociation(f), self.result(f), inverse)
    }
}

impl Fold for ReshapeOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (source, result) = (self.source(f), self.result(f));
        if let Some(inner) = source.mergeable_into::<Self>(f, self).filter(|inner| inner.source(f) != source) {
            let counts = inner.source_type(f).num_elements(f).zip(self.result_type(f).num_elements(f));
            if counts.is_some_and(|(before, after)| before != after) {
                return None;
            }
            let origin = inner.source(f);
            self.set_source(f, origin);
            return Some(Folded::InPlace);
        }
        if source.ty(f) == result.ty(f) && self.keeps_shape(f) {
            return Some(source.into());
        }
        reshaped_constant(f, source, result)
    }
}

impl ReshapeOp {
    /// Whether the new sizes can only be those of the source, given that the ranks are equal.
    fn keeps_shape(self, ir: &Ir) -> bool {
        let source = self.source(ir);
        let Some(shape) = source.ty(ir).ranked_shape(ir) else { return false };
        let is_own_size = |(dim, size): (usize, &Value)| match size.defined_by::<DimOp>(ir) {
            Some(query) => query.source(ir) == source && query.known_dim(ir) == Some(dim),
            None => shape.get(dim).is_some_and(|&known| known != DYNAMIC && size.constant_int(ir) == Some(known)),
        };
        let listed = self.shape(ir).defined_by::<FromElementsOp>(ir);
        shape.len() <= 1 || listed.is_some_and(|listed| listed.operands(ir).iter().enumerate().all(is_own_size))
    }
}

impl CanonicalPatterns for CollapseShapeOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(merge_collapses).add(collapse_of_expansion).add(collapse_before_cast);
    }
}

impl CanonicalPatterns for ExpandShapeOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(merge_expansions).add(expansion_of_collapse).add(expand_before_cast);
    }
}

/// Whether `groups` is a valid way from `expanded` to `collapsed`.
fn connects(expanded: &[i64], collapsed: &[i64], groups: &[Vec<i64>]) -> bool {
    *reshape::collapsed_shape(expanded, groups) == *collapsed
        && (groups.is_empty() || groups.iter().map(Vec::len).sum::<usize>() == expanded.len())
}

fn merge_collapses(op: CollapseShapeOp, r: &mut Rewriter<'_>) -> Option<()> {
    let inner = op.src(r).mergeable_into::<CollapseShapeOp>(r, op).filter(|inner| inner.src(r) != op.src(r))?;
    replace_by_collapse(r, *op, inner.src(r), &reshape::compose(&inner.reassociation(r), &op.reassociation(r)))
}

fn merge_expansions(op: ExpandShapeOp, r: &mut Rewriter<'_>) -> Option<()> {
    let inner = op.src(r).mergeable_into::<ExpandShapeOp>(r, op).filter(|inner| inner.src(r) != op.src(r))?;
    let groups = reshape::compose(&op.reassociation(r), &inner.reassociation(r));
    replace_by_expansion(r, *op, inner.src(r), &groups, &op.mixed_sizes(r))
}

fn replace_by_collapse(r: &mut Rewriter<'_>, op: Op, src: Value, groups: &[Vec<i64>]) -> Option<()> {
    let result = op.results(r)[0];
    connects(shape_of(r, src), shape_of(r, result), groups).then(|| {
        let collapse = CollapseShapeOp::with_type(r, result.ty(r), src, &reshape::borrowed(groups));
        replace_with_cast(r, op, collapse.result(r));
    })
}

fn replace_by_expansion(
    r: &mut Rewriter<'_>,
    op: Op,
    src: Value,
    groups: &[Vec<i64>],
    sizes: &[FoldResult],
) -> Option<()> {
    let result = op.results(r)[0];
    connects(shape_of(r, result), shape_of(r, src), groups).then(|| {
        let expansion = ExpandShapeOp::with_type(r, result.ty(r), src, &reshape::borrowed(groups), sizes);
        replace_with_cast(r, op, expansion.result(r));
    })
}

/// Splitting and joining is one of the two, if one's groups are made of the other's.
fn collapse_of_expansion(op: CollapseShapeOp, r: &mut Rewriter<'_>) -> Option<()> {
    let expansion = op.src(r).mergeable_into::<ExpandShapeOp>(r, op)?;
    let (src, split, joins) = (expansion.src(r), expansion.reassociation(r), op.reassociation(r));
    if split.len() > joins.len() {
        return replace_by_collapse(r, *op, src, &reshape::coarsening(&split, &joins)?);
    }
    let groups = reshape::coarsening(&joins, &split).filter(|_| split.len() < joins.len())?;
    let shape = List::from(shape_of(r, op.result(r)));
    if !connects(&shape, shape_of(r, src), &groups) {
        return None;
    }
    let parts = expansion.mixed_sizes(r);
    let size = |(piece, &size): (&[FoldResult], &i64)| match size {
        DYNAMIC => multiplied(r, piece),
        _ => FoldResult::index(r, size),
    };
    let sizes: List<_> = reshape::pieces(&joins, &parts).zip(&shape).map(size).collect();
    replace_by_expansion(r, *op, src, &groups, &sizes)
}

/// The product of `factors`, by `arith.muli`.
fn multiplied(r: &mut Rewriter<'_>, factors: &[FoldResult]) -> FoldResult {
    let values: Values = factors.iter().map(|&factor| ConstantOp::index_value(r, factor)).collect();
    let product = values.into_iter().reduce(|product, factor| MulIOp::build(r, product, factor).result(r));
    product.map_or_else(|| FoldResult::index(r, 1), FoldResult::from)
}

/// Joining and splitting is one of the two, if in each joined dimension one side's sizes multiply to the other's.
fn expansion_of_collapse(op: ExpandShapeOp, r: &mut Rewriter<'_>) -> Option<()> {
    let collapse = op.src(r).mergeable_into::<CollapseShapeOp>(r, op)?;
    let (src, joins, split) = (collapse.src(r), collapse.reassociation(r), op.reassociation(r));
    let (before, after) = (shape_of(r, src), shape_of(r, op.result(r)));
    match before.len().cmp(&after.len()) {
        Ordering::Greater => replace_by_collapse(r, *op, src, &reshape::regrouping(before, &joins, after, &split)?),
        Ordering::Less => {
            let groups = reshape::regrouping(after, &split, before, &joins)?;
            replace_by_expansion(r, *op, src, &groups, &op.mixed_sizes(r))
        }
        Ordering::Equal => None,
    }
}

fn collapse_before_cast(op: CollapseShapeOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (src, groups) = (most_static_source(r, op.src(r))?, op.reassociation(r));
    let shape = reshape::collapsed_shape(shape_of(r, src), &groups);
    let ty = op.result(r).ty(r).cast::<RankedTensorType>(r)?.with_shape(r, &shape);
    let collapsed = CollapseShapeOp::with_type(r, ty, src, &reshape::borrowed(&groups)).result(r);
    replace_with_cast(r, *op, collapsed);
    Some(())
}

/// Where a cast hid a static size and all its parts are constants, they can be static too.
fn expand_before_cast(op: ExpandShapeOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (src, groups) = (op.src(r), op.reassociation(r));
    let known = shape_of(r, most_static_source(r, src)?);
    let (from, to) = (src.ty(r).cast::<RankedTensorType>(r)?, op.result(r).ty(r).cast::<RankedTensorType>(r)?);
    let mut sizes = List::new();
    for (piece, &known) in reshape::pieces(&groups, &op.mixed_sizes(r)).zip(known) {
        let mut piece = List::from(piece);
        if known != DYNAMIC {
            inline_constants(r, &mut piece, 0);
        }
        sizes.extend(piece);
    }
    let numbers = FoldResult::split(r, &sizes).1;
    let expanded =
        joined(&numbers, to.shape(r)).filter(|shape| shape.iter().all(|&size| size >= 0 || size == DYNAMIC))?;
    let collapsed = reshape::collapsed_shape(&expanded, &groups);
    if *expanded == *to.shape(r) || joined(&collapsed, known).is_none() {
        return None;
    }
    let (from, to) = (from.with_shape(r, &collapsed), to.with_shape(r, &expanded));
    let src = cast_to(r, src, from);
    let refined = ExpandShapeOp::with_type(r, to, src, &reshape::borrowed(&groups), &sizes).result(r);
    replace_with_cast(r, *op, refined);
    Some(())
}
