//! How an op's operands and results divide among their declared groups.
//!
//! Nothing here trusts the op: on a malformed one, a group is cut to the values that exist.

use std::collections::BTreeMap;
use std::ops::Range;

use opsmith_ods::schema::{Arity, Segments, ValueGroup};

use crate::context::{Attr, Context, DenseI32ArrayAttr};
use crate::ir::{Ir, Op, Value, Values};
use crate::support::List;

/// The sizes that the `array<i32>` in a slot holds; none if it is something else.
#[inline]
fn sizes_in<'a>(cx: &'a Context, slots: &[Option<Attr>], slot: u16) -> &'a [i32] {
    let sizes = slots.get(usize::from(slot)).copied().flatten().and_then(|attr| attr.cast::<DenseI32ArrayAttr>(cx));
    sizes.map_or(&[], |sizes| sizes.values(cx))
}

/// Consecutive ranges of the given sizes, cut to `within`.
fn ranges(sizes: &[i32], within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    sizes.iter().scan(within.start, move |next, &size| {
        let start = *next;
        *next = start.saturating_add(usize::try_from(size).unwrap_or(0)).min(within.end);
        Some(start..*next)
    })
}

/// The positions of `groups[group]` among `total` values.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn group_range(
    cx: &Context,
    (groups, segments): (&[ValueGroup], Segments),
    slots: &[Option<Attr>],
    total: usize,
    group: usize,
) -> Range<usize> {
    match (segments, groups.len()) {
        (Segments::Fixed, _) => group.min(total)..(group + 1).min(total),
        (Segments::Equal, 1) => 0..total,
        _ => range_among_lists(cx, (groups, segments), slots, total, group),
    }
}

fn range_among_lists(
    cx: &Context,
    (groups, segments): (&[ValueGroup], Segments),
    slots: &[Option<Attr>],
    total: usize,
    group: usize,
) -> Range<usize> {
    if let Segments::Stored(slot) = segments {
        return ranges(sizes_in(cx, slots, slot), 0..total).nth(group).unwrap_or(total..total);
    }
    let flexible = |groups: &[ValueGroup]| groups.iter().filter(|group| group.arity != Arity::Single).count();
    let (all, before) = (flexible(groups), flexible(&groups[..group]));
    let shared = total.saturating_sub(groups.len() - all);
    let each = if all > 1 { shared / all } else { shared };
    let (start, len) = (group - before + before * each, if groups[group].arity == Arity::Single { 1 } else { each });
    start.min(total)..(start + len).min(total)
}

impl Op {
    /// The positions of the operands in the declared group of this index.
    #[inline]
    #[track_caller]
    pub(crate) fn operand_range(self, ir: &Ir, group: usize) -> Range<usize> {
        let Some(schema) = self.info(ir).schema else { return 0..0 };
        group_range(ir, (schema.operands, schema.operand_segments), self.slots(ir), self.operands(ir).len(), group)
    }

    /// The operands in the declared group of this index.
    #[inline]
    #[track_caller]
    pub(crate) fn operand_group(self, ir: &Ir, group: usize) -> &[Value] {
        let operands = self.operands(ir);
        match self.info(ir).schema.map(|schema| (schema.operand_segments, schema.operands.len())) {
            Some((Segments::Fixed, _)) => operands.get(group..group + 1).unwrap_or_default(),
            Some((Segments::Equal, 1)) => operands,
            _ => &operands[self.operand_range(ir, group)],
        }
    }

    /// The positions of each list in a variadic-of-variadic group; none for another group.
    pub(crate) fn operand_subranges(self, ir: &Ir, group: usize) -> impl Iterator<Item = Range<usize>> {
        let sizes = self.inner_sizes_slot(ir, group).map_or(&[][..], |slot| sizes_in(ir, self.slots(ir), slot));
        ranges(sizes, self.operand_range(ir, group))
    }

    /// The results in the declared group of this index.
    #[inline]
    #[track_caller]
    pub(crate) fn result_group(self, ir: &Ir, group: usize) -> &[Value] {
        let Some(schema) = self.info(ir).schema else { return &[] };
        let results = self.results(ir);
        if schema.result_segments == Segments::Fixed {
            return results.get(group..group + 1).unwrap_or_default();
        }
        &results[group_range(ir, (schema.results, schema.result_segments), self.slots(ir), results.len(), group)]
    }

