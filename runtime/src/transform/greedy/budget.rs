//! How much work one run of the greedy driver may do.

use crate::context::{DenseElementsAttr, ShapedType, dense_bytes};
use crate::ir::{Ir, Op};
use crate::support::limits::{FOLDED_BYTES, REWRITES};

pub(super) struct Budget {
    rewrites: usize,
    /// The count of dense bytes at the start, and how far it may rise.
    first_bytes: usize,
    most_bytes: usize,
}

impl Budget {
    /// The budget for a region with these `ops`, some of which may have been erased already. What is allowed
    /// whatever the size is divided among `shares` runs.
    pub fn new(ir: &Ir, ops: &[Op], max_rewrites: Option<usize>, shares: usize) -> Self {
        let size = |op: &Op| {
            let result = op.is_live(ir).then(|| op.results(ir).first())?.filter(|it| it.ty(ir).is::<ShapedType>(ir))?;
            Some(result.constant(ir)?.cast::<DenseElementsAttr>(ir)?.bytes(ir)?.len())
        };
        let given: usize = ops.iter().filter_map(size).sum();
        Self {
            rewrites: max_rewrites.unwrap_or(REWRITES.divided(shares).of(ops.len())),
            first_bytes: dense_bytes(),
            most_bytes: FOLDED_BYTES.divided(shares).of(given),
        }
    }

    pub fn is_spent(&self) -> bool {
        self.rewrites == 0
    }

    /// Counts one rewrite, and the constants that were computed up to it.
    pub fn charge(&mut self) {
        let has_room = dense_bytes().wrapping_sub(self.first_bytes) <= self.most_bytes;
        self.rewrites = if has_room { self.rewrites - 1 } else { 0 };
    }
}
