//! The resources of other tools.

use std::sync::{Mutex, PoisonError};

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

/// What other tools have left under `external_resources`. It is kept only to be printed again.
#[derive(Default)]
pub(crate) struct ExternalResources(Mutex<Vec<Group>>);

impl ExternalResources {
    pub fn groups(&self) -> Vec<Group> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn add(&self, group: Group) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(group);
    }
}
