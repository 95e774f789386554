//! Interned names, types, attributes, affine maps and locations, and the diagnostics that point at those.
//!
//! Nothing here knows ops, or what a spec says. The type or attribute of a dialect is a number and some parameters.

#[macro_use]
mod view;

pub(crate) mod affine;
pub(crate) mod attrs;
mod debug;
mod diagnostics;
pub(crate) mod external_resources;
pub(crate) mod intern;
mod invalid_parameters;
pub(crate) mod location;
pub(crate) mod types;

use std::sync::atomic::AtomicU32;

use hashbrown::HashSet;

pub use affine::*;
pub use attrs::*;
pub use diagnostics::*;
pub use intern::*;
pub use invalid_parameters::*;
pub use location::*;
pub use types::*;

use crate::forward::Catalog;
use crate::support::owner::Owner;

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
    pub(crate) affine: affine::Storage,
    /// Held here so that higher folders can reach it from a `&Context`.
    pub(crate) catalog: Catalog,
    /// The dialects that a foreign spec declares or mentions, of which C++ may define more.
    pub(crate) open_dialects: HashSet<&'static str>,
    /// The types of dialects that a vector can hold.
    pub(crate) vector_elements: HashSet<DefId>,
    pub(crate) resources: Resources,
    /// What other tools have left under `external_resources`. It is kept only to be printed again.
    pub(crate) external_resources: boxcar::Vec<external_resources::Group>,
    pub(crate) distinct_count: AtomicU32,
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
            open_dialects: HashSet::new(),
            vector_elements: HashSet::new(),
            external_resources: Default::default(),
            resources: Resources::default(),
            distinct_count: AtomicU32::new(0),
        };
        let empty = Ident::new(&cx, "");
        debug_assert_eq!(empty, Ident::EMPTY);
        Type::intern_constants(&cx);
        Attr::intern_constants(&cx);
        // Owners are set last, since the constants above belong to every context. File numbers get none, as a location
        // has no bits to spare.
        let owner = Owner::next();
        (cx.idents.owner, cx.types.owner, cx.attrs.owner) = (owner, owner, owner);
        (cx.affine.exprs.owner, cx.affine.maps.owner, cx.affine.sets.owner) = (owner, owner, owner);
        cx
    }
}

crate::support::debug_by_name!(Context);
