//! Folding one op, by its own folder or by its traits, and turning the answer into values.

use super::laws;
use crate::context::{Attr, Type};
use crate::dialect::{Hook, OpKind, Trait};
use crate::interfaces::DynCastOpInterface;
use crate::ir::{Builder, FoldResult, Folded, Folder, InsertionPoint, Ir, Op, OpState, Value, Values};
use crate::support::List;

impl Ir {
    /// Asks the laws of `op`, its folder and then its traits what it comes to. The op may be changed in place; nothing
    /// else is.
    ///
    /// An answer that cannot stand for the results, being of another type or number, counts as none.
    pub fn fold(&mut self, op: impl Into<Op>) -> Option<Folded> {
        let op = op.into();
        let Some(by_law) = laws::results(self, op).find(|&result| can_replace(self, op, &[result])) else {
            return self.fold_without_laws(op);
        };
        // Arithmetic quiets a signalling NaN, so the folder decides what becomes of a float constant.
        let float = by_law.as_value().filter(|value| value.ty(self).element_or_self(self).is_float());
        let constant = float.and_then(|value| value.constant(self)).map(FoldResult::Attr);
        match constant.and_then(|_| self.fold_without_laws(op)) {
            Some(Folded::Results(computed)) if computed.first() != constant.as_ref() => Some(Folded::Results(computed)),
            _ => Some(by_law.into()),
        }
    }

    /// Folds `op`, and gives its users what it comes to.
    #[inline]
    pub(crate) fn replace_by_fold(&mut self, op: Op) -> Option<()> {
        // A constant would fold to a copy of itself for ever.
        if op.has_trait(self, Trait::ConstantLike) {
            return None;
        }
        match self.fold(op)? {
            Folded::InPlace => {}
            Folded::Results(results) => {
                let mut b = Builder::before(self, op);
                let values = b.materialize_results(op, &results)?;
                b.replace_op(op, values);
            }
            Folded::Partly(known) => Builder::before(self, op).replace_known_results(op, &known),
        }
        Some(())
    }

    fn fold_without_laws(&mut self, op: Op) -> Option<Folded> {
        let info = op.info(self);
        let own = match info.hooks.get(info.schema?.fold) {
            Hook::Fold(fold) => fold(op, &mut Folder::changing(self)),
            _ => None,
        };
        match own {
            Some(Folded::Results(results)) if can_replace(self, op, &results) => Some(Folded::Results(results)),
            Some(Folded::Partly(known)) if known.iter().all(|(result, _)| result.defining_op(self) == Some(op)) => {
                fold_by_traits(self, op).or(Some(Folded::Partly(known)))
            }
            Some(Folded::InPlace) => fold_by_traits(self, op).or(Some(Folded::InPlace)),
            _ => fold_by_traits(self, op),
        }
    }
}

fn can_replace(ir: &Ir, op: Op, replacements: &[FoldResult]) -> bool {
    let fits = |(result, replacement): (&Value, &FoldResult)| {
        replacement.as_value().is_none_or(|value| value.ty(ir) == result.ty(ir) && !defines(ir, op, value))
    };
    replacements.len() == op.results(ir).len() && op.results(ir).iter().zip(replacements).all(fits)
}

/// Whether `value` would be erased with `op`.
pub(super) fn defines(ir: &Ir, op: Op, value: Value) -> bool {
    value.defining_op(ir) == Some(op) || op.regions(ir).iter().any(|region| region.defines(ir, value))
}

fn fold_by_traits(ir: &mut Ir, op: Op) -> Option<Folded> {
    if let Some(results) = forwarded_operands(ir, op).filter(|results| can_replace(ir, op, results)) {
        return Some(Folded::Results(results));
    }
    (op.has_trait(ir, Trait::Commutative) && move_constants_last(ir, op)).then_some(Folded::InPlace)
}

/// The values that the results equal because the op is idempotent, an involution, or a cast that changes nothing.
fn forwarded_operands(ir: &Ir, op: Op) -> Option<List<FoldResult>> {
    let (info, operands) = (op.info(ir), op.operands(ir));
    let twin =
        |value: Value| value.defining_op(ir).filter(|def| def.kind(ir) == op.kind(ir) && def.slots(ir) == op.slots(ir));
    let single = match *operands {
        [a, b] if a == b && info.has_trait(Trait::Idempotent) => Some(a),
        [only] if info.has_trait(Trait::Idempotent) => twin(only).map(|_| only),
        [only] if info.has_trait(Trait::Involution) => twin(only).and_then(|def| def.operands(ir).first().copied()),
        _ => None,
    };
    single.map(|value| [value.into()].into()).or_else(|| {
        let is_cast = !operands.is_empty() && op.is::<DynCastOpInterface>(ir);
        is_cast.then(|| operands.iter().map(|&operand| operand.into()).collect())
    })
}

