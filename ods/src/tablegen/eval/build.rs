//! Makes strings, lists, bits and dags, within the limits.

use super::{BYTES_PER_STEP, Machine, Outcome};
use crate::base::limits;
use crate::base::source::Span;
use crate::tablegen::store::{DagData, DagId, Data, Datum, Items, Run, TextSource};

impl Machine<'_> {
    /// Checks and charges for a string of `len` bytes, before it is made.
    pub(super) fn reserve_text(&mut self, len: usize, span: Span) -> Outcome<()> {
        limits::check(len, limits::SOURCE_BYTES, span, "this string", "bytes")?;
        self.charge(1 + len / BYTES_PER_STEP, span)
    }

    pub(super) fn new_text(&mut self, text: &str, is_code: bool, span: Span) -> Outcome {
        self.reserve_text(text.len(), span)?;
        let start = self.heap.store.bytes.len();
        self.heap.store.bytes.push_str(text);
        Ok(self.heap.store.finish_text(start, is_code, TextSource::Computed).at(span))
    }

    /// Joins strings. The result is code if a part is.
    pub(super) fn join_texts(&mut self, parts: &[Datum], span: Span) -> Outcome {
        let (mut len, mut is_code) = (0, false);
        for &part in parts {
            let text = self.heap.store.texts[self.text_id(part, span)?.0 as usize];
            len += text.bytes.len as usize;
            is_code |= text.is_code;
        }
        self.reserve_text(len, span)?;
        let source = TextSource::Joined(self.new_run(parts, span)?);
        let store = &mut self.heap.store;
        let start = store.bytes.len();
        for part in parts {
            if let Data::Text(id) = part.data {
                store.bytes.extend_from_within(store.texts[id.0 as usize].bytes.range());
            }
        }
        Ok(store.finish_text(start, is_code, source).at(span))
    }

    /// Checks the limit for a list of `len` elements, before it is made.
    pub(super) fn reserve_list(&mut self, len: usize, span: Span) -> Outcome<()> {
        Ok(limits::check(len, limits::ELEMENTS, span, "this list", "elements")?)
    }

    pub(super) fn new_run(&mut self, values: &[Datum], span: Span) -> Outcome<Run> {
        self.reserve_list(values.len(), span)?;
        self.charge(values.len(), span)?;
        let items = &mut self.heap.store.items;
        items.extend_from_slice(values);
        Ok(Run::between(items.len() - values.len(), items.len()))
    }

    /// The number of elements of a value at all levels, and how deep it nests.
    pub(super) fn extent(&self, value: Datum) -> (usize, usize) {
        let store = &self.heap.store;
        let items = match value.data {
            Data::List(items) => items,
            Data::Dag(id) => store.dags[id.0 as usize].args,
            Data::Text(id) => return (1 + store.texts[id.0 as usize].bytes.len as usize / BYTES_PER_STEP, 0),
            Data::Bits(run) => return (1 + run.len as usize, 0),
            Data::Def(id) => return (1 + store.record_name(id).len() / (4 * BYTES_PER_STEP), 0),
            _ => return (1, 0),
        };
        (items.weight as usize, items.depth as usize)
    }

    /// Stores `values`; `others` count towards the extent too.
    fn new_items(&mut self, values: &[Datum], others: &[&[Datum]], span: Span) -> Outcome<Items> {
        let (mut weight, mut depth) = (1, 0);
        let mut add = |values: &[Datum]| {
            for &value in values {
                let extent = self.extent(value);
                weight += extent.0;
                depth = if extent.1 > depth { extent.1 } else { depth };
            }
        };
        add(values);
        others.iter().for_each(|values| add(values));
        limits::check(weight, limits::ELEMENTS, span, "this value", "elements at all levels")?;
        limits::check(depth + 1, limits::NESTING, span, "the nesting of this value", "levels")?;
        Ok(Items { run: self.new_run(values, span)?, weight: weight as u32, depth: depth as u16 + 1 })
    }

    pub(super) fn new_list(&mut self, values: &[Datum], span: Span) -> Outcome {
        Ok(Data::List(self.new_items(values, &[], span)?).at(span))
    }

    pub(super) fn new_bits(&mut self, bits: &[Datum], span: Span) -> Outcome {
        Ok(Data::Bits(self.new_run(bits, span)?).at(span))
    }

    pub(super) fn new_dag(&mut self, parts: &DagParts, span: Span) -> Outcome {
        let (operator, operator_name) = (parts.operator, parts.operator_name);
        let args = self.new_items(&parts.args, &[&parts.names, &[operator, operator_name]], span)?;
        let names = self.new_run(&parts.names, span)?;
        self.charge(2, span)?;
        let dags = &mut self.heap.store.dags;
        dags.push(DagData { operator, operator_name, args, names });
        Ok(Data::Dag(DagId(dags.len() as u32 - 1)).at(span))
    }
}

/// A dag that is being made or changed.
pub(super) struct DagParts {
    pub(super) operator: Datum,
    pub(super) operator_name: Datum,
    pub(super) args: Vec<Datum>,
    pub(super) names: Vec<Datum>,
}
