//! `memref.alloca_scope`.

use opsmith::{Canonicalize, InsertionPoint, Ir, Op, Region, Rewriter, Trait, Values};

use super::AllocaScopeOp;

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
