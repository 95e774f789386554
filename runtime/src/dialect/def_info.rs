//! What a context knows about a type or attribute that a dialect defines.

use std::sync::{OnceLock, RwLock};

use hashbrown::HashMap;
use opsmith_ods::schema;

use crate::context::SubElement;
use crate::dialect::{Hooks, Interfaces};

pub(crate) struct DefInfo {
    pub schema: &'static schema::Def,
    pub hooks: Hooks,
    pub interfaces: Interfaces,
    /// The default of each parameter, parsed on first use.
    pub defaults: Box<[OnceLock<crate::context::Param>]>,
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

/// The ways to write a type or attribute. The first that reads back is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// As in MLIR.
    Usual,
    /// With the parameters that have their defaults.
    WithDefaults,
    /// With those, with spaces between all elements, and with the prefixes of parameters.
    Spread,
    /// `!dialect<"name" parameter(value) …>`, whatever the format.
    Generic,
}
