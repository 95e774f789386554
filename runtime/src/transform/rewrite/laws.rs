//! Folds an op by the laws of algebra that its spec declares.

use opsmith_ods::schema::{Law, Special};

use crate::context::{Attr, DenseElementsAttr, FloatAttr, IntegerAttr, Type};
use crate::dialect::Trait;
use crate::ir::{FoldResult, Ir, Op, Value};
use crate::support::{ApFloat, ApInt, FloatKind};

/// The widest constant that a law makes, as none is ever freed.
const MOST_BITS: u32 = 4096;

/// What the one result of `op` equals by each law that applies, in the order of the spec.
pub(super) fn results(ir: &Ir, op: Op) -> impl Iterator<Item = FoldResult> {
    op.info(ir).plan.laws.iter().filter_map(move |&law| result(ir, op, law))
}

fn result(ir: &Ir, op: Op, law: Law) -> Option<FoldResult> {
    let (operands, &[result]) = (op.operands(ir), op.results(ir)) else { return None };
    let operand = |at: u16| operands.get(usize::from(at)).copied();
    let given = |at, special| operand(at).filter(|&value| is(ir, value, special));
    let made = |special| constant(ir, result.ty(ir), special).map(FoldResult::Attr);
    match law {
        Law::Identity(at, special) => given(at, special).and(operand(1 - at)).map(FoldResult::Value),
        Law::Absorbing(at, special) => given(at, special).map(FoldResult::Value),
        Law::Gives(at, special, gives) => given(at, special).and_then(|_| made(gives)),
        Law::SelfGives(gives) => (operand(0)? == operand(1)?).then(|| made(gives))?,
        Law::Undoes(inner) => undone(ir, op, inner).map(FoldResult::Value),
        Law::SameType(group) => match *op.operand_group(ir, group.into()) {
            [only] => Some(only.into()),
            _ => None,
        },
    }
}

/// The `x` of `op(inner(x))` or of `(x inner y) op y`. The operands of a commutative op may be in either order.
fn undone(ir: &Ir, op: Op, inner: &str) -> Option<Value> {
    let producer = |value: Value| value.defining_op(ir).filter(|producer| producer.name(ir) == inner);
    let orders = |op: Op| {
        let pair = <[Value; 2]>::try_from(op.operands(ir)).ok();
        pair.into_iter().chain(pair.filter(|_| op.has_trait(ir, Trait::Commutative)).map(|[a, b]| [b, a]))
    };
    if let [only] = *op.operands(ir) {
        return <[Value; 1]>::try_from(producer(only)?.operands(ir)).ok().map(|[x]| x);
    }
    orders(op).find_map(|[done, y]| orders(producer(done)?).find(|&[_, second]| second == y).map(|[x, _]| x))
}

/// Whether `value` is the constant `special`, or all its elements are.
fn is(ir: &Ir, value: Value, special: Special) -> bool {
    let Some(element) = value.constant(ir).map(|attr| attr.splat_or_self(ir)) else { return false };
    if let Some(given) = element.cast::<IntegerAttr>(ir).map(|attr| attr.value(ir)) {
        return integer(given.width(), special).as_ref() == Some(given);
    }
    element.cast::<FloatAttr>(ir).is_some_and(|attr| is_float(attr.value(ir), special))
}

fn integer(width: u32, special: Special) -> Option<ApInt> {
    match special {
        Special::Zero => Some(ApInt::zero(width)),
        Special::One => Some(ApInt::from_u64(width, 1)).filter(ApInt::is_one),
        Special::AllOnes => Some(ApInt::all_ones(width)),
        Special::SignedMin => Some(ApInt::signed_min(width)),
        Special::SignedMax => Some(ApInt::signed_max(width)),
        Special::NegativeZero | Special::Infinity | Special::NegativeInfinity | Special::QuietNaN => None,
    }
}

fn is_float(value: ApFloat, special: Special) -> bool {
    match special {
        Special::QuietNaN => value.is_nan() && value.quieted() == value,
        _ => float_value(special).is_some_and(|wanted| {
            value.compare(ApFloat::from_f64(FloatKind::F64, wanted)).is_some_and(|order| order.is_eq())
                && value.is_negative() == wanted.is_sign_negative()
        }),
    }
}

fn float_value(special: Special) -> Option<f64> {
    match special {
        Special::Zero => Some(0.0),
        Special::One => Some(1.0),
        Special::NegativeZero => Some(-0.0),
        Special::Infinity => Some(f64::INFINITY),
        Special::NegativeInfinity => Some(f64::NEG_INFINITY),
        Special::QuietNaN => Some(f64::from_bits(0x7ff8 << 48)),
        Special::AllOnes | Special::SignedMin | Special::SignedMax => None,
    }
}

/// The constant of type `ty` whose elements are all `special`, if there is one. Some small floats lack a zero, a sign or
/// the infinities.
pub(crate) fn constant(ir: &Ir, ty: Type, special: Special) -> Option<Attr> {
    let element = ty.element_or_self(ir);
    let scalar: Attr = match element.float_kind() {
        Some(kind) => {
            let value = Some(ApFloat::from_f64(kind, float_value(special)?)).filter(|&it| is_float(it, special))?;
            FloatAttr::from_ap_float(ir, value).into()
        }
        None => {
            let width = element.int_or_index_width(ir).filter(|&width| width <= MOST_BITS)?;
            IntegerAttr::try_from_ap_int(ir, element, integer(width, special)?).ok()?.into()
        }
    };
    if element == ty { Some(scalar) } else { DenseElementsAttr::try_new(ir, ty, &[scalar]).ok().map(Attr::from) }
}
