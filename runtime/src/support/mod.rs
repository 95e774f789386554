//! Numbers, lists and limits. Nothing here knows types or ops.

pub(crate) mod limits;
mod list;
pub(crate) mod number;
pub(crate) mod owner;

pub use list::List;
pub use number::{ApFloat, ApInt, FloatKind};

/// Whether `name` needs no quotes in the text form.
pub(crate) fn is_bare_identifier(name: &[u8]) -> bool {
    matches!(name.first(), Some(b'a'..=b'z' | b'A'..=b'Z' | b'_'))
        && name.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.'))
}
