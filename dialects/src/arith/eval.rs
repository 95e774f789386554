//! Running the ops, with the arithmetic of their folders. What a folder leaves alone is poison or undefined here.

use std::cmp::Ordering;

use opsmith::eval::{Datum, Eval, Fault, Step};
use opsmith::{ApFloat, ApInt, BaseMemRefType, FloatKind, Ir, Op, Registry, Type};

use super::fold::{Floats, Integers, wide_product, width_of};
use super::*;

/// Adds an evaluator for each of the ops, in which `T` is the op's type.
macro_rules! add_evaluators {
    ($registry:ident, [$($view:ident),*], $evaluator:expr) => {$({
        type T = $view;
        $registry.add_evaluator::<T>($evaluator);
    })*};
}
#[cfg(feature = "math")]
pub(crate) use add_evaluators;

pub(crate) fn register(registry: &mut Registry) {
    register_integers(registry);
    register_casts(registry);
    add_evaluators!(registry, [NegFOp], |op, ir| exactly::<1>(T::FLOATS, op.fastmath(ir)));
    add_evaluators!(
        registry,
        [AddFOp, SubFOp, MulFOp, DivFOp, RemFOp, MaximumFOp, MaxNumFOp, MinimumFOp, MinNumFOp],
        |op, ir| exactly::<2>(T::FLOATS, op.fastmath(ir))
    );
    registry.add_evaluator(|op: CmpFOp, ir| {
        let predicate = op.predicate(ir);
        on_floats(op.fastmath(ir), move |[a, b]| Ok(predicate.holds(a, b).into()))
    });
    registry.add_evaluator(|op: CmpIOp, ir| {
        let predicate = op.predicate(ir);
        Step::elementwise(move |[a, b]| Ok(predicate.holds(a.int()?, b.int()?).into()))
    });
    registry.add_evaluator(|op: SelectOp, ir| {
        let (condition, yes, no) = (op.condition(ir), op.true_value(ir), op.false_value(ir));
        if condition.ty(ir) != Type::I1 {
            return Step::elementwise(|[holds, yes, no]| Ok(if holds.bool()? { yes } else { no }.clone()));
        }
        Step::giving(move |m| match m.get(condition) {
            poison @ Datum::Poison(_) => Ok(poison.clone()),
            holds => holds.bool().map(|holds| m.take(if holds { yes } else { no })),
        })
    });
}

fn register_integers(registry: &mut Registry) {
    add_evaluators!(registry, [AndIOp, OrIOp, XOrIOp, MaxSIOp, MaxUIOp, MinSIOp, MinUIOp], |_, _| {
        on_integers(T::INTEGERS, |_, _| None)
    });
    add_evaluators!(registry, [AddIOp], |op, ir| {
        wrapping(T::INTEGERS, op.overflow_flags(ir), [|a, b| a.signed_add(b).1, |a, b| a.unsigned_add(b).1])
    });
    add_evaluators!(registry, [SubIOp], |op, ir| {
        wrapping(T::INTEGERS, op.overflow_flags(ir), [|a, b| a.signed_sub(b).1, |a, b| a.unsigned_sub(b).1])
    });
    add_evaluators!(registry, [MulIOp], |op, ir| {
        wrapping(T::INTEGERS, op.overflow_flags(ir), [|a, b| a.signed_mul(b).1, |a, b| a.unsigned_mul(b).1])
    });
    add_evaluators!(registry, [ShLIOp], |op, ir| {
        let as_signed = |a: &ApInt, bits: &ApInt| bits.to_u64() > Some((a.width() - a.significant_bits()).into());
        wrapping(
            T::INTEGERS,
            op.overflow_flags(ir),
            [as_signed, |a, bits| bits.to_u64() > Some(a.leading_zeros().into())],
        )
    });
    add_evaluators!(registry, [ShRSIOp, ShRUIOp], |op, ir| shifting_right(T::INTEGERS, op.is_exact(ir)));
    add_evaluators!(registry, [DivSIOp], |op, ir| dividing(T::INTEGERS, op.is_exact(ir).then_some(RemSIOp::INTEGERS)));
    add_evaluators!(registry, [DivUIOp], |op, ir| dividing(T::INTEGERS, op.is_exact(ir).then_some(RemUIOp::INTEGERS)));
    add_evaluators!(registry, [CeilDivSIOp, CeilDivUIOp, FloorDivSIOp, RemSIOp, RemUIOp], |_, _| dividing(
        T::INTEGERS,
        None
    ));
    registry.add_evaluator(|_: AddUIExtendedOp, _| {
        Step::elementwise_results(|[a, b]| {
            let (sum, carry) = a.int()?.unsigned_add(b.int()?);
            Ok([sum.into(), carry.into()])
        })
    });
    let product =
        |widen| Step::elementwise_results(move |[a, b]| Ok(wide_product(a.int()?, b.int()?, widen).map(Datum::from)));
    registry.add_evaluator(move |_: MulSIExtendedOp, _| product(ApInt::signed_resize as fn(&ApInt, u32) -> ApInt));
    registry.add_evaluator(move |_: MulUIExtendedOp, _| product(ApInt::unsigned_resize));
}

