//! How much work one run of the greedy driver may do.

use crate::context::{DenseElementsAttr, ShapedType, dense_bytes};
use crate::ir::{Ir, Op};
use crate::support::limits::{FOLDED_BYTES, REWRITES};

/// So many rewrites, which compute constants of so many bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Budget {
    pub(super) rewrites: usize,
    bytes: usize,
}

impl Budget {
    /// The budget for a region with these `ops`, some of which may have been erased already. What is allowed
    /// whatever the size is divided among `shares` runs.
    pub fn new(ir: &Ir, ops: &[Op], shares: usize) -> Self {
        let size = |op: &Op| {
            let result = op.is_live(ir).then(|| op.results(ir).first())?.filter(|it| it.ty(ir).is::<ShapedType>(ir))?;
            Some(result.constant(ir)?.cast::<DenseElementsAttr>(ir)?.bytes(ir)?.len())
        };
        let given: usize = ops.iter().filter_map(size).sum();
        Self { rewrites: REWRITES.divided(shares).of(ops.len()), bytes: FOLDED_BYTES.divided(shares).of(given) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { rewrites: self.rewrites.saturating_add(other.rewrites), bytes: self.bytes.saturating_add(other.bytes) }
    }

    pub fn is_spent(self) -> bool {
        self.rewrites == 0 || self.bytes == 0
    }

    /// Counts one rewrite, and the constants that were computed since `dense_bytes` was `counted`.
    pub(super) fn charge(&mut self, counted: &mut usize) {
        let computed = dense_bytes().wrapping_sub(*counted);
        *counted = counted.wrapping_add(computed);
        (self.rewrites, self.bytes) = (self.rewrites - 1, self.bytes.saturating_sub(computed));
    }
}
