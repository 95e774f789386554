//! Reads op definitions written in TableGen, checks them and generates code from them.
//!
//! Most authors use this crate only through `opsmith::dialect!` and the program `opsmith-tblgen`, which the default
//! feature `cli` builds. A build script turns the defaults off and the feature `generator` on, and calls `Generator`.

#[cfg(feature = "output")]
#[doc(hidden)]
pub mod flags;
#[doc(hidden)]
pub mod order;
#[cfg(feature = "output")]
#[doc(hidden)]
pub mod output;
#[doc(hidden)]
pub mod schema;

#[cfg(feature = "frontend")]
mod base;
#[cfg(feature = "frontend")]
mod check;
#[cfg(feature = "frontend")]
mod driver;
#[cfg(feature = "frontend")]
mod emit;
#[cfg(feature = "frontend")]
mod foreign;
#[cfg(feature = "frontend")]
mod format;
#[cfg(feature = "frontend")]
mod literal;
#[cfg(feature = "frontend")]
mod lower;
#[cfg(feature = "frontend")]
mod model;
#[cfg(feature = "frontend")]
mod read;
#[cfg(feature = "frontend")]
mod tablegen;

#[cfg(feature = "generator")]
pub use driver::generator::{Generated, Generator};
#[cfg(feature = "frontend")]
pub use driver::refused::{Mistake, Refused};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use driver::{cli, survey};
#[cfg(feature = "frontend")]
#[doc(hidden)]
pub use driver::{expansion, load};
