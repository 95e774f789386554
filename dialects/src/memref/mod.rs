//! Buffers and views of them.

mod access;
mod allocation;
mod casts;
mod dma;
#[cfg(feature = "eval")]
pub(crate) mod eval;
mod global;
mod layout;
mod promotion;
mod queries;
mod regroup;
mod reinterpret;
mod scope;
mod speculation;
mod subview;
#[cfg(test)]
mod tests;
mod transpose;
mod view;

use opsmith::{Attr, Builder, Inline, MaterializeConstant, Op, Type};

#[doc(hidden)]
pub use casts::SkipsCasts;
pub use casts::cast_to;
#[cfg(feature = "affine")]
pub(crate) use casts::fold_cast_operands;
pub use dma::{DmaEndpoint, DmaTransfer};
use global::{parse_global_contents, print_global_contents};
pub use queries::{mixed_size, mixed_sizes};

opsmith::dialect!("src/memref/memref.td", uses = [crate::arith]);

impl Inline for MemrefDialect {}

impl MaterializeConstant for MemrefDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Op> {
        crate::arith::ArithDialect::materialize_constant(b, value, ty)
    }
}
