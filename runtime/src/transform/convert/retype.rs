//! Changing the types of an op or a block, which otherwise stays as it is.

use std::ops::Range;

use hashbrown::HashSet;
use opsmith_ods::schema::{Arity, Segments, ValueGroup};

use super::structure::Retyping;
use crate::context::{ArrayAttr, Type};
use crate::interfaces::flow::flow_of;
use crate::interfaces::{
    DynBranchOpInterface, DynCallOpInterface, DynFunctionOpInterface, DynRegionBranchOpInterface,
    DynRegionBranchTerminatorOpInterface, RegionPoint,
};
use crate::ir::{Block, Builder, Ir, Op, OpState, Types, Value, Values, group_range};
use crate::support::List;
use crate::transform::rewrite::declared::{admits, listed};

/// Converts the types of `op` that `retyping` covers, and gives the op that then stands for it. If its spec does not
/// admit the new types, it says so and changes nothing.
pub(super) fn retype(ir: &mut Ir, op: Op, retyping: Retyping, kept_blocks: &HashSet<Block>) -> Result<Op, String> {
    let Some(schema) = op.info(ir).schema else { return Err("it has no spec".to_owned()) };
    let received = (retyping == Retyping::Flow).then(|| received_values(ir, op));
    let changes = |value: Value| received.as_ref().is_none_or(|received| received.contains(&value));
    let handed_on = changing_operands(ir, op, retyping, kept_blocks);
    let new_types =
        |value: Value, changes| if changes { ir.converted_types([value.ty(ir)]) } else { [value.ty(ir)].into() };
    let operands: Vec<Types> = op.operands(ir).iter().zip(&handed_on).map(|(&it, &all)| new_types(it, all)).collect();
    let results: Vec<Types> = op.results(ir).iter().map(|&it| new_types(it, changes(it))).collect();
    group_sizes(ir, op, (schema.operands, schema.operand_segments), &operands)?;
    let result_sizes = group_sizes(ir, op, (schema.results, schema.result_segments), &results)?;

    convert_attrs(ir, op);
    for entry in op.regions(ir).iter().filter_map(|region| region.entry(ir)).collect::<List<Block>>() {
        convert_arguments(ir, entry, changes);
    }
    let (b, mut values) = (&mut Builder::before(ir, op), Values::new());
    for (operand, changes) in Values::from(op.operands(b)).into_iter().zip(handed_on) {
        values.extend(if changes { b.converted([operand]) } else { [operand].into() });
    }
    b.recount_groups(op, |position| operands[position].len());
    b.set_operands(op, values);
    if results.iter().zip(op.result_types(b)).all(|(new, old)| **new == [old]) {
        return Ok(op);
    }
    let mut state = OpState::like(b, op);
    state.result_types = results.into_iter().flatten().collect();
    state.set_result_segments(b, &result_sizes);
    for old in List::from(op.regions(b)) {
        let new = b.create_region();
        b.move_blocks(old, new, None);
        state.add_region(new);
    }
    let new = b.create(state);
    b.replace_op_with(op, new);
    Ok(new)
}

/// Converts the arguments of `block` that `changes` accepts. Their users get casts.
pub(super) fn convert_arguments(ir: &mut Ir, block: Block, changes: impl Fn(Value) -> bool) {
    let (old, b) = (Values::from(block.arguments(ir)), &mut Builder::at_start(ir, block));
    for &argument in &old {
        let (ty, loc) = (argument.ty(b), argument.loc(b));
        let types = if changes(argument) { b.converted_types([ty]) } else { [ty].into() };
        let new: Values = types.into_iter().map(|ty| b.add_argument(block, ty, loc)).collect();
        b.set_location(loc);
        let value = b.cast_values(&new, &[ty])[0];
        b.replace_all_uses(argument, value);
    }
    let old: HashSet<Value> = old.into_iter().collect();
    ir.retain_arguments(block, |argument| !old.contains(&argument));
}

