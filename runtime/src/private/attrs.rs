//! Reads and replaces the declared attributes of an op, by the index of their slot.

use super::codec::{Decode, Encode};
use super::parts::malformed;
use crate::ir::{Ir, Op};

/// The value of an attribute, or its default.
#[inline]
#[track_caller]
pub fn attr<'a, T>(ir: &'a Ir, op: Op, slot: usize, codec: impl Decode<'a, T>) -> T {
    let Some(value) = codec.decode(ir, op.slot_or_default(ir, slot)) else { invalid(ir, op, slot) };
    value
}

#[inline]
#[track_caller]
pub fn stored_attr<'a, T>(ir: &'a Ir, op: Op, slot: usize, codec: impl Decode<'a, T>) -> T {
    let Some(value) = codec.decode(ir, op.slot(ir, slot)) else { invalid(ir, op, slot) };
    value
}

#[inline]
#[track_caller]
pub fn set_attr<T>(ir: &mut Ir, op: Op, slot: usize, codec: impl Encode<T>, value: T) {
    // Clearing a required flag stores its default, `false`, rather than leaving the slot empty.
    let info = op.info(ir);
    let is_required = info.schema.is_some_and(|schema| !schema.attrs[slot].optional);
    let attr = codec.encode(ir, value).or_else(|| info.defaults(ir)[slot].filter(|_| is_required));
    ir.set_slot(op, slot, attr);
}

#[cold]
#[track_caller]
fn invalid(ir: &Ir, op: Op, slot: usize) -> ! {
    malformed(ir, op, "attribute", |op, at| op.attrs[at].name, slot)
}
