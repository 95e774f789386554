//! Reads the transformer of a `TypesMatchWith`.

use super::unqualified;
use crate::base::leak::leak_str;
use crate::base::limits;
use crate::model::split_list;
use crate::schema::Transform;

/// The transforms that `expression` applies to `$_self`, innermost first; none if it is not made of known ones.
pub(super) fn known_transforms(expression: &str) -> Option<Vec<Transform>> {
    let mut transforms = Vec::new();
    let mut rest = expression.trim();
    for _ in 0..limits::SYNTAX_DEPTH {
        if rest == "$_self" {
            transforms.reverse();
            return Some(transforms);
        }
        let (transform, operand) = outermost_step(rest)?;
        transforms.extend(transform);
        rest = operand.trim();
    }
    None
}

/// Splits the expression into its outermost transform and the rest. A cast is skipped.
fn outermost_step(expression: &str) -> Option<(Option<Transform>, &str)> {
    if let Some(operand) = expression.strip_suffix(".getElementType()") {
        return Some((Some(Transform::Element), operand));
    }
    if let Some((operand, _)) = expression.strip_suffix(">()").and_then(|it| it.rsplit_once(".cast<")) {
        return Some((None, operand));
    }
    let (callee, arguments) = expression.strip_suffix(')')?.split_once('(')?;
    let function = callee.split('<').next().unwrap_or(callee);
    // A function of the author's may have the name of one of these.
    let mut namespaces = function.rsplit("::").skip(1).map(str::trim);
    namespaces.all(|it| matches!(it, "" | "mlir" | "llvm" | "memref" | "ComplexType")).then_some(())?;
    let transform = match (unqualified(function), &split_list(arguments)[..]) {
        ("" | "cast", [_]) => None,
        ("element", [_]) => Some(Transform::Element),
        ("element_or_self" | "getElementTypeOrSelf", [_]) => Some(Transform::ElementOrSelf),
        ("getI1SameShape", [_]) => Some(Transform::WithElement("i1")),
        ("with_element", [_, element]) => Some(Transform::WithElement(leak_str(element))),
        ("complex", [_]) => Some(Transform::Complex),
        ("get", [_]) if function.ends_with("ComplexType::get") => Some(Transform::Complex),
        ("tensor_of_memref" | "getTensorTypeFromMemRefType", [_]) => Some(Transform::TensorOfMemRef),
        _ => return None,
    };
    Some((transform, split_list(arguments)[0]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_spellings_give_the_same_data() {
        let element = Some(vec![Transform::Element]);
        assert_eq!(known_transforms("::llvm::cast<::mlir::MemRefType>($_self).getElementType()"), element);
        assert_eq!(known_transforms("$_self.cast<TensorType>().getElementType()"), element);
        assert_eq!(known_transforms("element($_self)"), element);
        assert_eq!(known_transforms(" $_self "), Some(vec![]));
        assert_eq!(
            known_transforms("complex(element(with_element($_self, f32)))"),
            Some(vec![Transform::WithElement("f32"), Transform::Element, Transform::Complex])
        );
    }

    #[test]
    fn anything_else_is_left_to_rust() {
        assert_eq!(known_transforms("widen(ir, $_self)"), None);
        assert_eq!(known_transforms("element($_self).widen()"), None);
        assert_eq!(known_transforms("element(other)"), None);
        assert_eq!(known_transforms("crate::lanes::element($_self)"), None);
    }
}
