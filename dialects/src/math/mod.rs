//! Mathematical functions beyond arithmetic.
//!
//! Only the ops whose results are exact are folded: the others would depend on the host's math library.

#[cfg(feature = "eval")]
pub(crate) mod eval;
mod fold;

use opsmith::{Attr, Builder, Inline, MaterializeConstant, Op, Type};

use crate::arith::ArithDialect;

opsmith::dialect!("src/math/math.td", uses = [crate::arith]);

impl Inline for MathDialect {}

impl MaterializeConstant for MathDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Op> {
        ArithDialect::materialize_constant(b, value, ty)
    }
}
