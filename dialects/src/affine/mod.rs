//! Loops, conditions and memory accesses whose indices are affine expressions.

mod apply;
mod branch;
mod compose;
mod dma;
#[cfg(feature = "eval")]
pub(crate) mod eval;
mod for_loop;
mod inlining;
mod linear_index;
mod linear_index_rewrites;
mod memory;
mod needs;
mod parallel;
mod ranges;
mod rejoin;
mod speculation;
#[cfg(test)]
mod tests;

pub use apply::{folded_apply, folded_max, folded_min};
pub use compose::Compose;
pub use dma::DmaEndpoint;
#[cfg(feature = "tensor")]
pub(crate) use needs::gives_needed_symbol;
#[cfg(feature = "scf")]
pub(crate) use needs::{may_dissolve, may_need_symbol};
pub use opsmith::{AppliedMap, IntoBound};

use opsmith::{AffineRole, AffineScope, Attr, Builder, Ir, MaterializeConstant, Op, Region, Type, Value};

opsmith::dialect!("src/affine/affine.td", uses = [crate::arith]);

impl MaterializeConstant for AffineDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Op> {
        crate::arith::ArithDialect::materialize_constant(b, value, ty)
    }
}

/// The region around `op` that belongs to the nearest op with the `AffineScope` trait.
pub fn affine_scope(ir: &Ir, op: impl Into<Op>) -> Option<Region> {
    AffineScope::around(ir, op).region()
}

/// Whether `value` is known to be allowed as a dimension of a map, in the scope where it is defined.
pub fn is_valid_dim(ir: &Ir, value: Value) -> bool {
    AffineScope::defining(ir, value).allows(value, AffineRole::Dim)
}

/// Whether `value` is known to be allowed as a symbol of a map, in the scope where it is defined.
pub fn is_valid_symbol(ir: &Ir, value: Value) -> bool {
    AffineScope::defining(ir, value).allows(value, AffineRole::Symbol)
}
