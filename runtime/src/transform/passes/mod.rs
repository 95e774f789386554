//! The passes that every [`Registry`] knows. They know an op only by its traits and interfaces.

mod canonicalize;
mod cse;
mod hoist;
mod inline;
mod references;
mod resolve_dims;

mod symbol_dce;

pub use canonicalize::Canonicalizer;
pub use cse::Cse;
pub use hoist::LoopInvariantCodeMotion;
pub use inline::Inliner;
pub use resolve_dims::ResolveResultDims;
pub use symbol_dce::SymbolDce;

use crate::dialect::Registry;

pub(crate) fn register(registry: &mut Registry) {
    registry.add_pass::<Canonicalizer>();
    registry.add_pass::<Cse>();
    registry.add_pass::<Inliner>();
    registry.add_pass::<LoopInvariantCodeMotion>();
    registry.add_pass::<ResolveResultDims>();
    registry.add_pass::<SymbolDce>();
}
