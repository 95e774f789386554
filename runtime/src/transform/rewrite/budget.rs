//! How much work one run of the greedy driver may do.

use std::sync::atomic::Ordering;

use crate::context::DenseElementsAttr;
use crate::dialect::Trait;
use crate::ir::{Ir, Op};
use crate::support::limits::{FOLDED_BYTES, REWRITES};

pub(super) struct Budget {
    rewrites: usize,
    /// What the context's count of dense bytes may rise to.
    dense_bytes: usize,
}

impl Budget {
    /// The budget for a region with these `ops`, some of which may have been erased already.
    pub fn new(ir: &Ir, ops: &[Op], max_rewrites: Option<usize>) -> Self {
        let size =
            |op: &Op| Some(op.results(ir).first()?.constant(ir)?.cast::<DenseElementsAttr>(ir)?.bytes(ir)?.len());
        let given: usize =
            ops.iter().filter(|op| op.is_live(ir) && op.has_trait(ir, Trait::ConstantLike)).filter_map(size).sum();
        Self {
            rewrites: max_rewrites.unwrap_or(REWRITES.of(ops.len())),
            dense_bytes: ir.dense_bytes.load(Ordering::Relaxed).saturating_add(FOLDED_BYTES.of(given)),
        }
    }

    pub fn is_spent(&self) -> bool {
        self.rewrites == 0
    }

    /// Counts one rewrite, and the constants that were computed up to it.
    pub fn charge(&mut self, ir: &Ir) {
        let has_room = ir.dense_bytes.load(Ordering::Relaxed) <= self.dense_bytes;
        self.rewrites = if has_room { self.rewrites - 1 } else { 0 };
    }
}
