//! What only generated code calls. It is a contract between crates of one version, not a public API.
//!
//! Accessors trust an op to have its declared shape, and panic with its name where it has not.

#![allow(missing_docs, reason = "each item serves the generated method of a like name")]

mod attrs;
pub mod codec;
mod defs;
pub mod directive;
mod draft;
mod enums;
pub mod hooks;
mod parts;
pub mod patterns;
pub mod scope;
mod views;

pub use opsmith_macros::expand_dialect;
pub use opsmith_ods::schema;

pub use self::attrs::*;
pub use self::defs::*;
pub use self::draft::Draft;
pub use self::enums::*;
pub use self::parts::*;
pub use self::views::*;
pub use crate::attrs::param::Param;
pub use crate::hooks::{Hook, Implementation, Subject};
pub use crate::{
    __attr_view as attr_view, __bit_enum as bit_enum, __dynamic_view as dynamic_view, __handle_view as handle_view,
    __int_enum as int_enum, __op_view as op_view, __type_view as type_view,
};

use crate::Registry;

/// Adds a spec to `registry`, and says whether it was new there.
#[track_caller]
pub fn register(registry: &mut Registry, spec: &'static schema::Spec, hooks: &'static [Hook]) -> bool {
    match registry.add(spec, hooks) {
        Ok(is_new) => is_new,
        Err(clash) => panic!("{clash}"),
    }
}
