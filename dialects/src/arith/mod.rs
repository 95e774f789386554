//! Integer and floating-point arithmetic.

mod constant;
#[cfg(feature = "eval")]
pub(crate) mod eval;
pub(crate) mod fold;
mod patterns;
mod select;

opsmith::dialect!("src/arith/arith.td", uses = [crate::ub]);

impl opsmith::Inline for ArithDialect {}
