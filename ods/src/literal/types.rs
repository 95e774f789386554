//! The builtin types, and what each can hold.

use super::{Attr, Node, Number, Read, Rule, Shaped, Type, attrs, children, dialect_name, mistake, require};
use crate::schema::{AttrKind, Signedness, TypeKind};

const MAX_INTEGER_WIDTH: u32 = (1 << 24) - 1;

/// The type that is written as just this word.
pub(super) fn named(word: &str) -> Option<Type<'_>> {
    let width = match word {
        "index" => return Some(Type::Index),
        "none" => return Some(Type::None),
        "f4E2M1FN" => 4,
        "f6E2M3FN" | "f6E3M2FN" => 6,
        "f8E5M2" | "f8E4M3" | "f8E4M3FN" | "f8E5M2FNUZ" | "f8E4M3FNUZ" | "f8E4M3B11FNUZ" | "f8E3M4" | "f8E8M0FNU" => 8,
        "f16" | "bf16" => 16,
        "tf32" => 19,
        "f32" => 32,
        "f64" => 64,
        "f80" => 80,
        "f128" => 128,
        _ => return integer(word),
    };
    Some(Type::Float(word, width))
}

fn integer(word: &str) -> Option<Type<'_>> {
    let (prefix, digits) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
    let signedness = match prefix {
        "i" => Signedness::Signless,
        "si" => Signedness::Signed,
        "ui" => Signedness::Unsigned,
        _ => return None,
    };
    digits.parse().ok().filter(|&width| width <= MAX_INTEGER_WIDTH).map(|width| Type::Integer(signedness, width))
}

pub(super) fn read(node: Node<'_>) -> Read<Type<'_>> {
    let members = || node.clone().into_inner().map(read).collect::<Read<Vec<_>>>();
    match node.as_rule() {
        Rule::function => members().map(|_| Type::Function),
        Rule::tuple => members().map(Type::Tuple),
        Rule::complex => {
            let element = members()?.remove(0);
            require(matches!(element, Type::Integer(..) | Type::Float(..)), &node, "must hold an integer or a float")?;
            Ok(Type::Complex(Box::new(element)))
        }
        Rule::vector | Rule::tensor | Rule::memref => shaped(node).map(|it| Type::Shaped(Box::new(it))),
        Rule::dialect_type => dialect_name(node).map(Type::Dialect),
        _ => named(node.as_str()).ok_or_else(|| mistake(&node, "is not a type")),
    }
}

fn shaped(node: Node<'_>) -> Read<Shaped<'_>> {
    use TypeKind::{MemRef, RankedTensor, UnrankedMemRef, UnrankedTensor, Vector};
    let ([shape, element_node], extras) = children(node.clone());
    let kind = match (node.as_rule(), shape.as_rule()) {
        (Rule::vector, _) => Vector,
        (Rule::tensor, Rule::shape) => RankedTensor,
        (Rule::tensor, _) => UnrankedTensor,
        (_, Rule::shape) => MemRef,
        _ => UnrankedMemRef,
    };
    let is_scalable = shape.clone().into_inner().any(|size| size.as_rule() == Rule::scalable);
    let sizes = shape.clone().into_inner().map(size).collect::<Read<Vec<_>>>()?;
    match kind {
        Vector => require(sizes.iter().all(|&size| size > Some(0)), &node, "must have positive sizes")?,
        _ => require(!is_scalable, &node, "is no vector, so it cannot be scalable")?,
    }

    let element = read(element_node.clone())?;
    let can_hold = match &element {
        Type::Integer(..) | Type::Index | Type::Float(..) | Type::Dialect(_) => true,
        Type::Complex(_) => kind != Vector,
        Type::Shaped(inner) if inner.kind == Vector => kind != Vector,
        Type::Shaped(inner) => [inner.kind, kind].iter().all(|kind| matches!(kind, MemRef | UnrankedMemRef)),
        Type::None | Type::Function | Type::Tuple(_) => false,
    };
    require(can_hold, &element_node, "cannot be an element here")?;

    let mut shaped = Shaped { kind, sizes, is_scalable, element, has_layout: false };
    let mut has_memory_space = false;
    for extra in extras {
        let attr = attrs::read(extra.clone())?;
        require(kind != UnrankedTensor && !has_memory_space, &extra, "cannot stand here")?;
        match attr {
            _ if kind == RankedTensor => {}
            Attr::Layout(_, rank) => {
                require(kind == MemRef && rank == shaped.sizes.len(), &extra, "does not suit the rank of the memref")?;
                shaped.has_layout = true;
            }
            Attr::Number(Number::Integer(_) | Number::Wide, _)
            | Attr::String(..)
            | Attr::Dialect(_)
            | Attr::Other(AttrKind::Dictionary) => has_memory_space = true,
            _ => return Err(mistake(&extra, "is neither a layout nor a memory space")),
        }
    }
    Ok(shaped)
}

fn size(node: Node) -> Read<Option<i64>> {
    match node.as_rule() {
        Rule::dynamic => Ok(None),
        Rule::scalable => node.into_inner().next().map_or(Ok(None), size),
        _ => node.as_str().parse().map(Some).map_err(|_| mistake(&node, "is too large for a size")),
    }
}
