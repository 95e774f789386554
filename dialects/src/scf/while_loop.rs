//! `scf.while` and `scf.condition`

use std::ops::Range;

use opsmith::interfaces::{
    LoopLikeOpInterface, RegionBranchOpInterface, RegionBranchTerminatorOpInterface, RegionPoint,
};
use opsmith::{
    Attr, Builder, CustomSyntax, FunctionType, IntoValues, Ir, List, OpParser, OpPrinter, OpState, ParseResult, Value,
    Values, Verify, VerifyResult,
};

use super::body::{adopt, expect_terminator, fill_and_yield, terminator_of, types_of};
use super::{ConditionOp, WhileOp, YieldOp};

impl WhileOp {
    /// Builds a loop that starts with `inits`. `test` returns the condition, and the values that go to `body` or become
    /// the results. `body` returns the values for the next `test`.
    pub fn build<T: IntoValues, R: IntoValues>(
        b: &mut Builder<'_>,
        inits: impl IntoValues,
        test: impl FnOnce(&mut Builder<'_>, &[Value]) -> (Value, T),
        body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
    ) -> Self {
        let inits = inits.into_values(b);
        // The result types are known only once the test has been built, and that needs a place in the IR.
        let draft = Self::default_build(b, [], []);
        let (before, init_types) = (draft.before(b), types_of(b, &inits));
        let types = b.build_block(before, init_types, |b, arguments| {
            let (condition, values) = test(b, arguments);
            let values = ConditionOp::build(b, condition, values).args(b);
            types_of(b, &values)
        });
        let op = Self::default_build(b, types.clone(), inits);
        adopt(b, *op, &[before]);
        b.erase_op(draft);
        let after = op.after(b);
        fill_and_yield(b, after, types, body);
        op
    }

    /// The op that ends the first region. A valid loop has one.
    pub fn condition_op(self, ir: &Ir) -> Option<ConditionOp> {
        terminator_of(ir, self.before(ir))
    }
}

impl Verify for WhileOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let message = "expects the 'before' region to terminate with 'scf.condition'";
        expect_terminator::<ConditionOp>(ir, *self, self.before(ir), message)?;
        let message = "expects the 'after' region to terminate with 'scf.yield'";
        expect_terminator::<YieldOp>(ir, *self, self.after(ir), message).map(drop)
    }
}

impl LoopLikeOpInterface for WhileOp {
    fn inits(self, ir: &Ir) -> Values {
        self.operands(ir).into()
    }

    fn region_iter_args(self, ir: &Ir) -> Values {
        self.before(ir).arguments(ir).into()
    }

    fn yielded_values(self, ir: &Ir) -> Option<Values> {
        Some(terminator_of::<YieldOp>(ir, self.after(ir))?.values(ir))
    }
}

impl RegionBranchOpInterface for WhileOp {
    fn successor_regions(self, ir: &Ir, from: RegionPoint) -> List<RegionPoint> {
        if from == self.before(ir).into() {
            [RegionPoint::Parent, self.after(ir).into()].into()
        } else {
            [self.before(ir).into()].into()
        }
    }

    fn entry_successor_operands(self, ir: &Ir, _: RegionPoint) -> Values {
        self.operands(ir).into()
    }
}

impl RegionBranchTerminatorOpInterface for ConditionOp {
    fn successor_operands(self, ir: &Ir, _: RegionPoint) -> Range<usize> {
        1..self.operands(ir).len()
    }

    fn successor_regions(self, ir: &Ir, constants: &[Option<Attr>]) -> List<RegionPoint> {
        let known = constants.first().copied().flatten();
        let body = self.enclosing::<WhileOp>(ir).filter(|_| known != Some(Attr::FALSE)).map(|op| op.after(ir).into());
        body.into_iter().chain((known != Some(Attr::TRUE)).then_some(RegionPoint::Parent)).collect()
    }
}

impl CustomSyntax for WhileOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let (mut arguments, inits) = p.optional_assignments()?;
        let (cx, position) = (p.cx(), p.position());
        p.expect(":")?;
        let ty = p.ty_as::<FunctionType>()?;
        if ty.inputs(cx).len() != inits.len() {
            let counts = format!("(expected {} got {})", inits.len(), ty.inputs(cx).len());
            return Err(p.error_at(position, format_args!("expected as many input types as operands {counts}")));
        }
        state
            .add_operands(p.resolve_each(&inits, ty.inputs(cx), position)?)
            .add_results(ty.results(cx).iter().copied());
        arguments.iter_mut().zip(ty.inputs(cx)).for_each(|(argument, &ty)| argument.ty = ty);
        state.add_region(p.region(&arguments)?);
        p.expect("do")?;
        state.add_region(p.region(&[])?);
        p.attr_dict_with_keyword_into(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        if !self.operands(ir).is_empty() {
            p.text(" ").assignments(self.before(ir).arguments(ir), self.operands(ir));
        }
        p.text(" : ").functional_type(self.operand_types(ir), self.result_types(ir));
        p.text(" ").body(self.before(ir), true).text(" do ").region(self.after(ir)).op_attrs_with_keyword(self, &[]);
    }
}
