//! What the fuzz targets check, as plain functions over bytes that panic on a finding.

#[cfg(feature = "ir")]
pub mod ir;
mod small_stack;

pub use small_stack::on_small_stack;
