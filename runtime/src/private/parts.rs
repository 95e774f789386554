//! Reads and replaces the operands, results, regions and successors of an op, by the index of their group.

use std::ops::Range;

use opsmith_ods::schema::{self, Arity};

use crate::context::{DenseI32ArrayAttr, TypeView};
use crate::ir::{Block, IntoValue, IntoValues, Ir, Op, OpOperand, Region, Value, Values};
use crate::support::List;

/// Stops an accessor that finds an op without its declared shape.
#[cold]
#[track_caller]
pub(super) fn malformed(ir: &Ir, op: Op, part: &str, name: fn(&schema::Op, usize) -> &'static str, index: usize) -> ! {
    let name = op.info(ir).schema.map_or("", |schema| name(schema, index));
    panic!("'{}' op has no valid {part} '{name}': it has not passed the verifier", op.name(ir))
}

#[inline]
#[track_caller]
pub fn operand(ir: &Ir, op: Op, group: usize) -> Value {
    let Some(value) = optional_operand(ir, op, group) else {
        malformed(ir, op, "operand", |op, at| op.operands[at].name, group)
    };
    value
}

#[inline]
#[track_caller]
pub fn optional_operand(ir: &Ir, op: Op, group: usize) -> Option<Value> {
    op.operand_group(ir, group).first().copied()
}

#[track_caller]
pub fn operands(ir: &Ir, op: Op, group: usize) -> Values {
    op.operand_group(ir, group).into()
}

#[track_caller]
pub fn operand_lists(ir: &Ir, op: Op, group: usize) -> Vec<Values> {
    op.operand_subranges(ir, group).map(|list| op.operands(ir)[list].into()).collect()
}

#[track_caller]
pub fn operand_use(ir: &Ir, op: Op, group: usize) -> OpOperand {
    OpOperand::new(op, op.operand_range(ir, group).start)
}

#[track_caller]
pub fn operand_positions(ir: &Ir, op: Op, group: usize) -> Range<usize> {
    op.operand_range(ir, group)
}

#[track_caller]
pub fn set_operand(ir: &mut Ir, op: Op, group: usize, value: impl IntoValue) {
    ir.set_operand(op, op.operand_range(ir, group).start, value);
}

#[track_caller]
pub fn set_optional_operand(ir: &mut Ir, op: Op, group: usize, value: impl IntoValue<Option<Value>>) {
    set_operands(ir, op, group, value.into_value(ir));
}

#[track_caller]
pub fn set_operands(ir: &mut Ir, op: Op, group: usize, values: impl IntoValues) {
    ir.set_operand_group(op, group, &values.into_values(ir));
}

#[track_caller]
pub fn set_operand_lists(ir: &mut Ir, op: Op, group: usize, lists: &[Values]) {
    set_operands(ir, op, group, lists.iter().flatten().copied());
    if let Some(Arity::VariadicOfVariadic(slot)) = op.info(ir).schema.map(|schema| schema.operands[group].arity) {
        let sizes: List<i32> = lists.iter().map(|list| list.len().try_into().unwrap_or(i32::MAX)).collect();
        ir.set_slot(op, slot.into(), Some(DenseI32ArrayAttr::new(ir, &sizes).into()));
    }
}

#[inline]
#[track_caller]
pub fn result(ir: &Ir, op: Op, group: usize) -> Value {
    let Some(value) = optional_result(ir, op, group) else {
        malformed(ir, op, "result", |op, at| op.results[at].name, group)
    };
    value
}

#[inline]
#[track_caller]
pub fn optional_result(ir: &Ir, op: Op, group: usize) -> Option<Value> {
    op.result_group(ir, group).first().copied()
}

#[track_caller]
pub fn results(ir: &Ir, op: Op, group: usize) -> Values {
    op.result_group(ir, group).into()
}

#[inline]
#[track_caller]
pub fn operand_type<T: TypeView>(ir: &Ir, op: Op, group: usize) -> T {
    type_of(ir, op, operand(ir, op, group))
}

#[inline]
#[track_caller]
pub fn result_type<T: TypeView>(ir: &Ir, op: Op, group: usize) -> T {
    type_of(ir, op, result(ir, op, group))
}

#[inline]
#[track_caller]
fn type_of<T: TypeView>(ir: &Ir, op: Op, value: Value) -> T {
    let Some(view) = value.ty(ir).cast(ir) else {
        let (name, ty) = (op.name(ir), value.ty(ir).quoted(ir));
        panic!("'{name}' op has a value of type {ty}, which its spec does not allow: it has not passed the verifier")
    };
    view
}

#[inline]
#[track_caller]
pub fn region(ir: &Ir, op: Op, position: usize) -> Region {
    let Some(&region) = op.regions(ir).get(position) else {
        malformed(ir, op, "region", |op, at| op.regions[at].name, position)
    };
    region
}

#[track_caller]
pub fn regions(ir: &Ir, op: Op, first: usize) -> List<Region> {
    op.regions(ir).get(first..).unwrap_or_default().into()
}

#[inline]
#[track_caller]
pub fn successor(ir: &Ir, op: Op, position: usize) -> Block {
    let Some(&successor) = op.successors(ir).get(position) else {
        malformed(ir, op, "successor", |op, at| op.successors[at].name, position)
    };
    successor
}

#[track_caller]
pub fn successors(ir: &Ir, op: Op, first: usize) -> List<Block> {
    op.successors(ir).get(first..).unwrap_or_default().into()
}

#[track_caller]
pub fn set_successors(ir: &mut Ir, op: Op, first: usize, blocks: impl IntoIterator<Item = Block>) {
    let all: List<Block> = op.successors(ir).iter().copied().take(first).chain(blocks).collect();
    ir.set_successors(op, &all);
}
