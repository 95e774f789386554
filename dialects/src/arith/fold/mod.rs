//! The folders of arith's ops, and the evaluation of constants that they share.

mod casts;
mod compare;
mod float;
mod integer;
mod scalar;

use opsmith::{ApFloat, ApInt, Attr, Context, DenseElementsAttr, Folded, Folder, Ir, List, Op, Type, Value};

#[cfg(feature = "linalg")]
pub(crate) use self::casts::converted;
pub(super) use self::casts::{Cast, merge_extensions, narrow_float, narrow_integer, undo_narrowing};
pub(super) use self::float::{extremum, times_zero};
#[cfg(feature = "eval")]
pub(super) use self::integer::wide_product;
pub(super) use self::integer::{
    complementary, exact_factor, masked_again, shift_amount, signed_quotient, signed_remainder, unsigned_ceiling,
};
use self::scalar::Scalar;
use crate::ub::DynPoisonAttrInterface;

/// The widest integer that is computed with. The time of a product grows faster than its width.
const MOST_FOLDED_BITS: u32 = 4096;

/// The size in bytes of the largest constant that is computed, as none is ever freed.
const MOST_FOLDED_BYTES: usize = 16 << 20;

/// Whether a constant of type `ty` that stores `count` elements is small enough to compute.
pub(crate) fn is_foldable(cx: &Context, ty: Type, count: usize) -> bool {
    let width = ty.element_or_self(cx).int_or_float_width(cx).unwrap_or(64);
    width <= MOST_FOLDED_BITS && count.saturating_mul(width.div_ceil(8) as usize) <= MOST_FOLDED_BYTES
}

/// The constant of type `ty` whose elements `compute` makes from those of `inputs`. Poison gives poison.
fn map_constants<I: Scalar, O: Scalar, const N: usize>(
    cx: &Context,
    inputs: [Option<Attr>; N],
    ty: Type,
    compute: impl Fn([I; N]) -> Option<O>,
) -> Option<Attr> {
    if let Some(poison) = inputs.into_iter().flatten().find(|input| input.is::<DynPoisonAttrInterface>(cx)) {
        return Some(poison);
    }
    let inputs: List<Attr> = inputs.into_iter().collect::<Option<_>>()?;
    let element = ty.element_or_self(cx);
    let at = |index: usize| {
        let scalar = |position: usize| match inputs[position].cast::<DenseElementsAttr>(cx) {
            Some(dense) => I::read_element(cx, dense, index),
            None => I::read(cx, inputs[position]),
        };
        let scalars: [Option<I>; N] = std::array::from_fn(scalar);
        scalars.iter().all(Option::is_some).then(|| compute(scalars.map(|it| it.expect("all are there"))))?
    };
    let varying =
        inputs.iter().filter_map(|input| input.cast::<DenseElementsAttr>(cx)).find(|dense| !dense.is_splat(cx));
    let count = varying.map_or(1, |dense| dense.len(cx));
    if !inputs.iter().filter_map(|input| input.ty(cx)).chain([ty]).all(|ty| is_foldable(cx, ty, count)) {
        return None;
    }
    if element == ty { at(0)?.write(cx, ty) } else { O::write_elements(cx, ty, count, &at) }
}

/// The constant that the result of `op` at `position` equals, if its first operands are constants.
fn evaluate_result<I: Scalar, O: Scalar, const N: usize>(
    f: &Folder<'_>,
    op: Op,
    position: usize,
    compute: impl Fn([I; N]) -> Option<O>,
) -> Option<Attr> {
    let operands = op.operands(f);
    map_constants(f, std::array::from_fn(|index| f.constant(operands[index])), op.results(f)[position].ty(f), compute)
}

/// Folds an op with one result whose first operands are constants.
fn evaluate<I: Scalar, O: Scalar, const N: usize>(
    f: &Folder<'_>,
    op: impl Into<Op>,
    compute: impl Fn([I; N]) -> Option<O>,
) -> Option<Folded> {
    evaluate_result(f, op.into(), 0, compute).map(Folded::from)
}

/// The folder of an op on one or two integers.
pub(crate) struct Integers {
    pub compute: fn(&[&ApInt]) -> Option<ApInt>,
    pub simplify: fn(&Ir, Op) -> Option<Folded>,
}

impl Integers {
    pub fn fold(&self, op: Op, f: &Folder<'_>) -> Option<Folded> {
        (self.simplify)(f, op).or_else(|| match op.operands(f) {
            [_] => evaluate(f, op, |[a]| (self.compute)(&[&a])),
            _ => evaluate(f, op, |[a, b]| (self.compute)(&[&a, &b])),
        })
    }
}

/// The folder of an op on one or two floats.
pub(crate) struct Floats {
    pub compute: fn(&[ApFloat]) -> Option<ApFloat>,
    pub simplify: fn(&Ir, Op) -> Option<Folded>,
}

impl Floats {
    pub fn fold(&self, op: Op, f: &Folder<'_>) -> Option<Folded> {
        (self.simplify)(f, op).or_else(|| match op.operands(f) {
            [_] => evaluate(f, op, |[a]| (self.compute)(&[a])),
            _ => evaluate(f, op, |[a, b]| (self.compute)(&[a, b])),
        })
    }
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
