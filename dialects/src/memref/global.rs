//! `memref.global` and `memref.get_global`.

use opsmith::interfaces::SymbolUserOpInterface;
use opsmith::{
    Attr, Context, ElementsAttr, Ir, MemRefType, Op, OpParser, OpPrinter, ParseResult, RankedTensorType, SymbolTables,
    Type, TypeAttr, Verify, VerifyResult,
};

use super::{GetGlobalOp, GlobalOp};

const NOT_CONTENTS: &str = "initial value should be a unit or elements attribute";

fn static_memref(cx: &Context, ty: Type) -> Result<MemRefType, String> {
    let memref = ty.cast::<MemRefType>(cx).filter(|ty| ty.has_static_shape(cx));
    memref.ok_or_else(|| format!("type should be static shaped memref, but got {}", ty.quoted(cx)))
}

pub(super) fn parse_global_contents(p: &mut OpParser<'_>) -> ParseResult<(TypeAttr, Option<Attr>)> {
    let (cx, position) = (p.cx(), p.position());
    let ty = static_memref(cx, p.ty()?).map_err(|message| p.error_at(position, message))?;
    let contents = if !p.eat("=") {
        None
    } else if p.eat("uninitialized") {
        Some(Attr::UNIT)
    } else {
        let position = p.position();
        let tensor = p.checked(position, RankedTensorType::try_new(cx, ty.shape(cx), ty.element(cx), None))?;
        let elements = p.attr_of_type(Some(tensor.into()))?;
        if !elements.is::<ElementsAttr>(cx) {
            return Err(p.error_at(position, NOT_CONTENTS));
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

fn check_contents(cx: &Context, ty: MemRefType, contents: Attr) -> Result<(), String> {
    let elements = contents.cast::<ElementsAttr>(cx);
    let held = elements.ok_or_else(|| format!("{NOT_CONTENTS}, but got {}", contents.display(cx)))?.ty(cx);
    let tensor = held.cast::<RankedTensorType>(cx);
    let tensor = tensor.ok_or_else(|| format!("initial value should be a tensor, but got {}", held.quoted(cx)))?;
    if tensor.element(cx) != ty.element(cx) {
        let (wanted, found) = (ty.element(cx).quoted(cx), tensor.element(cx).quoted(cx));
        return Err(format!("initial value element expected to be of type {wanted}, but was of type {found}"));
    }
    if tensor.shape(cx) != ty.shape(cx) {
        let listed = |shape: &[i64]| shape.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        let (wanted, found) = (listed(ty.shape(cx)), listed(tensor.shape(cx)));
        return Err(format!("initial value shape expected to be {wanted} but was {found}"));
    }
    Ok(())
}

impl Verify for GlobalOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let checked = static_memref(ir, self.r#type(ir).into()).and_then(|ty| match self.initial_value(ir) {
            None | Some(Attr::UNIT) => Ok(()),
            Some(contents) => check_contents(ir, ty, contents),
        });
        checked.map_err(|message| self.error(ir, message))
    }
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
