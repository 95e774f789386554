//! The ops that the greedy driver has yet to visit.

use smallvec::SmallVec;

use super::SideTable;
use crate::ir::{Block, Change, Ir, Op, Region, Value};

/// How often in one round an op is visited again because something within it changed. Its patterns may look at its
/// whole body, so doing that after every change would be quadratic; the next round sees it in any case.
const MAX_REVISITS: u8 = 24;

/// How many uses of a value are looked at to tell whether it is down to one user.
const MAX_USES_SCANNED: usize = 16;

/// A stack of distinct ops within one region.
pub(super) struct Worklist {
    scope: Region,
    stack: Vec<Op>,
    is_queued: SideTable<bool>,
    /// These are counted for an op's first block, which stays the same when a pattern rebuilds the op around it.
    revisits: SideTable<Option<(Block, u8)>>,
}

impl Worklist {
    pub fn new(scope: Region) -> Self {
        Self { scope, stack: Vec::with_capacity(128), is_queued: SideTable::default(), revisits: SideTable::default() }
    }

    /// Adds an op that is known to be in scope.
    #[inline]
    pub fn push(&mut self, op: Op) {
        if !self.is_queued.replace(op.index(), true) {
            self.stack.push(op);
        }
    }

    pub fn reverse(&mut self) {
        self.stack.reverse();
    }

    pub fn pop(&mut self, ir: &Ir) -> Option<Op> {
        let op = std::iter::from_fn(|| self.stack.pop()).find(|op| op.is_live(ir))?;
        self.is_queued.replace(op.index(), false);
        Some(op)
    }

    /// Adds the ops that `change` may have made foldable, rewritable or dead.
    pub fn follow(&mut self, ir: &Ir, change: Change) {
        match change {
            Change::Inserted(op) | Change::Modified(op) if op.is_live(ir) => self.push_with_ancestors(ir, op),
            Change::LostUse(value) if value.is_live(ir) && has_at_most_one_user(ir, value) => {
                if let Some(op) = value.defining_op(ir) {
                    self.push_with_ancestors(ir, op);
                }
            }
            // The mark is cleared because a new op may reuse this index.
            Change::Erased(op) => *self.is_queued.get_mut(op.index()) = false,
            _ => {}
        }
    }

    fn push_with_ancestors(&mut self, ir: &Ir, op: Op) {
        let (mut outward, mut next) = (SmallVec::<[Op; 8]>::new(), Some(op));
        loop {
            let Some((op, region)) = next.and_then(|op| Some((op, op.parent_region(ir)?))) else { return };
            outward.push(op);
            if region == self.scope {
                break;
            }
            next = region.parent_op(ir);
        }
        for op in outward {
            if !self.is_queued.get(op.index()) && self.count_revisit(ir, op) {
                self.push(op);
            }
        }
    }

    /// Counts a visit of `op`, and says whether it is within [`MAX_REVISITS`].
    fn count_revisit(&mut self, ir: &Ir, op: Op) -> bool {
        let Some(body) = op.regions(ir).first().and_then(|region| region.entry(ir)) else { return true };
        let entry = self.revisits.get_mut(body.index());
        let earlier = entry.filter(|&(block, _)| block == body).map_or(0, |(_, count)| count);
        *entry = Some((body, earlier.saturating_add(1)));
        earlier < MAX_REVISITS
    }
}

fn has_at_most_one_user(ir: &Ir, value: Value) -> bool {
    let mut users = value.users(ir);
    let first = users.next();
    users.by_ref().take(MAX_USES_SCANNED).all(|user| Some(user) == first) && users.next().is_none()
}
