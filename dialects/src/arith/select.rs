//! `arith.select`: its syntax.

use opsmith::{CustomSyntax, Delimiter, OpParser, OpPrinter, OpState, ParseResult, Type};

use super::SelectOp;

/// The condition's type is written only if it is not `i1`.
impl CustomSyntax for SelectOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let operands = p.counted_operands(3, Delimiter::None)?;
        p.attr_dict_into(state)?;
        let first = p.colon_type()?;
        let (condition, result) = if p.eat(",") { (first, p.ty()?) } else { (Type::I1, first) };
        p.add_operands(state, &operands[..1], condition)?;
        p.add_operands(state, &operands[1..], result)?;
        state.add_results([result]);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        p.text(" ").operands(self.operands(ir)).op_attrs(self, &[]).text(" : ");
        if self.condition(ir).ty(ir) != Type::I1 {
            p.type_of(self.condition(ir)).text(", ");
        }
        p.type_of(self.result(ir));
    }
}
