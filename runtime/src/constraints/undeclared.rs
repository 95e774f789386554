//! What can be told of the types and attributes that only C++ fully knows, from how they are written.

use opsmith_ods::schema::Spec;

use super::pred::Subject;
use crate::context::{AttrData, Context, Param, Type, TypeData};
use crate::forward::read_type;

/// The dialect of a type and the word that follows it.
fn spelling(cx: &Context, ty: Type) -> Option<(&str, &str)> {
    match ty.data(cx) {
        TypeData::Dialect { def, .. } => cx.catalog.def(*def).schema.name.split_once('.'),
        TypeData::Opaque { dialect, data } => Some((dialect.as_str(cx), data.as_str(cx).split('<').next()?.trim())),
        _ => None,
    }
}

pub(super) fn is_spelled(cx: &Context, ty: Type, name: &str) -> bool {
    let both = spelling(cx, ty).zip(name.split_once('.'));
    both.is_some_and(|((dialect, word), wanted)| wanted == (dialect, word) || wanted == (dialect, ""))
}

/// Whether `subject` may be the definition called `name`, as that has no mnemonic and only C++ knows how it is written.
pub(super) fn may_be_defined_as(cx: &Context, subject: Subject<'_>, name: &str) -> bool {
    opaque_dialect(cx, subject) == Some(crate::dialect::dialect_of(name)) && {
        let defs = |spec: &Spec| if matches!(subject, Subject::Type(_)) { spec.types } else { spec.attrs };
        cx.catalog.specs.iter().flat_map(|(spec, _)| defs(spec)).any(|def| def.name == name && !def.has_mnemonic)
    }
}

fn opaque_dialect<'a>(cx: &'a Context, subject: Subject<'_>) -> Option<&'a str> {
    match subject {
        Subject::Type(ty) if let TypeData::Opaque { dialect, .. } = ty.data(cx) => Some(dialect.as_str(cx)),
        Subject::Attr(attr) if let AttrData::Opaque { dialect, .. } = attr.data(cx) => Some(dialect.as_str(cx)),
        _ => None,
    }
}

/// Whether `subject` belongs to a dialect that a spec knows of, but only C++ knows what it is.
pub(super) fn is_undeclared(cx: &Context, subject: Subject<'_>) -> bool {
    opaque_dialect(cx, subject).is_some_and(|dialect| cx.open_dialects.contains(dialect))
}

/// Whether a dialect's type is shaped, or may be, with a shape and elements that C++ computes.
pub(super) fn hides_its_shape(cx: &Context, ty: Type) -> bool {
    match ty.data(cx) {
        TypeData::Dialect { def, .. } => cx.catalog.def(*def).has_trait_named("ShapedType"),
        _ => is_undeclared(cx, Subject::Type(ty)),
    }
}

/// The tensor type whose shape and elements are written as those of `ty` are, such as `4x?xf32`.
pub(super) fn written_shape(cx: &Context, ty: Type) -> Option<Type> {
    read_type(cx, &format!("tensor<{}>", first_item(text(cx, ty)?)?))
}

/// The type that comes first between the brackets of `ty`, after any dimensions.
pub(super) fn bracketed(cx: &Context, ty: Type) -> Option<Type> {
    // If the spec that defines the type is registered too, the type has real parameters and no text.
    if let TypeData::Dialect { params, .. } = ty.data(cx)
        && let [Param::Type(held)] = params[..]
    {
        return Some(held);
    }
    let mut item = first_item(text(cx, ty)?)?;
    while let Some(rest) = item.trim_start_matches(|c: char| c.is_ascii_digit() || "?* ".contains(c)).strip_prefix('x')
        && rest.len() + 1 < item.len()
    {
        item = rest;
    }
    // Within a type of the same dialect, the prefix is often left out.
    read_type(cx, item).or_else(|| {
        let name = format!("{}.{item}", spelling(cx, ty)?.0);
        cx.catalog.type_named(&name).and_then(|_| read_type(cx, &format!("!{name}")))
    })
}

/// What is kept of a type whose syntax is C++.
fn text(cx: &Context, ty: Type) -> Option<&str> {
    match ty.data(cx) {
        TypeData::Dialect { params, .. } if let [Param::Str(text)] = params[..] => Some(text.as_str(cx)),
        TypeData::Opaque { data, .. } => Some(data.as_str(cx)),
        _ => None,
    }
}

/// From the first `<` up to the comma or the bracket that ends what begins there.
fn first_item(text: &str) -> Option<&str> {
    let (inside, mut depth, mut previous) = (text.split_once('<')?.1, 0usize, ' ');
    for (at, c) in inside.char_indices() {
        match c {
            '>' if previous == '-' => {}
            ',' | '>' if depth == 0 => return Some(inside[..at].trim()),
            '<' | '(' | '[' | '{' => depth += 1,
            '>' | ')' | ']' | '}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        previous = c;
    }
    None
}
