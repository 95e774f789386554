//! `scf.forall` and `scf.forall.in_parallel`

use opsmith::directives::{parse_delimited_index_list, print_delimited_index_list};
use opsmith::interfaces::{DynParallelCombiningOpInterface, InParallelOpInterface};
use opsmith::{
    ArrayAttr, Block, Builder, CustomSyntax, Delimiter, DenseI64ArrayAttr, FoldResult, IntoValues, Ir, List, OpParser,
    OpPrinter, OpState, ParseResult, Type, Value, Verify, VerifyResult,
};

use super::body::{block_of, types_of};
use super::{ForallOp, InParallelOp};

const STATIC_LISTS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

/// The lower bounds, the upper bounds and the steps.
fn columns(bounds: &[[FoldResult; 3]]) -> [List<FoldResult>; 3] {
    [0, 1, 2].map(|position| bounds.iter().map(|bound| bound[position]).collect())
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
        let (outputs, [lower, upper, step]) = (outputs.into_values(b), columns(bounds));
        let types = types_of(b, &outputs);
        Self::build_with(b, types, &lower, &upper, &step, outputs, |b, counters, shared| {
            let computed = body(b, counters, shared);
            InParallelOp::build(b, |b| publish(b, computed, shared));
        })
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
        let ranges = self.lower_bounds(ir).into_iter().zip(self.upper_bounds(ir));
        ranges.zip(self.steps(ir)).map(|((lower, upper), step)| [lower, upper, step]).collect()
    }

    /// Sets the `[lower, upper, step]` of each dimension. The induction variables do not follow.
    pub fn set_bounds(self, ir: &mut Ir, bounds: &[[FoldResult; 3]]) {
        let [lower, upper, step] = columns(bounds);
        self.set_lower_bounds(ir, &lower);
        self.set_upper_bounds(ir, &upper);
        self.set_steps(ir, &step);
    }

    /// The number of dimensions that are tied to a device.
    pub(super) fn mapped_rank(self, ir: &Ir) -> usize {
        self.attr(ir, "mapping").and_then(|attr| attr.cast::<ArrayAttr>(ir)).map_or(0, |mapping| mapping.len(ir))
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
        let (lists, outputs) = (columns(&self.bounds(ir)), self.outputs(ir));
        let is_plain =
            |[lower, _, step]: &[FoldResult; 3]| lower.constant_int(ir) == Some(0) && step.constant_int(ir) == Some(1);
        let written: &[_] = if self.bounds(ir).iter().all(is_plain) {
            &[(1, " in ")]
        } else {
            &[(0, " = "), (1, " to "), (2, " step ")]
        };
        p.text(" (").operands(self.induction_vars(ir)).text(")");
        for &(position, word) in written {
            let (values, numbers) = FoldResult::split(ir, &lists[position]);
            print_delimited_index_list(
                p.text(word),
                self,
                &values,
                DenseI64ArrayAttr::new(ir, &numbers),
                Delimiter::Paren,
            );
        }
        if !outputs.is_empty() {
            p.text(" shared_outs").assignments(&self.shared_outs(ir), &outputs);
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