    /// The lists of operands that can grow by themselves, in order.
    pub(crate) fn operand_lists(self, ir: &Ir) -> Vec<OperandList> {
        let Some(schema) = self.info(ir).schema else { return Vec::new() };
        let flexible = schema.operands.iter().filter(|group| group.arity != Arity::Single).count();
        let mut lists = Vec::new();
        for (group, declared) in schema.operands.iter().enumerate() {
            match declared.arity {
                _ if schema.operand_segments == Segments::Equal && flexible > 1 => {}
                Arity::Variadic => lists.push(OperandList { range: self.operand_range(ir, group), group, inner: None }),
                Arity::VariadicOfVariadic(slot) => {
                    let list = |(position, range)| OperandList { range, group, inner: Some((slot, position)) };
                    lists.extend(self.operand_subranges(ir, group).enumerate().map(list));
                }
                _ => {}
            }
        }
        lists
    }

    fn inner_sizes_slot(self, ir: &Ir, group: usize) -> Option<u16> {
        match self.info(ir).schema?.operands[group].arity {
            Arity::VariadicOfVariadic(slot) => Some(slot),
            _ => None,
        }
    }
}

/// A variadic group of operands, or one list of a variadic-of-variadic group.
pub(crate) struct OperandList {
    pub range: Range<usize>,
    group: usize,
    /// The slot that has its size, and its position there.
    inner: Option<(u16, usize)>,
}

fn covers(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

impl Ir {
    /// Replaces the operands of a declared group, keeping the op's segment sizes right.
    #[track_caller]
    pub(crate) fn set_operand_group(&mut self, op: Op, group: usize, values: &[Value]) {
        let (old, range) = (op.operands(self), op.operand_range(self, group));
        let new: List<Value> = old[..range.start].iter().chain(values).chain(&old[range.end..]).copied().collect();
        self.resize_group(op, group, &range, values.len());
        self.set_operands(op, new);
    }

    /// Appends each of `added` to the matching one of the op's [lists](Op::operand_lists).
    pub(crate) fn extend_operand_lists(&mut self, op: Op, added: &[Values]) {
        let stored = op.info(self).schema.map(|schema| schema.operand_segments);
        let stored = if let Some(Segments::Stored(slot)) = stored { Some(slot) } else { None };
        let (old, mut new, mut copied) = (op.operands(self), Values::new(), 0);
        let mut sizes: BTreeMap<u16, Vec<i32>> = BTreeMap::new();
        for (list, values) in op.operand_lists(self).into_iter().zip(added) {
            new.extend(old[copied..list.range.end].iter().chain(values).copied());
            copied = list.range.end;
            for (slot, position) in stored.map(|slot| (slot, list.group)).into_iter().chain(list.inner) {
                sizes.entry(slot).or_insert_with(|| sizes_in(self, op.slots(self), slot).into())[position] +=
                    values.len() as i32;
            }
        }
        new.extend(old[copied..].iter().copied());
        self.set_operands(op, new);
        sizes.into_iter().for_each(|(slot, sizes)| self.set_sizes(op, slot, &sizes));
    }

    fn set_sizes(&mut self, op: Op, slot: u16, sizes: &[i32]) {
        let sizes = DenseI32ArrayAttr::new(self, sizes);
        self.set_slot(op, usize::from(slot), Some(sizes.into()));
    }

    /// Records that `range`, within `group`, is about to hold `len` operands.
    fn resize_group(&mut self, op: Op, group: usize, range: &Range<usize>, len: usize) {
        let growth = len as i32 - range.len() as i32;
        let list = op.operand_subranges(self, group).enumerate().filter(|(_, list)| covers(list, range)).last();
        if let (Some(slot), Some((list, _))) = (op.inner_sizes_slot(self, group), list) {
            self.grow_size(op, slot, list, growth);
        }
        if let Some(Segments::Stored(slot)) = op.info(self).schema.map(|schema| schema.operand_segments) {
            self.grow_size(op, slot, group, growth);
        }
    }

    /// Records that the operand at each position is about to become `count` operands.
    pub(crate) fn recount_groups(&mut self, op: Op, count: impl Fn(usize) -> usize) {
        let Some(schema) = op.info(self).schema else { return };
        let count = |range: Range<usize>| range.map(&count).sum::<usize>() as i32;
        let groups = 0..schema.operands.len();
        let lists =
            |group| Some((op.inner_sizes_slot(self, group)?, op.operand_subranges(self, group).map(count).collect()));
        let mut sizes: Vec<(u16, Vec<i32>)> = groups.clone().filter_map(lists).collect();
        if let Segments::Stored(slot) = schema.operand_segments {
            sizes.push((slot, groups.map(|group| count(op.operand_range(self, group))).collect()));
        }
        sizes.into_iter().for_each(|(slot, sizes)| self.set_sizes(op, slot, &sizes));
    }

    fn grow_size(&mut self, op: Op, slot: u16, position: usize, growth: i32) {
        let mut sizes = List::from(sizes_in(self, op.slots(self), slot));
        if let Some(size) = sizes.get_mut(position) {
            *size = size.saturating_add(growth);
            self.set_sizes(op, slot, &sizes);
        }
    }
}
