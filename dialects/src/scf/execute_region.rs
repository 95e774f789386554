//! `scf.execute_region`

use opsmith::interfaces::{RegionBranchOpInterface, RegionPoint};
use opsmith::{
    Attr, Builder, CustomSyntax, IntoValues, Ir, List, OpParser, OpPrinter, OpState, ParseResult, Type, Verify,
    VerifyResult,
};

use super::ExecuteRegionOp;
use super::body::{fill_and_yield, one_of};

impl ExecuteRegionOp {
    /// Builds the op with results of these types. `body` may add blocks: the values that it returns are yielded
    /// wherever it leaves its builder.
    pub fn build<R: IntoValues>(
        b: &mut Builder<'_>,
        types: impl IntoIterator<Item = Type>,
        body: impl FnOnce(&mut Builder<'_>) -> R,
    ) -> Self {
        let op = Self::default_build(b, types);
        let region = op.region(b);
        fill_and_yield(b, region, [], |b, _| body(b));
        op
    }
}

impl Verify for ExecuteRegionOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        match self.region(ir).entry(ir) {
            None => Err(self.error(ir, "region needs to have at least one block")),
            Some(entry) if !entry.arguments(ir).is_empty() => Err(self.error(ir, "region cannot have any arguments")),
            Some(_) => Ok(()),
        }
    }
}

impl RegionBranchOpInterface for ExecuteRegionOp {
    fn successor_regions(self, ir: &Ir, from: RegionPoint) -> List<RegionPoint> {
        one_of(ir, from, self.regions(ir))
    }
}

impl CustomSyntax for ExecuteRegionOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        state.add_results(p.optional_arrow_types()?);
        if p.eat("no_inline") {
            state.set_attr(p.cx(), "no_inline", Attr::UNIT);
        }
        state.add_region(p.region(&[])?);
        p.attr_dict_into(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        p.optional_arrow_types(self.result_types(ir)).text(if self.no_inline(ir) { " no_inline " } else { " " });
        p.body(self.region(ir), true).op_attrs(self, &["no_inline"]);
    }
}
