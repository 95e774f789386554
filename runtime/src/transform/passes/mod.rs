//! The passes that every [`Registry`](crate::Registry) knows. They know an op only by its traits and interfaces.

mod canonicalize;
mod cse;
mod hoist;
mod inline;
mod mem2reg;
pub(crate) mod reconcile;
mod resolve_dims;
mod sccp;
mod strip_locations;
mod symbol_bodies;
mod symbol_dce;

crate::dialect!("src/transform/passes/passes.td");
