//! The ways to write an affine map or an integer set with its operands.

use hashbrown::HashSet;

use crate::context::{AffineExpr, AffineMap, AffineMapAttr, Attr, IntegerAttr, IntegerSetAttr, Type};
use crate::ir::{AppliedMap, Ir, Value, map_in};
use crate::text::{Delimiter, OpParser, OpPrinter, Operands, ParseResult};

/// Reads the `(%dims)[%symbols]` after a map or a set.
pub(super) fn parse_inputs<'a>(p: &mut OpParser<'a>, attr: Attr) -> ParseResult<Operands<'a>> {
    let (cx, position) = (p.cx(), p.position());
    let mut operands = p.operands(Delimiter::Paren)?;
    let symbols = p.operands(Delimiter::OptionalSquare)?;
    let map = map_in(cx, attr).ok_or_else(|| p.error_at(position, "invalid kind of attribute specified"))?;
    let noun = if attr.is::<IntegerSetAttr>(cx) { "integer set" } else { "affine map" };
    for (kind, given, needed) in
        [("dim", operands.len(), map.num_dims(cx)), ("symbol", symbols.len(), map.num_symbols(cx))]
    {
        if given != needed {
            return Err(p.error_at(position, format_args!("{kind} operand count and {noun} {kind} count must match")));
        }
    }
    operands.extend(symbols);
    Ok(operands)
}

pub(super) fn print_applied(p: &mut OpPrinter<'_>, attr: Attr, operands: &[Value]) {
    let num_dims = map_in(p.ir(), attr).map_or(0, |map| map.num_dims(p.ir()));
    let (dims, symbols) = operands.split_at(num_dims.min(operands.len()));
    p.attr(attr).text("(").operands(dims).text(")");
    if !symbols.is_empty() {
        p.text("[").operands(symbols).text("]");
    }
}

/// Reads a symbol, a number, or a map with its operands. One with several results needs `keyword`, `min` or `max`.
pub(super) fn parse_bound<'a>(p: &mut OpParser<'a>, keyword: &str) -> ParseResult<(Operands<'a>, AffineMap)> {
    let (cx, has_keyword, position) = (p.cx(), p.eat(keyword), p.position());
    if let Some(symbol) = p.optional_operand()? {
        return Ok(([symbol].into(), AffineMap::new(cx, 0, 1, &[AffineExpr::symbol(cx, 0)])));
    }
    let attr = p.attr_of_type(Some(Type::INDEX))?;
    let Some(map) = attr.cast::<AffineMapAttr>(cx).map(|attr| attr.value(cx)) else {
        let constant = attr.cast::<IntegerAttr>(cx).map(|it| (Operands::new(), AffineMap::constant(cx, it.as_i64(cx))));
        return constant
            .ok_or_else(|| p.error_at(position, "expected valid affine map representation for loop bounds"));
    };
    let operands = parse_inputs(p, attr)?;
    if map.num_results(cx) > 1 && !has_keyword {
        let side = if keyword == "min" { "upper" } else { "lower" };
        let message = format!("{side} loop bound affine map with multiple results requires '{keyword}' prefix");
        return Err(p.error_at(position, message));
    }
    Ok((operands, map))
}

pub(super) fn print_bound(p: &mut OpPrinter<'_>, bound: &AppliedMap, keyword: &str) {
    let ir = p.ir();
    match *bound.operands() {
        [] if let Some(constant) = bound.map.as_constant(ir) => _ = p.integer(constant),
        [symbol] if *bound == AppliedMap::symbol(ir, symbol) => _ = p.operand(symbol),
        _ => {
            if bound.map.num_results(ir) > 1 {
                p.text(keyword).text(" ");
            }
            print_applied(p, AffineMapAttr::new(ir, bound.map).into(), bound.operands());
        }
    }
}

/// Whether MLIR can read these subscripts. It refuses a second mention of a result group, as in `[%0#0, %0#1]`.
pub(super) fn subscripts_read_back(ir: &Ir, map: AffineMap, operands: &[Value]) -> bool {
    let group_of = |value: &Value| value.defining_op(ir).filter(|source| source.results(ir).len() > 1);
    if operands.iter().all(|value| group_of(value).is_none()) {
        return true;
    }
    let (mut groups, mut is_repeated) = (HashSet::new(), false);
    for result in map.results(ir) {
        result.walk(ir, &mut |part| {
            let position = part.as_dim(ir).or_else(|| Some(map.num_dims(ir) + part.as_symbol(ir)?));
            is_repeated |= position.and_then(|at| group_of(&operands[at])).is_some_and(|group| !groups.insert(group));
        });
    }
    !is_repeated
}
