//! The dialect of `tests/files/text/custom*.mlir` and `names.mlir`.

#![allow(dead_code, reason = "the ops are only parsed and printed")]

use opsmith::interfaces::OpAsmOpInterface;
use opsmith::{
    AffineMapAttr, ArrayAttr, AsmNames, CustomSyntax, Delimiter, Ir, OpParser, OpPrinter, OpState, ParseResult, Region,
    StringAttr, Type,
};

opsmith::dialect!("tests/files/syntax.td");

impl CustomSyntax for FuncOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        p.function(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.function(self);
    }
}

impl CustomSyntax for YieldOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        state.add_operands(p.typed_operands()?);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let values = self.operands(p.ir());
        p.text(if values.is_empty() { "" } else { " " }).typed_operands(values);
    }
}

impl CustomSyntax for JumpOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let (target, values) = p.successor_with_operands()?;
        state.add_successors([target]).add_operands(values);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        p.text(" ").successor_with_operands(self.target(ir), self.operands(ir));
    }
}

impl CustomSyntax for LetOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let start = p.position();
        let (mut arguments, operands) = p.assignments()?;
        let types = p.optional_arrow_types()?;
        state.add_operands(p.resolve_each(&operands, &types, start)?);
        arguments.iter_mut().zip(types).for_each(|(argument, ty)| argument.ty = ty);
        let body = p.region(&arguments)?;
        p.ensure_terminator(state, body);
        p.attr_dict_into(state.add_region(body))
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let (ir, body) = (p.ir(), self.body(p.ir()));
        p.text(" ").assignments(body.arguments(ir), self.operands(ir)).optional_arrow_types(self.operand_types(ir));
        p.text(" ").body(body, false).op_attrs(self, &[]);
    }
}

impl CustomSyntax for IslandOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        state.add_region(p.isolated_region(&[])?);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let body = self.body(p.ir());
        p.text(" ").region(body);
    }
}

impl CustomSyntax for IndexOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let (map, operands) = p.affine_map_of_operands(Delimiter::Square)?;
        state.set_attr(p.cx(), "map", AffineMapAttr::new(p.cx(), map));
        p.add_operands(state, &operands, Type::INDEX)?;
        p.attr_dict_into(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        p.text("[").affine_map_of_operands(self.map(ir), self.operands(ir)).text("]").op_attrs(self, &["map"]);
    }
}

impl NamedOp {
    /// Pairs each item with the string at its position in the array attribute `list`, where there is one.
    fn listed<'a, T>(self, ir: &'a Ir, list: &str, items: impl Iterator<Item = T>) -> Vec<(T, &'a str)> {
        let names = self.attr(ir, list).and_then(|attr| attr.cast(ir)).unwrap_or(ArrayAttr::EMPTY).values(ir);
        items.zip(names).filter_map(|(item, name)| Some((item, name.cast::<StringAttr>(ir)?.value(ir)))).collect()
    }
}

impl OpAsmOpInterface for NamedOp {
    fn asm_result_names(self, ir: &Ir, names: &mut AsmNames) {
        for (&result, name) in self.listed(ir, "results", self.results(ir).iter()) {
            names.value(result, name);
        }
    }

    fn asm_block_argument_names(self, ir: &Ir, region: Region, names: &mut AsmNames) {
        for (&argument, name) in self.listed(ir, "arguments", region.arguments(ir).iter()) {
            names.value(argument, name);
        }
    }

    fn asm_block_names(self, ir: &Ir, names: &mut AsmNames) {
        for (block, name) in self.listed(ir, "blocks", self.regions(ir).iter().flat_map(|region| region.blocks(ir))) {
            names.block(block, name);
        }
    }
}
