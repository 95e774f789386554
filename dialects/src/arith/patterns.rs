//! The Rust that `patterns.td` calls.

use opsmith::{ApFloat, ApInt, Builder, FloatAttr, IntegerAttr, Ir, Value};

use super::fold::width_of;
use super::{CmpFPredicate, CmpIOp, CmpIPredicate, ConstantOp, IntegerOverflowFlags, IntegerOverflowFlagsAttr};

type Overflowing = fn(&ApInt, &ApInt) -> (ApInt, bool);

/// How two constants become one.
#[derive(Clone, Copy)]
pub(super) enum Combine {
    Sum,
    Difference,
    Product,
}

impl Combine {
    fn signed_and_unsigned(self) -> [Overflowing; 2] {
        match self {
            Self::Sum => [ApInt::signed_add, ApInt::unsigned_add],
            Self::Difference => [ApInt::signed_sub, ApInt::unsigned_sub],
            Self::Product => [ApInt::signed_mul, ApInt::unsigned_mul],
        }
    }

    pub fn constant(self, ir: &Ir, a: IntegerAttr, b: IntegerAttr) -> IntegerAttr {
        IntegerAttr::from_ap_int(ir, a.ty(ir), self.signed_and_unsigned()[0](a.value(ir), b.value(ir)).0)
    }

    /// The flags that both ops have, less those whose kind of wrapping happens in combining the constants.
    pub fn flags(
        self,
        ir: &Ir,
        [a, b]: [IntegerAttr; 2],
        flags: [IntegerOverflowFlagsAttr; 2],
    ) -> IntegerOverflowFlagsAttr {
        let kinds = [IntegerOverflowFlags::NSW, IntegerOverflowFlags::NUW].into_iter().zip(self.signed_and_unsigned());
        let exact = kinds.filter(|(_, combine)| !combine(a.value(ir), b.value(ir)).1);
        let exact = exact.fold(IntegerOverflowFlags::NONE, |all, (flag, _)| all | flag);
        IntegerOverflowFlagsAttr::new(ir, exact & flags[0].value(ir) & flags[1].value(ir))
    }
}

fn predicate_of(ir: &Ir, attr: IntegerAttr) -> Option<CmpIPredicate> {
    CmpIPredicate::from_value(attr.value(ir).to_u64()?)
}

pub(super) fn negated(ir: &Ir, predicate: IntegerAttr) -> Option<IntegerAttr> {
    Some(IntegerAttr::i64(ir, predicate_of(ir, predicate)?.negated().value() as i64))
}

pub(super) fn tests_equality(predicate: IntegerAttr, ir: &Ir) -> bool {
    matches!(predicate_of(ir, predicate), Some(CmpIPredicate::Eq | CmpIPredicate::Ne))
}

/// Whether shifting `value` right by `amount` and truncating it to `narrow` gives just its highest bits.
pub(super) fn keeps_the_top(value: Value, amount: Value, narrow: Value, ir: &Ir) -> bool {
    amount.splat_int(ir).and_then(ApInt::to_u64) == Some((width_of(ir, value) - width_of(ir, narrow)).into())
}

/// Whether both are constant scalar integers, wider than a bit, with these values.
pub(super) fn are_one_and_zero(one: Value, zero: Value, ir: &Ir) -> bool {
    one.ty(ir).is_integer(ir)
        && width_of(ir, one) > 1
        && one.constant_int(ir) == Some(1)
        && zero.constant_int(ir) == Some(0)
}

/// Whether the elements of `float` have the digits and the range for each integer of the type of `integer`.
pub(super) fn converts_exactly(integer: Value, float: Value, ir: &Ir) -> bool {
    let kind = float.ty(ir).element_or_self(ir).float_kind();
    kind.is_some_and(|kind| kind.width() >= 16 && width_of(ir, integer) <= kind.precision())
}

/// Compares `integer` as `predicate` compares its conversion with the constant `bound`, unless rounding could matter.
pub(super) fn compare_integer(
    b: &mut Builder<'_>,
    predicate: IntegerAttr,
    integer: Value,
    bound: Value,
    signed: bool,
) -> Option<Value> {
    use CmpFPredicate as F;
    use CmpIPredicate::*;

    let (float, width) = (bound.constant_as::<FloatAttr>(b)?.value(b), width_of(b, integer));
    if float.is_nan() || !(16..=64).contains(&float.kind().width()) || !(1..=64).contains(&width) {
        return None;
    }
    let (bound, digits, precision) = (float.to_f64(), width - u32::from(signed), float.kind().precision());
    let (least, end) = (if signed { -1_i128 << digits } else { 0 }, 1_i128 << digits);
    // An integer that is rounded stays between these two sizes, or overflows to infinity.
    let rounded = (1_u64 << precision) as f64..=2.0 * (end as f64);
    let may_overflow = || ApFloat::from_f64(float.kind(), end as f64).is_infinite();
    if digits > precision && (rounded.contains(&bound.abs()) || (float.is_infinite() && may_overflow())) {
        return None;
    }
    let [if_less, if_equal, if_greater] = match F::from_value(predicate.value(b).to_u64()?)? {
        F::Oeq | F::Ueq => [false, true, false],
        F::One | F::Une => [true, false, true],
        F::Olt | F::Ult => [true, false, false],
        F::Ole | F::Ule => [true, true, false],
        F::Ogt | F::Ugt => [false, false, true],
        F::Oge | F::Uge => [false, true, true],
        F::Ord | F::AlwaysTrue => return Some(ConstantOp::boolean(b, true)),
        F::Uno | F::AlwaysFalse => return Some(ConstantOp::boolean(b, false)),
    };
    if bound.ceil() as i128 >= end {
        return Some(ConstantOp::boolean(b, if_less));
    }
    if (bound.floor() as i128) < least {
        return Some(ConstantOp::boolean(b, if_greater));
    }
    // The integer that the fraction is cut off to lies on one side of the bound.
    let whole = bound.trunc();
    let if_whole = if whole == bound {
        if_equal
    } else if whole < bound {
        if_less
    } else {
        if_greater
    };
    let [of_signed, of_unsigned] = match (if_less, if_whole, if_greater) {
        (false, false, false) | (true, true, true) => return Some(ConstantOp::boolean(b, if_whole)),
        (false, true, false) => [Eq, Eq],
        (true, false, true) => [Ne, Ne],
        (true, false, false) => [Slt, Ult],
        (true, true, false) => [Sle, Ule],
        (false, false, true) => [Sgt, Ugt],
        (false, true, true) => [Sge, Uge],
    };
    let ty = integer.ty(b);
    let whole = IntegerAttr::from_ap_int(b, ty, ApInt::from_i128(width, whole as i128));
    let whole = b.materialize_constant("arith", whole, ty)?;
    Some(CmpIOp::build(b, if signed { of_signed } else { of_unsigned }, integer, whole).result(b))
}
