//! `scf.index_switch`

use hashbrown::HashSet;
use opsmith::interfaces::{RegionBranchOpInterface, RegionPoint};
use opsmith::{
    Attr, Builder, CustomSyntax, DenseI64ArrayAttr, IntegerAttr, IntoValue, IntoValues, Ir, List, OpParser, OpPrinter,
    OpState, ParseResult, Region, Type, Verify, VerifyResult,
};

use super::body::{block_of, fill_and_yield, one_of, terminator_of};
use super::{IndexSwitchOp, YieldOp};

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
            fill_and_yield(b, region, [], |b, _| body(b, case));
        }
        op
    }

    /// The region that runs when the operand is `index`.
    pub fn region_for(self, ir: &Ir, index: i64) -> Region {
        let mut labelled = self.cases(ir).iter().zip(self.case_regions(ir));
        labelled.find(|&(&case, _)| case == index).map_or_else(|| self.default_region(ir), |(_, region)| region)
    }

    fn verify_yield(self, ir: &Ir, position: usize, region: Region) -> VerifyResult {
        let name =
            || position.checked_sub(1).map_or("default region".to_owned(), |case| format!("case region #{case}"));
        let Some(end) = terminator_of::<YieldOp>(ir, region) else {
            let found = block_of(ir, region).last_op(ir).map_or("nothing", |last| last.name(ir));
            return Err(self.error(ir, format_args!("expected region to end with scf.yield, but got {found}")));
        };
        let (wanted, given) = (self.result_types(ir), end.operand_types(ir));
        if wanted.len() != given.len() {
            let message = format!(
                "expected each region to return {} values, but {} returns {}",
                wanted.len(),
                name(),
                given.len()
            );
            return Err(self.error(ir, message).with_note(ir, end.loc(ir), "see yield operation here"));
        }
        let Some((index, (wanted, given))) = wanted.zip(given).enumerate().find(|(_, (a, b))| a != b) else {
            return Ok(());
        };
        let error = self.error(ir, format_args!("expected result #{index} of each region to be {}", wanted.quoted(ir)));
        Err(error.with_note(ir, end.loc(ir), format_args!("{} returns {} here", name(), given.quoted(ir))))
    }
}

impl Verify for IndexSwitchOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let (cases, regions) = (self.cases(ir), self.case_regions(ir).len());
        if cases.len() != regions {
            return Err(self.error(ir, format_args!("has {regions} case regions but {} case values", cases.len())));
        }
        let mut seen = HashSet::new();
        if let Some(case) = cases.iter().find(|&case| !seen.insert(case)) {
            return Err(self.error(ir, format_args!("has duplicate case value: {case}")));
        }
        self.regions(ir).iter().enumerate().try_for_each(|(position, &region)| self.verify_yield(ir, position, region))
    }
}

impl RegionBranchOpInterface for IndexSwitchOp {
    fn successor_regions(self, ir: &Ir, from: RegionPoint) -> List<RegionPoint> {
        one_of(ir, from, self.regions(ir))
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
