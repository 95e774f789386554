//! The folders of arith's ops, and the evaluation of constants that they share.

mod casts;
mod compare;
mod float;
mod integer;
mod scalar;

use opsmith::{ApFloat, ApInt, Attr, DenseElementsAttr, Folded, Folder, Ir, List, Op, Speculatability, Type, Value};

use self::scalar::Scalar;
use crate::ub::DynPoisonAttrInterface;

/// The widest integer that is computed with. The time of a product grows faster than its width.
const MOST_FOLDED_BITS: u32 = 4096;

/// The size in bytes of the largest constant that is computed, as none is ever freed.
const MOST_FOLDED_BYTES: usize = 16 << 20;

/// Whether a constant of type `ty` that stores `count` elements is small enough to compute.
pub(crate) fn is_foldable(ir: &Ir, ty: Type, count: usize) -> bool {
    let width = ty.element_or_self(ir).int_or_float_width(ir).unwrap_or(64);
    width <= MOST_FOLDED_BITS && count.saturating_mul(width.div_ceil(8) as usize) <= MOST_FOLDED_BYTES
}

/// Dividing is undefined only by zero, and by -1 if signed.
pub(super) struct Division {
    pub signed: bool,
}

impl Division {
    pub fn speculatability(&self, op: Op, ir: &Ir) -> Speculatability {
        op.operands(ir)[1].splat_int(ir).is_some_and(|it| !(it.is_zero() || (self.signed && it.is_all_ones()))).into()
    }
}

/// The constant of type `ty` whose elements `compute` makes from those of `inputs`. Poison gives poison.
pub(crate) fn map_constants<I: Scalar, O: Scalar, const N: usize>(
    ir: &Ir,
    inputs: [Option<Attr>; N],
    ty: Type,
    compute: impl Fn([I; N]) -> Option<O>,
) -> Option<Attr> {
    if let Some(poison) = inputs.into_iter().flatten().find(|input| input.is::<DynPoisonAttrInterface>(ir)) {
        return Some(poison);
    }
    let inputs: List<Attr> = inputs.into_iter().collect::<Option<_>>()?;
    let element = ty.element_or_self(ir);
    let at = |index: usize| {
        let scalar = |position: usize| match inputs[position].cast::<DenseElementsAttr>(ir) {
            Some(dense) => I::read_element(ir, dense, index),
            None => I::read(ir, inputs[position]),
        };
        let scalars: [Option<I>; N] = std::array::from_fn(scalar);
        scalars.iter().all(Option::is_some).then(|| compute(scalars.map(|it| it.expect("all are there"))))?
    };
    let varying =
        inputs.iter().filter_map(|input| input.cast::<DenseElementsAttr>(ir)).find(|dense| !dense.is_splat(ir));
    let count = varying.map_or(1, |dense| dense.len(ir));
    if !inputs.iter().filter_map(|input| input.ty(ir)).chain([ty]).all(|ty| is_foldable(ir, ty, count)) {
        return None;
    }
    if element == ty { at(0)?.write(ir, ty) } else { O::write_elements(ir, ty, count, &at) }
}

/// The constant that the result of `op` at `position` equals, if its first operands are constants.
pub(crate) fn evaluate_result<I: Scalar, O: Scalar, const N: usize>(
    f: &Folder<'_>,
    op: Op,
    position: usize,
    compute: impl Fn([I; N]) -> Option<O>,
) -> Option<Attr> {
    let operands = op.operands(f);
    map_constants(f, std::array::from_fn(|index| f.constant(operands[index])), op.results(f)[position].ty(f), compute)
}

/// Folds an op with one result whose first operands are constants.
pub(crate) fn evaluate<I: Scalar, O: Scalar, const N: usize>(
    f: &Folder<'_>,
    op: impl Into<Op>,
    compute: impl Fn([I; N]) -> Option<O>,
) -> Option<Folded> {
    evaluate_result(f, op.into(), 0, compute).map(Folded::from)
}

/// The width of the elements of `value`.
pub(super) fn width_of(ir: &Ir, value: Value) -> u32 {
    let element = value.ty(ir).element_or_self(ir);
    element.int_or_index_width(ir).or_else(|| element.int_or_float_width(ir)).unwrap_or(0)
}

/// `value`, if `holds`.
fn when(holds: bool, value: impl Into<Folded>) -> Option<Folded> {
    holds.then(|| value.into())
}

/// Whether `value` is a constant integer, or a splat of one, that passes `test`.
fn is_int(ir: &Ir, value: Value, test: impl FnOnce(&ApInt) -> bool) -> bool {
    value.splat_int(ir).is_some_and(test)
}

/// Whether `value` is a constant float, or a splat of one, that passes `test`.
fn is_float(ir: &Ir, value: Value, test: impl FnOnce(ApFloat) -> bool) -> bool {
    value.splat_float(ir).is_some_and(test)
}

/// The constant of the type of `value` in which every bit is `set`.
pub(super) fn filled(ir: &Ir, value: Value, set: bool) -> Option<Attr> {
    let ty = value.ty(ir);
    let width = ty.element_or_self(ir).int_or_index_width(ir)?;
    map_constants(ir, [], ty, |[]: [ApInt; 0]| Some(ApInt::from_i64(width, -i64::from(set))))
}

/// Implements `Fold` for ops with operands `lhs` and `rhs`: the identities are tried first, then the constants.
macro_rules! binary_folders {
    ($scalar:ty: $($op:ty: |$f:pat_param, $this:pat_param, $lhs:pat_param, $rhs:pat_param| $identity:expr, $compute:expr;)*) => {$(
        impl opsmith::Fold for $op {
            fn fold(self, f: &mut opsmith::Folder<'_>) -> Option<opsmith::Folded> {
                let identity = |$f: &opsmith::Ir, $this: Self, $lhs: opsmith::Value, $rhs: opsmith::Value| -> Option<opsmith::Folded> { $identity };
                let compute: fn(&$scalar, &$scalar) -> Option<$scalar> = $compute;
                identity(f, self, self.lhs(f), self.rhs(f)).or_else(|| super::evaluate(f, self, |[a, b]| compute(&a, &b)))
            }
        }
    )*};
}
use binary_folders;
