//! The interfaces that the prelude declares. Each is a trait to implement, and a `Dyn…` view to cast any op to.
//!
//! They are what generic code asks of an op, and know no particular op or pass.

pub(crate) mod affine_scope;
mod branch;
mod call;
pub(crate) mod cast;
pub(crate) mod counting;
mod defaults;
mod destination;
pub(crate) mod dominance;
pub(crate) mod effects;
mod facts;
pub(crate) mod flow;
mod function;
mod in_parallel;
mod infer;
mod loop_like;
mod region_branch;
pub(crate) mod safety;
mod shaped_dim;
mod slice;
mod symbol_user;
pub(crate) mod symbols;
mod weights;

pub use call::Callee;
pub(crate) use defaults::default_implementation;
pub use facts::{IntRange, MemorySlot, ShapeComponents, StridedRanges, ValueBound};
pub(crate) use infer::incompatible_results;
pub use region_branch::RegionPoint;
pub use slice::Slice;
pub(crate) use symbol_user::verify_symbol_users;

use crate::context::{Context, Type};

crate::dialect!("src/interfaces/all.td", __prelude);

/// Types as messages list them.
fn quoted_types(cx: &Context, types: &[Type]) -> String {
    types.iter().map(|ty| ty.quoted(cx).to_string()).collect::<Vec<_>>().join(", ")
}
