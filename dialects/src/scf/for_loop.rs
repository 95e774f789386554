//! `scf.for`

use opsmith::interfaces::{ConditionallySpeculatable, LoopLikeOpInterface, RegionBranchOpInterface, RegionPoint};
use opsmith::{
    Attr, Block, Builder, CustomSyntax, FoldResult, IntoValue, IntoValues, Ir, List, OpParser, OpPrinter, OpState,
    ParseResult, Speculatability, Type, Value, Values, Verify, VerifyRegions, VerifyResult,
};

use super::body::{as_bounds, block_of, fill_and_yield, terminator_of, types_of};
use super::{ForOp, YieldOp};
use crate::arith::{AddIOp, IntegerOverflowFlags};

const COUNT_MISMATCH: &str = "mismatch in number of loop-carried values and defined values";

impl ForOp {
    /// Builds a loop that carries nothing. `body` is given the induction variable.
    pub fn build(
        b: &mut Builder<'_>,
        lower: impl IntoValue,
        upper: impl IntoValue,
        step: impl IntoValue,
        body: impl FnOnce(&mut Builder<'_>, Value),
    ) -> Self {
        Self::carrying(b, lower, upper, step, [], |b, counter, _| {
            body(b, counter);
            []
        })
    }

    /// Builds a loop that carries values, starting with `inits`. `body` is given the induction variable and the carried
    /// values, and returns those of the next turn.
    pub fn carrying<R: IntoValues>(
        b: &mut Builder<'_>,
        lower: impl IntoValue,
        upper: impl IntoValue,
        step: impl IntoValue,
        inits: impl IntoValues,
        body: impl FnOnce(&mut Builder<'_>, Value, &[Value]) -> R,
    ) -> Self {
        let (lower, upper, step) = (lower.into_value(b), upper.into_value(b), step.into_value(b));
        let inits = inits.into_values(b);
        let types = types_of(b, &inits);
        let op = Self::default_build(b, types.clone(), lower, upper, step, inits);
        let (region, arguments) = (op.region(b), std::iter::once(lower.ty(b)).chain(types));
        fill_and_yield(b, region, arguments, |b, arguments| body(b, arguments[0], &arguments[1..]));
        op
    }

    /// The block that runs on each turn.
    pub fn body(self, ir: &Ir) -> Block {
        block_of(ir, self.region(ir))
    }

    /// The value that counts the turns.
    pub fn induction_var(self, ir: &Ir) -> Value {
        self.body(ir).arguments(ir)[0]
    }

    /// The number that a constant bound or step stands for in this loop's comparison.
    fn number(self, ir: &Ir, value: Value) -> Option<i128> {
        let unused_bits = 64u32.checked_sub(value.ty(ir).int_or_index_width(ir)?).filter(|&bits| bits < 64)?;
        let bits = value.constant_int(ir)? << unused_bits;
        Some(if self.unsigned_cmp(ir) { (bits as u64 >> unused_bits).into() } else { (bits >> unused_bits).into() })
    }

    /// How far the upper bound is above the lower.
    fn span(self, ir: &Ir) -> Option<i128> {
        let (lower, upper) = (self.lower_bound(ir), self.upper_bound(ir));
        if lower == upper {
            return Some(0);
        }
        let Some(sum) = upper.defined_by::<AddIOp>(ir) else {
            return Some(self.number(ir, upper)? - self.number(ir, lower)?);
        };
        let no_wrap = if self.unsigned_cmp(ir) { IntegerOverflowFlags::NUW } else { IntegerOverflowFlags::NSW };
        (sum.lhs(ir) == lower && sum.overflow_flags(ir).contains(no_wrap)).then(|| self.number(ir, sum.rhs(ir)))?
    }
}

/// Builds an `scf.for` for each `(lower, upper, step)`, each inside the one before, all carrying `inits`.
///
/// `body` is given the induction variables and the carried values, and returns those of the next turn. The answer is
/// the loops, outermost first, and the values at the end. With no bounds, the body is built in place.
pub fn loop_nest<R: IntoValues>(
    b: &mut Builder<'_>,
    bounds: &[(Value, Value, Value)],
    inits: impl IntoValues,
    body: impl FnOnce(&mut Builder<'_>, &[Value], &[Value]) -> R,
) -> (Vec<ForOp>, Values) {
    let (mut loops, mut counters, mut carried) = (Vec::<ForOp>::new(), Values::new(), inits.into_values(b));
    let last_in = |ir: &Ir, op: ForOp| op.body(ir).last_op(ir).expect("a built loop has a terminator");
    for &(lower, upper, step) in bounds {
        let inits = std::mem::take(&mut carried);
        let note_arguments = |_: &mut Builder<'_>, counter, arguments: &[Value]| {
            counters.push(counter);
            carried = arguments.into();
            carried.clone()
        };
        let op = match loops.last().map(|&outer| last_in(b, outer)) {
            None => ForOp::carrying(b, lower, upper, step, inits, note_arguments),
            Some(end) => {
                let op = ForOp::carrying(&mut Builder::before(b, end), lower, upper, step, inits, note_arguments);
                let results = op.results(b);
                b.set_operands(end, results);
                op
            }
        };
        loops.push(op);
    }
    let (Some(&outermost), Some(&innermost)) = (loops.first(), loops.last()) else {
        return (loops, body(b, &[], &carried).into_values(b));
    };
    let end = last_in(b, innermost);
    let yielded = body(&mut Builder::before(b, end), &counters, &carried).into_values(b);
    b.set_operands(end, yielded);
    (loops, outermost.results(b))
}

impl Verify for ForOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        if self.init_args(ir).len() != self.results(ir).len() {
            return Err(self.error(ir, COUNT_MISMATCH));
        }
        if self.body(ir).arguments(ir).is_empty() {
            return Err(self.error(ir, "expected the body to have an argument for the induction variable"));
        }
        Ok(())
    }
}