/// `broken` names the promise that the operands break, if any. Of these ops, only a shift can lack a result.
fn on_integers(folder: &'static Integers, broken: impl Fn(&ApInt, &ApInt) -> Option<&'static str> + 'static) -> Step {
    Step::elementwise(move |[a, b]| {
        let (a, b) = (a.int()?, b.int()?);
        let result = (folder.compute)(&[a, b]).ok_or_else(|| Fault::poison("it shifts by the width or more"))?;
        broken(a, b).map_or(Ok(result.into()), |promise| Err(Fault::poison(promise)))
    })
}

const WRAPS: [(IntegerOverflowFlags, &str); 2] = [
    (IntegerOverflowFlags::NSW, "it wraps, though it has `nsw`"),
    (IntegerOverflowFlags::NUW, "it wraps, though it has `nuw`"),
];

/// `wraps` says whether the op does so as signed, and as unsigned.
fn wrapping(folder: &'static Integers, flags: IntegerOverflowFlags, wraps: [fn(&ApInt, &ApInt) -> bool; 2]) -> Step {
    on_integers(folder, move |a, b| {
        (0..2).find(|&at| flags.contains(WRAPS[at].0) && wraps[at](a, b)).map(|at| WRAPS[at].1)
    })
}

fn shifting_right(folder: &'static Integers, is_exact: bool) -> Step {
    on_integers(folder, move |a, bits| {
        (is_exact && bits.to_u64() > Some(a.trailing_zeros().into())).then_some("it loses a bit, though it is `exact`")
    })
}

/// `remainder` is given if the division must be exact.
fn dividing(folder: &'static Integers, remainder: Option<&'static Integers>) -> Step {
    Step::elementwise(move |[a, b]| {
        let b = b.int().map_err(Fault::into_undefined)?;
        let divide = |a| {
            let why = if b.is_zero() { "it divides by zero" } else { "it divides the least value by -1" };
            (folder.compute)(&[a, b]).ok_or_else(|| Fault::undefined(why))
        };
        // Poison may be any number, so it is divided only by what even the least can be.
        let least = matches!(a, Datum::Poison(_)).then(|| ApInt::signed_min(b.width()));
        least.as_ref().map(divide).transpose()?;
        let result = divide(a.int()?)?;
        match remainder.zip(a.int().ok()).and_then(|(remainder, a)| (remainder.compute)(&[a, b])) {
            Some(rest) if !rest.is_zero() => Err(Fault::poison("it leaves a remainder, though it is `exact`")),
            _ => Ok(result.into()),
        }
    })
}

