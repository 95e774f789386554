#![allow(dead_code, reason = "the tests use little of what is generated")]

use super::{assert_kept, assert_printed};
use crate::context::{Attr, DictionaryAttr, NamedAttr, StringAttr, Type};
use crate::dialect::Registry;
use crate::ir::{Op, Region, Value, Values};
use crate::text::{CustomTypeSyntax, Delimiter, OpParser, OpPrinter, Operand, Operands, ParseResult, Parser, Printer};

crate::dialect!("src/text/format/tests/directives.td");

fn parse_typed<'a>(p: &mut OpParser<'a>) -> ParseResult<(Operand<'a>, Type)> {
    Ok((p.operand()?, p.colon_type()?))
}

fn print_typed(p: &mut OpPrinter<'_>, _: Op, value: Value, ty: Type) {
    p.operand(value).text(": ").ty(ty);
}

fn parse_echo<'a>(p: &mut OpParser<'a>, ty: Type, number: i32) -> ParseResult<Option<Operand<'a>>> {
    assert_eq!((p.ty()?, p.integer()?), (ty, number));
    p.optional_operand()
}

fn print_echo(p: &mut OpPrinter<'_>, _: Op, ty: Type, value: Option<Value>, number: i32) {
    p.ty(ty).text(" ").integer(number);
    p.operands(value);
}

fn parse_note(p: &mut OpParser<'_>) -> ParseResult<Option<StringAttr>> {
    Ok(p.optional_string().map(|text| StringAttr::new(p.cx(), text)))
}

fn print_note(p: &mut OpPrinter<'_>, _: Op, note: Option<Attr>) {
    p.attr(note.unwrap());
}

fn parse_lists<'a>(p: &mut OpParser<'a>) -> ParseResult<Vec<Operands<'a>>> {
    p.list_of(Delimiter::None, |p| p.operands(Delimiter::Square))
}

fn print_lists(p: &mut OpPrinter<'_>, _: Op, lists: &[Values]) {
    p.list(lists, |p, list| p.text("[").operands(list).text("]"));
}

fn parse_body(p: &mut OpParser<'_>) -> ParseResult<(Region, Vec<NamedAttr>)> {
    let attrs = p.dictionary()?.entries(p.cx()).to_vec();
    Ok((p.region(&[])?, attrs))
}

fn print_body(p: &mut OpPrinter<'_>, _: Op, body: Region, attrs: DictionaryAttr) {
    p.attr(attrs).text(" ").region(body);
}

fn parse_shape(p: &mut Parser<'_>) -> ParseResult<(Vec<i64>, Type)> {
    Ok((p.shape_prefix()?.to_vec(), p.ty()?))
}

fn print_shape(p: &mut Printer<'_>, shape: &[i64], element: Type) {
    p.shape_prefix(shape).ty(element);
}

fn parse_tag(p: &mut Parser<'_>, element: Type) -> ParseResult<Option<Attr>> {
    p.attr_of_type(Some(element)).map(Some)
}

fn print_tag(p: &mut Printer<'_>, tag: Option<Attr>, _: Type) {
    p.attr_without_type(tag.unwrap());
}

impl CustomTypeSyntax for NameType {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        let text = p.keyword()?;
        Ok(Self::new(p.cx(), text))
    }

    fn print(self, p: &mut Printer<'_>) {
        let text = self.text(p.cx());
        p.text(" ").text(text);
    }
}

#[test]
fn rust_reads_and_writes_its_parts() {
    let mut registry = Registry::new();
    register(&mut registry);
    assert_kept(
        &registry,
        &[
            "d.tag %0#1: f32 f32 3 ()",
            "d.tag %0#0: i32 i32 3%0#2 (1, %0#2) \"note\" * {k}",
            "d.lists [%0#2, %0#2], [] {k} {\n}",
            "%1:3 = \"x.y\"() : () -> (!d.grid<2x3xi8>, !d.grid<i8, 7>, !d<name joe>)",
        ],
    );
    assert_printed(
        &registry,
        "\"d.lists\"(%0#2) <{sizes = array<i32: 0, 1>}> ({}) : (index) -> ()",
        "d.lists [], [%0#2] {} {\n}",
    );
}
