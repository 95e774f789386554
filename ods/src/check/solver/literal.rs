//! What is known of a type or an attribute from its MLIR text.

use super::formula::{Choice, Formula, Kind, Measure, RANKED, Slot};
use crate::base::limits;
use crate::literal::{Attr, Number, Shaped, Type, parse_attr, parse_type};
use crate::schema::{AttrKind, Signedness, TypeKind};

pub(super) fn of_type(text: &'static str) -> Formula {
    parse_type(text).map_or(Formula::Unknown, |ty| type_formula(&ty))
}

pub(super) fn of_attr(text: &'static str) -> Formula {
    parse_attr(text).map_or(Formula::Unknown, |attr| attr_formula(&attr))
}

fn exactly(measure: Measure, value: impl Into<i128> + Copy) -> Formula {
    Formula::within(measure, value.into(), value.into())
}

fn choice(choice: Choice, holds: bool) -> Formula {
    if holds { Formula::is(choice) } else { !Formula::is(choice) }
}

/// The formula for this type. If it is inexact it contains `Unknown`, so that its negation proves nothing.
fn type_formula(ty: &Type<'static>) -> Formula {
    let kind = |kind| Formula::type_kinds(&[kind]);
    match *ty {
        Type::Integer(signedness, width) => Formula::integer_type(signedness) & exactly(Measure::Width, width),
        Type::Float(name, width) => {
            kind(TypeKind::Float) & exactly(Measure::Width, width) & Formula::is(Choice::Spelling(name))
        }
        Type::Index => kind(TypeKind::Index),
        Type::None => kind(TypeKind::None),
        Type::Function => kind(TypeKind::Function) & Formula::Unknown,
        Type::Complex(ref element) => kind(TypeKind::Complex) & Formula::inner(Slot::Element, type_formula(element)),
        Type::Tuple(ref members) => kind(TypeKind::Tuple) & list(members, type_formula),
        Type::Shaped(ref shaped) => kind(shaped.kind) & shaped_formula(shaped) & Formula::Unknown,
        Type::Dialect(name) => of_dialect(name, kind(TypeKind::Opaque)),
    }
}

fn shaped_formula(shaped: &Shaped<'static>) -> Formula {
    let element = Formula::inner(Slot::Element, type_formula(&shaped.element));
    if !RANKED.contains(&shaped.kind) {
        return element;
    }
    let rank = shaped.sizes.len() as i64;
    let count = shaped.sizes.iter().try_fold(1, |count: i64, size| count.checked_mul((*size)?));
    let dims = (0..).zip(&shaped.sizes).take(limits::SEARCH_STEPS).flat_map(|(index, size)| {
        [index, index - rank].map(|index| exactly(Measure::Dim(index), size.unwrap_or(i64::MIN)))
    });
    let identity = Formula::is(Choice::IdentityLayout) & Formula::is(Choice::Strided);
    Formula::All(dims.collect())
        & element
        & exactly(Measure::Rank, rank)
        & choice(Choice::StaticShape, !shaped.sizes.contains(&None))
        & choice(Choice::Scalable, shaped.is_scalable)
        & count.map_or(Formula::TRUE, |count| exactly(Measure::ElementCount, count))
        & if shaped.has_layout { Formula::TRUE } else { identity }
}

/// The formula for a dialect's type or attribute, which is opaque if that dialect is not registered.
fn of_dialect(name: &'static str, opaque: Formula) -> Formula {
    match name.contains('.') {
        true => (Formula::is(Choice::Kind(Kind::Def(name))) | opaque) & Formula::Unknown,
        false => Formula::Unknown,
    }
}

