//! `scf.forall` and `scf.forall.in_parallel`

use std::iter::repeat_n;

use opsmith::directives::{parse_delimited_index_list, print_delimited_index_list};
use opsmith::interfaces::{
    DynParallelCombiningOpInterface, InParallelOpInterface, LoopLikeOpInterface, RegionBranchOpInterface, RegionPoint,
};
use opsmith::{
    ArrayAttr, Attr, Block, Builder, Context, CustomSyntax, DYNAMIC, Delimiter, DenseI64ArrayAttr, FoldResult,
    IntoValues, Ir, List, OpParser, OpPrinter, OpState, OpaqueAttr, ParseResult, Type, Value, Values, Verify,
    VerifyResult,
};

use super::body::{block_of, types_of};
use super::{DynDeviceMappingAttrInterface, ForallOp, InParallelOp};

const STATIC_LISTS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

/// An attribute of an unregistered dialect, such as `#gpu.thread<x>`, gets the benefit of the doubt.
pub(super) fn may_be_device_mapping(attr: Attr, cx: &Context) -> bool {
    attr.is::<DynDeviceMappingAttrInterface>(cx) || attr.is::<OpaqueAttr>(cx)
}

impl ForallOp {
    /// Builds a grid with a dimension for each `[lower, upper, step]`, and a result for each of the tensors `outputs`.
    ///
    /// `body` is given the induction variables and the shared tensors. `publish` is given what `body` returned and the
    /// shared tensors, and builds the ops of the terminator.
    pub fn build<T>(
        b: &mut Builder<'_>,
        bounds: &[[FoldResult; 3]],
        outputs: impl IntoValues,
        body: impl FnOnce(&mut Builder<'_>, &[Value], &[Value]) -> T,
        publish: impl FnOnce(&mut Builder<'_>, T, &[Value]),
    ) -> Self {
        let outputs = outputs.into_values(b);
        let types = types_of(b, &outputs);
        let op = Self::default_build(b, types.clone(), [], [], [], &[], &[], &[], outputs);
        op.set_bounds(b, bounds);
        let region = op.region(b);
        b.build_block(region, repeat_n(Type::INDEX, bounds.len()).chain(types), |b, arguments| {
            let (counters, shared) = arguments.split_at(bounds.len());
            let computed = body(b, counters, shared);
            InParallelOp::build(b, |b| publish(b, computed, shared));
        });
        op
    }

    /// The block that each thread runs.
    pub fn body(self, ir: &Ir) -> Block {
        block_of(ir, self.region(ir))
    }

    /// The number of dimensions of the grid.
    pub fn rank(self, ir: &Ir) -> usize {
        self.static_lower_bound(ir).len()
    }

    /// The `[lower, upper, step]` of each dimension.
    pub fn bounds(self, ir: &Ir) -> Vec<[FoldResult; 3]> {
        let [lower, upper, step] = self.lists(ir).map(|(numbers, values)| FoldResult::mixed(ir, numbers, &values));
        lower.into_iter().zip(upper).zip(step).map(|((lower, upper), step)| [lower, upper, step]).collect()
    }

    /// Sets the `[lower, upper, step]` of each dimension. The induction variables do not follow.
    pub fn set_bounds(self, ir: &mut Ir, bounds: &[[FoldResult; 3]]) {
        let column = |position: usize| bounds.iter().map(|bound| bound[position]).collect::<List<_>>();
        let [lower, upper, step] = [0, 1, 2].map(|position| FoldResult::split(ir, &column(position)));
        self.set_static_lower_bound(ir, &lower.1);
        self.set_dynamic_lower_bound(ir, lower.0);
        self.set_static_upper_bound(ir, &upper.1);
        self.set_dynamic_upper_bound(ir, upper.0);
        self.set_static_step(ir, &step.1);
        self.set_dynamic_step(ir, step.0);
    }

    fn lists(self, ir: &Ir) -> [(&[i64], Values); 3] {
        [
            (self.static_lower_bound(ir), self.dynamic_lower_bound(ir)),
            (self.static_upper_bound(ir), self.dynamic_upper_bound(ir)),
            (self.static_step(ir), self.dynamic_step(ir)),
        ]
    }

    /// The number of dimensions that are tied to a device.
    pub(super) fn mapped_rank(self, ir: &Ir) -> usize {
        self.attr(ir, "mapping").and_then(|attr| attr.cast::<ArrayAttr>(ir)).map_or(0, |mapping| mapping.len(ir))
    }

    fn signature_fault(self, ir: &Ir) -> Option<String> {
        let (rank, outputs, arguments) = (self.rank(ir), self.outputs(ir), self.body(ir).arguments(ir));
        if self.results(ir).len() != outputs.len() {
            return Some(format!(
                "produces {} results, but has only {} outputs",
                self.results(ir).len(),
                outputs.len()
            ));
        }
        if arguments.len() != rank + outputs.len() {
            return Some(format!("region expects {rank} arguments"));
        }
        if let Some(n) = arguments[..rank].iter().position(|counter| !counter.ty(ir).is_index()) {
            return Some(format!("expects {n}-th block argument to be an index"));
        }
        if let Some(n) = arguments[rank..].iter().zip(&outputs).position(|(a, b)| a.ty(ir) != b.ty(ir)) {
            return Some(format!("type mismatch between {n}-th output and corresponding block argument"));
        }
        (![0, rank].contains(&self.mapped_rank(ir))).then(|| "mapping attribute size must match op rank".to_owned())
    }
}

impl Verify for ForallOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        if let Some(fault) = self.signature_fault(ir) {
            return Err(self.error(ir, fault));
        }
        let rank = self.rank(ir);
        for (noun, (numbers, values)) in ["lower bound", "upper bound", "step"].into_iter().zip(self.lists(ir)) {
            if numbers.len() != rank {
                return Err(self.plain_error(ir, format_args!("expected {rank} {noun} values, got {}", numbers.len())));
            }
            let dynamic = numbers.iter().filter(|&&number| number == DYNAMIC).count();
            if values.len() != dynamic {
                return Err(self.plain_error(ir, format_args!("expected {dynamic} dynamic {noun} values")));
            }
        }
        Ok(())
    }
}

