//! The order of the uses of a value, where it is not the one that reading the ops will give.

use std::cmp::Reverse;

use super::buffer::Buffer;
use crate::ir::{Ir, Op, Value};

pub(super) struct UseOrders {
    /// The place of each op in the file, counted from 1, by its index. An op that is not written has 0.
    places: Vec<u32>,
    /// For each use of one value, where it is in the file and where in the list of uses.
    uses: Vec<(Reverse<(u32, usize)>, usize)>,
}

impl UseOrders {
    pub fn new(ir: &Ir, top: Op) -> Self {
        let mut places = vec![0; ir.op_capacity()];
        top.walk(ir).zip(1..).for_each(|(op, place)| places[op.index()] = place);
        Self { places, uses: Vec::new() }
    }

    /// Where each use of `value` is in the file, in the order of its list. Reading puts the last in the file first.
    #[inline]
    fn places(places: &[u32], ir: &Ir, value: Value) -> impl Iterator<Item = Reverse<(u32, usize)>> {
        let all = value.uses(ir).map(|operand| (places[operand.owner().index()], operand.position()));
        all.filter(|&(place, _)| place > 0).map(Reverse)
    }

    /// How many of `values` need their order written.
    #[inline]
    pub fn count(&self, ir: &Ir, values: &[Value]) -> usize {
        let may_differ = |value: &&Value| value.users(ir).nth(1).is_some();
        values.iter().filter(may_differ).filter(|&&value| !Self::places(&self.places, ir, value).is_sorted()).count()
    }

    /// Writes the orders of those `count` values.
    pub fn write(&mut self, out: &mut Buffer<'_>, ir: &Ir, values: &[Value], count: usize) {
        if values.len() > 1 {
            out.count(count);
        }
        for (position, &value) in values.iter().enumerate() {
            let uses = &mut self.uses;
            uses.clear();
            uses.extend(Self::places(&self.places, ir, value).zip(0..));
            if uses.is_sorted() {
                continue;
            }
            if values.len() > 1 {
                out.count(position);
            }
            uses.sort_unstable();
            let moved = uses.iter().map(|it| it.1).enumerate().filter(|(rank, position)| rank != position);
            // MLIR reads each pair the other way round than it writes it, which is the same only if uses trade places.
            let is_swaps = moved.clone().all(|(rank, position)| uses[position].1 == rank);
            match moved.clone().count() {
                count if is_swaps && 2 * count < uses.len() => {
                    out.flagged(2 * count, true);
                    moved.flat_map(|(rank, position)| [position, rank]).for_each(|number| out.count(number));
                }
                _ => {
                    out.flagged(uses.len(), false);
                    uses.iter().for_each(|&(_, position)| out.count(position));
                }
            }
        }
    }
}
