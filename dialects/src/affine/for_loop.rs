//! `affine.for`.

use opsmith::interfaces::{LoopLikeOpInterface, RegionBranchOpInterface, RegionPoint};
use opsmith::{
    AffineMapAttr, Block, Builder, CustomSyntax, Fold, FoldResult, Folded, Folder, IntegerAttr, IntoValues, Ir, List,
    Op, OpParser, OpPrinter, OpState, ParseResult, Type, Types, Value, Values, VerifyRegions, VerifyResult,
};

use super::applied_map::{parse_map_inputs, print_map_inputs};
use super::branch::{fill_block, yielded};
use super::needs::gives_needed_symbol;
use super::ranges::Extreme;
use super::scope::Scope;
use super::{AppliedMap, ForOp};

/// What a loop may be bounded by: an `i64`, a [`Value`] that is a symbol, or an [`AppliedMap`].
pub trait IntoBound {
    /// The bound as a map.
    fn into_bound(self, ir: &Ir) -> AppliedMap;
}

impl IntoBound for i64 {
    fn into_bound(self, ir: &Ir) -> AppliedMap {
        AppliedMap::constant(ir, self)
    }
}

impl IntoBound for Value {
    fn into_bound(self, ir: &Ir) -> AppliedMap {
        AppliedMap::symbol(ir, self)
    }
}