impl LoopLikeOpInterface for ForallOp {
    fn loop_induction_vars(self, ir: &Ir) -> Values {
        self.body(ir).arguments(ir).iter().copied().take(self.rank(ir)).collect()
    }

    fn loop_lower_bounds(self, ir: &Ir) -> Option<List<FoldResult>> {
        Some(self.bounds(ir).iter().map(|bound| bound[0]).collect())
    }

    fn loop_upper_bounds(self, ir: &Ir) -> Option<List<FoldResult>> {
        Some(self.bounds(ir).iter().map(|bound| bound[1]).collect())
    }

    fn loop_steps(self, ir: &Ir) -> Option<List<FoldResult>> {
        Some(self.bounds(ir).iter().map(|bound| bound[2]).collect())
    }

    fn static_trip_count(self, ir: &Ir) -> Option<u64> {
        (self.rank(ir) == 0).then_some(1)
    }

    fn inits(self, ir: &Ir) -> Values {
        self.outputs(ir)
    }

    fn region_iter_args(self, ir: &Ir) -> Values {
        self.body(ir).arguments(ir).get(self.rank(ir)..).unwrap_or_default().into()
    }
}

/// No value flows along an edge: the threads share the outputs.
impl RegionBranchOpInterface for ForallOp {
    fn successor_regions(self, ir: &Ir, _: RegionPoint) -> List<RegionPoint> {
        [self.region(ir).into(), RegionPoint::Parent].into()
    }

    fn successor_inputs(self, _: &Ir, _: RegionPoint) -> Values {
        Values::new()
    }
}

