//! The `custom` directives of MLIR's library, for specs that have no Rust for them.

use opsmith_ods::schema::{BuiltIn, IndexList, Select};

use super::op_view::OpFields;
use super::parsed::Parsed;
use crate::context::{DYNAMIC, DenseBoolArrayAttr, DenseI64ArrayAttr};
use crate::text::directives::{parse_index_list, print_index_list};
use crate::text::{Delimiter, OpParser, OpPrinter, ParseResult};

fn delimiter(list: IndexList) -> Delimiter {
    if list.parenthesized { Delimiter::Paren } else { Delimiter::Square }
}

pub(super) fn parse<'a>(p: &mut OpParser<'a>, parsed: &mut Parsed<'a, '_>, directive: BuiltIn) -> ParseResult {
    let cx = p.cx();
    match directive {
        BuiltIn::Dimensions(slot) => {
            let is_empty = p.eat("[");
            let shape = if is_empty { p.expect("]").map(|()| Default::default())? } else { p.dimension_list()? };
            if shape.is_empty() && !is_empty {
                return Err(p.error("expected a dimension list, or '[]' for an empty one"));
            }
            parsed.set_attr(slot, Some(DenseI64ArrayAttr::new(cx, &shape)));
        }
        BuiltIn::IndexList(list) => {
            let mut flags = Vec::new();
            let (operands, integers) = parse_index_list(p, delimiter(list), list.scalable.map(|_| &mut flags))?;
            parsed.operands.set(Select::One(list.operands), operands);
            parsed.set_attr(list.slot, Some(integers));
            if let Some(slot) = list.scalable {
                parsed.set_attr(slot, Some(DenseBoolArrayAttr::new(cx, &flags)));
            }
        }
    }
    Ok(())
}

fn integers<'a>(fields: OpFields<'a>, slot: u16) -> &'a [i64] {
    fields.attr(slot).and_then(|it| it.cast::<DenseI64ArrayAttr>(fields.ir)).map_or(&[], |it| it.values(fields.ir))
}

fn flags<'a>(fields: OpFields<'a>, list: IndexList) -> Option<&'a [bool]> {
    Some(fields.attr(list.scalable?)?.cast::<DenseBoolArrayAttr>(fields.ir)?.values(fields.ir))
}

/// Whether the op's numbers and values can be written so.
pub(super) fn fits(fields: OpFields<'_>, directive: BuiltIn) -> bool {
    match directive {
        BuiltIn::Dimensions(slot) => {
            fields.attr(slot).is_some() && integers(fields, slot).iter().all(|&size| size >= 0 || size == DYNAMIC)
        }
        BuiltIn::IndexList(list) => {
            let (integers, values) =
                (integers(fields, list.slot), fields.op.operand_group(fields.ir, list.operands.into()));
            fields.attr(list.slot).is_some()
                && integers.iter().filter(|&&it| it == DYNAMIC).count() == values.len()
                && flags(fields, list).map(<[bool]>::len) == list.scalable.map(|_| integers.len())
        }
    }
}

pub(super) fn print(p: &mut OpPrinter<'_>, fields: OpFields<'_>, directive: BuiltIn) {
    let OpFields { ir, op, .. } = fields;
    let integers = |slot| integers(fields, slot);
    match directive {
        BuiltIn::Dimensions(slot) if integers(slot).is_empty() => _ = p.text("[]"),
        BuiltIn::Dimensions(slot) => _ = p.dimension_list(integers(slot)),
        BuiltIn::IndexList(list) => {
            let values = op.operand_group(ir, list.operands.into());
            print_index_list(p, values, integers(list.slot), delimiter(list), flags(fields, list).unwrap_or_default());
        }
    }
}
