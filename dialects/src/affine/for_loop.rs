//! `affine.for`.

use opsmith::interfaces::LoopLikeOpInterface;
use opsmith::{Block, Builder, Fold, Folded, Folder, IntoBound, Ir, Value, Values};

use super::needs::gives_needed_symbol;
use super::ranges::{Extreme, Narrow};
use super::{AppliedMap, Compose, ForOp};

impl ForOp {
    /// Builds a loop that carries no values. `body` is given the induction variable.
    pub fn build(
        b: &mut Builder<'_>,
        lower: impl IntoBound,
        upper: impl IntoBound,
        step: i64,
        body: impl FnOnce(&mut Builder<'_>, Value),
    ) -> Self {
        Self::carrying(b, lower, upper, step, [], |b, induction_var, _| {
            body(b, induction_var);
            []
        })
    }

    /// The loop whose induction variable `value` is.
    pub fn of_induction_var(ir: &Ir, value: Value) -> Option<Self> {
        let block = value.parent_block(ir).filter(|block| block.arguments(ir).first() == Some(&value))?;
        ir.cast(block.parent_op(ir)?)
    }

    /// The block that each turn runs.
    pub fn body(self, ir: &Ir) -> Block {
        self.region(ir).entry(ir).expect("a loop has a block")
    }

    /// The number of turns, if both bounds are constants.
    pub fn trip_count(self, ir: &Ir) -> Option<u64> {
        let (lower, upper) = (self.lower_bound_map(ir).as_constant(ir)?, self.upper_bound_map(ir).as_constant(ir)?);
        let step = u64::try_from(self.step(ir)).ok().filter(|&step| step > 0)?;
        Some(if upper > lower { upper.abs_diff(lower).div_ceil(step) } else { 0 })
    }

    /// The results of a loop that does nothing but yield, if they are the same values however long it runs.
    fn results_of_empty_loop(self, ir: &Ir) -> Option<Values> {
        let (inits, turns) = (self.inits(ir), self.trip_count(ir));
        let next = self.yielded_values(ir).filter(|_| self.body(ir).ops(ir).nth(1).is_none())?;
        let result = |(position, &value): (usize, &Value)| {
            if value.parent_block(ir) != Some(self.body(ir)) {
                return turns.map(|_| value);
            }
            let source = value.position(ir).checked_sub(1).filter(|&source| source == position || turns == Some(1))?;
            inits.get(source).copied()
        };
        let results: Values = next.iter().enumerate().map(result).collect::<Option<_>>()?;
        (results == inits || !gives_needed_symbol(ir, *self)).then_some(results)
    }
}

impl Fold for ForOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (old_lower, old_upper) = (self.lower_bound(f), self.upper_bound(f));
        let simplified = |bound: &AppliedMap, extreme| match bound.map().as_constant(f) {
            Some(_) if bound.operands().is_empty() => bound.clone(),
            _ => bound.composed(f).without_redundant_results(f, extreme),
        };
        let (lower, upper) = (simplified(&old_lower, Extreme::Greatest), simplified(&old_upper, Extreme::Least));
        if lower != old_lower || upper != old_upper {
            self.set_lower_bound(f, lower);
            self.set_upper_bound(f, upper);
            return Some(Folded::InPlace);
        }
        let results = if self.trip_count(f) == Some(0) { self.inits(f) } else { self.results_of_empty_loop(f)? };
        (!results.is_empty()).then(|| results.into_iter().collect())
    }
}
