//! Reads op definitions written in TableGen, checks them and generates code from them.
//!
//! Most authors use this crate only through `opsmith::dialect!` and the program `opsmith-tblgen`, which the default
//! feature `cli` builds. A build script turns the defaults off and the feature `generator` on, and calls `Generator`.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod schema;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod survey;

#[cfg(feature = "frontend")]
mod check;
#[cfg(feature = "frontend")]
mod diagnostic;
#[cfg(feature = "frontend")]
mod emit;
#[cfg(feature = "frontend")]
#[doc(hidden)]
pub mod expansion;
#[cfg(feature = "frontend")]
mod foreign;
#[cfg(feature = "frontend")]
mod format;
#[cfg(feature = "generator")]
mod generator;
#[cfg(feature = "frontend")]
mod leak;
#[cfg(feature = "frontend")]
mod literal;
#[cfg(feature = "frontend")]
#[doc(hidden)]
pub mod load;
#[cfg(feature = "frontend")]
mod lower;
#[cfg(feature = "frontend")]
mod model;
#[cfg(feature = "frontend")]
mod pipeline;
#[cfg(feature = "frontend")]
mod prelude;
#[cfg(feature = "frontend")]
mod source;
#[cfg(feature = "frontend")]
mod stack;
#[cfg(feature = "frontend")]
mod tablegen;
#[cfg(all(test, feature = "cli"))]
mod tests;

#[cfg(feature = "generator")]
pub use generator::{Generated, Generator, Refused};
