//! What the ops of the tensor dialect make of filled tensors.

use opsmith::interfaces::{OffsetSizeAndStrideOpInterface, ReifyRankedShapedTypeOpInterface, Slice};
use opsmith::{
    AffineExpr, AffineMap, Builder, CanonicalPatterns, DYNAMIC, FoldResult, Ir, List, Mapping, Patterns, Rewriter,
    Value, Values,
};

use super::only_moves;
use crate::affine::folded_apply;
use crate::arith::ConstantOp;
use crate::linalg::FillOp;
use crate::linalg::interface::shape_of;
use crate::shapes::{is_non_negative, plus, slice};
use crate::tensor::{ConcatOp, EmptyOp, InsertSliceOp, PadOp, mixed_sizes};

impl CanonicalPatterns for FillOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add_with_benefit(2, fill_after_concat).add_with_benefit(2, insert_without_border);
    }
}

/// The op that fills `tensor`, with the value of its elements.
fn filled(ir: &Ir, tensor: Value) -> Option<(FillOp, Value)> {
    let fill = tensor.defined_by::<FillOp>(ir).filter(|_| only_moves(ir, tensor))?;
    Some((fill, fill.operands(ir)[0]))
}

/// Whether `padded` is the result of a `tensor.pad` that does nothing but add copies of `value`.
pub(crate) fn only_pads_with(padded: Value, value: Value, ir: &Ir) -> bool {
    padded.defined_by::<PadOp>(ir).is_some_and(|pad| pad.padding_value(ir) == Some(value) && pad.is_dead_if_unused(ir))
}

/// An empty tensor with the type and the sizes of `padded`, the result of a `tensor.pad`.
pub(crate) fn empty_like(b: &mut Builder<'_>, padded: Value) -> Option<EmptyOp> {
    let (pad, ty, mut sizes) = (padded.defined_by::<PadOp>(b)?, padded.ty(b), Values::new());
    for dim in 0..shape_of(b, padded).len() {
        if shape_of(b, padded)[dim] == DYNAMIC {
            let size = pad.reify_dim_of_result(b, 0, dim)?;
            sizes.push(ConstantOp::index_value(b, size));
        }
    }
    Some(EmptyOp::build(b, ty, sizes))
}

/// Tensors that are filled with one value are joined first and filled once.
fn fill_after_concat(op: ConcatOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (first, value) = filled(r, *op.operands(r).first()?)?;
    let init = |&input: &Value| {
        let (fill, _) = filled(r, input).filter(|&(fill, own)| own == value && first.has_attrs_of(r, fill))?;
        Some(fill.operands(r)[1])
    };
    let inits: Values = op.operands(r).iter().map(init).collect::<Option<_>>()?;
    let joined = r.insert_clone(op, &mut Mapping::new());
    r.set_operands(joined, inits);
    let (joined, fill) = (joined.results(r)[0], r.insert_clone(first, &mut Mapping::new()));
    let (result, ty) = (fill.results(r)[0], joined.ty(r));
    r.set_operand(fill, 1, joined);
    r.set_type(result, ty);
    r.replace_op(op, [result]);
    Some(())
}

/// Whether the numbers of some dimension show that two slices have no element in common.
fn are_apart(ir: &Ir, a: &Slice, b: &Slice) -> bool {
    let span = |slice: &Slice, dim: usize| {
        let [offset, size, stride] = [&slice.offsets, &slice.sizes, &slice.strides].map(|it| it[dim].constant_int(ir));
        let (first, stride) = (i128::from(offset?), i128::from(stride.filter(|&stride| stride > 0)?));
        Some((first, first + (i128::from(size?) - 1) * stride))
    };
    (0..a.offsets.len()).any(|dim| span(a, dim).zip(span(b, dim)).is_some_and(|(a, b)| a.1 < b.0 || b.1 < a.0))
}

/// A border need not be inserted where the destination already has its value.
fn insert_without_border(op: InsertSliceOp, r: &mut Rewriter<'_>) -> Option<()> {
    // Each insertion of a long row would search all those before it.
    const MOST_PASSED: usize = 64;
    let pad = op.source(r).defined_by::<PadOp>(r)?;
    let (source, dest, low, place) = (pad.source(r), op.dest(r), pad.mixed_low(r), op.mixed_slice(r));
    // A negative amount crops the source.
    let only_adds = low.iter().chain(&pad.mixed_high(r)).all(|&amount| is_non_negative(r, amount));
    (only_adds && low.len() == place.offsets.len() && slice::all_equal(r, &place.strides, 1)).then_some(())?;
    let earlier = |tensor: &Value| {
        let insert = tensor.defined_by::<InsertSliceOp>(r)?;
        are_apart(r, &insert.mixed_slice(r), &place).then(|| insert.dest(r))
    };
    let (_, value) = filled(r, std::iter::successors(Some(dest), earlier).take(MOST_PASSED).last()?)?;
    let [offsets, _, strides] = place.numbers(r);
    let numbers: List<i64> = offsets.iter().zip(&low).map(|(&at, low)| plus(at, low.static_or_dynamic(r))).collect();
    let fits = slice::check_bounds(shape_of(r, dest), &numbers, shape_of(r, source), &strides).is_ok();
    (fits && pad.padding_value(r) == Some(value)).then_some(())?;

    let sum = AffineMap::new(r, 2, 0, &[AffineExpr::dim(r, 0).add(r, AffineExpr::dim(r, 1))]);
    let offset = |((&number, &offset), &low): ((&i64, &FoldResult), &FoldResult)| match number {
        DYNAMIC => {
            // An offset that became a number here could be out of bounds.
            let total = folded_apply(r, sum, &[low, offset]);
            ConstantOp::index_value(r, total).into()
        }
        _ => FoldResult::index(r, number),
    };
    let offsets: List<FoldResult> = numbers.iter().zip(&place.offsets).zip(&low).map(offset).collect();
    let inner = Slice::new(offsets, mixed_sizes(r, source), place.strides);
    let new = InsertSliceOp::build(r, source, dest, &inner);
    r.replace_op_with(op, new);
    Some(())
}
