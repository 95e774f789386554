//! Reads op definitions written in TableGen, checks them and generates code from them.

#[doc(hidden)]
pub mod schema;
