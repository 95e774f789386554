//! What a context knows about a type or attribute that a dialect defines.

use std::sync::{OnceLock, RwLock};

use hashbrown::HashMap;
use opsmith_ods::schema;

use crate::attrs::SubElement;
use crate::format::Spelling;
use crate::hooks::{Hooks, Interfaces};

pub(crate) struct DefInfo {
    pub schema: &'static schema::Def,
    pub hooks: Hooks,
    pub interfaces: Interfaces,
    /// The default of each parameter, parsed on first use.
    pub defaults: Box<[OnceLock<crate::Param>]>,
    /// How each value that has been printed is written, if the format is ambiguous.
    pub spellings: RwLock<HashMap<SubElement, Spelling>>,
}

impl DefInfo {
    pub(super) fn new(schema: &'static schema::Def, hooks: Hooks) -> Self {
        let defaults = schema.params.iter().map(|_| OnceLock::new()).collect();
        Self {
            schema,
            hooks,
            defaults,
            spellings: RwLock::default(),
            interfaces: Interfaces::declared(schema.traits, hooks),
        }
    }

    /// Whether it lists the trait or interface of this name, or had that interface attached.
    pub fn has_trait_named(&self, name: &str) -> bool {
        self.schema.traits.iter().any(|listed| listed.name == name)
            || self.interfaces.iter().any(|own| own.name == name)
    }
}