impl IntoBound for AppliedMap {
    fn into_bound(self, _: &Ir) -> AppliedMap {
        self
    }
}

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

    /// Builds a loop that carries values, starting with `inits`. `body` is given the induction variable and the current
    /// values, and returns the next ones.
    pub fn carrying<Next: IntoValues>(
        b: &mut Builder<'_>,
        lower: impl IntoBound,
        upper: impl IntoBound,
        step: i64,
        inits: impl IntoValues,
        body: impl FnOnce(&mut Builder<'_>, Value, &[Value]) -> Next,
    ) -> Self {
        let (lower, upper, inits) = (lower.into_bound(b), upper.into_bound(b), inits.into_values(b));
        let types: Types = inits.iter().map(|init| init.ty(b)).collect();
        let op =
            Self::default_build(b, types.clone(), lower.operands, upper.operands, inits, lower.map, upper.map, step);
        let region = op.region(b);
        fill_block(b, region, [Type::INDEX].into_iter().chain(types), |b, values| body(b, values[0], &values[1..]));
        op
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

    /// The induction variable.
    pub fn induction_var(self, ir: &Ir) -> Value {
        self.body(ir).arguments(ir)[0]
    }

    /// The map whose greatest result is the first value of the induction variable.
    pub fn lower_bound(self, ir: &Ir) -> AppliedMap {
        AppliedMap::new(self.lower_bound_map(ir), self.lower_bound_operands(ir))
    }

    /// The map whose least result the induction variable stays below.
    pub fn upper_bound(self, ir: &Ir) -> AppliedMap {
        AppliedMap::new(self.upper_bound_map(ir), self.upper_bound_operands(ir))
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
        let next = yielded(ir, self.region(ir)).filter(|_| self.body(ir).ops(ir).nth(1).is_none())?;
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

pub(super) fn verify_steps(ir: &Ir, op: Op, steps: &[i64]) -> VerifyResult {
    match steps.iter().find(|&&step| step <= 0) {
        Some(step) => Err(op.error(ir, format_args!("expected step to be a positive integer, got {step}"))),
        None => Ok(()),
    }
}

impl VerifyRegions for ForOp {
    fn verify_regions(self, ir: &Ir) -> VerifyResult {
        if !self.body(ir).argument_types(ir).next().is_some_and(Type::is_index) {
            return Err(self.error(ir, "expected body to have a single index argument for the induction variable"));
        }
        verify_steps(ir, *self, &[self.step(ir)])?;
        let bounds = [("lower", self.lower_bound(ir)), ("upper", self.upper_bound(ir))];
        bounds.iter().try_for_each(|(_, bound)| Scope::around(ir, self).verify(*self, bound))?;
        for (side, bound) in &bounds {
            if bound.map.num_results(ir) == 0 {
                return Err(self.error(ir, format_args!("expected {side} bound map to have at least one result")));
            }
            if bound.lacks_operands(ir) {
                return Err(self.error(ir, format_args!("expected an operand for each input of the {side} bound map")));
            }
        }
        if self.inits(ir).len() != self.results(ir).len() {
            return Err(self.error(ir, "mismatch between the number of loop-carried values and results"));
        }
        Ok(())
    }
}

impl LoopLikeOpInterface for ForOp {
    fn loop_induction_vars(self, ir: &Ir) -> Values {
        self.region(ir).arguments(ir).iter().take(1).copied().collect()
    }

    fn loop_lower_bounds(self, ir: &Ir) -> Option<List<FoldResult>> {
        Some([self.lower_bound(ir).as_fold_result(ir)?].into())
    }

    fn loop_upper_bounds(self, ir: &Ir) -> Option<List<FoldResult>> {
        Some([self.upper_bound(ir).as_fold_result(ir)?].into())
    }

    fn loop_steps(self, ir: &Ir) -> Option<List<FoldResult>> {
        Some([FoldResult::index(ir, self.step(ir))].into())
    }

    fn static_trip_count(self, ir: &Ir) -> Option<u64> {
        self.trip_count(ir)
    }

    fn inits(self, ir: &Ir) -> Values {
        Self::inits(self, ir)
    }

    fn region_iter_args(self, ir: &Ir) -> Values {
        self.region(ir).arguments(ir).iter().skip(1).copied().collect()
    }

    fn yielded_values(self, ir: &Ir) -> Option<Values> {
        yielded(ir, self.region(ir)).map(Values::from)
    }
}

impl RegionBranchOpInterface for ForOp {
    fn successor_regions(self, ir: &Ir, from: RegionPoint) -> List<RegionPoint> {
        let body = RegionPoint::Region(self.region(ir));
        match (from, self.trip_count(ir)) {
            (RegionPoint::Parent, Some(0)) | (RegionPoint::Region(_), Some(1)) => [RegionPoint::Parent].into(),
            (RegionPoint::Parent, Some(_)) => [body].into(),
            _ => [body, RegionPoint::Parent].into(),
        }
    }

    fn entry_successor_operands(self, ir: &Ir, _: RegionPoint) -> Values {
        self.inits(ir)
    }

    fn successor_inputs(self, ir: &Ir, to: RegionPoint) -> Values {
        if to == RegionPoint::Parent { to.inputs(ir, self) } else { self.region_iter_args(ir) }
    }
}

impl Fold for ForOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let (old_lower, old_upper) = (self.lower_bound(f), self.upper_bound(f));
        let lower = old_lower.composed(f).without_redundant_results(f, Extreme::Greatest);
        let upper = old_upper.composed(f).without_redundant_results(f, Extreme::Least);
        if lower != old_lower || upper != old_upper {
            self.set_lower_bound_map(f, lower.map);
            self.set_lower_bound_operands(f, lower.operands);
            self.set_upper_bound_map(f, upper.map);
            self.set_upper_bound_operands(f, upper.operands);
            return Some(Folded::InPlace);
        }
        let results = if self.trip_count(f) == Some(0) { self.inits(f) } else { self.results_of_empty_loop(f)? };
        (!results.is_empty()).then(|| results.into_iter().collect())
    }
}

fn parse_bound(p: &mut OpParser<'_>, extreme: Extreme) -> ParseResult<AppliedMap> {
    let (cx, has_keyword, position) = (p.cx(), p.eat(extreme.keyword()), p.position());
    if let Some(symbol) = p.optional_operand()? {
        return Ok(AppliedMap::symbol(cx, p.resolve(symbol, Type::INDEX)?));
    }
    let attr = p.attr_of_type(Some(Type::INDEX))?;
    let Some(map) = attr.cast::<AffineMapAttr>(cx).map(|attr| attr.value(cx)) else {
        let constant = attr.cast::<IntegerAttr>(cx).map(|constant| AppliedMap::constant(cx, constant.as_i64(cx)));
        return constant
            .ok_or_else(|| p.error_at(position, "expected valid affine map representation for loop bounds"));
    };
    let operands = parse_map_inputs(p, attr)?;
    if map.num_results(cx) > 1 && !has_keyword {
        let (side, keyword) = (if extreme == Extreme::Least { "upper" } else { "lower" }, extreme.keyword());
        let message = format!("{side} loop bound affine map with multiple results requires '{keyword}' prefix");
        return Err(p.error_at(position, message));
    }
    let operands = operands.into_iter().map(|operand| p.resolve(operand, Type::INDEX));
    Ok(AppliedMap { map, operands: operands.collect::<ParseResult<_>>()? })
}

fn print_bound(p: &mut OpPrinter<'_>, op: ForOp, bound: &AppliedMap, extreme: Extreme) {
    let ir = p.ir();
    if let Some(constant) = bound.map.as_constant(ir).filter(|_| bound.operands.is_empty()) {
        p.integer(constant);
    } else if let Some(&symbol) = bound.operands.first().filter(|&&first| *bound == AppliedMap::symbol(ir, first)) {
        p.operand(symbol);
    } else {
        if bound.map.num_results(ir) > 1 {
            p.text(extreme.keyword()).text(" ");
        }
        let attr = AffineMapAttr::new(ir, bound.map).into();
        print_map_inputs(p.attr(attr), *op, attr, &bound.operands);
    }
}

impl CustomSyntax for ForOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let cx = p.cx();
        let mut arguments = vec![p.argument()?.with_type(Type::INDEX)];
        p.expect("=")?;
        let lower = parse_bound(p, Extreme::Greatest)?;
        p.expect("to")?;
        let upper = parse_bound(p, Extreme::Least)?;
        let (has_step, position) = (p.eat("step"), p.position());
        let step = if has_step { p.integer()? } else { 1 };
        if step < 0 {
            return Err(p.error_at(position, "expected step to be representable as a positive signed integer"));
        }

        let mut inits = Values::new();
        if p.eat("iter_args") {
            let position = p.position();
            let (carried, operands) = p.assignments()?;
            let types = p.arrow_types()?;
            if types.len() != carried.len() {
                return Err(p.error_at(position, "mismatch between the number of loop-carried values and results"));
            }
            inits = p.resolve_each(&operands, &types, position)?;
            arguments.extend(carried.iter().zip(&types).map(|(argument, &ty)| argument.with_type(ty)));
            state.add_results(types);
        }
        state.set_operand_segments(cx, &[lower.operands.len(), upper.operands.len(), inits.len()]);
        state.set_attr(cx, "lowerBoundMap", AffineMapAttr::new(cx, lower.map)).add_operands(lower.operands);
        state.set_attr(cx, "upperBoundMap", AffineMapAttr::new(cx, upper.map)).add_operands(upper.operands);
        state.set_attr(cx, "step", IntegerAttr::index(cx, step)).add_operands(inits);
        super::branch::parse_body(p, state, &arguments)?;
        p.attr_dict_into(state)
    }

    fn fits_custom_form(self, ir: &Ir) -> bool {
        self.lower_bound(ir).has_all_operands(ir) && self.upper_bound(ir).has_all_operands(ir)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        print_bound(
            p.text(" ").argument(self.induction_var(ir)).text(" = "),
            self,
            &self.lower_bound(ir),
            Extreme::Greatest,
        );
        print_bound(p.text(" to "), self, &self.upper_bound(ir), Extreme::Least);
        if self.step(ir) != 1 {
            p.text(" step ").integer(self.step(ir));
        }
        let inits = self.inits(ir);
        if !inits.is_empty() {
            p.text(" iter_args").assignments(&self.region_iter_args(ir), &inits);
            p.text(" -> (").types_of(&inits).text(")");
        }
        p.text(" ").body(self.region(ir), !inits.is_empty());
        p.op_attrs(self, &["lowerBoundMap", "upperBoundMap", "step", "operandSegmentSizes"]);
    }
}
