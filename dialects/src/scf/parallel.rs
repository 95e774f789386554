//! `scf.parallel`, `scf.reduce` and `scf.reduce.return`

use std::iter::repeat_n;
use std::ops::Range;

use opsmith::interfaces::{
    LoopLikeOpInterface, RegionBranchOpInterface, RegionBranchTerminatorOpInterface, RegionPoint,
};
use opsmith::{
    Block, Builder, CustomSyntax, Delimiter, FoldResult, IntoValues, Ir, List, OpParser, OpPrinter, OpState,
    ParseResult, Type, Value, Values, Verify, VerifyRegions, VerifyResult,
};

use super::body::{as_bounds, block_of, expect_terminator, terminator_of, types_of};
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
        let inits = inits.into_values(b);
        let (lower, upper, step): (Vec<_>, Vec<_>, Vec<_>) = bounds.iter().copied().collect();
        let types = types_of(b, &inits);
        let op = Self::default_build(b, types, lower, upper, step, inits);
        let region = op.region(b);
        b.build_block(region, repeat_n(Type::INDEX, bounds.len()), |b, counters| {
            let values = body(b, counters);
            ReduceOp::build(b, values, combine);
        });
        op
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

    fn verify_counters(self, ir: &Ir) -> VerifyResult {
        let (steps, counters) = (self.step(ir), self.body(ir).arguments(ir));
        let message = if steps.is_empty() {
            "needs at least one tuple element for lowerBound, upperBound and step".to_owned()
        } else if counters.len() != steps.len() {
            let (counters, steps) = (counters.len(), steps.len());
            format!("expects the same number of induction variables: {counters} as bound and step values: {steps}")
        } else if counters.iter().any(|counter| !counter.ty(ir).is_index()) {
            "expects arguments for the induction variable to be of index type".to_owned()
        } else {
            return Ok(());
        };
        Err(self.error(ir, message))
    }
}

impl Verify for ParallelOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        self.verify_counters(ir)?;
        let reduce: ReduceOp =
            expect_terminator(ir, *self, self.region(ir), "expects body to terminate with 'scf.reduce'")?;
        let results = self.results(ir).len();
        for (noun, count) in [("reductions", reduce.regions(ir).len()), ("initial values", self.init_vals(ir).len())] {
            if count != results {
                let message =
                    format!("expects number of results: {results} to be the same as number of {noun}: {count}");
                return Err(self.error(ir, message));
            }
        }
        match reduce.operand_types(ir).zip(self.result_types(ir)).enumerate().find(|(_, (a, b))| a != b) {
            Some((n, (operand, result))) => {
                let (operand, result) = (operand.quoted(ir), result.quoted(ir));
                let wanted = format!("to be the same as the {n}-th result type: {result}");
                Err(reduce.error(ir, format_args!("expects type of {n}-th reduction operand: {operand} {wanted}")))
            }
            None => Ok(()),
        }
    }
}

impl LoopLikeOpInterface for ParallelOp {
    fn loop_induction_vars(self, ir: &Ir) -> Values {
        self.body(ir).arguments(ir).into()
    }

    fn loop_lower_bounds(self, ir: &Ir) -> Option<List<FoldResult>> {
        as_bounds(&self.lower_bound(ir))
    }

    fn loop_upper_bounds(self, ir: &Ir) -> Option<List<FoldResult>> {
        as_bounds(&self.upper_bound(ir))
    }

    fn loop_steps(self, ir: &Ir) -> Option<List<FoldResult>> {
        as_bounds(&self.step(ir))
    }
}

/// No value flows along an edge: the results come from the reductions.
impl RegionBranchOpInterface for ParallelOp {
    fn successor_regions(self, ir: &Ir, _: RegionPoint) -> List<RegionPoint> {
        [self.region(ir).into(), RegionPoint::Parent].into()
    }

    fn successor_inputs(self, _: &Ir, _: RegionPoint) -> Values {
        Values::new()
    }
}

impl CustomSyntax for ParallelOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let counters = p.arguments(Delimiter::Paren, |p| Ok(p.argument()?.with_type(Type::INDEX)))?;
        let rank = counters.len();
        for word in ["=", "to", "step"] {
            p.expect(word)?;
            let bounds = p.counted_operands(rank, Delimiter::Paren)?;
            p.add_operands(state, &bounds, Type::INDEX)?;
        }
        let position = p.position();
        let inits = if p.eat("init") { p.operands(Delimiter::Paren)? } else { List::new() };
        state.add_results(p.optional_arrow_types()?).set_operand_segments(p.cx(), &[rank, rank, rank, inits.len()]);
        let body = p.region(&counters)?;
        p.ensure_terminator(state, body);
        let inits = p.resolve_each(&inits, state.result_types(), position)?;
        p.attr_dict_into(state.add_region(body).add_operands(inits))
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        p.text(" (").operands(self.body(ir).arguments(ir)).text(") = (").operands(self.lower_bound(ir));
        p.text(") to (").operands(self.upper_bound(ir)).text(") step (").operands(self.step(ir)).text(")");
        if !self.init_vals(ir).is_empty() {
            p.text(" init (").operands(self.init_vals(ir)).text(")");
        }
        p.optional_arrow_types(self.result_types(ir)).text(" ").body(self.region(ir), true);
        p.op_attrs(self, &["operandSegmentSizes"]);
    }

    fn fits_custom_form(self, ir: &Ir) -> bool {
        self.is_regular(ir)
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
        let (regions, operands) = (self.regions(ir).len(), self.operands(ir).len());
        if regions != operands {
            let wanted = format!("to be the same as number of reduction operands: {operands}");
            return Err(self.error(ir, format_args!("expects number of reduction regions: {regions} {wanted}")));
        }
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

impl RegionBranchTerminatorOpInterface for ReduceOp {
    fn successor_operands(self, _: &Ir, _: RegionPoint) -> Range<usize> {
        0..0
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
