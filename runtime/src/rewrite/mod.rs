//! Folding and pattern rewriting.

mod fold;
mod patterns;
mod rewriter;

pub use fold::{FoldResult, Folded, Folder};
pub use patterns::Patterns;
pub use rewriter::Rewriter;
