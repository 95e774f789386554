//! Folding conversions.

use std::cmp::Ordering;

use opsmith::{ApFloat, ApInt, Attr, FloatKind, Fold, Folded, Folder, Ir, Op, OpView, Type, Value};

use super::{Scalar, evaluate, width_of};
use crate::arith::*;

fn target(ir: &Ir, op: Op) -> Type {
    op.results(ir)[0].ty(ir).element_or_self(ir)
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

fn resize(f: &Folder<'_>, op: Op, resize: fn(&ApInt, u32) -> ApInt) -> Option<Folded> {
    let width = width_of(f, op.results(f)[0]);
    evaluate(f, op, |[a]| Some(resize(&a, width)))
}

/// Only a conversion that loses nothing is folded, so the rounding mode does not matter.
fn convert_exactly(f: &Folder<'_>, op: Op) -> Option<Folded> {
    let kind = target(f, op).float_kind()?;
    evaluate(f, op, |[a]: [ApFloat; 1]| {
        Some(a.convert(kind)).filter(|&(_, is_exact)| is_exact).map(|(converted, _)| converted)
    })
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

fn to_float(f: &Folder<'_>, op: Op, signed: bool) -> Option<Folded> {
    let kind = target(f, op).float_kind()?;
    evaluate(f, op, |[a]| Some(ApFloat::from_int(kind, &a, signed)))
}

fn to_integer(f: &Folder<'_>, op: Op, signed: bool) -> Option<Folded> {
    let width = width_of(f, op.results(f)[0]);
    evaluate(f, op, |[a]: [ApFloat; 1]| a.to_int(width, signed))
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

macro_rules! folders {
    ($($op:ty: |$f:ident, $this:ident| $body:expr;)*) => {$(
        impl Fold for $op {
            fn fold(self, $f: &mut Folder<'_>) -> Option<Folded> {
                let $this = self;
                $body
            }
        }
    )*};
}

folders! {
    ExtSIOp: |f, op| source_through::<Self>(f, *op).and_then(|source| bypass(f, *op, source)).or_else(|| resize(f, *op, ApInt::signed_resize));
    ExtUIOp: |f, op| source_through::<Self>(f, *op).and_then(|source| bypass(f, *op, source)).or_else(|| resize(f, *op, ApInt::unsigned_resize));
    TruncIOp: |f, op| {
        let extended = source_through::<ExtSIOp>(f, *op).or_else(|| source_through::<ExtUIOp>(f, *op));
        // What the flags promise of this op's operand need not hold of what that was made from.
        let promises_nothing = op.overflow_flags(f) == IntegerOverflowFlags::NONE;
        let truncated = source_through::<Self>(f, *op).filter(|_| promises_nothing);
        extended
            .and_then(|source| narrow_extended(f, *op, source))
            .or_else(|| bypass(f, *op, truncated?))
            .or_else(|| resize(f, *op, ApInt::unsigned_resize))
    };
    ExtFOp: |f, op| {
        let may_contract = |flags: Option<FastMathFlags>| flags.is_some_and(|flags| flags.contains(FastMathFlags::CONTRACT));
        let inner = op.r#in(f).defined_by::<TruncFOp>(f).filter(|inner| may_contract(inner.fastmath(f)) && may_contract(op.fastmath(f)));
        let undone = inner.map(|inner| inner.r#in(f)).filter(|source| source.ty(f) == op.out(f).ty(f));
        undone.map(Folded::from).or_else(|| convert_exactly(f, *op))
    };
    TruncFOp: |f, op| {
        let kind = |value: Value| value.ty(f).element_or_self(f).float_kind();
        let is_exact = |&source: &Value| kind(source).zip(kind(op.r#in(f))).is_some_and(|(from, to)| holds_all(to, from));
        let extended = source_through::<ExtFOp>(f, *op).filter(is_exact);
        extended.and_then(|source| narrow_extended(f, *op, source)).or_else(|| convert_exactly(f, *op))
    };
    SIToFPOp: |f, op| to_float(f, *op, true);
    UIToFPOp: |f, op| to_float(f, *op, false);
    FPToSIOp: |f, op| to_integer(f, *op, true);
    FPToUIOp: |f, op| to_integer(f, *op, false);
    IndexCastOp: |f, op| resize(f, *op, ApInt::signed_resize);
    IndexCastUIOp: |f, op| resize(f, *op, ApInt::unsigned_resize);
    BitcastOp: |f, op| evaluate(f, op, |[scalar]| reinterpret(f, scalar, target(f, *op)));
}
