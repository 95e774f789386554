//! Folding conversions.

use std::cmp::Ordering;

use opsmith::{ApFloat, ApInt, Attr, Context, FloatKind, Fold, Folded, Folder, Ir, Op, OpView, Type, Value};

use super::{Scalar, evaluate, map_constants, width_of};
use crate::arith::*;

/// The folder of a cast that keeps the number as nearly as it can.
pub(crate) struct Cast {
    /// Whether its integers are signed.
    pub signed: bool,
    /// Folds it with the op that defines its operand.
    pub simplify: fn(&mut Folder<'_>, Op) -> Option<Folded>,
}

impl Cast {
    pub fn fold(&self, op: Op, f: &mut Folder<'_>) -> Option<Folded> {
        (self.simplify)(f, op).or_else(|| {
            let (source, ty) = (op.operands(f)[0], op.results(f)[0].ty(f));
            converted(f, f.constant(source)?, source.ty(f), ty, self.signed).map(Folded::from)
        })
    }
}

/// What a cast makes of the constant `value`. Between floats it is folded only if it loses nothing, so the rounding mode
/// does not matter.
pub(crate) fn converted(cx: &Context, value: Attr, from: Type, to: Type, signed: bool) -> Option<Attr> {
    let (value, element) = ([Some(value)], to.element_or_self(cx));
    let width = || element.int_or_index_width(cx);
    let resize = if signed { ApInt::signed_resize } else { ApInt::unsigned_resize };
    match (from.element_or_self(cx).is_float(), element.float_kind()) {
        (false, None) => map_constants(cx, value, to, |[a]| Some(resize(&a, width()?))),
        (false, Some(kind)) => map_constants(cx, value, to, |[a]| Some(ApFloat::from_int(kind, &a, signed))),
        (true, None) => map_constants(cx, value, to, |[a]: [ApFloat; 1]| a.to_int(width()?, signed)),
        (true, Some(kind)) => map_constants(cx, value, to, |[a]: [ApFloat; 1]| {
            Some(a.convert(kind)).filter(|&(_, is_exact)| is_exact).map(|(converted, _)| converted)
        }),
    }
}

/// What the `T` that defines the operand of `op` converts.
fn source_through<T: OpView>(ir: &Ir, op: Op) -> Option<Value> {
    let producer = op.operands(ir)[0].defined_by::<T>(ir)?;
    (producer.kind(ir) != op.kind(ir) || op.has_attrs_of(ir, producer)).then(|| producer.operands(ir)[0])
}

/// Makes `op` convert `source` directly.
fn bypass(f: &mut Folder<'_>, op: Op, source: Value) -> Option<Folded> {
    // In a graph region, a cast may be its own source.
    (source != op.operands(f)[0]).then(|| {
        f.set_operand(op, 0, source);
        Folded::InPlace
    })
}

/// Folds a truncation of something that was extended from `source`.
fn narrow_extended(f: &mut Folder<'_>, op: Op, source: Value) -> Option<Folded> {
    let result = op.results(f)[0];
    match width_of(f, source).cmp(&width_of(f, result)) {
        Ordering::Greater => bypass(f, op, source),
        _ => (source.ty(f) == result.ty(f)).then(|| source.into()),
    }
}

/// Whether every value of `narrow` survives conversion to `wide`. It may lack the range, the precision, -0, the
/// infinities or NaN.
fn holds_all(wide: FloatKind, narrow: FloatKind) -> bool {
    // The formats of more than eight bits are all laid out alike, and one of 32 bits holds every smaller one.
    if narrow.width() > 8 || wide.width() >= 32 {
        let exponent_bits = |kind: FloatKind| (kind.width() - kind.precision()).min(15);
        return narrow.precision() <= wide.precision() && exponent_bits(narrow) <= exponent_bits(wide);
    }
    (0..1 << narrow.width()).map(|bits| ApFloat::from_bits(narrow, bits)).all(|value| {
        let (converted, is_exact) = value.convert(wide);
        is_exact || (value.is_nan() && converted.is_nan())
    })
}

fn reinterpret(ir: &Ir, scalar: Attr, ty: Type) -> Option<Attr> {
    let mut bytes = [0; 16];
    match ApFloat::read(ir, scalar) {
        Some(float) => bytes = float.to_bits().to_le_bytes(),
        None => ApInt::read(ir, scalar).filter(|integer| integer.width() <= 128)?.write_le_bytes(&mut bytes),
    }
    match ty.float_kind() {
        Some(kind) => ApFloat::from_bits(kind, u128::from_le_bytes(bytes)).write(ir, ty),
        None => ApInt::from_le_bytes(ty.int_or_index_width(ir)?, &bytes).write(ir, ty),
    }
}

impl Fold for BitcastOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        evaluate(f, self, |[scalar]| reinterpret(f, scalar, self.out(f).ty(f).element_or_self(f)))
    }
}

/// Makes one `T` of two.
pub(crate) fn merge_extensions<T: OpView>(f: &mut Folder<'_>, op: Op) -> Option<Folded> {
    bypass(f, op, source_through::<T>(f, op)?)
}

pub(crate) fn narrow_integer(f: &mut Folder<'_>, op: Op) -> Option<Folded> {
    let extended = source_through::<ExtSIOp>(f, op).or_else(|| source_through::<ExtUIOp>(f, op));
    // What the flags promise of this op's operand need not hold of what that was made from.
    let promises_nothing = f.cast::<TruncIOp>(op)?.overflow_flags(f) == IntegerOverflowFlags::NONE;
    let truncated = source_through::<TruncIOp>(f, op).filter(|_| promises_nothing);
    extended.and_then(|source| narrow_extended(f, op, source)).or_else(|| bypass(f, op, truncated?))
}

/// Widening gives back the float that was narrowed, if both ops may be contracted.
pub(crate) fn undo_narrowing(f: &mut Folder<'_>, op: Op) -> Option<Folded> {
    let may_contract = |flags: Option<FastMathFlags>| flags.is_some_and(|it| it.contains(FastMathFlags::CONTRACT));
    let op = f.cast::<ExtFOp>(op).filter(|op| may_contract(op.fastmath(f)))?;
    let source = op.r#in(f).defined_by::<TruncFOp>(f).filter(|inner| may_contract(inner.fastmath(f)))?.r#in(f);
    (source.ty(f) == op.out(f).ty(f)).then(|| source.into())
}

pub(crate) fn narrow_float(f: &mut Folder<'_>, op: Op) -> Option<Folded> {
    let (source, kind) = (source_through::<ExtFOp>(f, op)?, |value: Value| value.ty(f).element_or_self(f).float_kind());
    holds_all(kind(op.operands(f)[0])?, kind(source)?).then(|| narrow_extended(f, op, source))?
}
