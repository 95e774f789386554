//! The `custom` directives that need no Rust of a spec's own.

use opsmith_ods::schema::Argument::{Bound, Code};
use opsmith_ods::schema::{Argument, BuiltIn, Field, IndexList, Select};

use super::op_view::OpFields;
use super::parsed::Parsed;
use super::{affine, numbers, reduction, shared_type};
use crate::constraints::Subject;
use crate::context::{AffineMapAttr, Attr, DYNAMIC, DenseBoolArrayAttr, DenseI64ArrayAttr, FunctionType};
use crate::ir::{AppliedMap, map_in};
use crate::text::directives::{parse_index_list, print_index_list};
use crate::text::{Delimiter, OpParser, OpPrinter, ParseResult};

fn delimiter(list: IndexList) -> Delimiter {
    if list.parenthesized { Delimiter::Paren } else { Delimiter::Square }
}

pub(super) fn bound(arguments: &[Argument]) -> impl DoubleEndedIterator<Item = Field> + Clone {
    arguments.iter().filter_map(|argument| if let Bound(field) = *argument { Some(field) } else { None })
}

/// The format's checks have made sure that each directive has the `arguments` that it takes.
pub(super) fn parse<'a>(
    p: &mut OpParser<'a>,
    parsed: &mut Parsed<'a, '_>,
    directive: BuiltIn,
    arguments: &[Argument],
) -> ParseResult {
    let (cx, position) = (p.cx(), p.position());
    match (directive, arguments) {
        (BuiltIn::Dimensions(slot), _) => {
            let is_empty = p.eat("[");
            let shape = if is_empty { p.expect("]").map(|()| Default::default())? } else { p.dimension_list()? };
            if shape.is_empty() && !is_empty {
                return Err(p.error("expected a dimension list, or '[]' for an empty one"));
            }
            parsed.set_attr(slot, Some(DenseI64ArrayAttr::new(cx, &shape)));
        }
        (BuiltIn::IndexList(list), _) => {
            let mut flags = Vec::new();
            let (operands, integers) = parse_index_list(p, delimiter(list), list.scalable.map(|_| &mut flags))?;
            parsed.operands.set(Select::One(list.operands), operands);
            parsed.set_attr(list.slot, Some(integers));
            if let Some(slot) = list.scalable {
                parsed.set_attr(slot, Some(DenseBoolArrayAttr::new(cx, &flags)));
            }
        }
        (BuiltIn::Assignments, &[Bound(Field::Arguments(region, group)), Bound(Field::Operands(select))]) => {
            let (names, operands) = p.assignments()?;
            parsed.arguments.extend(names.into_iter().map(|name| (region, group, name)));
            parsed.operands.set(select, operands);
        }
        (BuiltIn::ResultTypes(_), &[Bound(field)]) => parsed.set_types(field, p.result_types()?),
        (_, &[Bound(Field::Operands(select)), Bound(Field::Attr(slot))]) => {
            let (operands, attr) = match directive {
                BuiltIn::Bound(keyword) => affine::parse_bound(p, keyword)
                    .map(|(operands, map)| (operands, AffineMapAttr::new(cx, map).into()))?,
                BuiltIn::Subscripts => p
                    .affine_map_of_operands(Delimiter::Square)
                    .map(|(map, operands)| (operands, AffineMapAttr::new(cx, map).into()))?,
                _ => {
                    let attr = stored_attr(p, parsed, slot)?;
                    (affine::parse_inputs(p, attr)?, attr)
                }
            };
            parsed.operands.set(select, operands);
            parsed.set_attr(slot, Some(attr));
        }
        (BuiltIn::Either, &[Bound(Field::Attr(slot)), Code(yes), Code(no)]) => {
            let truth = p.eat(yes);
            if !truth && !p.eat(no) {
                return Err(p.error(format_args!("expected '{yes}' or '{no}'")));
            }
            parsed.set_attr(slot, Some(if truth { Attr::TRUE } else { Attr::FALSE }));
        }
        (BuiltIn::TypedValue, &[Bound(Field::Attr(slot)), Bound(field)]) => {
            let attr = stored_attr(p, parsed, slot)?;
            parsed.set_types(
                field,
                [attr.ty(cx).ok_or_else(|| p.error_at(position, "expected an attribute with a type"))?],
            );
            parsed.set_attr(slot, Some(attr));
        }
        (BuiltIn::SameOrFunctionType, _) => shared_type::parse(p, parsed, arguments)?,
        (BuiltIn::ColonRanges, _) => numbers::parse_ranges(p, parsed, arguments)?,
        (BuiltIn::NumberedWord(ty), _) => numbers::parse_word(p, parsed, arguments, ty)?,
        (BuiltIn::KeyedPairs, _) => reduction::parse_pairs(p, parsed, arguments)?,
        (BuiltIn::AppliedOp, _) => reduction::parse_applied(p, parsed, arguments)?,
        _ => {}
    }
    Ok(())
}

/// Reads an attribute of a kind that `slot` can hold.
fn stored_attr(p: &mut OpParser<'_>, parsed: &Parsed<'_, '_>, slot: u16) -> ParseResult<Attr> {
    let (position, attr) = (p.position(), p.attr()?);
    let is_storable =
        Subject::Attr(attr).may_satisfy(p.cx(), parsed.hooks, parsed.schema.attrs[usize::from(slot)].storage);
    if is_storable { Ok(attr) } else { Err(p.error_at(position, "invalid kind of attribute specified")) }
}

