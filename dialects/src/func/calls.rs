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

impl SymbolUserOpInterface for CallOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> VerifyResult {
        let Some(callee) = symbols.resolve(ir, self, self.callee_attr(ir)).and_then(|op| ir.cast::<FuncOp>(op)) else {
            return Err(self.error(ir, format_args!("'{}' does not reference a valid function", self.callee(ir))));
        };
        let ty = callee.function_type(ir);
        if ty.inputs(ir).len() != self.operand_types(ir).len() {
            return Err(self.error(ir, "incorrect number of operands for callee"));
        }
        let mut operands = self.operand_types(ir).zip(ty.inputs(ir)).enumerate();
        if let Some((position, (found, expected))) = operands.find(|(_, (found, expected))| found != *expected) {
            let (found, expected) = (found.quoted(ir), expected.quoted(ir));
            let detail =
                format!("expected operand type {expected}, but provided {found} for operand number {position}");
            return Err(self.error(ir, format_args!("operand type mismatch: {detail}")));
        }
        if ty.results(ir).len() != self.result_types(ir).len() {
            return Err(self.error(ir, "incorrect number of results for callee"));
        }
        match self.result_types(ir).zip(ty.results(ir)).position(|(found, &expected)| found != expected) {
            None => Ok(()),
            Some(position) => {
                let note = format_args!("the function returns {}", ty.results(ir)[position].quoted(ir));
                Err(self.error(ir, format_args!("result type mismatch at index {position}")).with_note(
                    ir,
                    callee.loc(ir),
                    note,
                ))
            }
        }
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
