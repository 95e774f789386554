//! The outputs of a checked spec. They must not know who asks for them, or where they are written.

pub(crate) mod docs;
pub(crate) mod rust;
