//! Functions, calls and returns.

mod calls;
mod function;

use opsmith::{
    Attr, Block, Builder, FlatSymbolRefAttr, FunctionType, Inline, Ir, MaterializeConstant, Op, Type, Value,
};

use crate::cf::BranchOp;

opsmith::dialect!("src/func/func.td", uses = [crate::cf]);

impl Inline for FuncDialect {
    fn may_inline_call(&self, ir: &Ir, call: Op, callee: Op) -> bool {
        !ir.cast::<CallOp>(call).is_some_and(|call| call.no_inline(ir))
            && !ir.cast::<FuncOp>(callee).is_some_and(|callee| callee.no_inline(ir))
    }

    fn build_branch(&self, b: &mut Builder<'_>, target: Block, arguments: &[Value]) -> Option<Op> {
        Some(BranchOp::build(b, arguments.iter().copied(), target).into())
    }
}

impl MaterializeConstant for FuncDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Op> {
        let name = value.cast::<FlatSymbolRefAttr>(b).filter(|_| ty.is::<FunctionType>(b))?.value(b).to_owned();
        Some(ConstantOp::build(b, ty, &name).into())
    }
}
