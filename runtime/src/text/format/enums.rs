//! The text of enums: as an attribute of an op, and as a parameter.

use opsmith_ods::schema::Enum;

use crate::context::{Attr, Context, IntegerAttr, IntegerType};
use crate::support::ApInt;
use crate::text::{ParseResult, Parser, Printer};

/// The value that one keyword or string spells. A string may join several cases of a bit enum.
pub(crate) fn value_of(cases: &Enum, text: &str) -> Option<u64> {
    let case = |word: &str| cases.cases.iter().find(|case| case.keyword == word).map(|case| case.value);
    case(text).or_else(|| match cases.flags.as_ref()? {
        _ if text.is_empty() => Some(0),
        flags => text.split(flags.separator.trim()).try_fold(0, |all, word| Some(all | case(word.trim())?)),
    })
}

fn listed(cases: &Enum) -> String {
    cases.cases.iter().map(|case| case.keyword).collect::<Vec<_>>().join(", ")
}

/// Reads the integer attribute `name` as a keyword or a string.
pub(super) fn parse_attr(p: &mut Parser<'_>, cases: &Enum, name: &str) -> ParseResult<Attr> {
    let (cx, position) = (p.cx(), p.position());
    let value = if let Some(case) = cases.cases.iter().find(|case| p.peek_keyword() == Some(case.keyword)) {
        p.bump();
        case.value
    } else if let Some(text) = p.optional_string() {
        let text = text.as_str(cx);
        value_of(cases, text)
            .ok_or_else(|| p.error_at(position, format_args!("invalid {name} attribute specification: \"{text}\"")))?
    } else {
        let expected = "expected string or keyword containing one of the following enum values";
        return Err(p.error(format_args!("{expected} for attribute '{name}' [{}]", listed(cases))));
    };
    Ok(stored(cx, cases, value))
}

fn stored(cx: &Context, cases: &Enum, value: u64) -> Attr {
    let width = u32::from(cases.bits);
    IntegerAttr::from_ap_int(cx, IntegerType::new(cx, width), ApInt::from_i128(width, value.into())).into()
}

/// Reads `cases` or `keyword<cases>`.
pub(super) fn parse_property(p: &mut Parser<'_>, keyword: &'static str, cases: &Enum) -> ParseResult<Attr> {
    let [before, after]: [&[&str]; 2] = if keyword.is_empty() { [&[], &[]] } else { [&[keyword, "<"], &[">"]] };
    before.iter().try_for_each(|token| p.expect(token))?;
    let value = parse_param(p, cases)?;
    after.iter().try_for_each(|token| p.expect(token))?;
    Ok(stored(p.cx(), cases, value))
}

pub(super) fn print_property(p: &mut Printer<'_>, keyword: &str, cases: &'static Enum, attr: Attr) {
    let Some(value) = stored_value(p.cx(), cases, attr) else { return };
    let [open, close] = if keyword.is_empty() { ["", ""] } else { ["<", ">"] };
    print_param(p.text(keyword).text(open), cases, value);
    p.text(close);
}

/// Writes an integer attribute as a keyword if it is one case, and else as a string.
pub(super) fn print_attr(p: &mut Printer<'_>, cases: &'static Enum, attr: Attr) {
    let Some(value) = stored_value(p.cx(), cases, attr) else {
        p.attr(attr);
        return;
    };
    match &cases.flags {
        Some(flags) if !value.is_power_of_two() => {
            p.string(keywords(cases, value).collect::<Vec<_>>().join(flags.separator))
        }
        _ => p.keyword_or_string(keywords(cases, value).next().unwrap_or_default()),
    };
}

fn stored_value(cx: &Context, cases: &Enum, attr: Attr) -> Option<u64> {
    let bits = attr.cast::<IntegerAttr>(cx)?.as_i64(cx).cast_unsigned();
    Some(bits & u64::MAX.checked_shr(64 - u32::from(cases.bits.min(64))).unwrap_or(0))
}

/// Reads a case, or the cases of a bit enum with their separator.
pub(super) fn parse_param(p: &mut Parser<'_>, cases: &Enum) -> ParseResult<u64> {
    let position = p.position();
    let mut value = 0;
    loop {
        let word = match p.optional_keyword() {
            Some(keyword) => keyword,
            None => p.keyword_or_string()?.as_str(p.cx()),
        };
        value |= value_of(cases, word).ok_or_else(|| {
            p.error_at(position, format_args!("expected {} to be one of: {}", cases.name, listed(cases)))
        })?;
        if !cases.flags.as_ref().is_some_and(|flags| p.eat_separator(flags.separator.trim())) {
            return Ok(value);
        }
    }
}

pub(super) fn print_param(p: &mut Printer<'_>, cases: &'static Enum, value: u64) {
    let mut words = keywords(cases, value);
    p.keyword_or_string(words.next().unwrap_or_default());
    for word in words {
        p.text(cases.flags.as_ref().map_or("", |flags| flags.separator)).keyword_or_string(word);
    }
}

/// The keywords that spell `value`.
pub fn keywords(schema: &'static Enum, value: u64) -> impl Iterator<Item = &'static str> {
    let is_plain = schema.flags.is_none() || value == 0;
    let exact = schema.cases.iter().find(|case| is_plain && case.value == value);
    // Groups go first, from the last declared, and take their members with them.
    let prints_groups = schema.flags.as_ref().is_some_and(|flags| flags.print_groups);
    let groups = schema.cases.iter().rev().filter(move |case| prints_groups && case.value.count_ones() > 1);
    let bits = schema.cases.iter().filter(|case| case.value.is_power_of_two());
    let mut left = if is_plain { 0 } else { value };
    let members = groups.chain(bits).filter(move |case| {
        let is_in = left & case.value == case.value;
        left &= if is_in { !case.value } else { u64::MAX };
        is_in
    });
    exact.into_iter().chain(members).map(|case| case.keyword)
}
