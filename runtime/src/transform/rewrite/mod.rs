//! Folding and pattern rewriting.

mod attrs;
pub(crate) mod declared;
mod folding;
mod gives;
pub(crate) mod laws;
pub(super) mod patterns;
mod placement;
mod rewriter;
mod trace;

pub use gives::{GivesAttr, GivesTypes, GivesValues};
pub use patterns::Patterns;
pub use rewriter::Rewriter;
pub(crate) use trace::Rewriting;
