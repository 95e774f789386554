//! The Rust that `patterns.td` calls.

use opsmith::{ApInt, IntegerAttr, Ir, Value};

use super::fold::width_of;
use super::{CmpIPredicate, IntegerOverflowFlags, IntegerOverflowFlagsAttr};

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