/// A step on floats, in which `flags` make a NaN or an infinity poison.
pub(crate) fn on_floats<const N: usize>(
    flags: FastMathFlags,
    compute: impl Fn([ApFloat; N]) -> Eval<Datum> + 'static,
) -> Step {
    let step = Step::elementwise(move |operands: [&Datum; N]| {
        let mut floats = [allowed(flags, operands[0].float()?)?; N];
        for at in 1..N {
            floats[at] = allowed(flags, operands[at].float()?)?;
        }
        match compute(floats)? {
            Datum::Float(result) => allowed(flags, result).map(Datum::from),
            other => Ok(other),
        }
    });
    // The other flags allow another sign of zero, or another rounding.
    if (FastMathFlags::NNAN | FastMathFlags::NINF).contains(flags) { step } else { step.inexact() }
}

/// `value`, unless `flags` exclude it.
#[inline]
pub(crate) fn allowed(flags: FastMathFlags, value: ApFloat) -> Eval<ApFloat> {
    if flags.contains(FastMathFlags::NNAN) && value.is_nan() {
        Err(Fault::poison("it meets a NaN, though it has `nnan`"))
    } else if flags.contains(FastMathFlags::NINF) && value.is_infinite() {
        Err(Fault::poison("it meets an infinity, though it has `ninf`"))
    } else {
        Ok(value)
    }
}

/// The step of an op on `N` floats that computes what its folder does.
pub(crate) fn exactly<const N: usize>(folder: &'static Floats, flags: FastMathFlags) -> Step {
    on_floats(flags, move |floats: [_; N]| {
        let lacking = || Fault::unsupported(format_args!("it is not computed in {}", floats[0].kind().name()));
        (folder.compute)(&floats).map(Datum::from).ok_or_else(lacking)
    })
}

fn register_casts(registry: &mut Registry) {
    add_evaluators!(
        registry,
        [ExtSIOp, ExtUIOp, SIToFPOp, UIToFPOp, FPToSIOp, FPToUIOp, IndexCastOp, IndexCastUIOp],
        |op, ir| { converting(ir, *op, T::CAST.signed) }
    );
    registry.add_evaluator(|op: BitcastOp, ir| match op.out(ir).ty(ir) {
        ty if ty.is::<BaseMemRefType>(ir) => viewing(ir, *op),
        ty => bitcasting(ir, ty),
    });
    registry.add_evaluator(|op: TruncIOp, ir| {
        let (flags, width) = (op.overflow_flags(ir), width_of(ir, op.out(ir)));
        Step::elementwise(move |[wide]| {
            let (wide, extend) = (wide.int()?, [ApInt::signed_resize, ApInt::unsigned_resize]);
            let narrow = wide.signed_resize(width);
            let broken = (0..2).find(|&at| flags.contains(WRAPS[at].0) && extend[at](&narrow, wide.width()) != *wide);
            broken.map_or(Ok(narrow.into()), |at| Err(Fault::poison(WRAPS[at].1)))
        })
    });
    add_evaluators!(registry, [ExtFOp], |op, ir| rounding(ir, *op, op.fastmath(ir), None, |[a]| a));
    add_evaluators!(registry, [TruncFOp], |op, ir| rounding(ir, *op, op.fastmath(ir), op.roundingmode(ir), |[a]| a));
    add_evaluators!(registry, [ScalingExtFOp], |op, ir| rounding(ir, *op, op.fastmath(ir), None, |it| scaled(
        it,
        ApFloat::times
    )));
    add_evaluators!(registry, [ScalingTruncFOp], |op, ir| {
        rounding(ir, *op, op.fastmath(ir), op.roundingmode(ir), |it| scaled(it, ApFloat::divided_by))
    });
}