impl VerifyRegions for ForOp {
    fn verify_regions(self, ir: &Ir) -> VerifyResult {
        if self.induction_var(ir).ty(ir) != self.lower_bound(ir).ty(ir) {
            return Err(self.error(ir, "expected induction variable to be same type as bounds and step"));
        }
        Ok(())
    }
}

impl LoopLikeOpInterface for ForOp {
    fn loop_induction_vars(self, ir: &Ir) -> Values {
        self.body(ir).arguments(ir).iter().copied().take(1).collect()
    }

    fn loop_lower_bounds(self, ir: &Ir) -> Option<List<FoldResult>> {
        as_bounds(&[self.lower_bound(ir)])
    }

    fn loop_upper_bounds(self, ir: &Ir) -> Option<List<FoldResult>> {
        as_bounds(&[self.upper_bound(ir)])
    }

    fn loop_steps(self, ir: &Ir) -> Option<List<FoldResult>> {
        as_bounds(&[self.step(ir)])
    }

    fn static_trip_count(self, ir: &Ir) -> Option<u64> {
        let Ok(span @ 1..) = u64::try_from(self.span(ir)?) else { return Some(0) };
        let step = u64::try_from(self.number(ir, self.step(ir))?).ok().filter(|&step| step > 0)?;
        Some(span.div_ceil(step))
    }

    fn inits(self, ir: &Ir) -> Values {
        self.init_args(ir)
    }

    fn region_iter_args(self, ir: &Ir) -> Values {
        self.body(ir).arguments(ir).get(1..).unwrap_or_default().into()
    }

    fn yielded_values(self, ir: &Ir) -> Option<Values> {
        Some(terminator_of::<YieldOp>(ir, self.region(ir))?.values(ir))
    }

    fn loop_results(self, ir: &Ir) -> Option<Values> {
        Some(self.results(ir))
    }
}

impl RegionBranchOpInterface for ForOp {
    fn successor_regions(self, ir: &Ir, _: RegionPoint) -> List<RegionPoint> {
        [self.region(ir).into(), RegionPoint::Parent].into()
    }

    fn entry_successor_regions(self, ir: &Ir, _: &[Option<Attr>]) -> List<RegionPoint> {
        match self.span(ir) {
            Some(1..) => [self.region(ir).into()].into(),
            Some(_) => [RegionPoint::Parent].into(),
            None => self.successor_regions(ir, RegionPoint::Parent),
        }
    }

    fn entry_successor_operands(self, ir: &Ir, _: RegionPoint) -> Values {
        self.init_args(ir)
    }

    fn successor_inputs(self, ir: &Ir, to: RegionPoint) -> Values {
        if to == RegionPoint::Parent { self.results(ir) } else { self.region_iter_args(ir) }
    }
}

impl ConditionallySpeculatable for ForOp {
    fn speculatability(self, ir: &Ir) -> Speculatability {
        // Any other step may be zero, or carry the counter past the bound and around.
        match self.number(ir, self.step(ir)) {
            Some(1) => Speculatability::RecursivelySpeculatable,
            _ => Speculatability::NotSpeculatable,
        }
    }
}

impl CustomSyntax for ForOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        if p.eat("unsigned") {
            state.set_attr(p.cx(), "unsignedCmp", Attr::UNIT);
        }
        let counter = p.argument()?;
        let mut bounds = opsmith::Operands::new();
        for word in ["=", "to", "step"] {
            p.expect(word)?;
            bounds.push(p.operand()?);
        }
        let (mut arguments, mut inits) = Default::default();
        if p.eat("iter_args") {
            (arguments, inits) = p.assignments()?;
            state.add_results(p.arrow_types()?);
        }
        if arguments.len() != state.result_types().len() {
            return Err(p.error_at_name(state, COUNT_MISMATCH));
        }
        let ty = p.optional_colon_type()?.unwrap_or(Type::INDEX);
        arguments.iter_mut().zip(state.result_types()).for_each(|(argument, &ty)| argument.ty = ty);
        arguments.insert(0, counter.with_type(ty));
        let body = p.region(&arguments)?;
        p.ensure_terminator(state, body);
        p.add_operands(state, &bounds, ty)?;
        let inits = p.resolve_each(&inits, state.result_types(), p.position())?;
        p.attr_dict_into(state.add_region(body).add_operands(inits))
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        let (counter, inits) = (self.induction_var(ir), self.init_args(ir));
        p.text(if self.unsigned_cmp(ir) { " unsigned " } else { " " }).operand(counter);
        p.text(" = ").operand(self.lower_bound(ir)).text(" to ").operand(self.upper_bound(ir));
        p.text(" step ").operand(self.step(ir));
        if !inits.is_empty() {
            p.text(" iter_args")
                .assignments(&self.region_iter_args(ir), &inits)
                .text(" -> (")
                .types_of(&inits)
                .text(")");
        }
        if !counter.ty(ir).is_index() {
            p.text("  : ").type_of(counter);
        }
        p.text(" ").body(self.region(ir), !inits.is_empty()).op_attrs(self, &["unsignedCmp"]);
    }
}
