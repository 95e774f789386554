//! `memref.alloca_scope`.

use opsmith::interfaces::{RegionBranchOpInterface, RegionPoint};
use opsmith::{
    Builder, Canonicalize, CustomSyntax, InsertionPoint, IntoValues, Ir, List, Op, OpParser, OpPrinter, OpState,
    ParseResult, Region, Rewriter, Trait, Types, Values,
};

use super::{AllocaScopeOp, AllocaScopeReturnOp};

impl AllocaScopeOp {
    /// Builds a scope whose results are the values that `body` returns.
    pub fn with_body<R: IntoValues>(b: &mut Builder<'_>, body: impl FnOnce(&mut Builder<'_>) -> R) -> Self {
        let block = b.create_block([]);
        let inside = &mut b.at(InsertionPoint::End(block));
        let returned = body(inside).into_values(inside);
        let types: Types = returned.iter().map(|value| value.ty(inside)).collect();
        AllocaScopeReturnOp::build(inside, returned);
        let scope = Self::build(b, types);
        let region = scope.body_region(b);
        b.move_block(block, region, None);
        scope
    }
}

impl CustomSyntax for AllocaScopeOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        state.add_results(p.optional_arrow_types()?);
        let body = p.region(&[])?;
        p.ensure_terminator(state, body);
        state.add_region(body);
        p.attr_dict_into(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        let has_results = self.result_types(ir).len() > 0;
        p.text(" ");
        if has_results {
            p.text(" -> (").types(self.result_types(ir)).text(")");
        }
        let body = self.body_region(ir);
        let terminator = body.entry(ir).and_then(|block| block.last_op(ir));
        let has_attrs = terminator.is_some_and(|op| op.discardable_attrs(ir).is_some());
        p.text(" ").body(body, has_results || has_attrs).op_attrs(self, &[]);
    }
}

impl RegionBranchOpInterface for AllocaScopeOp {
    fn successor_regions(self, ir: &Ir, from: RegionPoint) -> List<RegionPoint> {
        [if from == RegionPoint::Parent { RegionPoint::Region(self.body_region(ir)) } else { RegionPoint::Parent }]
            .into()
    }
}

/// Whether `region` may make a stack buffer that lives as long as the region runs.
fn may_allocate_on_stack(ir: &Ir, region: Region) -> bool {
    region.ops(ir).any(|op| {
        let mut walk = op.walk(ir);
        while let Some(op) = walk.next() {
            if op.own_effects(ir).is_none() || op.allocates_on_stack(ir) {
                return true;
            }
            if op.frees_stack(ir) {
                walk.skip_regions();
            }
        }
        false
    })
}

/// Whether the enclosing scope ends straight after `op`.
fn ends_its_scope(ir: &Ir, op: Op) -> bool {
    op.parent_op(ir).is_some_and(|parent| parent.frees_stack(ir))
        && op.parent_region(ir).is_some_and(|region| region.entry(ir) == region.last_block(ir))
        && op.next_op(ir).is_some_and(|next| next.has_trait(ir, Trait::Terminator) && next.successors(ir).is_empty())
}

/// A scope that frees nothing, or nothing earlier than the enclosing one would, gives way to its body.
impl Canonicalize for AllocaScopeOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        let region = self.body_region(r);
        (ends_its_scope(r, *self) || !may_allocate_on_stack(r, region)).then_some(())?;
        region.may_replace(r, self).then_some(())?;
        let block = region.entry(r)?;
        let terminator = block.terminator(r)?;
        let returned = Values::from(terminator.operands(r));
        returned.iter().all(|value| value.defining_op(r) != Some(*self)).then_some(())?;
        r.erase_op(terminator);
        r.move_ops(block, InsertionPoint::Before(*self));
        r.replace_op(self, returned);
        Some(())
    }
}
