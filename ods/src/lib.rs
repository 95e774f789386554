//! Reads op definitions written in TableGen, checks them and generates code from them.

#[doc(hidden)]
pub mod schema;

#[cfg(feature = "frontend")]
mod diagnostic;
#[cfg(feature = "frontend")]
mod source;
#[cfg(feature = "frontend")]
mod tablegen;
