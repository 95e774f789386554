//! The names that Rust inside a spec sees, unless its module has others of the same spelling.

pub use crate::interfaces::*;
pub use crate::*;
