//! Tests of the runtime, its `opt` tool and the bundled dialects that a `.mlir` file cannot express.

mod bytecode;
#[cfg(feature = "default")]
mod dataflow;
mod declared_passes;
mod docs;
mod driver;
#[cfg(feature = "default")]
mod eval;
mod file_tests;
mod generate;
#[cfg(feature = "default")]
mod generated_tests;
mod graph;
#[cfg(feature = "default")]
mod large;
mod laws;
mod library;
#[cfg(feature = "default")]
mod limits;
mod passes;
mod patterns;
#[cfg(feature = "default")]
mod random_branches;
#[path = "../files/rewriting.rs"]
mod rewriting;
#[cfg(feature = "default")]
mod symbols;
#[path = "../files/syntax.rs"]
mod syntax;
#[cfg(feature = "default")]
mod threads;
#[cfg(feature = "default")]
mod transform;
