//! The built-in directives that arrange the numbers of attributes.

use opsmith_ods::schema::Argument::{Bound, Code};
use opsmith_ods::schema::{Argument, Field};

use super::built_in::{bound, integers};
use super::op_view::OpFields;
use super::parsed::Parsed;
use crate::context::{Attr, Context, DenseElementsAttr, DenseI64ArrayAttr, IntegerAttr, RankedTensorType, Type};
use crate::text::{Delimiter, OpParser, OpPrinter, ParseResult, Parser, Printer};

/// The most elements that are written as rows. A splat can stand for any number of them.
const MAX_ROW_ELEMENTS: usize = 1 << 16;

fn slots(arguments: &[Argument]) -> impl Iterator<Item = u16> {
    bound(arguments).filter_map(|field| if let Field::Attr(slot) = field { Some(slot) } else { None })
}

pub(super) fn parse_ranges(p: &mut OpParser<'_>, parsed: &mut Parsed<'_, '_>, arguments: &[Argument]) -> ParseResult {
    let ranges: Vec<[i64; 3]> = p.list_of(Delimiter::Square, |p| {
        let (start, limit) = (p.integer()?, p.expect(":").and_then(|()| p.integer())?);
        Ok([start, limit, if p.eat(":") { p.integer()? } else { 1 }])
    })?;
    for (index, slot) in slots(arguments).enumerate() {
        let column = Vec::from_iter(ranges.iter().map(|range| range[index]));
        parsed.set_attr(slot, Some(DenseI64ArrayAttr::new(p.cx(), &column)));
    }
    Ok(())
}

pub(super) fn ranges_fit(fields: OpFields<'_>, arguments: &[Argument]) -> bool {
    let lengths = || slots(arguments).map(|slot| integers(fields, slot).len());
    lengths().min() == lengths().max()
}

pub(super) fn print_ranges(p: &mut OpPrinter<'_>, fields: OpFields<'_>, arguments: &[Argument]) {
    let [starts, limits, strides] = slots(arguments).map(|slot| integers(fields, slot)).collect::<Vec<_>>()[..] else {
        return;
    };
    p.text("[").list(starts.iter().zip(limits).zip(strides), |p, ((&start, &limit), &stride)| {
        p.integer(start).text(":").integer(limit);
        if stride == 1 { p } else { p.text(":").integer(stride) }
    });
    p.text("]");
}

/// The letters of a `custom<NumberedWord>`, each with the slot of the number after them.
fn syllables(arguments: &[Argument]) -> impl Iterator<Item = (&'static str, u16)> {
    arguments.chunks(2).filter_map(|pair| match *pair {
        [Code(letters), Bound(Field::Attr(slot))] => Some((letters, slot)),
        _ => None,
    })
}

pub(super) fn parse_word(
    p: &mut OpParser<'_>,
    parsed: &mut Parsed<'_, '_>,
    arguments: &[Argument],
    ty: &'static str,
) -> ParseResult {
    let (cx, position) = (p.cx(), p.position());
    let ty = cx.fixed_type(ty).ok_or_else(|| p.unknown_type(ty))?;
    let bits = ty.int_or_float_width(cx).unwrap_or(64).min(64);
    let mut rest = p.peek_keyword();
    for (letters, slot) in syllables(arguments) {
        rest = rest.and_then(|rest| {
            let rest = rest.strip_prefix(letters)?;
            let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            let value = digits.parse::<i64>().ok().filter(|value| value >> (bits - 1) == 0)?;
            parsed.set_attr(slot, Some(IntegerAttr::new(cx, ty, value)));
            Some(rest)
        });
    }
    if rest == Some("") {
        return p.keyword().map(drop);
    }
    let pattern: String = syllables(arguments).flat_map(|(letters, _)| [letters, "#"]).collect();
    Err(p.error_at(position, format_args!("expected a word like {pattern}, with a number for each #")))
}

/// The number in `slot`, unless its sign bit is set.
fn natural(fields: OpFields<'_>, slot: u16) -> Option<i64> {
    let number = fields.attr(slot)?.cast::<IntegerAttr>(fields.ir)?;
    number.to_i64(fields.ir).filter(|_| !number.value(fields.ir).is_negative())
}

pub(super) fn word_fits(fields: OpFields<'_>, arguments: &[Argument]) -> bool {
    slots(arguments).all(|slot| natural(fields, slot).is_some())
}

pub(super) fn print_word(p: &mut OpPrinter<'_>, fields: OpFields<'_>, arguments: &[Argument]) {
    for (letters, slot) in syllables(arguments) {
        p.text(letters).integer(natural(fields, slot).unwrap_or(0));
    }
}

fn rows_type(cx: &Context, rows: usize, columns: u16) -> Type {
    RankedTensorType::new(cx, &[rows as i64, columns.into()], Type::I64).into()
}

pub(super) fn parse_rows(p: &mut Parser<'_>, columns: u16) -> ParseResult<Attr> {
    let (cx, position) = (p.cx(), p.position());
    let rows = p.list_of(Delimiter::Square, |p| {
        let (position, row) = (p.position(), p.list_of(Delimiter::Square, |p| p.integer::<i64>())?);
        match row.len() == usize::from(columns) {
            true => Ok(row),
            false => Err(p.error_at(position, format_args!("expected {columns} integers, but got {}", row.len()))),
        }
    })?;
    let elements = Vec::from_iter(rows.iter().flatten().map(|&it| IntegerAttr::new(cx, Type::I64, it).into()));
    Ok(p.checked(position, DenseElementsAttr::try_new(cx, rows_type(cx, rows.len(), columns), &elements))?.into())
}

pub(super) fn has_rows(cx: &Context, attr: Attr, columns: u16) -> bool {
    let count = attr.cast::<DenseElementsAttr>(cx).map(|it| it.len(cx)).filter(|&it| it <= MAX_ROW_ELEMENTS);
    count.is_some_and(|count| attr.ty(cx) == Some(rows_type(cx, count / usize::from(columns), columns)))
}

pub(super) fn print_rows(p: &mut Printer<'_>, attr: Attr, columns: u16) {
    let cx = p.cx();
    let elements = Vec::from_iter(attr.cast::<DenseElementsAttr>(cx).into_iter().flat_map(|it| it.values(cx)));
    p.text("[").list(elements.chunks(columns.into()), |p, row| {
        p.text("[").list(row.iter().copied(), Printer::attr_without_type).text("]")
    });
    p.text("]");
}
