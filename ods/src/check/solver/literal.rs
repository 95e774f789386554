//! What is known of a type or an attribute from its MLIR text. Only the simple ones are read to the end.

use super::formula::{Choice, Formula, Measure, Slot};
use crate::model::split_list;
use crate::schema::{AttrKind, Signedness, TypeKind};

/// How deeply the text is read.
const MAX_DEPTH: usize = 8;
/// Of a longer list, only the length is used.
const MAX_ELEMENTS: usize = 64;
const MAX_INTEGER_WIDTH: i128 = (1 << 24) - 1;

pub(super) fn of_type(text: &'static str, depth: usize) -> Formula {
    (depth < MAX_DEPTH).then(|| type_formula(text.trim(), depth + 1)).flatten().unwrap_or(Formula::Unknown)
}

pub(super) fn of_attr(text: &'static str, depth: usize) -> Formula {
    (depth < MAX_DEPTH).then(|| attr_formula(text.trim(), depth + 1)).flatten().unwrap_or(Formula::Unknown)
}

fn type_formula(text: &'static str, depth: usize) -> Option<Formula> {
    let kind = |kind| Formula::type_kinds(&[kind]);
    let width = |bits| Formula::within(Measure::Width, bits, bits);
    if let Some((signedness, bits)) = integer_type(text) {
        let exists = (0..=MAX_INTEGER_WIDTH).contains(&bits);
        return Some(if exists { Formula::integer_type(signedness) & width(bits) } else { Formula::FALSE });
    }
    if let Some(bits) = float_width(text) {
        return Some(
            bits.map_or(Formula::FALSE, |bits| {
                kind(TypeKind::Float) & width(bits) & Formula::is(Choice::Spelling(text))
            }),
        );
    }
    if let Some(element) = bracketed(text, "complex<", '>') {
        return Some(kind(TypeKind::Complex) & Formula::inner(Slot::Element, of_type(element, depth)));
    }
    let kinds: &[TypeKind] = match text.split_inclusive('<').next()? {
        "index" => return Some(kind(TypeKind::Index)),
        "none" => return Some(kind(TypeKind::None)),
        "tensor<" => &[TypeKind::RankedTensor, TypeKind::UnrankedTensor],
        "memref<" => &[TypeKind::MemRef, TypeKind::UnrankedMemRef],
        "vector<" => &[TypeKind::Vector],
        "tuple<" => &[TypeKind::Tuple],
        _ => return None,
    };
    Some(Formula::type_kinds(kinds) & plain_shape(text, depth).unwrap_or(Formula::TRUE) & Formula::Unknown)
}

/// The shape and element of a type such as `tensor<2x3xf32>`, whose sizes are all static.
fn plain_shape(text: &'static str, depth: usize) -> Option<Formula> {
    let mut rest =
        text.split_once('<')?.1.strip_suffix('>').filter(|inner| !inner.contains([',', ' ', '?', '*', '[']))?;
    let mut sizes = Vec::new();
    while let Some((size, after)) =
        rest.split_once('x').and_then(|(size, after)| Some((size.parse::<i64>().ok()?, after)))
    {
        sizes.push(i128::from(size));
        rest = after;
    }
    let rank = sizes.len() as i128;
    let dims = (0..).zip(&sizes).map(|(index, &size)| Formula::within(Measure::Dim(index), size, size));
    Some(
        Formula::All(dims.take(MAX_ELEMENTS).collect())
            & !Formula::unranked()
            & Formula::within(Measure::Rank, rank, rank)
            & Formula::inner(Slot::Element, of_type(rest, depth)),
    )
}

fn attr_formula(text: &'static str, depth: usize) -> Option<Formula> {
    let kind = |kind| Formula::attr_kinds(&[kind]);
    let typed = |of| Formula::inner(Slot::AttrType, of_type(of, depth));
    if let Some(held) = type_formula(text, depth) {
        return Some(kind(AttrKind::Type) & Formula::inner(Slot::HeldType, held));
    }
    if let Some(elements) = bracketed(text, "[", ']') {
        return Some(kind(AttrKind::Array) & list(elements, |element| of_attr(element, depth)));
    }
    if let Some(inner) = bracketed(text, "array<", '>') {
        let (of, elements) = inner.split_once(':').unwrap_or((inner, ""));
        let element = |element| number(element, Some(of.trim()), depth).unwrap_or(Formula::Unknown);
        return Some(kind(AttrKind::DenseArray) & typed(of) & list(elements, element));
    }
    if let Some(content) = bracketed(text, "\"", '"').filter(|content| !content.contains(['"', '\\'])) {
        let len = content.len() as i128;
        let spelling = Formula::is(Choice::Spelling(content)) & Formula::within(Measure::Len, len, len);
        return Some(kind(AttrKind::String) & spelling & Formula::Unknown);
    }
    let (value, of) = text.rsplit_once(" : ").map_or((text, None), |(value, of)| (value.trim(), Some(of.trim())));
    let facts = match value.split_inclusive(['<', '@', '{', '"']).next()? {
        "unit" => return Some(kind(AttrKind::Unit)),
        "@" if value.contains('"') => kind(AttrKind::SymbolRef),
        "@" if value.contains("::") => kind(AttrKind::SymbolRef) & !Formula::is(Choice::Flat),
        "@" => kind(AttrKind::SymbolRef) & Formula::is(Choice::Flat),
        "{" => kind(AttrKind::Dictionary),
        "\"" => kind(AttrKind::String),
        "affine_map<" => kind(AttrKind::AffineMap),
        "affine_set<" => kind(AttrKind::IntegerSet),
        "dense<" => kind(AttrKind::DenseElements) & of.map_or(Formula::TRUE, typed),
        _ => return number(value, of, depth),
    };
    Some(facts & Formula::Unknown)
}

