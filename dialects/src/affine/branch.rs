//! `affine.if`.

use opsmith::{Builder, Canonicalize, Fold, Folded, Folder, InsertionPoint, IntegerSet, IntoValues, Rewriter, Values};

use super::needs::may_dissolve;
use super::{ApplyOp, Compose, IfOp, YieldOp};

impl IfOp {
    /// Builds an op without results that runs `then` if `operands` are in `set`.
    pub fn build(
        b: &mut Builder<'_>,
        set: IntegerSet,
        operands: impl IntoValues,
        then: impl FnOnce(&mut Builder<'_>),
    ) -> Self {
        let op = Self::default_build(b, [], set, operands);
        let region = op.then_region(b);
        b.build_block(region, [], |b, _| {
            then(b);
            YieldOp::build(b, []);
        });
        op
    }
}

impl Fold for IfOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let old = self.constraints(f);
        let has_producer = old.operands().iter().any(|operand| operand.defined_by::<ApplyOp>(f).is_some());
        let new = if has_producer { old.composed(f) } else { old.with_canonical_operands(f) };
        if new == old {
            return None;
        }
        let set = IntegerSet::new(f, new.map(), self.condition(f).equalities(f));
        self.set_condition(f, set);
        f.set_operands(self, new.operands().iter().copied());
        Some(Folded::InPlace)
    }
}

impl Canonicalize for IfOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        let (set, otherwise) = (self.condition(r), self.else_region(r));
        let holds = Some(set).filter(|set| set.num_inputs(r) == 0 || set.as_map(r).as_constant(r).is_some());
        let Some(holds) = holds.and_then(|set| set.contains(r, &vec![0; set.num_inputs(r)])) else {
            let is_idle = self.results(r).is_empty() && otherwise.ops(r).take(2).count() == 1;
            return is_idle.then(|| r.clear_region(otherwise));
        };
        let taken =
            Some(if holds { self.then_region(r) } else { otherwise }).filter(|&it| may_dissolve(r, *self, it))?;
        let mut results = Values::new();
        if let Some(block) = taken.entry(r) {
            let terminator = block.last_op(r)?;
            results = terminator.operands(r).into();
            r.erase_op(terminator);
            r.move_ops(block, InsertionPoint::Before(*self));
        }
        r.replace_op(self, results);
        Some(())
    }
}