impl CustomSyntax for ForallOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let mut arguments = p.arguments(Delimiter::Paren, |p| Ok(p.argument()?.with_type(Type::INDEX)))?;
        let cx = p.cx();
        let mut lists = [0, 0, 1].map(|default| DenseI64ArrayAttr::new(cx, &vec![default; arguments.len()]));
        let written: &[_] = if p.at("in") { &[(1, "in")] } else { &[(0, "="), (1, "to"), (2, "step")] };
        let mut sizes = [0; 4];
        for &(position, word) in written {
            p.expect(word)?;
            let (operands, numbers) = parse_delimited_index_list(p, Delimiter::Paren)?;
            p.add_operands(state, &operands, Type::INDEX)?;
            (lists[position], sizes[position]) = (numbers, operands.len());
        }
        let position = p.position();
        if p.eat("shared_outs") {
            let ((shared, outputs), types) = (p.assignments()?, p.optional_arrow_types()?);
            state.add_operands(p.resolve_each(&outputs, &types, position)?).add_results(types.iter().copied());
            arguments.extend(shared.iter().zip(types).map(|(argument, ty)| argument.with_type(ty)));
            sizes[3] = outputs.len();
        }
        let body = p.region(&arguments)?;
        p.ensure_terminator(state, body);
        for (name, numbers) in STATIC_LISTS.into_iter().zip(lists) {
            state.set_attr(cx, name, numbers);
        }
        p.attr_dict_into(state.add_region(body).set_operand_segments(cx, &sizes))
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        let (lists, outputs) = (self.lists(ir), self.outputs(ir));
        let is_plain =
            |[lower, _, step]: &[FoldResult; 3]| lower.constant_int(ir) == Some(0) && step.constant_int(ir) == Some(1);
        let written: &[_] = if self.bounds(ir).iter().all(is_plain) {
            &[(1, " in ")]
        } else {
            &[(0, " = "), (1, " to "), (2, " step ")]
        };
        p.text(" (").operands(self.loop_induction_vars(ir)).text(")");
        for &(position, word) in written {
            let (numbers, values) = &lists[position];
            print_delimited_index_list(
                p.text(word),
                self,
                values,
                DenseI64ArrayAttr::new(ir, numbers),
                Delimiter::Paren,
            );
        }
        if !outputs.is_empty() {
            p.text(" shared_outs").assignments(&self.region_iter_args(ir), &outputs);
            p.text(" -> (").types(self.result_types(ir)).text(")");
        }
        let [lower, upper, step] = STATIC_LISTS;
        p.text(" ")
            .body(self.region(ir), !outputs.is_empty())
            .op_attrs(self, &["operandSegmentSizes", lower, upper, step]);
    }
}

impl InParallelOp {
    /// Builds the terminator, in which `publish` builds the ops that update the shared tensors.
    pub fn build(b: &mut Builder<'_>, publish: impl FnOnce(&mut Builder<'_>)) -> Self {
        let op = Self::default_build(b);
        let region = op.region(b);
        b.build_block(region, [], |b, _| publish(b));
        op
    }
}

impl InParallelOpInterface for InParallelOp {
    fn parent_result(self, ir: &Ir, destination: Value) -> Option<Value> {
        let forall = self.enclosing::<ForallOp>(ir)?;
        let is_shared = destination.defining_op(ir).is_none() && destination.parent_block(ir) == Some(forall.body(ir));
        let position = destination.position(ir).checked_sub(forall.rank(ir)).filter(|_| is_shared)?;
        opsmith::Op::results(*forall, ir).get(position).copied()
    }
}

impl Verify for InParallelOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        for op in self.region(ir).ops(ir) {
            let update = ir.cast::<DynParallelCombiningOpInterface>(op);
            let update = update.ok_or_else(|| self.error(ir, "expected only ParallelCombiningOpInterface ops"))?;
            if update.updated_destinations(ir).iter().any(|&destination| self.parent_result(ir, destination).is_none())
            {
                return Err(op.error(ir, "may only insert into an output block argument"));
            }
        }
        Ok(())
    }
}
