//! The pipeline and its callers: the macro, `--load`, the command line and build scripts. No other folder knows them.

#[cfg(feature = "cli")]
pub mod cli;
pub mod expansion;
#[cfg(feature = "generator")]
pub(crate) mod generator;
pub mod load;
pub(crate) mod pipeline;
pub(crate) mod refused;
#[cfg(feature = "cli")]
pub mod survey;
#[cfg(all(test, feature = "cli"))]
mod tests;
