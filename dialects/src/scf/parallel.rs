//! `scf.parallel`, `scf.reduce` and `scf.reduce.return`

use opsmith::{Block, Builder, IntoValues, Ir, Value, Verify, VerifyRegions, VerifyResult};

use super::body::{block_of, terminator_of, types_of};
use super::{ParallelOp, ReduceOp, ReduceReturnOp};

impl ParallelOp {
    /// Builds a loop with a dimension for each `(lower, upper, step)`. `body` is given the induction variables.
    pub fn build(
        b: &mut Builder<'_>,
        bounds: &[(Value, Value, Value)],
        body: impl FnOnce(&mut Builder<'_>, &[Value]),
    ) -> Self {
        let body = |b: &mut Builder<'_>, counters: &[Value]| {
            body(b, counters);
            []
        };
        Self::reducing(b, bounds, [], body, |_, _, only, _| only)
    }

    /// Builds a loop with a result for each of `inits`. `body` returns a value for each result, and `combine` joins two
    /// values for the result at the given position.
    pub fn reducing<R: IntoValues>(
        b: &mut Builder<'_>,
        bounds: &[(Value, Value, Value)],
        inits: impl IntoValues,
        body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
        combine: impl FnMut(&mut Builder<'_>, usize, Value, Value) -> Value,
    ) -> Self {
        let (lower, upper, step): (Vec<_>, Vec<_>, Vec<_>) = bounds.iter().copied().collect();
        Self::build_with(b, lower, upper, step, inits, |b, counters| {
            let values = body(b, counters);
            ReduceOp::build(b, values, combine);
        })
    }

    /// The block that runs for each point.
    pub fn body(self, ir: &Ir) -> Block {
        block_of(ir, self.region(ir))
    }

    /// The `(lower, upper, step)` of each dimension.
    pub fn bounds(self, ir: &Ir) -> Vec<(Value, Value, Value)> {
        let ranges = self.lower_bound(ir).into_iter().zip(self.upper_bound(ir));
        ranges.zip(self.step(ir)).map(|((lower, upper), step)| (lower, upper, step)).collect()
    }

    /// Whether each dimension has both bounds and each result the type of its init, which MLIR does not demand.
    pub(super) fn is_regular(self, ir: &Ir) -> bool {
        let rank = self.step(ir).len();
        self.lower_bound(ir).len() == rank
            && self.upper_bound(ir).len() == rank
            && self.result_types(ir).eq(types_of(ir, &self.init_vals(ir)))
    }
}

impl ReduceOp {
    /// Builds the op with a region for each of `values`. `combine` joins two values for the one at the given position.
    pub fn build(
        b: &mut Builder<'_>,
        values: impl IntoValues,
        mut combine: impl FnMut(&mut Builder<'_>, usize, Value, Value) -> Value,
    ) -> Self {
        let values = values.into_values(b);
        let op = Self::default_build(b, values.clone(), values.len());
        for (position, (region, ty)) in op.reductions(b).into_iter().zip(types_of(b, &values)).enumerate() {
            b.build_block(region, [ty, ty], |b, pair| {
                let combined = combine(b, position, pair[0], pair[1]);
                ReduceReturnOp::build(b, combined);
            });
        }
        op
    }
}

impl VerifyRegions for ReduceOp {
    fn verify_regions(self, ir: &Ir) -> VerifyResult {
        for (n, (&region, ty)) in self.regions(ir).iter().zip(self.operand_types(ir)).enumerate() {
            let block = block_of(ir, region);
            let message = if !block.argument_types(ir).eq([ty, ty]) {
                format!("expected two block arguments with type {} in the {n}-th reduction region", ty.quoted(ir))
            } else if terminator_of::<ReduceReturnOp>(ir, region).is_none() {
                "reduction bodies must be terminated with an 'scf.reduce.return' op".to_owned()
            } else {
                continue;
            };
            return Err(self.error(ir, message));
        }
        Ok(())
    }
}

impl Verify for ReduceReturnOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        match self.parent_block(ir).and_then(|block| block.argument_types(ir).next()) {
            Some(ty) if ty != self.result(ir).ty(ir) => {
                Err(self.error(ir, format_args!("must have type {} (the type of the reduction inputs)", ty.quoted(ir))))
            }
            _ => Ok(()),
        }
    }
}
