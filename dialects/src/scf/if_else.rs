//! `scf.if`

use opsmith::interfaces::{RegionBranchOpInterface, RegionPoint};
use opsmith::{
    Attr, Builder, CustomSyntax, IntoValue, IntoValues, Ir, List, OpParser, OpPrinter, OpState, ParseResult, Region,
    Type, Verify, VerifyResult,
};

use super::IfOp;
use super::body::{adopt, fill_and_yield, one_of};

impl IfOp {
    /// Builds a conditional with no results and no second region.
    pub fn build(b: &mut Builder<'_>, condition: impl IntoValue, then: impl FnOnce(&mut Builder<'_>)) -> Self {
        let op = Self::default_build(b, [], condition);
        let region = op.then_region(b);
        fill_and_yield(b, region, [], |b, _| {
            then(b);
            []
        });
        op
    }

    /// Builds a conditional with two regions. Its results have the types of the values that `then` returns.
    pub fn with_else<T: IntoValues, E: IntoValues>(
        b: &mut Builder<'_>,
        condition: impl IntoValue,
        then: impl FnOnce(&mut Builder<'_>) -> T,
        otherwise: impl FnOnce(&mut Builder<'_>) -> E,
    ) -> Self {
        let condition = condition.into_value(b);
        // The result types are known only once a body has been built, and that needs a place in the IR.
        let draft = Self::default_build(b, [], condition);
        let regions = [draft.then_region(b), draft.else_region(b)];
        let types = fill_and_yield(b, regions[0], [], |b, _| then(b));
        fill_and_yield(b, regions[1], [], |b, _| otherwise(b));
        let op = Self::default_build(b, types, condition);
        adopt(b, *op, &regions);
        b.erase_op(draft);
        op
    }

    /// The region that runs when the condition is `truth`. That for false may have no block.
    pub fn branch(self, ir: &Ir, truth: bool) -> Region {
        if truth { self.then_region(ir) } else { self.else_region(ir) }
    }
}

impl Verify for IfOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        if !self.results(ir).is_empty() && self.else_region(ir).is_empty(ir) {
            return Err(self.error(ir, "must have an else block if defining values"));
        }
        Ok(())
    }
}

impl RegionBranchOpInterface for IfOp {
    fn successor_regions(self, ir: &Ir, from: RegionPoint) -> List<RegionPoint> {
        one_of(ir, from, self.regions(ir))
    }

    fn entry_successor_regions(self, ir: &Ir, constants: &[Option<Attr>]) -> List<RegionPoint> {
        match constants.first() {
            Some(&Some(known @ (Attr::TRUE | Attr::FALSE))) => {
                one_of(ir, RegionPoint::Parent, &[self.branch(ir, known == Attr::TRUE)])
            }
            _ => self.successor_regions(ir, RegionPoint::Parent),
        }
    }
}

impl CustomSyntax for IfOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let condition = p.operand()?;
        p.add_operands(state, &[condition], Type::I1)?;
        state.add_results(p.optional_arrow_types()?);
        for is_first in [true, false] {
            let is_written = is_first || p.eat("else");
            let region = if is_written { p.region(&[])? } else { p.empty_region() };
            if is_written {
                p.ensure_terminator(state, region);
            }
            state.add_region(region);
        }
        p.attr_dict_into(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        let results = self.results(ir);
        p.text(" ").operand(self.condition(ir));
        if !results.is_empty() {
            p.text(" -> (").types_of(&results).text(")");
        }
        p.text(" ").body(self.then_region(ir), !results.is_empty());
        if !self.else_region(ir).is_empty(ir) {
            p.text(" else ").body(self.else_region(ir), !results.is_empty());
        }
        p.op_attrs(self, &[]);
    }
}
