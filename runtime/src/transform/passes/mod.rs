//! The passes that every [`Registry`] knows. They know an op only by its traits and interfaces.

mod canonicalize;
mod cse;
mod hoist;
mod inline;
mod mem2reg;
pub(crate) mod reconcile;
mod resolve_dims;
mod sccp;
mod strip_locations;
mod symbol_dce;

pub use canonicalize::Canonicalizer;
pub use cse::Cse;
pub use hoist::LoopInvariantCodeMotion;
pub use inline::Inliner;
pub use mem2reg::Mem2Reg;
pub use reconcile::ReconcileUnrealizedCasts;
pub use resolve_dims::ResolveResultDims;
pub use sccp::Sccp;
pub use strip_locations::StripDebugInfo;
pub use symbol_dce::SymbolDce;

use crate::dialect::Registry;

pub(crate) fn register(registry: &mut Registry) {
    registry.add_pass::<Canonicalizer>();
    registry.add_pass::<Cse>();
    registry.add_pass::<Inliner>();
    registry.add_pass::<LoopInvariantCodeMotion>();
    registry.add_pass::<Mem2Reg>();
    registry.add_pass::<ReconcileUnrealizedCasts>();
    registry.add_pass::<ResolveResultDims>();
    registry.add_pass::<Sccp>();
    registry.add_pass::<StripDebugInfo>();
    registry.add_pass::<SymbolDce>();
}