/// A number or a truth value, with its type if that is written.
fn number(text: &str, of: Option<&'static str>, depth: usize) -> Option<Formula> {
    let typed = |of| Formula::inner(Slot::AttrType, of_type(of, depth));
    if matches!(text, "true" | "false") {
        // Whether `true` is 1 or -1 depends on who reads it.
        let value = Formula::within(Measure::Value, 0, 0);
        return Some(
            Formula::attr_kinds(&[AttrKind::Integer]) & typed("i1") & if text == "true" { !value } else { value },
        );
    }
    let Ok(value) = text.parse::<i128>() else {
        let is_float = text.contains('.') && text.parse::<f64>().is_ok();
        return is_float
            .then(|| Formula::attr_kinds(&[AttrKind::Float]) & typed(of.unwrap_or("f64")) & Formula::Unknown);
    };
    let of = of.unwrap_or("i64");
    let value = match integer_type(of) {
        Some((Signedness::Signless, bits @ 2..=64)) => signed(value, bits),
        Some((_, 2..=64)) => value,
        None if of == "index" => value,
        _ => return None,
    };
    Some(Formula::attr_kinds(&[AttrKind::Integer]) & typed(of) & Formula::within(Measure::Value, value, value))
}

fn list(text: &'static str, element: impl Fn(&'static str) -> Formula) -> Formula {
    let elements = split_list(text);
    let len = Formula::within(Measure::Len, elements.len() as i128, elements.len() as i128);
    if elements.len() > MAX_ELEMENTS {
        return len & Formula::Unknown;
    }
    let mut facts =
        (0..).zip(&elements).fold(len, |all, (index, it)| all & Formula::inner(Slot::Nth(index), element(it)));
    let values: Option<Vec<i64>> = elements.iter().map(|it| it.split(':').next()?.trim().parse().ok()).collect();
    for strictly in [false, true] {
        if values.as_ref().is_some_and(|values| !values.is_sorted_by(|a, b| a < b || a == b && !strictly)) {
            facts = facts & !Formula::is(Choice::Sorted(strictly));
        }
    }
    facts
}

fn bracketed(text: &'static str, open: &str, close: char) -> Option<&'static str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

fn integer_type(text: &str) -> Option<(Signedness, i128)> {
    let prefixes = [("i", Signedness::Signless), ("si", Signedness::Signed), ("ui", Signedness::Unsigned)];
    prefixes.into_iter().find_map(|(prefix, signedness)| Some((signedness, text.strip_prefix(prefix)?.parse().ok()?)))
}

/// If `text` looks like a float type: its width, or `None` if there is no such type.
fn float_width(text: &str) -> Option<Option<i128>> {
    match (text, text.strip_prefix('f').map(|rest| rest.split_once('E').unwrap_or((rest, "")))) {
        ("bf16", _) => Some(Some(16)),
        ("tf32", _) => Some(Some(19)),
        (_, Some((bits, ""))) => bits.parse().ok().map(|bits| [16, 32, 64, 80, 128].contains(&bits).then_some(bits)),
        (_, Some((bits, _))) => bits.parse().ok().map(Some),
        _ => None,
    }
}

/// The values of an integer attribute of this type.
pub(super) fn integer_range(of: &str) -> Option<(i128, i128)> {
    match integer_type(of)? {
        (_, 1) => Some((-1, 1)),
        (Signedness::Unsigned, bits @ 2..=64) => Some((0, (1 << bits) - 1)),
        (_, bits @ 2..=64) => Some((-(1 << (bits - 1)), (1 << (bits - 1)) - 1)),
        _ => None,
    }
}

/// A signless integer of 1 to 64 bits, as constraints read it.
pub(super) fn signed(value: i128, bits: i128) -> i128 {
    if (1 << (bits - 1)..1 << bits).contains(&value) { value - (1 << bits) } else { value }
}
