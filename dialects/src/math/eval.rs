//! Running the ops. Those that are not exact use `libm`, which gives the same bits on every host.

use std::cmp::Ordering;

use opsmith::eval::{Datum, Eval, Fault, Step};
use opsmith::{ApFloat, FloatKind, Registry};

use super::*;
use crate::arith::FastMathFlags;
use crate::arith::eval::{add_evaluators, allowed, exactly, on_floats};

pub(crate) fn register(registry: &mut Registry) {
    macro_rules! functions {
        ($($view:ident $function:expr,)*) => {$(registry.add_evaluator(|op: $view, ir| unary(op.fastmath(ir), $function));)*};
    }
    functions! {
        SqrtOp libm::sqrt, RsqrtOp |x| 1.0 / libm::sqrt(x), CbrtOp libm::cbrt,
        ExpOp libm::exp, Exp2Op libm::exp2, ExpM1Op libm::expm1,
        LogOp libm::log, Log2Op libm::log2, Log10Op libm::log10, Log1pOp libm::log1p,
        SinOp libm::sin, AsinOp libm::asin, SinhOp libm::sinh, AsinhOp libm::asinh,
        CosOp libm::cos, AcosOp libm::acos, CoshOp libm::cosh, AcoshOp libm::acosh,
        TanOp libm::tan, AtanOp libm::atan, TanhOp libm::tanh, AtanhOp libm::atanh,
        ErfOp libm::erf, ErfcOp libm::erfc,
    }
    registry.add_evaluator(|op: PowFOp, ir| binary(op.fastmath(ir), libm::pow));
    registry.add_evaluator(|op: Atan2Op, ir| binary(op.fastmath(ir), libm::atan2));
    registry.add_evaluator(|op: SincosOp, ir| {
        let flags = op.fastmath(ir);
        Step::elementwise_results(move |[angle]| {
            let angle = allowed(flags, angle.float()?)?;
            let part = |function| allowed(flags, in_f64(angle, function)?).map(Datum::from);
            Ok([part(libm::sin as fn(f64) -> f64)?, part(libm::cos)?])
        })
    });
    registry.add_evaluator(|op: FPowIOp, ir| {
        let flags = op.fastmath(ir);
        Step::elementwise(move |[base, power]| {
            let (base, power) = (allowed(flags, base.float()?)?, power.int()?);
            // A large power is even as a float, whatever it is as an integer.
            let (is_odd, power) =
                (power.trailing_zeros() == 0, ApFloat::from_int(FloatKind::F64, power, true).to_f64());
            let result = in_f64(base, |x| libm::pow(x.abs(), power).copysign(if is_odd { x } else { 1.0 }))?;
            allowed(flags, result).map(Datum::from)
        })
    });
    registry.add_evaluator(|op: FmaOp, ir| {
        on_floats(op.fastmath(ir), |[a, b, c]| fused(a, b.to_f64(), c.to_f64()).map(Datum::from))
    });
    registry.add_evaluator(|op: ClampFOp, ir| {
        on_floats(op.fastmath(ir), |[value, min, max]| {
            match [min.compare(max), value.compare(min), value.compare(max)] {
                [Some(Ordering::Greater), ..] => Err(Fault::poison("its minimum exceeds its maximum")),
                [None, ..] => Ok(min.plus(max).into()),
                [_, Some(Ordering::Less), _] => Ok(min.into()),
                [_, _, Some(Ordering::Greater)] => Ok(max.into()),
                _ => Ok(value.into()),
            }
        })
    });
    registry.add_evaluator(|op: IsNaNOp, ir| classifying(op.fastmath(ir), ApFloat::is_nan));
    registry.add_evaluator(|op: IsInfOp, ir| classifying(op.fastmath(ir), ApFloat::is_infinite));
    registry.add_evaluator(|op: IsFiniteOp, ir| classifying(op.fastmath(ir), is_finite));
    registry.add_evaluator(|op: IsNormalOp, ir| classifying(op.fastmath(ir), is_normal));
    add_evaluators!(registry, [AbsFOp, CeilOp, FloorOp, TruncOp, RoundOp, RoundEvenOp], |op, ir| exactly::<1>(
        T::FLOATS,
        op.fastmath(ir)
    ));
    add_evaluators!(registry, [CopySignOp], |op, ir| exactly::<2>(T::FLOATS, op.fastmath(ir)));
    add_evaluators!(registry, [AbsIOp, CountLeadingZerosOp, CountTrailingZerosOp, CtPopOp], |_, _| {
        Step::elementwise(|[a]| {
            Ok((T::INTEGERS.compute)(&[a.int()?]).expect("it has an answer for all numbers").into())
        })
    });
    registry.add_evaluator(|_: IPowIOp, _| {
        Step::elementwise(|[base, power]| match (base.int()?, power.int()?) {
            (base, power) if base.is_zero() && power.is_negative() => Err(Fault::undefined("it divides by zero")),
            (base, power) => fold::power(base, power)
                .map(Datum::from)
                .ok_or_else(|| Fault::unsupported("the power does not fit 64 bits")),
        })
    });
}

/// What `function` makes of `value` as an `f64`, rounded to the kind of `value`.
pub(crate) fn in_f64(value: ApFloat, function: impl FnOnce(f64) -> f64) -> Eval<ApFloat> {
    let kind = value.kind();
    if kind.width() > 64 {
        return Err(Fault::unsupported(format_args!("it is not computed in {}", kind.name())));
    }
    // The sign of a new NaN differs between processors.
    let result = function(value.to_f64());
    Ok(ApFloat::from_f64(kind, if result.is_nan() { result.abs() } else { result }))
}

fn unary(flags: FastMathFlags, function: fn(f64) -> f64) -> Step {
    on_floats(flags, move |[x]| in_f64(x, function).map(Datum::from))
}

fn binary(flags: FastMathFlags, function: fn(f64, f64) -> f64) -> Step {
    on_floats(flags, move |[x, y]| in_f64(x, |x| function(x, y.to_f64())).map(Datum::from))
}

fn classifying(flags: FastMathFlags, test: fn(ApFloat) -> bool) -> Step {
    on_floats(flags, move |[x]| Ok(test(x).into()))
}

fn is_finite(value: ApFloat) -> bool {
    !value.is_nan() && !value.is_infinite()
}

/// A subnormal number has no bit set above its fraction, unless the kind is only an exponent.
fn is_normal(value: ApFloat) -> bool {
    let fraction = value.kind().precision() - 1;
    is_finite(value) && (fraction == 0 || value.abs().to_bits() >> fraction != 0)
}

/// `a * b + c`, rounded once.
fn fused(a: ApFloat, b: f64, c: f64) -> Eval<ApFloat> {
    if a.kind().width() >= 64 {
        return in_f64(a, |a| libm::fma(a, b, c));
    }
    // The product of narrow floats is exact. A sum that is not is rounded to odd, so that rounding again does no harm.
    in_f64(a, |a| {
        let (product, sum) = (a * b, a * b + c);
        let part = sum - product;
        match (product - (sum - part)) + (c - part) {
            error if error > 0.0 && sum.to_bits().is_multiple_of(2) => sum.next_up(),
            error if error < 0.0 && sum.to_bits().is_multiple_of(2) => sum.next_down(),
            _ => sum,
        }
    })
}
