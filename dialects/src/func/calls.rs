//! The ops that refer to a function.

use opsmith::interfaces::SymbolUserOpInterface;
use opsmith::{
    Builder, Canonicalize, CustomSyntax, Delimiter, FunctionType, IntoValues, Ir, Op, OpParser, OpPrinter, OpState,
    ParseResult, Rewriter, SymbolTables, Types, VerifyResult,
};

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

pub(super) fn inputs_match_callee(op: Op, ir: &Ir) -> bool {
    let callee = ir.cast::<CallIndirectOp>(op).map(|call| call.callee_type(ir));
    callee.is_some_and(|ty| op.operand_types(ir).skip(1).eq(ty.inputs(ir).iter().copied()))
}

pub(super) fn results_match_callee(op: Op, ir: &Ir) -> bool {
    let callee = ir.cast::<CallIndirectOp>(op).map(|call| call.callee_type(ir));
    callee.is_some_and(|ty| op.result_types(ir).eq(ty.results(ir).iter().copied()))
}

impl CustomSyntax for CallIndirectOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let (callee, position) = (p.operand()?, p.position());
        let arguments = p.operands(Delimiter::Paren)?;
        p.attr_dict_into(state)?;
        p.expect(":")?;
        let (ty, cx) = (p.ty_as::<FunctionType>()?, p.cx());
        p.add_operands(state, &[callee], ty)?;
        state
            .add_operands(p.resolve_each(&arguments, ty.inputs(cx), position)?)
            .add_results(ty.results(cx).iter().copied());
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        p.text(" ").operand(self.callee(ir)).text("(").operands(self.callee_operands(ir)).text(")");
        p.op_attrs(self, &[]).text(" : ").type_of(self.callee(ir));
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
