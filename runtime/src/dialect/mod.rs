//! What is known of each dialect: the tables of its spec, its hooks, and the registry that gathers them.
//!
//! It stores hooks and never calls one. It must not know what any op, the verifier or a pass does.

pub mod asks;
mod attr_text;
mod catalog;
mod def_info;
mod expand;
mod hooks;
mod interface;
mod op_kind;
pub(crate) mod plan;
mod registry;
mod syntax;

pub use attr_text::AttrText;
pub(crate) use catalog::{Catalog, address};
pub(crate) use def_info::{DefInfo, Spelling};
pub use hooks::*;
pub use interface::*;
pub use op_kind::*;
pub use opsmith_ods::schema::{EffectKind, NativeTrait as Trait};
pub use registry::*;
pub(crate) use syntax::*;
