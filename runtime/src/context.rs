//! The owner of everything that is interned.

use std::fmt;
use std::sync::atomic::{AtomicU32, AtomicUsize};

use crate::attrs::{AttrData, Extent, Resources};
use crate::intern::{IdentData, Interner};
use crate::owner::Owner;
use crate::types::TypeData;
use crate::{Attr, Ident, Type};

/// Holds the types, attributes, names and locations of one `Ir`.
///
/// They are made through a shared reference, from any thread, and live as long as the context. A handle means nothing
/// to another context.
pub struct Context {
    pub(crate) idents: Interner<IdentData>,
    pub(crate) types: Interner<(TypeData<'static>, Extent)>,
    pub(crate) attrs: Interner<(AttrData<'static>, Extent)>,
    /// The file names of locations, numbered densely so that a location has room for the number.
    pub(crate) files: Interner<Ident>,
    pub(crate) affine: crate::affine::Storage,
    pub(crate) catalog: crate::registry::Catalog,
    pub(crate) resources: Resources,
    pub(crate) external_resources: crate::parse::resources::ExternalResources,
    pub(crate) distinct_count: AtomicU32,
    /// The size of all dense numbers that were made into attributes, each time that they were.
    pub(crate) dense_bytes: AtomicUsize,
}

impl Context {
    pub(crate) fn new() -> Self {
        let mut cx = Self {
            idents: Interner::default(),
            types: Interner::default(),
            attrs: Interner::default(),
            files: Interner::default(),
            affine: Default::default(),
            catalog: Default::default(),
            external_resources: Default::default(),
            resources: Resources::default(),
            distinct_count: AtomicU32::new(0),
            dense_bytes: AtomicUsize::new(0),
        };
        let empty = Ident::new(&cx, "");
        debug_assert_eq!(empty, Ident::EMPTY);
        Type::intern_constants(&cx);
        Attr::intern_constants(&cx);
        // The constants are the same in every context. A location has no room for the owner of its file.
        let owner = Owner::next();
        (cx.idents.owner, cx.types.owner, cx.attrs.owner) = (owner, owner, owner);
        cx.affine.set_owner(owner);
        cx
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").finish_non_exhaustive()
    }
}

/// Why a type or attribute cannot be made from the given parameters, or an op's result types from its other parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidParameters(String);

impl InvalidParameters {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0
    }

    pub(crate) fn unless(holds: bool, message: &str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(message)) }
    }
}

impl fmt::Display for InvalidParameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InvalidParameters {}

impl From<String> for InvalidParameters {
    fn from(message: String) -> Self {
        Self::new(message)
    }
}

impl From<&str> for InvalidParameters {
    fn from(message: &str) -> Self {
        Self::new(message)
    }
}

impl From<InvalidParameters> for String {
    fn from(error: InvalidParameters) -> Self {
        error.0
    }
}

/// Turns the refusal of a `try_new` into the documented panic of its `new`.
#[track_caller]
pub(crate) fn expect_valid<T>(result: Result<T, InvalidParameters>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