pub(super) fn integers<'a>(fields: OpFields<'a>, slot: u16) -> &'a [i64] {
    fields.attr(slot).and_then(|it| it.cast::<DenseI64ArrayAttr>(fields.ir)).map_or(&[], |it| it.values(fields.ir))
}

fn flags<'a>(fields: OpFields<'a>, list: IndexList) -> Option<&'a [bool]> {
    Some(fields.attr(list.scalable?)?.cast::<DenseBoolArrayAttr>(fields.ir)?.values(fields.ir))
}

/// Whether the parts of the op can be written so.
pub(super) fn fits(fields: OpFields<'_>, directive: BuiltIn, arguments: &[Argument]) -> bool {
    let ir = fields.ir;
    match (directive, arguments) {
        (BuiltIn::Dimensions(slot), _) => {
            fields.attr(slot).is_some() && integers(fields, slot).iter().all(|&size| size >= 0 || size == DYNAMIC)
        }
        (BuiltIn::IndexList(list), _) => {
            let (integers, values) = (integers(fields, list.slot), fields.op.operand_group(ir, list.operands.into()));
            fields.attr(list.slot).is_some()
                && integers.iter().filter(|&&it| it == DYNAMIC).count() == values.len()
                && flags(fields, list).map(<[bool]>::len) == list.scalable.map(|_| integers.len())
        }
        (BuiltIn::Assignments, &[Bound(first), Bound(second)])
        | (BuiltIn::KeyedPairs, &[Bound(first), _, Bound(second)]) => {
            fields.values(first).len() == fields.values(second).len()
        }
        (BuiltIn::ColonRanges, _) => numbers::ranges_fit(fields, arguments),
        (BuiltIn::NumberedWord(_), _) => numbers::word_fits(fields, arguments),
        (BuiltIn::PairedRegion(_), &[Bound(Field::Regions(select)), _]) => reduction::region_fits(fields, select),
        (_, &[Bound(operands @ Field::Operands(_)), Bound(Field::Attr(slot))]) => {
            let operands = fields.values(operands);
            fields.attr(slot).and_then(|attr| map_in(ir, attr)).is_some_and(|map| {
                map.num_inputs(ir) == operands.len()
                    && (!matches!(directive, BuiltIn::Subscripts) || affine::subscripts_read_back(ir, map, operands))
            })
        }
        (BuiltIn::TypedValue, &[Bound(Field::Attr(slot)), Bound(field)]) => {
            fields.attr(slot).and_then(|attr| attr.ty(ir)) == fields.values(field).first().map(|value| value.ty(ir))
        }
        _ => true,
    }
}

pub(super) fn print(p: &mut OpPrinter<'_>, fields: OpFields<'_>, directive: BuiltIn, arguments: &[Argument]) {
    let OpFields { ir, op, .. } = fields;
    let integers = |slot| integers(fields, slot);
    let types = |field| fields.values(field).iter().map(|value| value.ty(ir));
    match (directive, arguments) {
        (BuiltIn::Dimensions(slot), _) if integers(slot).is_empty() => _ = p.text("[]"),
        (BuiltIn::Dimensions(slot), _) => _ = p.dimension_list(integers(slot)),
        (BuiltIn::IndexList(list), _) => {
            let values = op.operand_group(ir, list.operands.into());
            print_index_list(p, values, integers(list.slot), delimiter(list), flags(fields, list).unwrap_or_default());
        }
        (BuiltIn::Assignments, &[Bound(names), Bound(operands)]) => {
            _ = p.assignments(fields.values(names), fields.values(operands))
        }
        (BuiltIn::ResultTypes(parenthesized), &[Bound(field)]) => match *fields.values(field) {
            [only] if !parenthesized && !only.ty(ir).is::<FunctionType>(ir) => _ = p.type_of(only),
            _ => _ = p.text("(").types(types(field)).text(")"),
        },
        (_, &[Bound(operands @ Field::Operands(_)), Bound(Field::Attr(slot))]) => {
            let Some((attr, map)) = fields.attr(slot).and_then(|attr| Some((attr, map_in(ir, attr)?))) else { return };
            let operands = fields.values(operands);
            match directive {
                BuiltIn::Bound(keyword) => {
                    affine::print_bound(p, &AppliedMap::new(map, operands.iter().copied()), keyword)
                }
                BuiltIn::Subscripts => _ = p.text("[").affine_map_of_operands(map, operands).text("]"),
                _ => affine::print_applied(p, attr, operands),
            }
        }
        (BuiltIn::Either, &[Bound(Field::Attr(slot)), Code(yes), Code(no)]) => {
            p.text(if fields.attr(slot) == Some(Attr::TRUE) { yes } else { no });
        }
        (BuiltIn::TypedValue, &[Bound(Field::Attr(slot)), _]) => _ = p.list(fields.attr(slot), OpPrinter::attr),
        (BuiltIn::SameOrFunctionType, _) => shared_type::print(p, fields, arguments),
        (BuiltIn::ColonRanges, _) => numbers::print_ranges(p, fields, arguments),
        (BuiltIn::NumberedWord(_), _) => numbers::print_word(p, fields, arguments),
        (BuiltIn::KeyedPairs, _) => reduction::print_pairs(p, fields, arguments),
        (BuiltIn::AppliedOp, _) => reduction::print_applied(p, fields, arguments),
        _ => {}
    }
}
