//! Whole-array computations that keep their loop structure.
//!
//! Generic code works on any structured op through [`DynLinalgOp`]. A named op is declared in a spec alone, by a class
//! of `named.td`, in this crate or another.

mod body;
mod canonical;
mod contract;
mod elementwise;
#[cfg(feature = "eval")]
pub(crate) mod eval;
mod families;
mod generic;
mod interface;
mod map_reduce;
mod matmul;
mod named;
mod nest;
mod pack;
mod recipe;
mod reorder;
mod scalar;
mod softmax;
mod syntax;
pub mod transform;
mod verify;
mod winograd;

use opsmith::{Attr, Builder, Inline, Ir, MaterializeConstant, Op, Type, VerifyOpAttr, VerifyResult};

pub use scalar::{Body, Scalar};
// Only the classes of the specs name these, in whichever crate they are instantiated.
#[doc(hidden)]
pub use {
    interface::Structured,
    named::{Definition, Indexing},
    nest::Nest,
};

use crate::arith::ArithDialect;

opsmith::dialect!("src/linalg/linalg.td", uses = [crate::scf, crate::math, crate::func]);

/// MLIR keeps a copy of a named op's maps under this name, and prints it in the generic form. Nothing here reads it.
const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

impl Inline for LinalgDialect {}

impl MaterializeConstant for LinalgDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Op> {
        ArithDialect::materialize_constant(b, value, ty)
    }
}

impl VerifyOpAttr for LinalgDialect {
    fn verify_op_attr(ir: &Ir, op: Op, name: &str, _: Attr) -> VerifyResult {
        if name == MEMOIZED_MAPS {
            return Ok(());
        }
        Err(op.plain_error(ir, format_args!("attribute '{name}' not supported by the linalg dialect")))
    }
}
