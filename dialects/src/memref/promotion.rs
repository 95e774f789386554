//! How `--mem2reg` turns a `memref.alloca` of one element into values.

use opsmith::interfaces::{MemorySlot, PromotableAllocationOpInterface, PromotableMemOpInterface};
use opsmith::{Builder, Ir, MemRefType, Op, OpOperand, Value};

use super::{AllocaOp, LoadOp, StoreOp};
use crate::ub::PoisonOp;

impl PromotableAllocationOpInterface for AllocaOp {
    fn promotable_slots(self, ir: &Ir) -> Vec<MemorySlot> {
        let pointer = self.memref(ir);
        let ty = pointer.ty(ir).cast::<MemRefType>(ir).filter(|ty| ty.shape(ir).iter().all(|&size| size == 1));
        Vec::from_iter(ty.map(|ty| MemorySlot { pointer, element_type: ty.element(ir) }))
    }

    fn default_value(self, b: &mut Builder<'_>, slot: MemorySlot) -> Value {
        PoisonOp::builder(b, slot.element_type).build().result(b)
    }

    fn handle_promotion_complete(self, b: &mut Builder<'_>, _: MemorySlot, default: Option<Value>) -> Option<Op> {
        let unused = default.filter(|value| value.is_unused(b)).and_then(|value| value.defining_op(b));
        unused.into_iter().chain([*self]).for_each(|op| b.erase_op(op));
        None
    }
}

impl PromotableMemOpInterface for LoadOp {
    fn loads_from(self, _: &Ir, _: MemorySlot) -> bool {
        true
    }

    fn can_uses_be_removed(self, ir: &Ir, slot: MemorySlot, _: &[OpOperand]) -> Option<Vec<OpOperand>> {
        (self.memref(ir) == slot.pointer).then(Vec::new)
    }

    fn remove_blocking_uses(self, b: &mut Builder<'_>, _: MemorySlot, _: &[OpOperand], held: Value) -> bool {
        b.replace_all_uses(self, held);
        true
    }
}

impl PromotableMemOpInterface for StoreOp {
    fn stores_to(self, _: &Ir, _: MemorySlot) -> bool {
        true
    }

    fn stored(self, b: &mut Builder<'_>, _: MemorySlot, _: Value) -> Value {
        self.value(b)
    }

    fn can_uses_be_removed(self, ir: &Ir, slot: MemorySlot, uses: &[OpOperand]) -> Option<Vec<OpOperand>> {
        (uses.len() == 1 && self.memref(ir) == slot.pointer).then(Vec::new)
    }
}
