//! The builtin attributes, other than lists of elements.

use std::collections::HashSet;

use super::{Attr, Node, Number, Read, Rule, Type, affine, children, dialect_name, elements, mistake, require, types};
use crate::schema::{AttrKind, Signedness};

const I1: Type = Type::Integer(Signedness::Signless, 1);
const I64: Type = Type::Integer(Signedness::Signless, 64);

pub(super) fn read(node: Node<'_>) -> Read<Attr<'_>> {
    let mut inner = node.clone().into_inner();
    Ok(match (node.as_rule(), node.as_str()) {
        (Rule::word, "unit") => Attr::Other(AttrKind::Unit),
        (Rule::word, "true" | "false") => Attr::Number(number(&node, &I1)?, I1),
        (Rule::typed, _) => typed(node)?,
        (Rule::symbol_ref, _) => {
            Attr::Other(if inner.len() == 1 { AttrKind::FlatSymbolRef } else { AttrKind::SymbolRef })
        }
        (Rule::array, _) => Attr::Array(inner.map(read).collect::<Read<_>>()?),
        (Rule::dictionary, _) => dictionary(node)?,
        (Rule::affine_map, _) => Attr::Layout(AttrKind::AffineMap, affine::count_dims(node)?),
        (Rule::affine_set, _) => affine::count_dims(node).map(|_| Attr::Other(AttrKind::IntegerSet))?,
        (Rule::dense_array, _) => elements::dense_array(node)?,
        (Rule::dense | Rule::sparse | Rule::resource, _) => elements::shaped(node)?,
        (Rule::strided, _) => strided(node)?,
        (Rule::distinct, _) => inner.nth(1).map(read).transpose().map(|_| Attr::Other(AttrKind::Distinct))?,
        (Rule::location, _) => Attr::Other(AttrKind::Location),
        (Rule::word, word) => Attr::Type(types::named(word).ok_or_else(|| mistake(&node, "is not an attribute"))?),
        _ => Attr::Type(types::read(node)?),
    })
}

fn typed(node: Node<'_>) -> Read<Attr<'_>> {
    let ([value], ty) = children(node);
    let ty = ty.into_iter().next().map(types::read).transpose()?;
    match value.as_rule() {
        Rule::string => Ok(Attr::String(content(&value), ty.unwrap_or(Type::None))),
        Rule::dialect_attr => dialect_name(value).map(Attr::Dialect),
        _ => {
            let is_float = value.clone().into_inner().any(|it| it.as_rule() == Rule::float);
            let ty = ty.unwrap_or(if is_float { Type::Float("f64", 64) } else { I64 });
            Ok(Attr::Number(number(&value, &ty)?, ty))
        }
    }
}

/// A word, or what stands between the quotes of a string.
fn content<'t>(node: &Node<'t>) -> &'t str {
    let text = node.as_str();
    if node.as_rule() == Rule::string { &text[1..text.len() - 1] } else { text }
}

fn dictionary(node: Node<'_>) -> Read<Attr<'_>> {
    let mut names = HashSet::new();
    for entry in node.into_inner() {
        let ([name], value) = children(entry);
        require(!content(&name).is_empty(), &name, "is no name")?;
        require(names.insert(content(&name)), &name, "is given twice")?;
        value.into_iter().next().map(read).transpose()?;
    }
    Ok(Attr::Other(AttrKind::Dictionary))
}

fn strided(node: Node<'_>) -> Read<Attr<'_>> {
    let ([strides], offset) = children(node);
    for stride in strides.clone().into_inner().chain(offset).filter(|it| it.as_rule() == Rule::number) {
        let digits = stride.clone().into_inner().find(|it| it.as_rule() == Rule::integer);
        require(digits.is_some_and(|it| fits_i64(&it)), &stride, "is no integer of 64 bits")?;
    }
    Ok(Attr::Layout(AttrKind::StridedLayout, strides.into_inner().len()))
}

/// The value of an integer token, unless that takes more than 128 bits.
fn magnitude(integer: &Node) -> Option<u128> {
    let text = integer.as_str();
    text.strip_prefix("0x").map_or_else(|| text.parse(), |hex| u128::from_str_radix(hex, 16)).ok()
}

pub(super) fn fits_i64(integer: &Node) -> bool {
    magnitude(integer).is_some_and(|magnitude| i64::try_from(magnitude).is_ok())
}

/// The value of a number or a truth value, which must be one of type `ty`.
pub(super) fn number(node: &Node, ty: &Type) -> Read<Number> {
    let is_negative = node.as_str().starts_with('-');
    let token = node.clone().into_inner().last().unwrap_or_else(|| node.clone());
    let value = match (token.as_rule(), token.as_str(), ty) {
        (Rule::word, word @ ("true" | "false"), Type::Integer(_, 1)) => Some(Number::Integer((word == "true").into())),
        (Rule::float, text, Type::Float(..)) => {
            text.parse().ok().map(|value: f64| Number::Float(if is_negative { -value } else { value }))
        }
        (Rule::integer, text, &Type::Float(_, width)) if text.starts_with("0x") && !is_negative => {
            magnitude(&token).filter(|bits| u128::BITS - bits.leading_zeros() <= width).map(|_| Number::Bits)
        }
        (Rule::integer, _, &Type::Integer(signedness, width)) => {
            integer(is_negative, magnitude(&token), signedness, width)
        }
        (Rule::integer, _, Type::Index) => integer(is_negative, magnitude(&token), Signedness::Signed, 64),
        _ => None,
    };
    value.ok_or_else(|| mistake(node, "is not a value of its type"))
}

/// A signless integer may be written as signed or as unsigned, and is given as signed.
fn integer(is_negative: bool, magnitude: Option<u128>, signedness: Signedness, width: u32) -> Option<Number> {
    let Some(magnitude) = magnitude else { return (width > u128::BITS).then_some(Number::Wide) };
    let bits_of = |number: u128| u128::BITS - number.leading_zeros();
    let fits = match (is_negative, signedness) {
        (true, _) => signedness != Signedness::Unsigned && magnitude != 0 && bits_of(magnitude - 1) < width,
        (false, Signedness::Signed) => magnitude == 0 || bits_of(magnitude) < width,
        (false, _) => bits_of(magnitude) <= width,
    };
    let wraps = signedness == Signedness::Signless && width > 1 && bits_of(magnitude) == width;
    fits.then(|| match i128::try_from(magnitude) {
        Ok(value) if is_negative => Number::Integer(-value),
        Ok(value) if wraps => Number::Integer(value.wrapping_sub(1 << width)),
        Ok(value) => Number::Integer(value),
        Err(_) => Number::Wide,
    })
}
