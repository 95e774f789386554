//! `tensor.dim` and `tensor.rank`, and arithmetic on sizes.

use opsmith::interfaces::{DynDestinationStyleOpInterface, ShapedDimOpInterface};
use opsmith::{
    AffineExpr, AffineMap, Builder, CanonicalPatterns, Context, DYNAMIC, Fold, FoldResult, Folded, Folder, IntoValue,
    Ir, List, Patterns, Rewriter, Type, Value,
};

use super::{DimOp, EmptyOp, ExtractOp, ExtractSliceOp, GenerateOp, RankOp, ReshapeOp};
use crate::shapes::slice;
use crate::{affine, arith};

/// The size of one dimension of a tensor: a number or an existing value if it is known, or else a folded `tensor.dim`.
pub fn mixed_size(b: &mut Builder<'_>, tensor: impl IntoValue, dim: usize) -> FoldResult {
    let tensor = tensor.into_value(b);
    known_size(b, tensor, dim).unwrap_or_else(|| {
        let query = DimOp::of(b, tensor, dim);
        b.or_fold(query)[0].into()
    })
}

/// The [`mixed_size`] of each dimension of a ranked tensor.
pub fn mixed_sizes(b: &mut Builder<'_>, tensor: impl IntoValue) -> List<FoldResult> {
    let tensor = tensor.into_value(b);
    (0..shape_of(b, tensor).len()).map(|dim| mixed_size(b, tensor, dim)).collect()
}

/// The shape of a value, which is empty if it has no rank.
pub(super) fn shape_of(ir: &Ir, value: Value) -> &[i64] {
    value.ty(ir).ranked_shape(ir).unwrap_or_default()
}

/// The sum of `terms`, as a folded `affine.apply`.
pub(super) fn sum(b: &mut Builder<'_>, terms: &[FoldResult]) -> FoldResult {
    combined(b, terms, 0, AffineExpr::add)
}

/// The product of `factors`, as a folded `affine.apply`.
pub(super) fn product(b: &mut Builder<'_>, factors: &[FoldResult]) -> FoldResult {
    combined(b, factors, 1, AffineExpr::mul)
}

fn combined(
    b: &mut Builder<'_>,
    operands: &[FoldResult],
    neutral: i64,
    combine: fn(AffineExpr, &Context, AffineExpr) -> AffineExpr,
) -> FoldResult {
    // An expression is as deep as it has operands, and its depth is limited.
    const MOST_OPERANDS: usize = 32;
    if operands.len() > MOST_OPERANDS {
        let parts: List<_> = operands.chunks(MOST_OPERANDS).map(|part| combined(b, part, neutral, combine)).collect();
        return combined(b, &parts, neutral, combine);
    }
    let symbols = (0..operands.len()).map(|position| AffineExpr::symbol(b, position));
    let total = symbols.fold(AffineExpr::constant(b, neutral), |total, symbol| combine(total, b, symbol));
    affine::folded_apply(b, AffineMap::new(b, 0, operands.len(), &[total]), operands)
}

impl DimOp {
    /// Asks for dimension `dim` of `source`, with a new constant as the index.
    pub fn of(b: &mut Builder<'_>, source: impl IntoValue, dim: usize) -> Self {
        let index = arith::ConstantOp::index(b, dim.try_into().unwrap_or(i64::MAX));
        Self::build(b, source, index)
    }

    /// The dimension, if it is a constant and the source is known to have it.
    pub(super) fn known_dim(self, ir: &Ir) -> Option<usize> {
        crate::shapes::existing_dim(ir, self.source(ir), self.index(ir))
    }
}

/// The size of a dimension, as the tensor's type or the op that makes it gives it.
fn known_size(ir: &Ir, tensor: Value, dim: usize) -> Option<FoldResult> {
    let size = *shape_of(ir, tensor).get(dim)?;
    if size != DYNAMIC {
        return Some(FoldResult::index(ir, size));
    }
    let sizes = if let Some(empty) = tensor.defined_by::<EmptyOp>(ir) {
        empty.mixed_sizes(ir)
    } else if let Some(generate) = tensor.defined_by::<GenerateOp>(ir) {
        generate.mixed_sizes(ir)
    } else {
        let extract = tensor.defined_by::<ExtractSliceOp>(ir)?;
        slice::kept(&extract.mixed_sizes(ir), &extract.dropped_dims(ir))
    };
    sizes.get(dim).copied()
}

/// Whether a pattern and not the folder looks into the op that makes `tensor`, so that passes that only fold agree with
/// MLIR's.
fn is_left_to_patterns(ir: &Ir, tensor: Value) -> bool {
    let drops_dims = |extract: ExtractSliceOp| extract.source_type(ir).rank(ir) != extract.result_type(ir).rank(ir);
    tensor.defined_by::<EmptyOp>(ir).is_some() || tensor.defined_by(ir).is_some_and(drops_dims)
}

impl ShapedDimOpInterface for DimOp {
    fn shaped_value(self, ir: &Ir) -> Value {
        self.source(ir)
    }

    fn dimension(self, ir: &Ir) -> FoldResult {
        self.index(ir).into()
    }
}

impl Fold for DimOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let source = self.source(f);
        let dim =
            self.known_dim(f).filter(|&dim| shape_of(f, source)[dim] != DYNAMIC || !is_left_to_patterns(f, source));
        if let Some(size) = dim.and_then(|dim| known_size(f, source, dim)) {
            return Some(size.into());
        }
        let source = super::most_static_source(f, source)?;
        self.set_source(f, source);
        Some(Folded::InPlace)
    }
}

impl CanonicalPatterns for DimOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(use_known_size).add(read_from_shape_operand);
    }
}

fn use_known_size(op: DimOp, r: &mut Rewriter<'_>) -> Option<()> {
    let size = known_size(r, op.source(r), op.known_dim(r)?)?;
    let size = arith::ConstantOp::index_value(r, size);
    r.replace_op(op, [size]);
    Some(())
}

/// The tensor of which `result` is an updated copy.
pub(crate) fn destination_of(ir: &Ir, result: Value) -> Option<Value> {
    Some(result.defined_by::<DynDestinationStyleOpInterface>(ir)?.tied_init(ir, result)?.value(ir))
}

fn read_from_shape_operand(op: DimOp, r: &mut Rewriter<'_>) -> Option<()> {
    let shape = op.source(r).defined_by::<ReshapeOp>(r)?.shape(r);
    if affine::gives_needed_symbol(r, *op) {
        return None;
    }
    let mut size = ExtractOp::build(r, shape, [op.index(r)]).result(r);
    if !size.ty(r).is_index() {
        size = arith::IndexCastOp::build(r, Type::INDEX, size).results(r)[0];
    }
    r.replace_op(op, [size]);
    Some(())
}

impl Fold for RankOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let rank = self.tensor(f).ty(f).ranked_shape(f)?.len();
        Some(FoldResult::index(f, rank.try_into().ok()?).into())
    }
}
