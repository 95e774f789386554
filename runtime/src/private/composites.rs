//! Reads and replaces an argument that is stored as a group of operands and an attribute.

use super::parts::malformed;
use crate::context::{AffineMapAttr, Attr, DenseI64ArrayAttr};
use crate::ir::{AppliedMap, FoldResult, IntoAppliedMap, IntoBound, Ir, Op, Values};
use crate::support::List;

#[track_caller]
pub fn mixed_list(ir: &Ir, op: Op, group: usize, slot: usize) -> List<FoldResult> {
    let Some(numbers) = op.slot(ir, slot).and_then(|attr| attr.cast::<DenseI64ArrayAttr>(ir)) else {
        malformed(ir, op, "attribute", |op, at| op.attrs[at].name, slot)
    };
    FoldResult::mixed(ir, numbers.values(ir), op.operand_group(ir, group))
}

#[track_caller]
pub fn applied_map(ir: &Ir, op: Op, group: usize, slot: usize) -> AppliedMap {
    let Some(applied) = AppliedMap::stored_in(ir, op, group, slot) else {
        malformed(ir, op, "attribute", |op, at| op.attrs[at].name, slot)
    };
    applied
}

#[track_caller]
pub fn set_composite<T>(ir: &mut Ir, op: Op, group: usize, slot: usize, value: T, split: fn(&Ir, T) -> (Values, Attr)) {
    let (operands, attr) = split(ir, value);
    ir.set_slot(op, slot, Some(attr));
    ir.set_operand_group(op, group, &operands);
}

pub fn split_list(ir: &Ir, list: &[FoldResult]) -> (Values, Attr) {
    let (values, numbers) = FoldResult::split(ir, list);
    (values, DenseI64ArrayAttr::new(ir, &numbers).into())
}

pub fn split_map(ir: &Ir, value: impl IntoAppliedMap) -> (Values, Attr) {
    let AppliedMap { map, operands } = value.into_applied_map(ir);
    (operands, AffineMapAttr::new(ir, map).into())
}

pub fn split_bound(ir: &Ir, value: impl IntoBound) -> (Values, Attr) {
    split_map(ir, value.into_bound(ir))
}
