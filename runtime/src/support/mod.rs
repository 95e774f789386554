//! Numbers, lists and limits. Nothing here knows types or ops.

pub(crate) mod limits;
mod list;
pub(crate) mod number;
pub(crate) mod owner;

pub use list::List;
pub use number::{ApFloat, ApInt, FloatKind};
pub(crate) use opsmith_ods::schema::is_bare_identifier;
