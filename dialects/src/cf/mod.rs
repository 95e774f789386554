//! Branches between blocks.

mod branches;
mod simplify;
mod switch;

opsmith::dialect!("src/cf/cf.td", uses = [crate::arith]);

impl opsmith::Inline for CfDialect {}
