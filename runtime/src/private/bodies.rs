//! Reads the declared arguments of a region, and builds its block.

use super::parts::malformed;
use crate::constraints::bodies::{argument_group, expected_types};
use crate::dialect::OpKind;
use crate::interfaces::RegionPoint;
use crate::ir::{Builder, Ir, Op, OpState, Types, Value, Values};

#[track_caller]
pub fn argument(ir: &Ir, op: Op, region: usize, group: usize) -> Value {
    let Some(&value) = argument_group(ir, op, region, group).first() else {
        malformed(ir, op, "region", |op, at| op.regions[at].name, region)
    };
    value
}

pub fn arguments(ir: &Ir, op: Op, region: usize, group: usize) -> Values {
    argument_group(ir, op, region, group).into()
}

/// Gives the region at `position` a block with the declared arguments, which `body` fills and is given in their groups.
///
/// If the region `gives_results`, their types are known only now, so the op is made again with them. Returns the op.
#[track_caller]
pub fn build_body(
    b: &mut Builder<'_>,
    op: Op,
    position: usize,
    gives_results: bool,
    body: impl FnOnce(&mut Builder<'_>, &[&[Value]]),
) -> Op {
    let declared = op.info(b).body(position).map_or(&[][..], |body| body.arguments);
    let Some(groups) = declared.iter().map(|group| expected_types(b, op, group.types)).collect::<Option<Vec<Types>>>()
    else {
        panic!("the arguments of region #{position} of '{}' do not follow from its other parts", op.name(b))
    };
    let region = op.regions(b)[position];
    b.build_block(region, groups.iter().flatten().copied(), |b, mut rest| {
        body(b, &Vec::from_iter(groups.iter().map(|types| rest.split_off(..types.len()).unwrap_or_default())));
    });
    if gives_results { with_results_of(b, op, position) } else { op }
}

/// Replaces `op` by one whose results are like what its region at `position` hands on.
fn with_results_of(b: &mut Builder<'_>, op: Op, position: usize) -> Op {
    let last_ops = op.regions(b)[position].blocks(b).filter_map(|block| block.last_op(b));
    let Some(terminator) = last_ops.filter(|last| last.successors(b).is_empty()).last() else { return op };
    let values = RegionPoint::Parent.forwarded_by(b, terminator).unwrap_or(terminator.operands(b));
    if values.is_empty() {
        return op;
    }
    let mut state = OpState::like(b, op);
    state.result_types = values.iter().map(|value| value.ty(b)).collect();
    state.set_result_segments(b, &[values.len()]);
    for old in op.regions(b).to_vec() {
        let new = b.create_region();
        b.move_blocks(old, new, None);
        state.add_region(new);
    }
    let new = b.create(state);
    b.erase_op(op);
    new
}

/// Builds the terminator of this full name, with these groups of operands.
#[track_caller]
pub fn terminate(b: &mut Builder<'_>, name: &str, groups: &[Values]) {
    let mut state = OpState::new(b, OpKind::new(b, name));
    state.add_operands(groups.iter().flatten().copied());
    state.set_operand_segments(b, &Vec::from_iter(groups.iter().map(|group| group.len())));
    b.create(state);
}
