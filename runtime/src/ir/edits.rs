//! Where the IR has been edited, so that the verifier can pass over the rest.

use hashbrown::HashSet;

use crate::ir::{Block, Ir, Op};

/// Far smaller than a journal of the changes. By the time it is read, its handles may have been erased.
#[derive(Default)]
pub(crate) struct Edits {
    /// The blocks in which an op came, went or changed. `None` stands for the ops that are in no block.
    pub blocks: HashSet<Option<Block>>,
    /// The one that was added last.
    latest: Option<Option<Block>>,
    /// The ops that were edited, and have been verified since.
    pub verified: Vec<Op>,
}

impl Edits {
    /// What is left to verify once `op` has been. The block that holds `op` stands for edits of `op` itself.
    pub fn after_verifying(mut self, ir: &Ir, op: Op) -> Self {
        let holder = |block: &Option<Block>| block.filter(|block| block.is_live(ir))?.parent_op(ir);
        self.blocks.retain(|block| holder(block).is_some_and(|holder| !op.contains(ir, holder)));
        Self { blocks: self.blocks, latest: None, verified: vec![op] }
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.verified.is_empty()
    }

    pub fn extend(&mut self, other: Self) {
        self.blocks.extend(other.blocks);
        self.verified.extend(other.verified);
    }
}

impl Ir {
    /// Runs `edit` and returns where it edited. An enclosing call sees only what is [handed on](Self::hand_on).
    pub(crate) fn track_edits<T>(&mut self, edit: impl FnOnce(&mut Ir) -> T) -> (T, Edits) {
        let outer = self.edits.replace(Edits::default());
        let result = edit(self);
        (result, std::mem::replace(&mut self.edits, outer).unwrap_or_default())
    }

    pub(crate) fn hand_on(&mut self, edits: Edits) {
        if let Some(outer) = &mut self.edits {
            outer.extend(edits);
        }
    }

    #[inline(never)]
    pub(super) fn touch_beside(&mut self, op: Op) {
        self.note_edit(op);
        self.touch(op.parent_block(self));
    }

    /// Says that an op has left `block`.
    #[inline]
    pub(super) fn touch_within(&mut self, block: Block) {
        if let Some(holder) = self.turn.as_ref().and_then(|_| block.parent_op(self)) {
            self.note_edit(holder);
        }
        self.touch(Some(block));
    }

    #[inline]
    fn touch(&mut self, block: Option<Block>) {
        if let Some(edits) = &mut self.edits
            && edits.latest.replace(block) != Some(block)
        {
            edits.blocks.insert(block);
        }
    }
}
