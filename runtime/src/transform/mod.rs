//! Folding, patterns, the pass manager and the generic passes.
//!
//! They know an op only by its traits and interfaces, and must not know files or the command line.

#[cfg(feature = "convert")]
pub(crate) mod convert;
#[cfg(feature = "passes")]
pub mod dataflow;
#[cfg(feature = "passes")]
pub(crate) mod greedy;
mod hooks;
#[cfg(feature = "passes")]
pub(crate) mod pass;
#[cfg(feature = "passes")]
pub mod passes;
#[cfg(feature = "passes")]
mod references;
pub(crate) mod rewrite;
mod standard;
#[cfg(feature = "passes")]
mod symbols;
#[cfg(feature = "passes")]
mod type_converter;

#[cfg(feature = "passes")]
pub use greedy::*;
pub use hooks::*;
#[cfg(feature = "passes")]
pub use pass::*;
pub use rewrite::*;
