//! Reads and replaces the declared attributes of an op, by the index of their slot.

use super::codec::{Decode, Encode};
use super::parts::malformed;
use crate::{Ir, Op};

/// The value of an attribute, or its default.
#[inline]
pub fn attr<'a, T>(ir: &'a Ir, op: Op, slot: usize, codec: impl Decode<'a, T>) -> T {
    codec.decode(ir, op.slot_or_default(ir, slot)).unwrap_or_else(|| invalid(ir, op, slot))
}

#[inline]
pub fn stored_attr<'a, T>(ir: &'a Ir, op: Op, slot: usize, codec: impl Decode<'a, T>) -> T {
    codec.decode(ir, op.slot(ir, slot)).unwrap_or_else(|| invalid(ir, op, slot))
}

#[inline]
pub fn set_attr<T>(ir: &mut Ir, op: Op, slot: usize, codec: impl Encode<T>, value: T) {
    ir.set_slot(op, slot, codec.encode(ir, value));
}

#[cold]
fn invalid(ir: &Ir, op: Op, slot: usize) -> ! {
    malformed(ir, op, "attribute", |op, at| op.attrs[at].name, slot)
}
