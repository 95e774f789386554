//! Lists of elements, which must suit their type.

use super::attrs::number;
use super::{Attr, Node, Read, Rule, Type, children, mistake, require, types};
use crate::schema::{AttrKind, TypeKind};

pub(super) fn dense_array(node: Node<'_>) -> Read<Attr<'_>> {
    let ([type_node], elements) = children(node);
    let ty = types::read(type_node.clone())?;
    let is_whole_bytes = matches!(ty, Type::Integer(_, width) | Type::Float(_, width) if width == 1 || width % 8 == 0);
    require(is_whole_bytes, &type_node, "is neither `i1` nor a number of whole bytes")?;
    let read = |element: &Node| match ty {
        Type::Integer(_, 1) if element.as_rule() != Rule::word => {
            Err(mistake(element, "is neither `true` nor `false`"))
        }
        // MLIR does not look at the sign here.
        Type::Integer(_, width) if element.as_str().starts_with('-') => {
            number(element, &Type::Integer(crate::schema::Signedness::Signless, width))
        }
        _ => number(element, &ty),
    };
    let numbers = elements.iter().map(read).collect::<Read<_>>()?;
    Ok(Attr::DenseArray(ty, numbers))
}

/// `dense`, `sparse` or `dense_resource`. Only the first is compared with its type.
pub(super) fn shaped(node: Node<'_>) -> Read<Attr<'_>> {
    let mut inner = node.clone().into_inner();
    let type_node = inner.next_back().expect("the grammar demands it");
    let ty = types::read(type_node.clone())?;
    let kind = match node.as_rule() {
        Rule::dense => AttrKind::DenseElements,
        Rule::sparse => AttrKind::SparseElements,
        _ => AttrKind::DenseResource,
    };
    let Type::Shaped(shaped) = &ty else { return Err(mistake(&type_node, "has no shape")) };
    if kind == AttrKind::DenseElements {
        let is_ranked = !matches!(shaped.kind, TypeKind::UnrankedTensor | TypeKind::UnrankedMemRef);
        let sizes: Option<Vec<i64>> = shaped.sizes.iter().copied().collect();
        let sizes = sizes.filter(|_| is_ranked).ok_or_else(|| mistake(&type_node, "has no static shape"))?;
        match inner.next() {
            None => require(sizes.contains(&0), &type_node, "has elements, but none is given")?,
            // A string of hexadecimal digits holds all the numbers.
            Some(data) if data.as_str().starts_with("\"0x") => {}
            Some(row) if row.as_rule() == Rule::row => check_row(row, &sizes, &shaped.element)?,
            Some(splat) => check_element(splat, &shaped.element)?,
        }
    }
    Ok(Attr::Elements(kind, ty))
}

fn check_row(node: Node, sizes: &[i64], element: &Type) -> Read<()> {
    let items = node.clone().into_inner();
    let (&size, inner_sizes) = match (sizes.split_first(), node.as_rule()) {
        (Some(sizes), Rule::row) => sizes,
        (None, rule) if rule != Rule::row => return check_element(node, element),
        _ => return Err(mistake(&node, "does not have the rank of its type")),
    };
    require(items.len() as i64 == size, &node, &format!("has {} elements where its type has {size}", items.len()))?;
    require(size > 0 || inner_sizes.is_empty(), &node, "does not have the rank of its type")?;
    items.into_iter().try_for_each(|item| check_row(item, inner_sizes, element))
}

fn check_element(node: Node, ty: &Type) -> Read<()> {
    match (ty, node.as_rule()) {
        (Type::Complex(part), Rule::pair) => node.into_inner().try_for_each(|it| number(&it, part).map(drop)),
        (Type::Integer(..) | Type::Index | Type::Float(..), rule) if rule != Rule::pair => number(&node, ty).map(drop),
        (Type::Shaped(_) | Type::Dialect(_), Rule::string) => Ok(()),
        _ => Err(mistake(&node, "is not a value of its type")),
    }
}
