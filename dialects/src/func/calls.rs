//! The ops that refer to a function.

use opsmith::interfaces::SymbolUserOpInterface;
use opsmith::{Builder, Canonicalize, IntoValues, Ir, Rewriter, SymbolTables, Types, VerifyResult};

use super::{CallIndirectOp, CallOp, ConstantOp, FuncOp};

impl CallOp {
    /// Builds a call of `callee`, with its result types.
    pub fn to(b: &mut Builder<'_>, callee: FuncOp, arguments: impl IntoValues) -> Self {
        let (name, results) = (callee.sym_name(b).to_owned(), Types::from(callee.function_type(b).results(b)));
        Self::build(b, results, &name, arguments)
    }
}

impl SymbolUserOpInterface for ConstantOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> VerifyResult {
        match symbols.resolve(ir, self, self.value_attr(ir)).and_then(|op| ir.cast::<FuncOp>(op)) {
            None => Err(self.error(ir, format_args!("reference to undefined function '{}'", self.value(ir)))),
            Some(function) if *function.function_type(ir) != self.result(ir).ty(ir) => {
                Err(self.error(ir, "reference to function with mismatched type"))
            }
            Some(_) => Ok(()),
        }
    }
}

/// A call through a constant is a call by name.
impl Canonicalize for CallIndirectOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        let name = self.callee(r).defined_by::<ConstantOp>(r)?.value(r).to_owned();
        let (results, arguments): (Types, _) = (self.result_types(r).collect(), self.callee_operands(r));
        let call = CallOp::build(r, results, &name, arguments);
        for name in ["arg_attrs", "res_attrs"] {
            if let Some(attrs) = self.attr(r, name) {
                r.set_attr(call, name, attrs);
            }
        }
        r.inherit_attrs(call, self);
        r.replace_op_with(self, call);
        Some(())
    }
}
