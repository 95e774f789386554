//! Writes MLIR's text form.
//!
//! Alias definitions come first in a file, but are known only once everything has been printed. So a [`Printer`] makes
//! one pass into a buffer and leaves a marker wherever the text depends on the rest of the file. `aliases` numbers what
//! the markers refer to, and `output` writes the buffer with each marker replaced.

mod affine;
mod aliases;
mod attrs;
mod dense;
mod dialect;
mod display;
#[cfg(feature = "bytecode")]
mod fragment;
mod location;
mod marker;
pub(crate) mod op;
mod output;
mod printer;
mod types;

pub(crate) use dialect::is_one_group;
#[cfg(feature = "bytecode")]
pub(crate) use fragment::{Mention, fragment};
pub use printer::Printer;

/// Whether `byte` may be in a name that follows `%`, `^`, `#` or `!`.
fn is_in_prefixed_name(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'$' | b'.' | b'_' | b'-')
}
