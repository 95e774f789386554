//! `memref.global` and `memref.get_global`.

use opsmith::interfaces::SymbolUserOpInterface;
use opsmith::{
    Attr, ElementsAttr, Ir, MemRefType, Op, OpParser, OpPrinter, ParseResult, RankedTensorType, SymbolTables, TypeAttr,
    VerifyResult,
};

use super::{GetGlobalOp, GlobalOp};

pub(super) fn parse_global_contents(p: &mut OpParser<'_>) -> ParseResult<(TypeAttr, Option<Attr>)> {
    let (cx, position) = (p.cx(), p.position());
    let written = p.ty()?;
    let Some(ty) = written.cast::<MemRefType>(cx).filter(|ty| ty.has_static_shape(cx)) else {
        return Err(
            p.error_at(position, format_args!("type should be static shaped memref, but got {}", written.quoted(cx)))
        );
    };
    let contents = if !p.eat("=") {
        None
    } else if p.eat("uninitialized") {
        Some(Attr::UNIT)
    } else {
        let position = p.position();
        let tensor = p.checked(position, RankedTensorType::try_new(cx, ty.shape(cx), ty.element(cx), None))?;
        let elements = p.attr_of_type(Some(tensor.into()))?;
        if !elements.is::<ElementsAttr>(cx) {
            return Err(p.error_at(position, "initial value should be a unit or elements attribute"));
        }
        Some(elements)
    };
    Ok((TypeAttr::new(cx, ty), contents))
}

pub(super) fn print_global_contents(p: &mut OpPrinter<'_>, _: Op, ty: Attr, contents: Option<Attr>) {
    p.attr(ty);
    match contents {
        None => p,
        Some(Attr::UNIT) => p.text(" = uninitialized"),
        Some(elements) => p.text(" = ").attr_without_type(elements),
    };
}

impl SymbolUserOpInterface for GetGlobalOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> VerifyResult {
        let name = self.name(ir);
        let Some(global) = symbols.resolve(ir, self, self.name_attr(ir)).and_then(|op| ir.cast::<GlobalOp>(op)) else {
            return Err(self.error(ir, format_args!("'{name}' does not reference a valid global memref")));
        };
        let (found, wanted) = (self.result_type(ir), global.r#type(ir));
        if found == wanted {
            return Ok(());
        }
        let (found, wanted) = (found.quoted(ir), wanted.quoted(ir));
        Err(self
            .error(ir, format_args!("result type {found} does not match type {wanted} of the global memref @{name}")))
    }
}
