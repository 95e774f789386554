//! The attributes of an op, as one sorted dictionary.

use smallvec::SmallVec;

use super::OpPrinter;
use crate::context::Attr;
use crate::ir::{Ir, Op};

pub(super) type Entries<'a> = SmallVec<[(&'a [u8], Attr); 8]>;

/// The discardable attributes of `op`, and those of the slots that `is_shown` chooses, sorted by name.
pub(super) fn entries(ir: &Ir, op: Op, mut is_shown: impl FnMut(usize, Attr) -> bool) -> Entries<'_> {
    let mut entries = declared_entries(ir, op, &mut is_shown);
    if let Some(attrs) = op.discardable_attrs(ir) {
        entries.extend(attrs.entries(ir).iter().map(|entry| (entry.name.as_bytes(ir), entry.value)));
        sort(&mut entries);
    }
    entries
}

pub(super) fn declared_entries(ir: &Ir, op: Op, mut is_shown: impl FnMut(usize, Attr) -> bool) -> Entries<'_> {
    let declared = op.info(ir).schema.map_or(&[][..], |schema| schema.attrs);
    let mut entries = Entries::new();
    for (slot, (declared, &attr)) in declared.iter().zip(op.slots(ir)).enumerate() {
        if let Some(attr) = attr.filter(|&attr| is_shown(slot, attr)) {
            entries.push((declared.name.as_bytes(), attr));
        }
    }
    sort(&mut entries);
    entries
}

fn sort(entries: &mut Entries<'_>) {
    entries.sort_unstable_by_key(|entry| entry.0);
}

impl OpPrinter<'_> {
    /// Writes ` {name = attribute, …}` for the attributes of `op` that are not named in `elided`, if there are any.
    pub fn op_attrs(&mut self, op: impl Into<Op>, elided: &[&str]) -> &mut Self {
        self.op_attrs_except(op.into(), " {", elided)
    }

    /// As [`op_attrs`](Self::op_attrs), with the keyword `attributes` before the brace.
    pub fn op_attrs_with_keyword(&mut self, op: impl Into<Op>, elided: &[&str]) -> &mut Self {
        self.op_attrs_except(op.into(), " attributes {", elided)
    }

    fn op_attrs_except(&mut self, op: Op, open: &str, elided: &[&str]) -> &mut Self {
        let mut entries = entries(self.ir, op, |_, _| true);
        entries.retain(|(name, _)| elided.iter().all(|elided| elided.as_bytes() != *name));
        self.dictionary(open, &entries, "}")
    }

    /// Writes the discardable attributes of `op` and those of the slots that `is_shown` chooses, if there are any.
    pub(crate) fn op_attrs_where(
        &mut self,
        op: Op,
        with_keyword: bool,
        is_shown: impl FnMut(usize, Attr) -> bool,
    ) -> &mut Self {
        self.dictionary(if with_keyword { " attributes {" } else { " {" }, &entries(self.ir, op, is_shown), "}")
    }

    /// Writes ` <{name = attribute, …}>` for the slots that `is_shown` chooses, if there are any.
    pub(crate) fn properties_where(&mut self, op: Op, is_shown: impl FnMut(usize, Attr) -> bool) -> &mut Self {
        self.dictionary(" <{", &declared_entries(self.ir, op, is_shown), "}>")
    }

    fn dictionary(&mut self, open: &str, entries: &[(&[u8], Attr)], close: &str) -> &mut Self {
        if entries.is_empty() {
            return self;
        }
        self.text(open).list(entries, |p, &(name, attr)| {
            p.keyword_or_string(name);
            if attr == Attr::UNIT { p } else { p.text(" = ").attr(attr) }
        });
        self.text(close)
    }
}