fn attr_formula(attr: &Attr<'static>) -> Formula {
    let kind = |kind| Formula::attr_kinds(&[kind]);
    let typed = |ty| Formula::inner(Slot::AttrType, type_formula(ty));
    let known = match *attr {
        Attr::Other(AttrKind::Unit) => return kind(AttrKind::Unit),
        Attr::Type(ref held) => return kind(AttrKind::Type) & Formula::inner(Slot::HeldType, type_formula(held)),
        Attr::Number(_, ref ty @ Type::Float(..)) => kind(AttrKind::Float) & typed(ty),
        // `true` is 1 or -1, depending on whether the constraint reads it as signed.
        Attr::Number(Number::Integer(value), ref ty @ Type::Integer(_, 1)) => {
            let is_false = exactly(Measure::Value, 0);
            return kind(AttrKind::Integer) & typed(ty) & if value == 0 { is_false } else { !is_false };
        }
        Attr::Number(value, ref ty) => return number(&value) & typed(ty),
        Attr::String(text, ref ty) if text.contains('\\') => kind(AttrKind::String) & typed(ty),
        Attr::String(text, ref ty) => {
            kind(AttrKind::String)
                & typed(ty)
                & Formula::is(Choice::Spelling(text))
                & exactly(Measure::Len, text.len() as u64)
        }
        Attr::Array(ref elements) => {
            let value = |element: &Attr| if let Attr::Number(value, _) = *element { value } else { Number::Wide };
            let values: Vec<Number> = elements.iter().map(value).collect();
            return kind(AttrKind::Array) & list(elements, attr_formula) & order(&values);
        }
        Attr::DenseArray(ref ty, ref values) => {
            return kind(AttrKind::DenseArray) & typed(ty) & list(values, number) & order(values);
        }
        Attr::Elements(which, ref ty) => kind(which) & typed(ty),
        Attr::Dialect(name) => of_dialect(name, kind(AttrKind::Opaque)),
        Attr::Other(which @ (AttrKind::SymbolRef | AttrKind::FlatSymbolRef)) => {
            kind(AttrKind::SymbolRef) & choice(Choice::Flat, which == AttrKind::FlatSymbolRef)
        }
        Attr::Layout(which, _) | Attr::Other(which) => kind(which),
    };
    known & Formula::Unknown
}

/// An integer, or an element of a dense array. Bounds are integers, so a float stands for one of the two beside it.
fn number(value: &Number) -> Formula {
    let within = |min: i128, max: i128| Formula::within(Measure::Value, min.min(MAX_VALUE), max.max(-MAX_VALUE));
    Formula::attr_kinds(&[AttrKind::Integer])
        & match *value {
            Number::Integer(value) if value.unsigned_abs() < MAX_VALUE as u128 => within(value, value),
            Number::Integer(value) => within(value, value) & Formula::Unknown,
            Number::Float(value) => within(value.floor() as i128, value.ceil() as i128) & Formula::Unknown,
            Number::Wide | Number::Bits => Formula::Unknown,
        }
}

/// The solver's numbers go this far either way, which is past any bound that a spec can state.
pub(super) const MAX_VALUE: i128 = 1 << 64;

fn list<T>(elements: &[T], formula: impl Fn(&T) -> Formula) -> Formula {
    let len = exactly(Measure::Len, elements.len() as u64);
    if elements.len() > limits::SEARCH_STEPS {
        return len & Formula::Unknown;
    }
    (0..).zip(elements).fold(len, |all, (index, it)| all & Formula::inner(Slot::Nth(index), formula(it)))
}

/// That numbers are not sorted or not distinct, where that is known.
fn order(values: &[Number]) -> Formula {
    let is_known = values.iter().all(|value| matches!(value, Number::Integer(_) | Number::Float(_)));
    let unsorted = [false, true]
        .into_iter()
        .filter(|&strictly| is_known && !values.is_sorted_by(|a, b| a < b || a == b && !strictly));
    let mut seen = std::collections::HashSet::new();
    let repeats = values.iter().any(|value| matches!(*value, Number::Integer(value) if !seen.insert(value)));
    let lacking = unsorted.map(Choice::Sorted).chain(repeats.then_some(Choice::Distinct));
    Formula::All(lacking.map(|choice| !Formula::is(choice)).collect())
}

/// The values of an integer attribute of this type.
pub(super) fn integer_range(of: &str) -> Option<(i128, i128)> {
    match parse_type(of).ok()? {
        Type::Integer(_, 1) => Some((-1, 1)),
        Type::Integer(Signedness::Unsigned, bits @ 2..=64) => Some((0, (1 << bits) - 1)),
        Type::Integer(_, bits @ 2..=64) => Some((-(1 << (bits - 1)), (1 << (bits - 1)) - 1)),
        _ => None,
    }
}

/// A signless integer of 1 to 64 bits, as constraints read it.
pub(super) fn signed(value: i128, bits: i128) -> i128 {
    if (1 << (bits - 1)..1 << bits).contains(&value) { value - (1 << bits) } else { value }
}
