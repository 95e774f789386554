//! Ready-made `custom` directives. Every format can name them, and hand-written syntax can call them.

use smallvec::SmallVec;

use crate::context::{Attr, DYNAMIC, DenseI64ArrayAttr};
use crate::ir::{Op, Value};
use crate::text::{Delimiter, OpParser, OpPrinter, Operands, ParseResult};

/// `custom<DynamicIndexList>($values, $integers)`: reads a list such as `[%i, 4, %j]`.
///
/// The attribute has an element for each entry, which is [`DYNAMIC`] for an operand.
pub fn parse_dynamic_index_list<'a>(p: &mut OpParser<'a>) -> ParseResult<(Operands<'a>, DenseI64ArrayAttr)> {
    parse_delimited_index_list(p, Delimiter::Square)
}

/// Writes what [`parse_dynamic_index_list`] reads. `integers` is an `array<i64>`.
pub fn print_dynamic_index_list(p: &mut OpPrinter<'_>, op: impl Into<Op>, values: &[Value], integers: impl Into<Attr>) {
    print_delimited_index_list(p, op, values, integers, Delimiter::Square);
}

/// `custom<DelimitedIndexList>($values, $integers, "Delimiter::Paren")`: as [`parse_dynamic_index_list`], in other brackets.
pub fn parse_delimited_index_list<'a>(
    p: &mut OpParser<'a>,
    delimiter: Delimiter,
) -> ParseResult<(Operands<'a>, DenseI64ArrayAttr)> {
    parse_index_list(p, delimiter, None)
}

/// Given `scalable`, an entry may be in brackets of its own, as in `[2, [4]]`, and a flag for each says whether it is.
pub(super) fn parse_index_list<'a>(
    p: &mut OpParser<'a>,
    delimiter: Delimiter,
    mut scalable: Option<&mut Vec<bool>>,
) -> ParseResult<(Operands<'a>, DenseI64ArrayAttr)> {
    let (mut operands, mut integers) = (Operands::new(), SmallVec::<[i64; 8]>::new());
    p.list(delimiter, |p| {
        let is_scalable = scalable.is_some() && p.eat("[");
        if let Some(flags) = &mut scalable {
            flags.push(is_scalable);
        }
        if p.at_operand() {
            operands.push(p.operand()?);
            integers.push(DYNAMIC);
        } else {
            integers.push(p.integer()?);
        }
        if is_scalable { p.expect("]") } else { Ok(()) }
    })?;
    Ok((operands, DenseI64ArrayAttr::new(p.cx(), &integers)))
}

/// Writes what [`parse_delimited_index_list`] reads.
pub fn print_delimited_index_list(
    p: &mut OpPrinter<'_>,
    _: impl Into<Op>,
    values: &[Value],
    integers: impl Into<Attr>,
    delimiter: Delimiter,
) {
    let integers = integers.into().cast::<DenseI64ArrayAttr>(p.cx()).map_or(&[][..], |array| array.values(p.cx()));
    if !(integers.is_empty() && delimiter.is_optional()) {
        print_index_list(p, values, integers, delimiter, &[]);
    }
}

/// Writes what [`parse_index_list`] reads.
pub(super) fn print_index_list(
    p: &mut OpPrinter<'_>,
    values: &[Value],
    integers: &[i64],
    delimiter: Delimiter,
    scalable: &[bool],
) {
    let (open, close) = delimiter.brackets().unwrap_or_default();
    let mut values = values.iter();
    p.text(open).list(integers.iter().enumerate(), |p, (index, &integer)| {
        let (open, close) = if scalable.get(index) == Some(&true) { ("[", "]") } else { ("", "") };
        p.text(open);
        match (integer == DYNAMIC).then(|| values.next()).flatten() {
            Some(&value) => _ = p.operand(value),
            None => _ = p.integer(integer),
        }
        p.text(close)
    });
    p.text(close);
}
