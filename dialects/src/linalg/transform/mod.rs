//! Tiling, fusing and lowering structured ops. All of it works through [`DynLinalgOp`], so it
//! applies to a named op of another crate too.
//!
//! Each function expects verified IR. When it declines it says why, and has changed nothing.

mod alias;
mod chains;
mod dependence;
mod fuse_buffers;
mod fuse_tensors;
mod generalize;
mod legality;
mod loops;
mod part;
mod tile;
mod tile_and_fuse;

use std::fmt;

use opsmith::{GreedyOptions, Ir, Op, Patterns};

use super::DynLinalgOp;
pub use super::{ConvertToLoops, GeneralizeNamedOps, TileAndFuse};
pub use alias::may_alias;
pub use dependence::{Dependence, DependenceGraph, DependenceKind};
pub use fuse_tensors::fuse_tensor_producer;
pub use generalize::generalize;
pub use loops::convert_to_loops;
pub use tile::{TiledOp, tile};

/// Why a transformation was not made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declined {
    kind: DeclinedKind,
    reason: String,
}

/// What stood in the way of a transformation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeclinedKind {
    /// The request would change nothing.
    NothingToDo,
    /// A tile size is negative.
    InvalidSize,
    /// The op, its operands or its place have a form that the transformation does not handle.
    Unsupported,
    /// Reads, writes or the steps of a reduction might change their order.
    Hazard,
    /// The result would be too large, or nest too deep.
    Limit,
}

impl Declined {
    /// What stood in the way.
    pub fn kind(&self) -> DeclinedKind {
        self.kind
    }
}

impl DeclinedKind {
    fn error(self, reason: impl Into<String>) -> Declined {
        Declined { kind: self, reason: reason.into() }
    }

    fn require(self, holds: bool, reason: &str) -> Result<(), Declined> {
        if holds { Ok(()) } else { Err(self.error(reason)) }
    }
}

impl fmt::Display for Declined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Declined {}

/// Applies `rewrite` to each structured op within `root` that it accepts, and folds and simplifies as MLIR's passes do.
fn rewrite_all<T: 'static>(ir: &mut Ir, root: Op, rewrite: fn(&mut Ir, DynLinalgOp) -> Result<T, Declined>) {
    let mut patterns = Patterns::new();
    patterns.add(move |op: DynLinalgOp, r| rewrite(r, op).ok().map(drop));
    ir.apply_patterns_with(root, &patterns, GreedyOptions::new().top_down(false).merge_blocks(true));
}
