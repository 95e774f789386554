//! Keeping discardable attributes when ops are rebuilt or merged.

use crate::context::{DictionaryAttr, NamedAttr};
use crate::ir::{Ir, Op, OpView, Value};

fn entries(ir: &Ir, op: Op) -> &[NamedAttr] {
    op.discardable_attrs(ir).map_or(&[], |attrs| attrs.entries(ir))
}

impl Ir {
    /// Gives `heir` the discardable attributes of `op`, whose place it takes. A name that `heir` has or declares keeps
    /// its meaning there.
    pub fn inherit_attrs(&mut self, heir: impl Into<Op>, op: impl Into<Op>) {
        let (heir, op) = (heir.into(), op.into());
        let is_free = |name: &str| heir.info(self).slot_named(name).is_none() && heir.attr(self, name).is_none();
        let mut all: Vec<_> =
            entries(self, op).iter().filter(|entry| is_free(entry.name.as_str(self))).copied().collect();
        if !all.is_empty() {
            all.extend(entries(self, heir));
            self.set_discardable_attrs(heir, Some(DictionaryAttr::new(self, &all)));
        }
    }
}

impl Op {
    /// Whether this op has every discardable attribute of `other`, so that none is lost if `other` is merged into it.
    pub fn has_attrs_of(self, ir: &Ir, other: impl Into<Op>) -> bool {
        entries(ir, other.into()).iter().all(|entry| self.attr(ir, entry.name.as_str(ir)) == Some(entry.value))
    }
}

impl Value {
    /// The op whose result this is, if it is a `T` that can be merged into `user` [without loss](Op::has_attrs_of).
    pub fn mergeable_into<T: OpView>(self, ir: &Ir, user: impl Into<Op>) -> Option<T> {
        self.defined_by(ir).filter(|&producer: &T| user.into().has_attrs_of(ir, producer))
    }
}
