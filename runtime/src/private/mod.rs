//! What only generated code calls. It is a contract between crates of one version, not a public API.
//!
//! Accessors trust an op to have its declared shape, and panic with its name where it has not.

#![allow(missing_docs, reason = "each item serves the generated method of a like name")]

mod attrs;
mod bodies;
pub mod codec;
mod composites;
mod defs;
pub mod directive;
mod draft;
mod enums;
pub mod hooks;
mod parts;
#[cfg(feature = "passes")]
mod passes;
pub mod patterns;
pub mod scope;
mod views;

pub use opsmith_macros::expand_dialect;
pub use opsmith_ods::schema;

pub use self::attrs::*;
pub use self::bodies::*;
pub use self::composites::*;
pub use self::defs::*;
pub use self::draft::Draft;
pub use self::enums::*;
pub use self::parts::*;
#[cfg(feature = "passes")]
pub use self::passes::*;
pub use self::views::*;
pub use crate::context::attrs::param::Param;
pub use crate::context::expect_valid;
pub use crate::dialect::{Asked, Hook, Implementation, Subject, asks};
pub use crate::interfaces::cast::casts_if;
pub use crate::interfaces::flow::declared_successors;
pub use crate::interfaces::safety::speculatable_if;
pub use crate::text::format::enums::keywords;
#[cfg(feature = "passes")]
pub use crate::transform::pass::DeclaredPass;
pub use crate::{
    __bit_enum as bit_enum, __def_view as def_view, __dynamic_view as dynamic_view, __handle_view as handle_view,
    __int_enum as int_enum, __needs_passes as needs_passes, __op_view as op_view, __share_files as share_files,
};

use crate::dialect::Registry;

/// Keeps the files of a spec for the specs that are loaded later.
#[cfg(feature = "load")]
pub fn keep_files(registry: &mut Registry, files: &'static [(&'static str, &'static str)]) {
    registry.spec_files.push(files);
}

#[cfg(feature = "load")]
#[doc(hidden)]
#[macro_export]
macro_rules! __share_files {
    ($registry:ident, $($files:tt)*) => { $crate::__private::keep_files($registry, &[$($files)*]) };
}

/// A program that cannot load specs does not carry their text.
#[cfg(not(feature = "load"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __share_files {
    ($($ignored:tt)*) => {};
}

/// Adds a spec to `registry`, and says whether it was new there.
#[track_caller]
pub fn register(registry: &mut Registry, spec: &'static schema::Spec, hooks: &'static [Hook]) -> bool {
    match registry.add(spec, hooks) {
        Ok(is_new) => is_new,
        Err(clash) => panic!("{clash}"),
    }
}

#[cfg(feature = "passes")]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_passes {
    () => {};
}

#[cfg(not(feature = "passes"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_passes {
    () => {
        ::core::compile_error!("this spec declares a pass, so opsmith needs `features = [\"passes\"]` in Cargo.toml");
    };
}
