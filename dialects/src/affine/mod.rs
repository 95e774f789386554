//! Loops, conditions and memory accesses whose indices are affine expressions.

mod applied_map;
mod apply;
mod branch;
mod compose;
mod dma;
mod for_loop;
mod inlining;
mod linear_index;
mod linear_index_rewrites;
mod memory;
mod needs;
mod parallel;
mod ranges;
mod rejoin;
mod scope;
mod speculation;
#[cfg(test)]
mod tests;

pub use applied_map::AppliedMap;
pub use apply::{folded_apply, folded_max, folded_min};
pub use dma::DmaEndpoint;
pub use for_loop::IntoBound;
#[cfg(feature = "tensor")]
pub(crate) use needs::gives_needed_symbol;
#[cfg(feature = "scf")]
pub(crate) use needs::{may_dissolve, may_need_symbol};
pub use scope::{affine_scope, is_valid_dim, is_valid_symbol};

use applied_map::{parse_map_inputs, print_map_inputs};
use linear_index::{parse_disjoint, print_disjoint};
use opsmith::{Attr, Builder, MaterializeConstant, Op, Type};

opsmith::dialect!("src/affine/affine.td", uses = [crate::arith]);

impl MaterializeConstant for AffineDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Op> {
        crate::arith::ArithDialect::materialize_constant(b, value, ty)
    }
}
