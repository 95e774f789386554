//! What the fuzz targets check, as plain functions over bytes that panic on a finding.

#[cfg(feature = "format")]
mod choices;
#[cfg(feature = "format")]
pub mod filecheck;
#[cfg(feature = "format")]
pub mod format;
#[cfg(feature = "ir")]
pub mod ir;
mod keep_going;
#[cfg(feature = "format")]
pub mod literal;
mod small_stack;
#[cfg(feature = "spec")]
pub mod spec;

pub use keep_going::passes_or_is_kept;
pub use small_stack::on_small_stack;
