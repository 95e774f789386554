//! Where the IR has been edited, so that the verifier can pass over the rest.

use crate::dialect::Trait;
use crate::ir::{Block, Ir, Op};
use crate::support::List;

/// Far smaller than a journal of the changes. By the time it is read, its handles may have been erased.
#[derive(Default)]
pub(crate) struct Edits {
    /// For each edit, the nearest isolated op around it, or else the outermost. An op may be listed again.
    pub scopes: List<Op>,
    /// The block of the last edit.
    pub(super) latest: Option<Block>,
    /// The ops that were edited, and have been verified since.
    pub verified: List<Op>,
    /// Whether the verifier is going to look at these edits.
    pub(super) are_due: bool,
}

impl Edits {
    /// What is left to verify once `op` has been. An edit of `op` itself lies in the scope around it.
    pub fn after_verifying(self, ir: &Ir, op: Op) -> Self {
        let scopes = self.scopes.into_iter().filter(|&scope| scope.is_live(ir) && !op.contains(ir, scope)).collect();
        Self { scopes, verified: [op].into(), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.scopes.is_empty() && self.verified.is_empty()
    }
}

impl Ir {
    /// Runs `edit` and returns where it edited. An enclosing call sees only what is [handed on](Self::hand_on).
    pub(crate) fn track_edits<T>(&mut self, are_due: bool, edit: impl FnOnce(&mut Ir) -> T) -> (T, Edits) {
        let outer = self.edits.replace(Edits { are_due, ..Edits::default() });
        let result = edit(self);
        (result, std::mem::replace(&mut self.edits, outer).unwrap_or_default())
    }

    pub(crate) fn hand_on(&mut self, edits: Edits) {
        if let Some(outer) = &mut self.edits {
            outer.scopes.extend(edits.scopes);
            outer.verified.extend(edits.verified);
            outer.latest = None;
        }
    }

    /// Whether the IR is as valid as the running pass found it, and is to be verified after that pass.
    pub(crate) fn awaits_first_edit(&self) -> bool {
        self.edits.as_ref().is_some_and(|edits| edits.are_due && edits.is_empty())
    }

    /// Says that `op` came into its block, or changed.
    #[inline(never)]
    pub(super) fn touch_beside(&mut self, op: Op) {
        match op.parent_block(self) {
            Some(block) if !self.has_turn(op) => self.touch(block),
            _ => {
                self.note_edit(op);
                self.add_scope(op.parent_op(self).unwrap_or(op));
            }
        }
    }

    /// Says that the ops of `block` changed. A block that is in no op is touched again when it is put into one.
    #[inline]
    pub(super) fn touch(&mut self, block: Block) {
        if self.edits.as_ref().is_some_and(|edits| edits.latest != Some(block))
            && let Some(holder) = block.parent_op(self)
        {
            self.touch_within(holder).latest = Some(block);
        }
    }

    /// Says that the regions of `holder` changed. Edits must be tracked.
    #[inline(never)]
    pub(super) fn touch_within(&mut self, holder: Op) -> &mut Edits {
        let scope = self.add_scope(holder);
        self.note_edit(scope);
        self.edits.get_or_insert_default()
    }

    fn add_scope(&mut self, mut op: Op) -> Op {
        while let Some(parent) = op.parent_op(self).filter(|_| !op.has_trait(self, Trait::IsolatedFromAbove)) {
            op = parent;
        }
        if let Some(edits) = &mut self.edits {
            edits.scopes.extend((edits.scopes.last() != Some(&op)).then_some(op));
            edits.latest = None;
        }
        op
    }
}
