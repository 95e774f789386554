//! The Rust that a spec asks for: the traits that authors implement, and the table through which the runtime calls them.

pub mod asks;
mod interface;
mod table;
mod traits;

pub(crate) use interface::Interfaces;
pub use interface::{HasInterface, Implementation, Implements, Subject};
pub use table::Hook;
pub(crate) use table::Hooks;
pub use traits::*;
