//! Branches between blocks.

mod branches;
#[cfg(feature = "eval")]
pub(crate) mod eval;
mod simplify;
mod switch;

opsmith::dialect!("src/cf/cf.td", uses = [crate::arith]);

impl opsmith::Inline for CfDialect {}
