//! Folding, patterns, the pass manager and the generic passes.
//!
//! They know an op only by its traits and interfaces, and must not know files or the command line.

#[cfg(feature = "convert")]
pub(crate) mod convert;
pub mod dataflow;
mod hooks;
pub(crate) mod pass;
pub mod passes;
mod references;
pub(crate) mod rewrite;
mod standard;
mod symbols;
mod type_converter;

pub use hooks::*;
pub use pass::*;
pub use rewrite::*;
