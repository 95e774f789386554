//! What slices and reshapes mean for shapes, whether of memrefs or of tensors.

#[cfg(feature = "eval")]
pub(crate) mod eval;
pub(crate) mod reshape;
pub(crate) mod slice;

use opsmith::interfaces::DynShapedDimOpInterface;
use opsmith::{Builder, DYNAMIC, FoldResult, Ir, List, Op, Rewriter, Type, Value};

/// The product of two sizes or strides: 0 if either is, and [`DYNAMIC`] if either is or on overflow.
pub(crate) fn times(a: i64, b: i64) -> i64 {
    match (a, b) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => a.checked_mul(b).unwrap_or(DYNAMIC),
    }
}

/// The sum of two offsets: [`DYNAMIC`] if either is or on overflow.
pub(crate) fn plus(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.checked_add(b).unwrap_or(DYNAMIC) }
}

/// The dimension that `index` names, if it is a constant and `shaped` is known to have it.
pub(crate) fn existing_dim(ir: &Ir, shaped: Value, index: Value) -> Option<usize> {
    let dim = usize::try_from(index.constant_int(ir)?).ok()?;
    (dim < shaped.ty(ir).ranked_shape(ir)?.len()).then_some(dim)
}

/// Whether `size` is known to be at least 0: it is such a constant, or was measured.
pub(crate) fn is_non_negative(ir: &Ir, size: FoldResult) -> bool {
    let is_measured = |value: Value| value.defined_by::<DynShapedDimOpInterface>(ir).is_some();
    size.constant_int(ir).map_or_else(|| size.as_value().is_some_and(is_measured), |size| size >= 0)
}

/// The numbers that `sizes` equal, if all are constants of at least 0.
pub(crate) fn constant_sizes(ir: &Ir, sizes: &[FoldResult]) -> Option<List<i64>> {
    sizes.iter().map(|size| size.constant_int(ir).filter(|&size| size >= 0)).collect()
}

/// Replaces the one result of `op` by `value`, which `cast_to` gives its type. If `value` was built for this, its op
/// inherits the attributes of `op`.
pub(crate) fn replace_through(
    r: &mut Rewriter<'_>,
    op: Op,
    value: Value,
    cast_to: fn(&mut Builder<'_>, Value, Type) -> Value,
) {
    if let Some(heir) = value.defining_op(r).filter(|heir| heir.is_unused(r)) {
        r.inherit_attrs(heir, op);
    }
    let value = cast_to(r, value, op.results(r)[0].ty(r));
    r.replace_op(op, [value]);
}

/// How many of `numbers` are [`DYNAMIC`].
pub(crate) fn dynamic_count(numbers: &[i64]) -> usize {
    numbers.iter().filter(|&&number| number == DYNAMIC).count()
}

/// Whether `precise` is static wherever `vague` is, so that a cast from it only forgets sizes.
pub(crate) fn is_at_least_as_static(precise: &[i64], vague: &[i64]) -> bool {
    precise.len() == vague.len() && precise.iter().zip(vague).all(|(&p, &v)| p == v || v == DYNAMIC)
}

/// Turns the values among `entries` that are constants of at least `least` into numbers, and says whether there were any.
pub(crate) fn inline_constants(ir: &Ir, entries: &mut [FoldResult], least: i64) -> bool {
    let mut changed = false;
    for entry in entries {
        let constant = entry.as_value().and_then(|value| value.constant_int(ir));
        if let Some(number) = constant.filter(|&number| number >= least && number != DYNAMIC) {
            *entry = FoldResult::index(ir, number);
            changed = true;
        }
    }
    changed
}
