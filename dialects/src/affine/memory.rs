//! Loads, stores and prefetches.

use opsmith::{AppliedMap, Folded, Folder, Ir, Rewriter};

use super::apply::replace_map;
use super::ranges::Narrow;
use super::{Compose, DynAffineAccess};
use crate::memref::fold_cast_operands;

impl DynAffineAccess {
    /// The map together with its operands.
    pub fn subscripts(self, ir: &Ir) -> AppliedMap {
        AppliedMap::new(self.map(ir), self.indices(ir))
    }
}

/// The folder and the pattern of every access.
pub(super) struct Access;

impl Access {
    /// Looks through a cast of the memref.
    pub fn fold(&self, op: DynAffineAccess, f: &mut Folder<'_>) -> Option<Folded> {
        let position = op.operands(f).len() - op.indices(f).len() - 1;
        fold_cast_operands(f, *op, position..position + 1)
    }

    pub fn canonicalize(&self, op: DynAffineAccess, r: &mut Rewriter<'_>) -> Option<()> {
        let old = op.subscripts(r);
        Some(old.composed(r).narrowed(r)).filter(|new| *new != old).map(|new| replace_map(r, *op, &old, &new))
    }
}
