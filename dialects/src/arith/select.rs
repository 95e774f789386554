//! `arith.select`: its condition and its syntax.

use opsmith::{CustomSyntax, Delimiter, Ir, Op, OpParser, OpPrinter, OpState, ParseResult, Type};

use super::SelectOp;

pub(super) fn has_fitting_condition(op: Op, ir: &Ir) -> bool {
    ir.cast::<SelectOp>(op).is_some_and(|select| {
        let (condition, result) = (select.condition(ir).ty(ir), select.result(ir).ty(ir));
        condition == Type::I1
            || (result.element_or_self(ir) != result && condition.ranked_shape(ir) == result.ranked_shape(ir))
    })
}

impl opsmith::Verify for SelectOp {
    fn verify(self, ir: &Ir) -> opsmith::VerifyResult {
        let (condition, result) = (self.condition(ir).ty(ir), self.result(ir).ty(ir));
        match result.try_with_element(ir, Type::I1) {
            Ok(expected) if condition != Type::I1 && condition != expected => Err(self.error(
                ir,
                format_args!(
                    "expected condition type to have the same shape as the result type, expected {}, but got {}",
                    expected.quoted(ir),
                    condition.quoted(ir)
                ),
            )),
            _ => Ok(()),
        }
    }
}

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
