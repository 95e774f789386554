//! The resources of other tools.

use crate::context::{Ident, ResourceBlob};

/// The value of a resource.
#[derive(Clone)]
pub(crate) enum Entry {
    Bool(bool),
    String(Ident),
    Blob(ResourceBlob),
}

/// The resources of one dialect or tool.
#[derive(Clone)]
pub(crate) struct Group {
    pub name: Ident,
    pub entries: Vec<(Ident, Entry)>,
}
