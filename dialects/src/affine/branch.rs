//! `affine.if`, `affine.yield`, and what the ops with regions share.

use opsmith::interfaces::{RegionBranchOpInterface, RegionPoint};
use opsmith::{
    Argument, Builder, Canonicalize, CustomSyntax, Fold, Folded, Folder, InsertionPoint, IntegerSet, IntegerSetAttr,
    IntoValues, Ir, List, OpParser, OpPrinter, OpState, ParseResult, Region, Rewriter, Type, Types, Value, Values,
    Verify, VerifyResult,
};

use super::applied_map::{parse_map_inputs, print_map_inputs};
use super::needs::may_dissolve;
use super::scope::Scope;
use super::{AppliedMap, ApplyOp, ForOp, IfOp, ParallelOp, YieldOp};

/// Gives `region` a block that `body` fills from its arguments, and that yields what `body` returns.
/// Returns the types of that.
pub(super) fn fill_block<Yielded: IntoValues>(
    b: &mut Builder<'_>,
    region: Region,
    arguments: impl IntoIterator<Item = Type>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Yielded,
) -> Types {
    b.build_block(region, arguments, |b, arguments| {
        let values = body(b, arguments);
        YieldOp::build(b, values).operand_types(b).collect()
    })
}

/// What the `affine.yield` at the end of `region` hands on.
pub(super) fn yielded(ir: &Ir, region: Region) -> Option<&[Value]> {
    let terminator = region.entry(ir)?.last_op(ir)?;
    terminator.is::<YieldOp>(ir).then(|| terminator.operands(ir))
}

/// Reads a region whose `affine.yield` may be left out, and adds it to `state`.
pub(super) fn parse_body<'a>(p: &mut OpParser<'a>, state: &mut OpState, arguments: &[Argument<'a>]) -> ParseResult {
    let region = p.region(arguments)?;
    p.ensure_terminator(state, region);
    state.add_region(region);
    Ok(())
}

impl IfOp {
    /// Builds an op without results that runs `then` if `operands` are in `set`.
    pub fn build(
        b: &mut Builder<'_>,
        set: IntegerSet,
        operands: impl IntoValues,
        then: impl FnOnce(&mut Builder<'_>),
    ) -> Self {
        let op = Self::default_build(b, [], operands, set);
        let region = op.then_region(b);
        fill_block(b, region, [], |b, _| {
            then(b);
            []
        });
        op
    }

    /// Builds a conditional with two regions. Its results have the types of the values that `then` returns.
    pub fn with_else<Then: IntoValues, Otherwise: IntoValues>(
        b: &mut Builder<'_>,
        set: IntegerSet,
        operands: impl IntoValues,
        then: impl FnOnce(&mut Builder<'_>) -> Then,
        otherwise: impl FnOnce(&mut Builder<'_>) -> Otherwise,
    ) -> Self {
        let operands = operands.into_values(b);
        // The result types are known only once a body has been built, and that needs a place in the IR.
        let draft = Self::default_build(b, [], operands.clone(), set);
        let built = draft.then_region(b);
        let types = fill_block(b, built, [], |b, _| then(b));
        let op = Self::default_build(b, types, operands, set);
        let (then_region, else_region) = (op.then_region(b), op.else_region(b));
        b.move_blocks(built, then_region, None);
        b.erase_op(draft);
        fill_block(b, else_region, [], |b, _| otherwise(b));
        op
    }

    /// The left sides of the set's constraints, with their operands.
    pub fn constraints(self, ir: &Ir) -> AppliedMap {
        AppliedMap::new(self.condition(ir).as_map(ir), self.set_operands(ir))
    }
}

impl Verify for IfOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let constraints = self.constraints(ir);
        if !constraints.has_all_operands(ir) {
            return Err(self.error(ir, "operand count and condition integer set dimension and symbol count must match"));
        }
        Scope::around(ir, self).verify(*self, &constraints)
    }
}

impl RegionBranchOpInterface for IfOp {
    fn successor_regions(self, ir: &Ir, from: RegionPoint) -> List<RegionPoint> {
        let otherwise = Some(self.else_region(ir)).filter(|region| !region.is_empty(ir));
        match from {
            RegionPoint::Parent => [self.then_region(ir).into(), otherwise.map_or(from, RegionPoint::Region)].into(),
            RegionPoint::Region(_) => [RegionPoint::Parent].into(),
        }
    }
}

impl Fold for IfOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let old = self.constraints(f);
        let has_producer = old.operands.iter().any(|operand| operand.defined_by::<ApplyOp>(f).is_some());
        let new = if has_producer { old.composed(f) } else { old.with_canonical_operands(f) };
        if new == old {
            return None;
        }
        let set = IntegerSet::new(f, new.map, self.condition(f).equalities(f));
        self.set_condition(f, set);
        f.set_operands(self, new.operands);
        Some(Folded::InPlace)
    }
}

impl Canonicalize for IfOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        let (set, otherwise) = (self.condition(r), self.else_region(r));
        let holds = Some(set).filter(|set| set.num_inputs(r) == 0 || set.as_map(r).as_constant(r).is_some());
        let Some(holds) = holds.and_then(|set| set.contains(r, &vec![0; set.num_inputs(r)])) else {
            let is_idle = self.results(r).is_empty() && otherwise.ops(r).take(2).count() == 1;
            return is_idle.then(|| r.clear_region(otherwise));
        };
        let taken =
            Some(if holds { self.then_region(r) } else { otherwise }).filter(|&it| may_dissolve(r, *self, it))?;
        let mut results = Values::new();
        if let Some(block) = taken.entry(r) {
            let terminator = block.last_op(r)?;
            results = terminator.operands(r).into();
            r.erase_op(terminator);
            r.move_ops(block, InsertionPoint::Before(*self));
        }
        r.replace_op(self, results);
        Some(())
    }
}

impl CustomSyntax for IfOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let condition: IntegerSetAttr = p.attr_as()?;
        let operands = parse_map_inputs(p, condition.into())?;
        p.add_operands(state, &operands, Type::INDEX)?;
        state.set_attr(p.cx(), "condition", condition).add_results(p.optional_arrow_types()?);
        parse_body(p, state, &[])?;
        if p.eat("else") {
            parse_body(p, state, &[])?;
        } else {
            state.add_region(p.empty_region());
        }
        p.attr_dict_into(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        let (condition, yields) = (self.condition_attr(ir).into(), !self.results(ir).is_empty());
        print_map_inputs(p.text(" ").attr(condition), *self, condition, self.operands(ir));
        p.optional_arrow_types(self.result_types(ir)).text(" ").body(self.then_region(ir), yields);
        if !self.else_region(ir).is_empty(ir) {
            p.text(" else ").body(self.else_region(ir), yields);
        }
        p.op_attrs(self, &["condition"]);
    }
}

impl Verify for YieldOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let is_affine = |op: &opsmith::Op| op.is::<ForOp>(ir) || op.is::<IfOp>(ir) || op.is::<ParallelOp>(ir);
        let fault = match self.parent_op(ir).filter(is_affine) {
            None => "only terminates affine.if/for/parallel regions",
            Some(parent) if parent.results(ir).len() != self.operands(ir).len() => {
                "parent of yield must have same number of results as the yield operands"
            }
            Some(parent) if !parent.result_types(ir).eq(self.operand_types(ir)) => {
                "types mismatch between yield op and its parent"
            }
            Some(_) => return Ok(()),
        };
        Err(self.error(ir, fault))
    }
}
