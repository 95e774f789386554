//! Undefined behaviour, made explicit.

#[cfg(feature = "eval")]
pub(crate) mod eval;

use opsmith::{Attr, Builder, Inline, MaterializeConstant, Op, Type};

opsmith::dialect!("src/ub/ub.td");

impl Inline for UbDialect {}

impl MaterializeConstant for UbDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Op> {
        let poison = value.cast::<DynPoisonAttrInterface>(b)?;
        Some(PoisonOp::builder(b, ty).value(poison).build().into())
    }
}
