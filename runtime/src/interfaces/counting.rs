//! Answers `LoopLikeOpInterface` from what a spec declares.

use opsmith_ods::schema::{CompositeKind, Counting, Limit, Part, Rule, Target, TypeList};

use super::RegionPoint;
use super::flow::flow_of;
use crate::constraints::bodies::argument_group;
use crate::context::{ArrayAttr, DenseI64ArrayAttr, IntegerAttr};
use crate::ir::{AppliedMap, FoldResult, Ir, Op, Value, Values};
use crate::support::List;

pub(crate) fn counting_of(ir: &Ir, op: Op) -> Option<&'static Counting> {
    op.info(ir).rules().find_map(|rule| if let Rule::Counts(counting) = *rule { Some(counting) } else { None })
}

pub(super) fn induction_vars(ir: &Ir, op: Op) -> &[Value] {
    counting_of(ir, op).map_or(&[], |it| argument_group(ir, op, it.region.into(), it.counters.into()))
}

/// The lower bounds, the upper bounds or the steps, for `which` of 0, 1 or 2.
pub(super) fn limits(ir: &Ir, op: Op, which: usize) -> Option<List<FoldResult>> {
    let numbers = |slot: u16| Some(op.slot_or_default(ir, slot.into())?.cast::<DenseI64ArrayAttr>(ir)?.values(ir));
    match (*counting_of(ir, op)?.range.get(which)?)? {
        Limit::Part(Part::Operand(group)) => {
            Some(op.operand_group(ir, group.into()).iter().map(|&it| it.into()).collect())
        }
        Limit::Part(Part::Attr(slot)) if let Some(numbers) = numbers(slot) => Some(FoldResult::mixed(ir, numbers, &[])),
        Limit::Part(Part::Attr(slot)) => {
            let attr = [op.slot_or_default(ir, slot.into())?];
            let entries = attr[0].cast::<ArrayAttr>(ir).map_or(&attr[..], |array| array.values(ir));
            entries.iter().map(|&entry| entry.is::<IntegerAttr>(ir).then_some(FoldResult::Attr(entry))).collect()
        }
        Limit::Part(Part::Result(_)) => None,
        Limit::Composite(list) if list.kind == CompositeKind::MixedList => {
            Some(FoldResult::mixed(ir, numbers(list.slot)?, op.operand_group(ir, list.operands.into())))
        }
        Limit::Composite(map) => {
            Some([AppliedMap::stored_in(ir, op, map.operands.into(), map.slot.into())?.as_fold_result(ir)?].into())
        }
    }
}

/// The product of the turns that each induction variable makes, if all bounds and steps are constants.
pub(super) fn trip_count(ir: &Ir, op: Op) -> Option<u64> {
    let is_unsigned = counting_of(ir, op)?.unsigned.is_some_and(|slot| op.slot(ir, slot.into()).is_some());
    let counters = induction_vars(ir, op);
    if counters.is_empty() {
        return Some(1);
    }
    let [lower, upper, step] = [limits(ir, op, 0)?, limits(ir, op, 1)?, limits(ir, op, 2)?];
    counters.iter().enumerate().try_fold(1, |product: u64, (at, counter)| {
        let number = |limits: &[FoldResult]| limits.get(at)?.constant_number(ir, counter.ty(ir), is_unsigned);
        let Ok(span @ 1..) = u64::try_from(number(&upper)? - number(&lower)?) else { return Some(0) };
        product.checked_mul(span.div_ceil(u64::try_from(number(&step)?).ok().filter(|&step| step > 0)?))
    })
}

/// The position of the region with the `Carried` arguments, their group, and the operand group that they start as.
fn carried(ir: &Ir, op: Op) -> Option<(usize, usize, usize)> {
    op.info(ir).schema?.regions.iter().enumerate().find_map(|(position, region)| {
        let (group, declared) = region.body?.arguments.iter().enumerate().find(|(_, group)| group.is_carried)?;
        let TypeList::Like(Part::Operand(inits), _) = declared.types else { return None };
        Some((position, group, inits.into()))
    })
}

pub(super) fn inits(ir: &Ir, op: Op) -> &[Value] {
    carried(ir, op).map_or(&[], |(.., inits)| op.operand_group(ir, inits))
}

pub(super) fn iter_args(ir: &Ir, op: Op) -> &[Value] {
    carried(ir, op).map_or(&[], |(position, group, _)| argument_group(ir, op, position, group))
}

/// The position of the one region whose terminator hands values to the `Carried` arguments, and that of their region.
fn latch(ir: &Ir, op: Op) -> Option<(usize, usize)> {
    let (flow, (head, group, _)) = (flow_of(ir, op)?, carried(ir, op)?);
    let mut latches =
        (0..flow.regions.len()).filter(|&at| flow.regions[at].next.contains(&Target::Region(head as u16)));
    let receives = flow.regions[head].receiver == Some(group as u16);
    Some((latches.next().filter(|_| receives && latches.next().is_none())?, head))
}

pub(super) fn yielded(ir: &Ir, op: Op) -> Option<Values> {
    let (latch, head) = latch(ir, op)?;
    let (latch, head) = (*op.regions(ir).get(latch)?, *op.regions(ir).get(head)?);
    let terminator = latch.entry(ir).filter(|_| latch.num_blocks(ir) == 1)?.last_op(ir)?;
    RegionPoint::Region(head).forwarded_by(ir, terminator).map(Values::from)
}

/// The results, if they are what the last turn would have carried into the next.
pub(super) fn results(ir: &Ir, op: Op) -> Option<Values> {
    let (flow, (latch, _)) = (flow_of(ir, op)?, latch(ir, op)?);
    let leaves = |at: usize| flow.regions[at].next.contains(&Target::Exit);
    let group = flow.results.filter(|_| (0..flow.regions.len()).all(|at| leaves(at) == (at == latch)))?;
    Some(op.result_group(ir, group.into()).into())
}
