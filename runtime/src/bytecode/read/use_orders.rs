//! The order of the uses of a value, where it is not the one that reading the ops gives.

use super::cursor::{Cursor, ReadError, ReadResult};
use crate::ir::{Ir, OpOperand, Value};

/// An order that waits until all uses of its value have been read.
pub(super) struct UseOrder<'a> {
    /// The value's place among those in scope.
    value: usize,
    numbers: Cursor<'a>,
}

impl<'a> UseOrder<'a> {
    /// Passes over the orders of the `count` values from `first` on, and adds them to `orders`.
    pub fn skim(cursor: &mut Cursor<'a>, first: usize, count: usize, orders: &mut Vec<Self>) -> ReadResult {
        for _ in 0..if count > 1 { cursor.count()? } else { 1 } {
            let position = if count > 1 { cursor.number()? } else { 0 };
            orders.push(Self { value: first + cursor.within(position, count, "value")?, numbers: *cursor });
            for _ in 0..cursor.flagged()?.0 {
                cursor.number()?;
            }
        }
        Ok(())
    }

    /// Applies `orders` to `values`, whose uses are in the order that reading gives: the last in the file comes first.
    pub fn apply_all(ir: &mut Ir, values: &[Option<Value>], orders: &mut [Self]) -> ReadResult {
        orders.sort_by_key(|order| order.value);
        if let Some([_, again]) = orders.array_windows().find(|[a, b]| a.value == b.value) {
            return Err(ReadError::at(again.numbers.offset(), "the uses of a value are ordered twice"));
        }
        let (mut uses, mut ranks) = (Vec::<OpOperand>::new(), Vec::new());
        for order in orders {
            let Some(value) = values[order.value] else { continue };
            uses.clear();
            uses.extend(value.uses(ir));
            if uses.len() > 1 {
                order.ranks(uses.len(), &mut ranks)?;
                // An operand that is set goes to the front of the list.
                for operand in ranks.iter().rev().map(|&rank| uses[rank]) {
                    ir.set_operand(operand.owner(), operand.position(), value);
                }
            }
        }
        Ok(())
    }

    /// Finds, for each position among `count` uses, where the use that belongs there is now.
    fn ranks(&mut self, count: usize, ranks: &mut Vec<usize>) -> ReadResult {
        let (start, cursor) = (self.numbers.offset(), &mut self.numbers);
        let (len, is_pairs) = cursor.flagged()?;
        ranks.clear();
        if is_pairs {
            ranks.extend(0..count);
            for _ in 0..len / 2 {
                let position = cursor.index(count, "use")?;
                ranks[position] = cursor.index(count, "use")?;
            }
        } else {
            ranks.resize(count, count);
            for rank in 0..cursor.bounded(len)? {
                ranks[cursor.index(count, "use")?] = rank;
            }
        }
        let mut is_placed = vec![false; count];
        let is_new = |&rank: &usize| is_placed.get_mut(rank).is_some_and(|it| !std::mem::replace(it, true));
        let is_whole = if is_pairs { len % 2 == 0 } else { len == count as u64 };
        if is_whole && ranks.iter().all(is_new) {
            return Ok(());
        }
        Err(ReadError::at(start, format_args!("this is not an order of {count} uses")))
    }
}
