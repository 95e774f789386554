//! `memref.alloc`, `memref.alloca` and `memref.realloc`.

use opsmith::{
    Canonicalize, DeclaredOp, Ir, List, Op, OpState, Patterns, Rewriter, Trait, Value, Values, Verify, VerifyResult,
};

use super::casts::{can_stand_for, replace_with_cast};
use super::layout::with_constant_sizes;
use super::{AllocaOp, DeallocOp, ReallocOp, StoreOp};

impl Verify for AllocaOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        if !self.ancestors(ir).any(|op| op.has_trait(ir, Trait::AutomaticAllocationScope)) {
            return Err(self.error(ir, "requires an ancestor op with AutomaticAllocationScope trait"));
        }
        Ok(())
    }
}

/// The ops that use `buffer`, if they only store into it or free it.
fn users_if_never_read(ir: &Ir, buffer: Value) -> Option<List<Op>> {
    let is_blind =
        |user: Op| user.is::<DeallocOp>(ir) || ir.cast::<StoreOp>(user).is_some_and(|op| op.value(ir) != buffer);
    buffer.users(ir).map(|user| is_blind(user).then_some(user)).collect()
}

fn erase_if_never_read(r: &mut Rewriter<'_>, op: Op, buffer: Value) -> Option<()> {
    users_if_never_read(r, buffer)?.into_iter().chain([op]).for_each(|op| r.erase_op(op));
    Some(())
}

/// The patterns of both ops that allocate.
pub(super) struct Allocation {
    pub sizes: fn(Op, &Ir) -> Values,
    pub symbols: fn(Op, &Ir) -> Values,
}

impl Allocation {
    pub fn canonical_patterns<T: DeclaredOp>(&'static self, patterns: &mut Patterns) {
        patterns.add(|op: T, r| self.inline_constant_sizes(r, *op));
        patterns.add(|op: T, r| erase_if_never_read(r, *op, op.results(r)[0]));
    }

    fn inline_constant_sizes(&self, r: &mut Rewriter<'_>, op: Op) -> Option<()> {
        let (old, symbols) = (op.results(r)[0].ty(r).cast(r)?, (self.symbols)(op, r));
        let (ty, sizes) = with_constant_sizes(r, old, &(self.sizes)(op, r))?;
        can_stand_for(r, ty, old).then_some(())?;
        let mut state = OpState::new(r, op.kind(r));
        for (name, attr) in op.declared_attrs(r) {
            state.set_attr(r, name, attr);
        }
        state.set_operand_segments(r, &[sizes.len(), symbols.len()]);
        state.add_operands(sizes.iter().chain(&symbols).copied()).add_results([*ty]);
        let new = r.create(state);
        replace_with_cast(r, op, new.results(r)[0])
    }
}

/// A buffer that is never read need not be made. If it was freed, the old one is freed in its stead.
impl Canonicalize for ReallocOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        let buffer = self.result(r);
        if users_if_never_read(r, buffer)?.iter().any(|user| user.is::<DeallocOp>(r)) && self.source(r) != buffer {
            DeallocOp::build(r, self.source(r));
        }
        erase_if_never_read(r, *self, buffer)
    }
}
