//! A journal of changes, which the IR keeps itself so that no way of editing can bypass it.

use crate::ir::{Block, Ir, Op, Region, Value};

/// One change to the IR. By the time it is read, its handle may have been erased.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// The op was put into a block, or moved, with all that it holds.
    Inserted(Op),
    /// The op's operands, attributes, types, successors, blocks or block arguments changed.
    Modified(Op),
    /// The op was erased.
    Erased(Op),
    /// The value lost a use.
    LostUse(Value),
    /// A branch to the block was erased or now goes elsewhere.
    LostPredecessor(Block),
}

impl Ir {
    /// Runs `edit` and leaves what it changed in `changes`, whose memory is used again. An enclosing call sees the
    /// changes too.
    #[inline]
    pub(crate) fn track_changes_in<T>(&mut self, changes: &mut Vec<Change>, edit: impl FnOnce(&mut Ir) -> T) -> T {
        changes.clear();
        let outer = self.journal.replace(std::mem::take(changes));
        let result = edit(self);
        *changes = std::mem::replace(&mut self.journal, outer).unwrap_or_default();
        if let Some(outer) = &mut self.journal {
            outer.extend_from_slice(changes);
        }
        result
    }

    /// Whether anybody is told of changes.
    #[inline]
    pub(super) fn is_followed(&self) -> bool {
        self.journal.is_some() || self.edits.is_some()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn record(&mut self, change: Change) {
        if let (Change::Inserted(op) | Change::Modified(op), Some(_)) = (change, &self.edits) {
            self.touch_beside(op);
        }
        if let Some(journal) = &mut self.journal {
            journal.push(change);
        }
    }

    pub(super) fn record_region_change(&mut self, region: Option<Region>) {
        if let Some(op) = region.filter(|_| self.is_followed()).and_then(|region| region.parent_op(self)) {
            if self.edits.is_some() {
                self.touch_within(op);
            }
            self.journal.iter_mut().for_each(|journal| journal.push(Change::Modified(op)));
        }
    }
}