/// A cast that keeps the number, and has an integer on one side at least.
fn converting(ir: &Ir, op: Op, signed: bool) -> Step {
    let ty = op.results(ir)[0].ty(ir);
    if ty.is::<BaseMemRefType>(ir) {
        return viewing(ir, op);
    }
    let (kind, width) = (ty.element_or_self(ir).float_kind(), width_of(ir, op.results(ir)[0]));
    let resize = if signed { ApInt::signed_resize } else { ApInt::unsigned_resize };
    Step::elementwise(move |[source]| match (source, kind) {
        (Datum::Float(float), _) => {
            float.to_int(width, signed).map(Datum::from).ok_or_else(|| Fault::poison("the number does not fit"))
        }
        (_, Some(kind)) => Ok(ApFloat::from_int(kind, source.int()?, signed).into()),
        (_, None) => Ok(resize(source.int()?, width).into()),
    })
}

/// A cast of a memref, which is another view of its bits.
fn viewing(ir: &Ir, op: Op) -> Step {
    let (source, result) = (op.operands(ir)[0], op.results(ir)[0]);
    if width_of(ir, source) != width_of(ir, result) {
        return Step::fail(Fault::unsupported("a view cannot change the width of elements"));
    }
    let element = result.ty(ir).element_or_self(ir);
    Step::giving(move |m| m.buffer(source)?.with_element(m.ir(), element, 0))
}

/// Reads the bits of each element as an element of `ty`.
pub(crate) fn bitcasting(ir: &Ir, ty: Type) -> Step {
    let element = ty.element_or_self(ir);
    let (kind, width) = (element.float_kind(), element.int_or_float_width(ir).unwrap_or(0));
    Step::elementwise(move |[source]| {
        let mut bytes = [0; 16];
        match (source, kind) {
            (Datum::Float(float), _) => bytes = float.to_bits().to_le_bytes(),
            (_, Some(_)) => source.int()?.write_le_bytes(&mut bytes),
            (_, None) => return Ok(source.clone()),
        }
        Ok(match kind {
            Some(kind) => ApFloat::from_bits(kind, u128::from_le_bytes(bytes)).into(),
            None => ApInt::from_le_bytes(width, &bytes).into(),
        })
    })
}

/// `value` and the power of two that `scale` holds, combined without rounding.
fn scaled([value, scale]: [ApFloat; 2], combine: fn(ApFloat, ApFloat) -> ApFloat) -> ApFloat {
    // As in MLIR, a scale of another kind gives only its exponent as an `f32`.
    let exponent =
        |scale: ApFloat| ApFloat::from_bits(FloatKind::F8E8M0FNU, scale.convert(FloatKind::F32).0.to_bits() >> 23);
    let scale = if scale.kind() == FloatKind::F8E8M0FNU { scale } else { exponent(scale) };
    combine(value.convert(FloatKind::F128).0, scale.convert(FloatKind::F128).0)
}

/// A cast between floats, which rounds the number that `exact` makes of its operands.
fn rounding<const N: usize>(
    ir: &Ir,
    op: Op,
    flags: Option<FastMathFlags>,
    mode: Option<RoundingMode>,
    exact: fn([ApFloat; N]) -> ApFloat,
) -> Step {
    let kind = op.results(ir)[0].ty(ir).element_or_self(ir).float_kind().expect("the op gives floats");
    let mode = mode.unwrap_or(RoundingMode::ToNearestEven);
    on_floats(flags.unwrap_or(FastMathFlags::NONE), move |operands| Ok(rounded(exact(operands), kind, mode).into()))
}

