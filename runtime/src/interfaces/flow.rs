//! Answers the interfaces of control flow from what a spec declares.

use std::ops::Range;

use opsmith_ods::schema::{Flow, Rule, Target};

use super::{DynLoopLikeOpInterface, DynRegionBranchOpInterface, RegionPoint};
use crate::constraints::bodies::argument_group;
use crate::context::Attr;
use crate::ir::{Ir, Op, Region, Values};
use crate::support::List;

#[inline]
pub(crate) fn flow_of(ir: &Ir, op: Op) -> Option<&'static Flow> {
    op.info(ir).plan.flow
}

/// The position of `region` in its op, and the index of its group.
fn place(ir: &Ir, flow: &Flow, region: Region) -> Option<(usize, usize)> {
    let position = region.position(ir)?;
    Some((position, position.min(flow.regions.len().checked_sub(1)?)))
}

/// Control that goes to a region without a block leaves the op.
fn points(ir: &Ir, op: Op, targets: &[Target]) -> List<RegionPoint> {
    let mut points = List::new();
    for &target in targets {
        let Target::Region(group) = target else {
            points.push(RegionPoint::Parent);
            continue;
        };
        let is_variadic = op.info(ir).schema.is_some_and(|schema| schema.regions[usize::from(group)].variadic);
        let regions = op.regions(ir).iter().skip(group.into()).take(if is_variadic { usize::MAX } else { 1 });
        points.extend(regions.map(|&region| if region.is_empty(ir) { RegionPoint::Parent } else { region.into() }));
    }
    points
}

/// Where the spec of `op` says that control may go from `from`.
pub fn declared_successors(ir: &Ir, op: Op, from: RegionPoint) -> List<RegionPoint> {
    let targets = flow_of(ir, op).and_then(|flow| match from {
        RegionPoint::Parent => Some(flow.start),
        RegionPoint::Region(region) => Some(flow.regions[place(ir, flow, region)?.1].next),
    });
    points(ir, op, targets.unwrap_or_default())
}

/// The truth of the operand `group`, if `constants` tell it.
fn truth(ir: &Ir, op: Op, group: Option<u16>, constants: &[Option<Attr>]) -> Option<bool> {
    let known = (*constants.get(op.operand_range(ir, group?.into()).start)?)?;
    matches!(known, Attr::TRUE | Attr::FALSE).then_some(known == Attr::TRUE)
}

/// Those of `all` that a known condition, or the known number of turns of a loop, leaves to go to first.
pub(super) fn entry_successors(
    ir: &Ir,
    op: Op,
    constants: &[Option<Attr>],
    all: List<RegionPoint>,
) -> List<RegionPoint> {
    let Some(flow) = flow_of(ir, op) else { return all };
    if let Some(truth) = truth(ir, op, flow.condition, constants) {
        return points(ir, op, &[flow.start[usize::from(!truth)]]);
    }
    let turns = ir.cast::<DynLoopLikeOpInterface>(op).and_then(|looping| looping.static_trip_count(ir));
    let left: List<_> = all
        .iter()
        .copied()
        .filter(|&to| turns.is_none_or(|turns| (turns == 0) == (to == RegionPoint::Parent)))
        .collect();
    if left.is_empty() { all } else { left }
}

pub(super) fn entry_operands(ir: &Ir, op: Op) -> Values {
    flow_of(ir, op)
        .and_then(|flow| flow.passed)
        .map_or_else(Values::new, |group| op.operand_group(ir, group.into()).into())
}

pub(crate) fn inputs(ir: &Ir, op: Op, to: RegionPoint) -> Values {
    let Some(flow) = flow_of(ir, op) else { return to.inputs(ir, op) };
    let inputs = match to {
        RegionPoint::Parent => flow.results.map(|group| op.result_group(ir, group.into())),
        RegionPoint::Region(region) => place(ir, flow, region)
            .and_then(|(position, group)| Some(argument_group(ir, op, position, flow.regions[group].receiver?.into()))),
    };
    inputs.unwrap_or_default().into()
}

/// The operand groups that `HandsOn` names: the values and the condition.
fn hands_on(ir: &Ir, terminator: Op) -> Option<(Option<u16>, Option<u16>)> {
    terminator.info(ir).rules().find_map(|rule| match *rule {
        Rule::HandsOn(values, condition) => Some((values, condition)),
        _ => None,
    })
}

pub(super) fn handed_on(ir: &Ir, terminator: Op) -> Range<usize> {
    match hands_on(ir, terminator) {
        Some((values, _)) => values.map_or(0..0, |group| terminator.operand_range(ir, group.into())),
        None => 0..terminator.operands(ir).len(),
    }
}

pub(super) fn successors_of_terminator(ir: &Ir, terminator: Op, constants: &[Option<Attr>]) -> List<RegionPoint> {
    let parent = terminator.parent_op(ir).and_then(|parent| ir.cast::<DynRegionBranchOpInterface>(parent));
    let Some((parent, region)) = parent.zip(terminator.parent_region(ir)) else { return [RegionPoint::Parent].into() };
    let stays = hands_on(ir, terminator).and_then(|(_, condition)| truth(ir, terminator, condition, constants));
    let all = parent.successor_regions(ir, region.into()).into_iter();
    all.filter(|&to| stays.is_none_or(|stays| stays != (to == RegionPoint::Parent))).collect()
}
