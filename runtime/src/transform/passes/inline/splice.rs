//! Putting a copy of a body in the place of a call.

use super::callee::{returned_values, rules_of};
use super::calls_in;
use crate::context::Location;
use crate::dialect::Trait;
use crate::interfaces::{DynCallOpInterface, DynRegionBranchTerminatorOpInterface, RegionPoint};
use crate::ir::{Block, Builder, InsertionPoint, Ir, Mapping, Op, Region, Value, Values};
use crate::support::List;
use crate::support::limits::{EXPANSION, MAX_NESTING};

/// Replaces `call` by a copy of `body`, and gives the calls in the copy, each with whether it may repeat there. If that
/// fails, the IR is as it was.
pub(super) fn inline(
    ir: &mut Ir,
    call: DynCallOpInterface,
    callee: Op,
    body: Region,
) -> Option<Vec<(DynCallOpInterface, bool)>> {
    let (aside, prologue) = (ir.create_region(), ir.create_block([]));
    let calls = copy_body(ir, call, body, prologue, aside).and_then(|()| splice(ir, *call, callee, aside));
    ir.discard(&[prologue], &[aside]);
    calls
}

/// Fills `aside` with a copy of `body` that takes and gives the types of `call`.
fn copy_body(ir: &mut Ir, call: DynCallOpInterface, body: Region, prologue: Block, aside: Region) -> Option<()> {
    let (rules, loc) = (rules_of(ir, *call)?, call.loc(ir));
    let convert = |ir: &mut Ir, point: InsertionPoint, value: Value, like: Value| {
        let (ty, mut b) = (like.ty(ir), Builder::new(ir));
        b.set_insertion_point(point);
        b.set_location(loc);
        if value.ty(&b) == ty { Some(value) } else { rules.convert_call_value(&mut b, value, ty) }
    };
    let mut mapping = Mapping::new();
    for (value, argument) in call.arg_operands(ir).into_iter().zip(Values::from(body.arguments(ir))) {
        mapping.insert(argument, convert(ir, InsertionPoint::End(prologue), value, argument)?);
    }
    ir.clone_region(body, aside, &mut mapping);
    note_call_site(ir, aside, loc);
    ir.move_ops(prologue, InsertionPoint::Start(aside.entry(ir)?));
    for exit in List::from_iter(aside.blocks(ir).filter(|block| block.successors(ir).is_empty())) {
        let exit = ir.cast::<DynRegionBranchTerminatorOpInterface>(exit.last_op(ir)?)?;
        for (position, result) in exit.successor_operands(ir, RegionPoint::Parent).zip(Values::from(call.results(ir))) {
            let converted = convert(ir, InsertionPoint::Before(*exit), exit.operands(ir)[position], result)?;
            ir.set_operand(exit, position, converted);
        }
    }
    Some(())
}

fn splice(ir: &mut Ir, call: Op, callee: Op, aside: Region) -> Option<Vec<(DynCallOpInterface, bool)>> {
    let calls = calls_in(ir, aside).collect();
    // Any value at the top of an affine scope is a valid symbol. Outside one, the copies may be invalid, so they are
    // verified.
    let leaves_scope = callee.has_trait(ir, Trait::AffineScope)
        && !call.parent_op(ir).is_some_and(|parent| parent.has_trait(ir, Trait::AffineScope));
    let spliced = match aside.num_blocks(ir) {
        1 => splice_block(ir, call, aside, leaves_scope),
        _ => splice_blocks(ir, call, aside, leaves_scope),
    };
    spliced.map(|()| calls)
}

fn splice_block(ir: &mut Ir, call: Op, aside: Region, must_verify: bool) -> Option<()> {
    let block = aside.entry(ir)?;
    let results = Values::from(returned_values(ir, block)?);
    ir.erase_op(block.last_op(ir)?);
    let ops: Vec<Op> = block.ops(ir).collect();
    ir.move_ops(block, InsertionPoint::Before(call));
    // In a graph region or an unreachable block, a call can take its own result as an argument.
    let is_circular = results.iter().any(|result| result.defining_op(ir) == Some(call));
    if is_circular || (must_verify && !all_verify(ir, &ops)) {
        ops.into_iter().for_each(|op| ir.move_op(op, InsertionPoint::End(block)));
        return None;
    }
    ir.replace_op(call, results);
    Some(())
}

fn splice_blocks(ir: &mut Ir, call: Op, aside: Region, must_verify: bool) -> Option<()> {
    let (before, region) = (call.parent_block(ir)?, call.parent_region(ir)?);
    let copies: List<Block> = aside.blocks(ir).collect();
    let after = ir.append_block(aside, []);
    for result in Values::from(call.results(ir)) {
        ir.add_argument(after, result.ty(ir), call.loc(ir));
    }
    for &exit in &copies {
        if let Some(values) = returned_values(ir, exit).filter(|_| exit.successors(ir).is_empty()).map(Values::from) {
            let terminator = exit.last_op(ir)?;
            rules_of(ir, terminator)?.build_branch(&mut Builder::before(ir, terminator), after, &values)?;
            ir.erase_op(terminator);
        }
    }
    let ops: Vec<Op> = aside.ops(ir).collect();
    ir.move_blocks(aside, region, before.next_block(ir));
    if must_verify && !all_verify(ir, &ops) {
        copies.into_iter().chain([after]).for_each(|block| ir.move_block(block, aside, None));
        return None;
    }
    while let Some(op) = call.next_op(ir) {
        ir.move_op(op, InsertionPoint::End(after));
    }
    ir.replace_op(call, Values::from(after.arguments(ir)));
    ir.merge_blocks(copies[0], before, []);
    Some(())
}

fn all_verify(ir: &Ir, ops: &[Op]) -> bool {
    ops.iter().all(|&op| ir.verify(op).is_ok())
}

/// Records in each location of the copy where it was called from, as long as that keeps well within the limits.
fn note_call_site(ir: &mut Ir, copy: Region, caller: Location) {
    let ops: Vec<Op> = copy.walk(ir).collect();
    let regions = ops.iter().flat_map(|op| op.regions(ir)).chain([&copy]);
    let arguments: Vec<_> =
        regions.flat_map(|region| region.blocks(ir)).flat_map(|it| it.arguments(ir)).copied().collect();
    let called = |ir: &Ir, own: Location| {
        let mut extent = own.extent(ir);
        extent.include(caller.extent(ir));
        if caller == Location::UNKNOWN
            || extent.depth as usize > MAX_NESTING / 2
            || extent.size as usize > EXPANSION.base / 32
        {
            own
        } else {
            Location::call_site(ir, own, caller)
        }
    };
    for op in ops {
        ir.set_loc(op, called(ir, op.loc(ir)));
    }
    for argument in arguments {
        ir.set_value_loc(argument, called(ir, argument.loc(ir)));
    }
}