fn rounded(value: ApFloat, kind: FloatKind, mode: RoundingMode) -> ApFloat {
    let (nearest, is_exact) = value.convert(kind);
    if is_exact || mode == RoundingMode::ToNearestEven || nearest.is_nan() || value.is_nan() || value.is_infinite() {
        return nearest;
    }
    // The neighbours of a magnitude have neighbouring bits. An `f80` stores its leading bit, which must be kept.
    let step = |from: ApFloat, by: i128| {
        let bits = from.to_bits();
        let lead = if kind == FloatKind::F80 { 1 << 63 } else { 0 };
        let packed = if lead == 0 { bits } else { (bits >> 64 << 63) | (bits % lead) }.saturating_add_signed(by);
        ApFloat::from_bits(
            kind,
            if lead == 0 || packed < lead { packed } else { (packed >> 63 << 64) | lead | (packed % lead) },
        )
    };
    let (size, near) = (value.abs(), nearest.abs());
    let (below, above) =
        if near.compare(size) == Some(Ordering::Less) { (near, step(near, 1)) } else { (step(near, -1), near) };
    let wide = |float: ApFloat| float.convert(FloatKind::F128).0;
    let goes_outwards = match mode {
        RoundingMode::Upward => !value.is_negative(),
        RoundingMode::Downward => value.is_negative(),
        RoundingMode::TowardZero => false,
        _ => above == near || wide(size).minus(wide(below)) == wide(above).minus(wide(size)),
    };
    let size = if goes_outwards && above.compare(below) == Some(Ordering::Greater) { above } else { below };
    if value.is_negative() { size.negated() } else { size }
}

impl AtomicRmwKind {
    /// What the update makes of an `old` element and a `new` one.
    #[cfg(feature = "memref")]
    pub(crate) fn combine(self, old: &Datum, new: &Datum) -> Eval<Datum> {
        let integers = |folder: &Integers| Ok((folder.compute)(&[old.int()?, new.int()?]).map(Datum::from));
        let floats = |folder: &Floats| Ok((folder.compute)(&[old.float()?, new.float()?]).map(Datum::from));
        let result: Eval<_> = match (self, old, new) {
            (Self::Assign, ..) => Ok(Some(new.clone())),
            (_, poison @ Datum::Poison(_), _) | (_, _, poison @ Datum::Poison(_)) => Ok(Some(poison.clone())),
            (Self::Addf, ..) => floats(AddFOp::FLOATS),
            (Self::Mulf, ..) => floats(MulFOp::FLOATS),
            (Self::Maximumf, ..) => floats(MaximumFOp::FLOATS),
            (Self::Minimumf, ..) => floats(MinimumFOp::FLOATS),
            (Self::Maxnumf, ..) => floats(MaxNumFOp::FLOATS),
            (Self::Minnumf, ..) => floats(MinNumFOp::FLOATS),
            (Self::Addi, ..) => integers(AddIOp::INTEGERS),
            (Self::Muli, ..) => integers(MulIOp::INTEGERS),
            (Self::Andi, ..) => integers(AndIOp::INTEGERS),
            (Self::Ori, ..) => integers(OrIOp::INTEGERS),
            (Self::Xori, ..) => integers(XOrIOp::INTEGERS),
            (Self::Maxs, ..) => integers(MaxSIOp::INTEGERS),
            (Self::Maxu, ..) => integers(MaxUIOp::INTEGERS),
            (Self::Mins, ..) => integers(MinSIOp::INTEGERS),
            (Self::Minu, ..) => integers(MinUIOp::INTEGERS),
        };
        Ok(result?.expect("these folders have an answer for all numbers"))
    }

    /// The value of type `ty` with which a reduction starts, unless it only assigns.
    #[cfg(feature = "affine")]
    pub(crate) fn neutral(self, ir: &Ir, ty: Type) -> Option<Datum> {
        let float = |value| Some(ApFloat::from_f64(ty.float_kind()?, value).into());
        let integer = |make: fn(u32) -> ApInt| Some(make(ty.int_or_index_width(ir)?).into());
        match self {
            Self::Assign => None,
            Self::Addf => float(0.0),
            Self::Mulf => float(1.0),
            Self::Maximumf => float(f64::NEG_INFINITY),
            Self::Minimumf => float(f64::INFINITY),
            Self::Maxnumf | Self::Minnumf => float(f64::NAN),
            Self::Addi | Self::Ori | Self::Xori | Self::Maxu => integer(ApInt::zero),
            Self::Andi | Self::Minu => integer(ApInt::all_ones),
            Self::Muli => integer(|width| ApInt::from_i64(width, 1)),
            Self::Maxs => integer(ApInt::signed_min),
            Self::Mins => integer(ApInt::signed_max),
        }
    }
}
