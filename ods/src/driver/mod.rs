//! The pipeline and its callers: the macro, `--load`, the command line, the language server and build scripts. No
//! other folder knows them.

mod call;
#[cfg(feature = "cli")]
pub mod cli;
pub mod expansion;
#[cfg(feature = "generator")]
pub(crate) mod generator;
pub mod load;
#[cfg(feature = "lsp")]
mod lsp;
pub(crate) mod pipeline;
pub(crate) mod refused;
#[cfg(feature = "cli")]
pub mod survey;
#[cfg(all(test, feature = "cli"))]
mod tests;
