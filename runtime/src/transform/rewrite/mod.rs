//! Folding and pattern rewriting.

mod attrs;
mod block_arguments;
mod budget;
mod constants;
mod dead_code;
pub(crate) mod declared;
mod folding;
mod gives;
mod greedy;
pub(crate) mod laws;
mod merge_blocks;
pub(super) mod patterns;
mod placement;
mod reachability;
mod rewriter;
mod side_table;
mod signature;
mod trace;
mod worklist;

pub(crate) use constants::Constants;
pub use gives::{GivesAttr, GivesTypes, GivesValues};
#[cfg(feature = "convert")]
pub(crate) use greedy::is_used_early;
pub use greedy::{GreedyOptions, GreedyOutcome};
pub use patterns::Patterns;
pub use rewriter::Rewriter;
pub(crate) use side_table::SideTable;
pub(crate) use signature::Signature;
pub(crate) use trace::Rewriting;
