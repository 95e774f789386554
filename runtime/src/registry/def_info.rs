//! What a context knows about a type or attribute that a dialect defines.

use opsmith_ods::schema;

use crate::hooks::{Hooks, Interfaces};

pub(crate) struct DefInfo {
    pub schema: &'static schema::Def,
    pub hooks: Hooks,
    pub interfaces: Interfaces,
}

impl DefInfo {
    pub(super) fn new(schema: &'static schema::Def, hooks: Hooks) -> Self {
        Self { schema, hooks, interfaces: Interfaces::declared(schema.traits, hooks) }
    }

    /// Whether it lists the trait or interface of this name, or had that interface attached.
    pub fn has_trait_named(&self, name: &str) -> bool {
        self.schema.traits.iter().any(|listed| listed.name == name)
            || self.interfaces.iter().any(|own| own.name == name)
    }
}
