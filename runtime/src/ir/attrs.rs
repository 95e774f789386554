//! The attributes of an op: the declared ones in slots, and the discardable ones in a dictionary.

use crate::context::{Attr, DictionaryAttr};
use crate::ir::{Change, Ir, Op};

impl Op {
    /// The attribute of this name, whether declared or discardable. A default that is not stored is not returned.
    #[track_caller]
    pub fn attr(self, ir: &Ir, name: &str) -> Option<Attr> {
        match self.info(ir).slot_named(name) {
            Some(slot) => self.slot(ir, slot),
            None => self.discardable_attrs(ir)?.get(ir, name),
        }
    }

    /// The attributes that the op declares and has, in the order of its spec.
    #[track_caller]
    pub fn declared_attrs(self, ir: &Ir) -> impl Iterator<Item = (&'static str, Attr)> + Clone {
        let declared = self.info(ir).schema.map_or(&[][..], |schema| schema.attrs);
        declared.iter().zip(self.slots(ir)).filter_map(|(slot, &attr)| Some((slot.name, attr?)))
    }

    /// The attributes that the op does not declare, if it has any.
    #[inline]
    #[track_caller]
    pub fn discardable_attrs(self, ir: &Ir) -> Option<DictionaryAttr> {
        ir.ops[self].discardable
    }

    /// What an unregistered op has between `<` and `>`.
    #[track_caller]
    pub fn unregistered_properties(self, ir: &Ir) -> Option<Attr> {
        self.info(ir).schema.map_or_else(|| self.slot(ir, 0), |_| None)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn slots(self, ir: &Ir) -> &[Option<Attr>] {
        ir.ops[self].slots.get(&ir.slots)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn slot(self, ir: &Ir, slot: usize) -> Option<Attr> {
        self.slots(ir)[slot]
    }

    #[inline]
    #[track_caller]
    pub(crate) fn slot_or_default(self, ir: &Ir, slot: usize) -> Option<Attr> {
        self.slot(ir, slot).or_else(|| self.info(ir).defaults(ir)[slot])
    }
}

impl Ir {
    /// Sets the attribute of this name, whether declared or discardable.
    #[track_caller]
    pub fn set_attr(&mut self, op: impl Into<Op>, name: &str, attr: impl Into<Attr>) {
        self.replace_attr(op.into(), name, Some(attr.into()));
    }

    /// Removes the attribute of this name and returns it.
    #[track_caller]
    pub fn remove_attr(&mut self, op: impl Into<Op>, name: &str) -> Option<Attr> {
        let op = op.into();
        let old = op.attr(self, name)?;
        self.replace_attr(op, name, None);
        Some(old)
    }

    /// Replaces all attributes that the op does not declare.
    #[track_caller]
    pub fn set_discardable_attrs(&mut self, op: impl Into<Op>, attrs: Option<DictionaryAttr>) {
        let op = op.into();
        self.ops[op].discardable = attrs.filter(|attrs| !attrs.is_empty(self));
        self.record(Change::Modified(op));
    }

    #[track_caller]
    pub(crate) fn set_slot(&mut self, op: Op, slot: usize, attr: Option<Attr>) {
        self.ops[op].slots.get_mut(&mut self.slots)[slot] = attr;
        self.record(Change::Modified(op));
    }

    #[track_caller]
    fn replace_attr(&mut self, op: Op, name: &str, attr: Option<Attr>) {
        if let Some(slot) = op.info(self).slot_named(name) {
            return self.set_slot(op, slot, attr);
        }
        let old = op.discardable_attrs(self).unwrap_or(DictionaryAttr::EMPTY);
        let attrs = attr.map_or_else(|| old.without(self, name), |attr| old.with(self, name, attr));
        self.set_discardable_attrs(op, Some(attrs));
    }
}
