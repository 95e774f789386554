//! `tensor.cast`, and how other ops see through it.

use opsmith::interfaces::OffsetSizeAndStrideOpInterface;
use opsmith::{
    Builder, CanonicalPatterns, DYNAMIC, IntoValue, Ir, List, Op, Patterns, RankedTensorType, Rewriter, Type, Value,
    compatible_shapes,
};

use super::{CastOp, EmptyOp, ExtractSliceOp};
use crate::shapes::{is_at_least_as_static, replace_through, slice};

/// `value` if it has type `ty`, and otherwise a `tensor.cast` of it.
pub fn cast_to(b: &mut Builder<'_>, value: impl IntoValue, ty: impl Into<Type>) -> Value {
    let value = value.into_value(b);
    let ty = ty.into();
    if value.ty(b) == ty { value } else { CastOp::build(b, ty, value).dest(b) }
}

/// Gives `value` the type `ty`, and its users a cast back to the type that it had.
#[cfg(feature = "scf")]
pub(crate) fn retype(b: &mut Builder<'_>, value: Value, ty: Type) {
    let old = value.ty(b);
    if old != ty {
        b.set_type(value, ty);
        let cast = cast_to(b, value, old);
        b.replace_uses_if(value, cast, |ir, operand| Some(operand.owner()) != cast.defining_op(ir));
    }
}

/// The source of `value`, if that is a `tensor.cast` between ranked types which does no more than forget sizes.
///
/// An op that takes the source instead knows more about its operand, and computes the same.
pub(crate) fn most_static_source(ir: &Ir, value: Value) -> Option<Value> {
    let source = value.defined_by::<CastOp>(ir)?.source(ir);
    (source != value && refines(ir, source.ty(ir), value.ty(ir))).then_some(source)
}

/// Whether `precise` says all that `vague` does, and differs in nothing but further static sizes.
pub(crate) fn refines(ir: &Ir, precise: Type, vague: Type) -> bool {
    let (Some(precise), Some(vague)) = (precise.cast::<RankedTensorType>(ir), vague.cast::<RankedTensorType>(ir))
    else {
        return false;
    };
    precise.element(ir) == vague.element(ir)
        && precise.encoding(ir) == vague.encoding(ir)
        && is_at_least_as_static(precise.shape(ir), vague.shape(ir))
}

/// The shape with the static sizes of both, unless they contradict each other.
pub(super) fn joined(a: &[i64], b: &[i64]) -> Option<List<i64>> {
    compatible_shapes(a, b).then(|| a.iter().zip(b).map(|(&a, &b)| if a == DYNAMIC { b } else { a }).collect())
}

/// Replaces the one result of `op` by `value`, through a cast if their types differ.
pub(super) fn replace_with_cast(r: &mut Rewriter<'_>, op: Op, value: Value) {
    replace_through(r, op, value, cast_to);
}

impl CanonicalPatterns for CastOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        patterns.add(skip_middle_cast).add(refine_extracted_slice).add(refine_empty);
    }
}

/// Two casts are one if the type between them claims nothing that the outer types do not.
fn skip_middle_cast(op: CastOp, r: &mut Rewriter<'_>) -> Option<()> {
    let middle = op.source(r);
    let source = middle.mergeable_into::<CastOp>(r, op)?.source(r);
    let [from, via, to] = [source, middle, op.dest(r)].map(|value| value.ty(r).ranked_shape(r));
    let claimed = match (from, to) {
        (Some(from), Some(to)) => Some(joined(from, to)?),
        _ => from.or(to).map(List::from),
    };
    let is_implied = via.is_none_or(|via| claimed.is_some_and(|claimed| is_at_least_as_static(&claimed, via)));
    (is_implied && source != middle).then(|| op.set_source(r, source))
}

/// The result type of a cast that only adds static sizes.
fn refined_type(ir: &Ir, op: CastOp) -> Option<RankedTensorType> {
    let (from, to) = (op.source(ir).ty(ir), op.dest(ir).ty(ir));
    to.cast(ir).filter(|_| from != to && refines(ir, to, from))
}

/// A slice can state the sizes that a cast claims for it.
fn refine_extracted_slice(op: CastOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (extract, ty) = (op.source(r).defined_by::<ExtractSliceOp>(r)?, refined_type(r, op)?);
    let refined = super::slices::with_static_sizes(r, extract.mixed_slice(r), &extract.dropped_dims(r), ty.shape(r));
    slice::is_in_bounds(r, extract.source_type(r).shape(r), &refined).then(|| {
        let new = ExtractSliceOp::with_type(r, ty, extract.source(r), &refined);
        r.inherit_attrs(new, extract);
        r.replace_op_with(op, new);
    })
}

fn refine_empty(op: CastOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (empty, ty) = (op.source(r).defined_by::<EmptyOp>(r)?, refined_type(r, op)?);
    let sizes = empty.mixed_sizes(r).into_iter().zip(ty.shape(r));
    let dynamic: List<_> =
        sizes.filter(|&(_, &size)| size == DYNAMIC).filter_map(|(size, _)| size.as_value()).collect();
    let new = EmptyOp::build(r, *ty, dynamic);
    r.inherit_attrs(new, empty);
    r.replace_op_with(op, new);
    Some(())
}