/// The results and region arguments of `op` that control flow gives their values.
fn received_values(ir: &Ir, op: Op) -> HashSet<Value> {
    let Some(op) = ir.cast::<DynRegionBranchOpInterface>(op) else { return HashSet::new() };
    let regions = op.regions(ir).iter().filter(|region| !region.is_empty(ir)).map(|&region| region.into());
    regions.chain([RegionPoint::Parent]).flat_map(|point| op.successor_inputs(ir, point)).collect()
}

/// For each operand, whether its type changes.
fn changing_operands(ir: &Ir, op: Op, retyping: Retyping, kept_blocks: &HashSet<Block>) -> Vec<bool> {
    let operands = op.operands(ir);
    let mut changes = vec![retyping == Retyping::All; operands.len()];
    let mut mark = |range: Range<usize>, value| changes.get_mut(range).unwrap_or_default().fill(value);
    if let Some(branch) = ir.cast::<DynBranchOpInterface>(op) {
        for (position, block) in op.successors(ir).iter().enumerate() {
            mark(branch.successor_operands(ir, position), !kept_blocks.contains(block));
        }
    }
    if let Some(end) = ir.cast::<DynRegionBranchTerminatorOpInterface>(op) {
        for to in end.successor_regions(ir, &vec![None; operands.len()]) {
            mark(end.successor_operands(ir, to), true);
        }
    }
    if let Some(flow) = flow_of(ir, op) {
        mark(flow.passed.map_or(0..0, |group| op.operand_range(ir, group.into())), true);
    } else if let Some(parent) = ir.cast::<DynRegionBranchOpInterface>(op) {
        // An impl in Rust gives the values, but not their positions.
        for to in parent.successor_regions(ir, RegionPoint::Parent) {
            let passed = parent.entry_successor_operands(ir, to);
            let start = operands.windows(passed.len().max(1)).rposition(|window| *window == *passed);
            mark(start.map_or(0..0, |start| start..start + passed.len()), true);
        }
    }
    changes
}

/// How many values each group has once the value at each position has become these `types`.
fn group_sizes(ir: &Ir, op: Op, layout: (&[ValueGroup], Segments), types: &[Types]) -> Result<List<usize>, String> {
    let (mut sizes, mut shared_size) = (List::new(), None);
    for (position, group) in layout.0.iter().enumerate() {
        let range = group_range(ir, layout, op.slots(ir), types.len(), position);
        let own: Vec<Type> = types[range].iter().flatten().copied().collect();
        let must_match = layout.1 == Segments::Equal && group.arity != Arity::Single;
        if !admits(ir, op.info(ir).hooks, group, &own)
            || must_match && *shared_size.get_or_insert(own.len()) != own.len()
        {
            return Err(format!("its '{}' cannot be {}", group.name, listed(ir, &own)));
        }
        sizes.push(own.len());
    }
    Ok(sizes)
}

fn convert_attrs(ir: &mut Ir, op: Op) {
    // The attributes of an argument or a result go to each value that it becomes.
    let function = ir.cast::<DynFunctionOpInterface>(op).map(|function| function.signature(ir));
    let signature = function.map(|ty| [ty.inputs(ir).into(), ty.results(ir).into()]).or_else(|| {
        Some([ir.types_of(&ir.cast::<DynCallOpInterface>(op)?.arg_operands(ir)), ir.types_of(op.results(ir))])
    });
    for (name, types) in ["arg_attrs", "res_attrs"].into_iter().zip(signature.into_iter().flatten()) {
        if let Some(old) = op.attr(ir, name).and_then(|attr| attr.cast::<ArrayAttr>(ir)) {
            let copies = |(&attrs, ty)| std::iter::repeat_n(attrs, ir.converted_types([ty]).len());
            let new = ArrayAttr::collect(ir, old.values(ir).iter().zip(types).flat_map(copies));
            ir.set_attr(op, name, new);
        }
    }
    for (slot, attr) in List::from(op.slots(ir)).into_iter().enumerate() {
        ir.set_slot(op, slot, attr.map(|attr| ir.converted_attr(attr)));
    }
    if let Some(new) = op.discardable_attrs(ir).and_then(|attrs| ir.converted_attr(attrs).cast(ir)) {
        ir.set_discardable_attrs(op, Some(new));
    }
}