fn move_constants_last(ir: &mut Ir, op: Op) -> bool {
    let is_constant = |value: &Value| value.constant(ir).is_some();
    let operands = op.operands(ir);
    if operands.is_sorted_by_key(is_constant) {
        return false;
    }
    let (constants, mut sorted): (Values, Values) = operands.iter().copied().partition(is_constant);
    sorted.extend(constants);
    ir.set_operands(op, sorted);
    true
}

impl Builder<'_> {
    /// Has the dialect of this name build a constant of type `ty`. If it cannot, nothing is built.
    pub fn materialize_constant(
        &mut self,
        dialect: &str,
        value: impl Into<Attr>,
        ty: impl Into<Type>,
    ) -> Option<Value> {
        let (dialect, hooks) = self.catalog.dialect(dialect)?;
        let (value, ty) = (value.into(), ty.into());
        let constant = match hooks.get(dialect.materialize_constant) {
            Hook::MaterializeConstant(materialize) => materialize(self, value, ty)?,
            _ => self.declared_constant(dialect.name, value, ty)?,
        };
        match *constant.results(self) {
            [result] if result.ty(self) == ty => Some(result),
            _ => {
                self.erase_op(constant);
                None
            }
        }
    }

    /// Builds the first op of `dialect` that has `ConstantMaterializer` and is valid with this value and type.
    fn declared_constant(&mut self, dialect: &str, value: Attr, ty: Type) -> Option<Op> {
        let kinds: List<OpKind> = self.catalog.materializers(dialect).collect();
        kinds.into_iter().find_map(|kind| {
            let (mut state, name) = (OpState::new(self, kind), kind.info(self).schema?.attrs.first()?.name);
            state.set_attr(self, name, value).add_results([ty]);
            let constant = self.create(state);
            let fits = self.verify(constant).is_ok() && constant.results(self)[0].constant(self) == Some(value);
            if !fits {
                self.erase_op(constant);
            }
            fits.then_some(constant)
        })
    }

    /// The value that `result` is, or else a constant of type `ty` that the dialect of this name builds for it.
    pub fn materialize(&mut self, dialect: &str, result: FoldResult, ty: impl Into<Type>) -> Option<Value> {
        match result {
            FoldResult::Value(value) => Some(value),
            FoldResult::Attr(attr) => self.materialize_constant(dialect, attr, ty),
        }
    }

    /// Folds `op`, which this builder has just made, and gives the values that stand for its results: its own if it
    /// stays, and otherwise what it folded to.
    ///
    /// # Panics
    /// If the op folds away and is already used.
    #[track_caller]
    pub fn or_fold(&mut self, op: impl Into<Op>) -> Values {
        let op = op.into();
        let folded = self.fold_new(op).and_then(|results| self.materialize_results(op, &results));
        let Some(values) = folded else { return op.results(self).into() };
        self.erase_op(op);
        values
    }

    fn fold_new(&mut self, op: Op) -> Option<List<FoldResult>> {
        // A fold in place, such as moving a constant to the right, often lets the next attempt succeed.
        const ATTEMPTS: usize = 8;
        if op.has_trait(self, Trait::ConstantLike) {
            return None;
        }
        (0..ATTEMPTS).map_while(|_| self.fold(op)).find_map(|folded| match folded {
            Folded::Results(results) => Some(results),
            Folded::InPlace | Folded::Partly(_) => None,
        })
    }

    /// A value for each of the `results` that `op` folded to. If one cannot be built, none is.
    pub(super) fn materialize_results(&mut self, op: Op, results: &[FoldResult]) -> Option<Values> {
        let dialect = crate::dialect::dialect_of(op.info(self).schema?.name);
        let mut values = Values::new();
        for (position, &result) in results.iter().enumerate() {
            let ty = op.results(self)[position].ty(self);
            let Some(value) = self.materialize(dialect, result, ty) else {
                let built = values.iter().zip(results).filter(|(_, result)| result.as_value().is_none());
                let built: List<Op> = built.filter_map(|(value, _)| value.defining_op(self)).collect();
                built.into_iter().for_each(|constant| self.erase_op(constant));
                return None;
            };
            values.push(value);
        }
        Some(values)
    }

    /// Gives the users of each `known` result of `op` its constant instead, where that can be built.
    pub(super) fn replace_known_results(&mut self, op: Op, known: &[(Value, Attr)]) {
        let Some(schema) = op.info(self).schema else { return };
        let dialect = crate::dialect::dialect_of(schema.name);
        for &(result, value) in known {
            let ty = result.ty(self);
            if !result.is_unused(self)
                && let Some(constant) = self.materialize_constant(dialect, value, ty)
            {
                self.replace_all_uses(result, constant);
            }
        }
    }

    /// If the insertion point is beside `op`, which is about to be erased, anchors it to the next op or the block's
    /// end.
    pub(super) fn step_off(&mut self, op: Op) {
        let Some(InsertionPoint::Before(anchor) | InsertionPoint::After(anchor)) = self.insertion_point() else {
            return;
        };
        if let Some(block) = op.parent_block(self).filter(|_| anchor == op) {
            let point = op.next_op(self).map_or(InsertionPoint::End(block), InsertionPoint::Before);
            self.set_insertion_point(point);
        }
    }
}
