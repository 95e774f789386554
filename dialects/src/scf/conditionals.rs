//! `scf.if`, `scf.index_switch` and `scf.execute_region`

use opsmith::interfaces::{RegionBranchOpInterface, RegionPoint};
use opsmith::{
    Attr, Builder, CustomSyntax, DenseI64ArrayAttr, IntegerAttr, IntoValue, IntoValues, Ir, List, OpParser, OpPrinter,
    OpState, ParseResult, Region, Type,
};

use super::body::{fill_and_yield, terminator_of};
use super::{ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp};

impl IfOp {
    /// Builds a conditional with no results and no second region.
    pub fn build(b: &mut Builder<'_>, condition: impl IntoValue, then: impl FnOnce(&mut Builder<'_>)) -> Self {
        let op = Self::default_build(b, [], condition);
        let region = op.then_region(b);
        fill_and_yield(b, region, |b| {
            then(b);
            []
        });
        op
    }

    /// The region that runs when the condition is `truth`. That for false may have no block.
    pub fn branch(self, ir: &Ir, truth: bool) -> Region {
        if truth { self.then_region(ir) } else { self.else_region(ir) }
    }
}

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
        fill_and_yield(b, region, body);
        op
    }
}

impl IndexSwitchOp {
    /// Builds a switch with results of these types. `body` is called with each case, and then with `None` for the
    /// default, and returns the values that this region yields.
    pub fn build<R: IntoValues>(
        b: &mut Builder<'_>,
        types: impl IntoIterator<Item = Type>,
        index: impl IntoValue,
        cases: &[i64],
        mut body: impl FnMut(&mut Builder<'_>, Option<i64>) -> R,
    ) -> Self {
        let op = Self::default_build(b, types, index, cases, cases.len());
        let labelled = op.case_regions(b).into_iter().zip(cases.iter().copied().map(Some));
        for (region, case) in labelled.chain([(op.default_region(b), None)]) {
            fill_and_yield(b, region, |b| body(b, case));
        }
        op
    }

    /// The region that runs when the operand is `index`.
    pub fn region_for(self, ir: &Ir, index: i64) -> Region {
        let mut labelled = self.cases(ir).iter().zip(self.case_regions(ir));
        labelled.find(|&(&case, _)| case == index).map_or_else(|| self.default_region(ir), |(_, region)| region)
    }
}

impl RegionBranchOpInterface for IndexSwitchOp {
    fn successor_regions(self, ir: &Ir, from: RegionPoint) -> List<RegionPoint> {
        Self::successor_regions(self, ir, from)
    }

    fn entry_successor_regions(self, ir: &Ir, constants: &[Option<Attr>]) -> List<RegionPoint> {
        match constants.first().and_then(|&known| known?.cast::<IntegerAttr>(ir)?.to_i64(ir)) {
            Some(index) => [self.region_for(ir, index).into()].into(),
            None => self.successor_regions(ir, RegionPoint::Parent),
        }
    }
}

impl CustomSyntax for IndexSwitchOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let (index, attrs) = (p.operand()?, p.attr_dict()?);
        if p.eat("->") {
            state.add_results(p.type_list()?);
        }
        let (mut cases, mut regions) = (Vec::new(), Vec::new());
        while p.eat("case") {
            cases.push(p.integer()?);
            regions.push(p.region(&[])?);
        }
        p.expect("default")?;
        let default = p.region(&[])?;
        p.ensure_terminator(state, default);
        regions.into_iter().fold(state.add_region(default), OpState::add_region);
        state.set_attr(p.cx(), "cases", DenseI64ArrayAttr::new(p.cx(), &cases));
        p.add_attrs(state, &attrs)?;
        p.add_operands(state, &[index], Type::INDEX)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        let (results, default) = (self.results(ir), self.default_region(ir));
        p.text(" ").operand(self.arg(ir)).op_attrs(self, &["cases"]);
        p.text(if results.is_empty() { "" } else { " -> " }).types_of(&results).text(" ");
        for (&case, region) in self.cases(ir).iter().zip(self.case_regions(ir)) {
            p.newline().text("case ").integer(case).text(" ").region(region);
        }
        let has_attrs = terminator_of::<YieldOp>(ir, default).is_some_and(|end| end.discardable_attrs(ir).is_some());
        p.newline().text("default ").body(default, has_attrs || !results.is_empty());
    }
}
