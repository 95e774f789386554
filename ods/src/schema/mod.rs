//! The description of a spec, as the runtime walks it.
//!
//! This is plain `&'static` data that builds with no dependency. The front end lowers a checked model to it once; the
//! emitter prints that as Rust statics, and a spec loaded at run time uses it as it is. Code appears only as a
//! [`HookId`]. Types and attributes appear as MLIR text, which the runtime parses on first use.
//!
//! The module is a contract between crates of one version, not a public API.

mod def;
mod format;
mod hook_traits;
mod law;
mod op;
mod pattern;
mod pred;
mod region;
mod requirement;
mod traits;

pub use def::*;
pub use format::*;
pub use hook_traits::*;
pub use law::*;
pub use op::*;
pub use pattern::*;
pub use pred::*;
pub use region::*;
pub use requirement::*;
pub use traits::*;

/// An index into the table of Rust functions that is generated beside a [`Spec`].
///
/// A spec that was loaded without compiling has an empty table, so every hook may turn out to be missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HookId(pub u32);

/// Everything that one spec declares, without the specs that it uses.
#[derive(Debug)]
pub struct Spec {
    /// The dialects declared here. An op, type or attribute may also belong to the dialect of a used spec.
    pub dialects: &'static [Dialect],
    /// The ops, in the order of their definitions.
    pub ops: &'static [Op],
    /// The `TypeDef`s.
    pub types: &'static [Def],
    /// The `AttrDef`s.
    pub attrs: &'static [Def],
    /// The declarative patterns, in the order of their definitions.
    pub patterns: &'static [Pattern],
}

/// A namespace of ops, types and attributes.
#[derive(Debug)]
pub struct Dialect {
    /// The prefix of every name in the dialect.
    pub name: &'static str,
    /// Whether its spec was written for C++. Several such specs may each declare the dialect and a part of it.
    pub is_foreign: bool,
    /// The dialects whose types and attributes are kept as opaque ones, if they are not registered.
    pub neighbours: &'static [&'static str],
    /// Whether it has types that its spec does not declare. They are kept as opaque ones.
    pub has_undeclared_types: bool,
    /// The same for attributes.
    pub has_undeclared_attrs: bool,
    /// Builds an op that yields a given constant.
    pub materialize_constant: Option<HookId>,
    /// Says what the inliner may do with the dialect's ops.
    pub inliner: Option<HookId>,
    /// Checks an attribute with this dialect's prefix, on any op.
    pub verify_op_attr: Option<HookId>,
    /// The version that bytecode records; 0 is not recorded.
    pub bytecode_version: u64,
    /// Encodes types and attributes in bytecode, and upgrades older files.
    pub bytecode: Option<HookId>,
}

/// Whether `name` needs no quotes in the text form.
#[inline]
pub fn is_bare_identifier(name: &[u8]) -> bool {
    matches!(name.first(), Some(b'a'..=b'z' | b'A'..=b'Z' | b'_')) && name.iter().all(|&byte| is_identifier_byte(byte))
}

/// Whether `byte` may follow the first of a bare identifier.
pub const fn is_identifier_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.')
}

/// Whether `name` can be that of a pass, or of one of its options.
pub fn is_pass_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric) && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
}
