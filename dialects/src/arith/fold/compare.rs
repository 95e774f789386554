//! Folding comparisons and selections.

use std::cmp::Ordering;

use opsmith::{ApFloat, ApInt, Attr, Fold, Folded, Folder, Type};

use super::{evaluate, filled, is_float, is_int, when};
use crate::arith::*;
use crate::ub::DynPoisonAttrInterface;

impl CmpIPredicate {
    /// Whether `lhs` stands so to `rhs`.
    pub fn holds(self, lhs: &ApInt, rhs: &ApInt) -> bool {
        let is_signed = matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge);
        self.accepts(if is_signed { lhs.signed_cmp(rhs) } else { lhs.unsigned_cmp(rhs) })
    }

    fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    /// The predicate that holds exactly when this one does not.
    pub fn negated(self) -> Self {
        use CmpIPredicate::*;
        self.counterpart([(Eq, Ne), (Slt, Sge), (Sle, Sgt), (Ult, Uge), (Ule, Ugt)])
    }

    /// The predicate that says the same of the operands in the other order.
    pub fn swapped(self) -> Self {
        use CmpIPredicate::*;
        self.counterpart([(Slt, Sgt), (Sle, Sge), (Ult, Ugt), (Ule, Uge)])
    }

    fn counterpart<const N: usize>(self, pairs: [(Self, Self); N]) -> Self {
        pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).find(|&(a, _)| a == self).map_or(self, |(_, b)| b)
    }
}

impl CmpFPredicate {
    /// Whether `lhs` stands so to `rhs`.
    pub fn holds(self, lhs: ApFloat, rhs: ApFloat) -> bool {
        use CmpFPredicate::*;
        let order = lhs.compare(rhs);
        let ordered = |test: fn(Ordering) -> bool| order.is_some_and(test);
        match self {
            AlwaysFalse => false,
            AlwaysTrue => true,
            Oeq => ordered(Ordering::is_eq),
            Ogt => ordered(Ordering::is_gt),
            Oge => ordered(Ordering::is_ge),
            Olt => ordered(Ordering::is_lt),
            Ole => ordered(Ordering::is_le),
            One => ordered(Ordering::is_ne),
            Ord => order.is_some(),
            Ueq => !ordered(Ordering::is_ne),
            Ugt => !ordered(Ordering::is_le),
            Uge => !ordered(Ordering::is_lt),
            Ult => !ordered(Ordering::is_ge),
            Ule => !ordered(Ordering::is_gt),
            Une => !ordered(Ordering::is_eq),
            Uno => order.is_none(),
        }
    }
}

impl Fold for CmpIOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (predicate, lhs, rhs) = (self.predicate(f), self.lhs(f), self.rhs(f));
        if lhs == rhs {
            return filled(f, self.result(f), predicate.accepts(Ordering::Equal)).map(Folded::from);
        }
        let extension = lhs.defining_op(f).filter(|op| op.is::<ExtSIOp>(f) || op.is::<ExtUIOp>(f));
        if let Some(flag) =
            extension.map(|op| op.operands(f)[0]).filter(|flag| flag.ty(f).element_or_self(f) == Type::I1)
            && predicate == CmpIPredicate::Ne
            && is_int(f, rhs, ApInt::is_zero)
        {
            return Some(flag.into());
        }
        let asks_if_set = match predicate {
            CmpIPredicate::Eq => is_int(f, rhs, ApInt::is_one),
            CmpIPredicate::Ne => is_int(f, rhs, ApInt::is_zero),
            _ => false,
        };
        if asks_if_set && lhs.ty(f) == self.result(f).ty(f) {
            return Some(lhs.into());
        }
        if f.constant(lhs).is_some() && f.constant(rhs).is_none() {
            self.set_predicate(f, predicate.swapped());
            f.set_operands(self, [rhs, lhs]);
            return Some(Folded::InPlace);
        }
        evaluate(f, self, |[a, b]| Some(ApInt::from_bool(predicate.holds(&a, &b))))
    }
}

impl Fold for CmpFOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let predicate = self.predicate(f);
        let nan = [self.lhs(f), self.rhs(f)].into_iter().find(|&operand| is_float(f, operand, ApFloat::is_nan));
        match nan.and_then(|nan| nan.splat_float(f)) {
            Some(nan) => filled(f, self.result(f), predicate.holds(nan, nan)).map(Folded::from),
            None => evaluate(f, self, |[a, b]| Some(ApInt::from_bool(predicate.holds(a, b)))),
        }
    }
}

impl Fold for SelectOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (condition, yes, no) = (self.condition(f), self.true_value(f), self.false_value(f));
        let is_poison = |value| f.constant(value).is_some_and(|attr| attr.is::<DynPoisonAttrInterface>(f));
        let is_the_condition =
            yes.ty(f) == condition.ty(f) && is_int(f, yes, ApInt::is_one) && is_int(f, no, ApInt::is_zero);
        // Where the two are equal it does not matter which is chosen.
        let comparison = condition
            .defined_by::<CmpIOp>(f)
            .filter(|cmp| cmp.operands(f) == [yes, no] || cmp.operands(f) == [no, yes]);
        let predicate = comparison.map(|cmp| cmp.predicate(f));
        when(yes == no || is_int(f, condition, ApInt::is_one), yes)
            .or_else(|| when(is_int(f, condition, ApInt::is_zero) || is_poison(yes), no))
            .or_else(|| when(is_poison(no), yes))
            .or_else(|| when(is_the_condition, condition))
            .or_else(|| when(predicate == Some(CmpIPredicate::Ne), yes))
            .or_else(|| when(predicate == Some(CmpIPredicate::Eq), no))
            .or_else(|| {
                evaluate(f, self, |[holds, yes, no]: [Attr; 3]| match holds {
                    Attr::TRUE => Some(yes),
                    Attr::FALSE => Some(no),
                    _ => None,
                })
            })
    }
}
