//! The views of the builtin types and attributes.

use super::Subject;
use crate::schema::Pred::{self, All, Any, Attr, AttrType, Element, Is, Not, Type};
use crate::schema::{AttrKind as A, TypeKind as T};

static TYPE_VIEWS: &[(&str, Pred)] = &[
    ("IntegerType", Type(T::Integer)),
    ("IndexType", Type(T::Index)),
    ("FloatType", Type(T::Float)),
    ("ComplexType", Type(T::Complex)),
    ("FunctionType", Type(T::Function)),
    ("NoneType", Type(T::None)),
    ("TupleType", Type(T::Tuple)),
    ("OpaqueType", Type(T::Opaque)),
    ("VectorType", Type(T::Vector)),
    ("RankedTensorType", Type(T::RankedTensor)),
    ("UnrankedTensorType", Type(T::UnrankedTensor)),
    ("TensorType", Any(&[Type(T::RankedTensor), Type(T::UnrankedTensor)])),
    ("MemRefType", Type(T::MemRef)),
    ("UnrankedMemRefType", Type(T::UnrankedMemRef)),
    ("BaseMemRefType", Any(&[Type(T::MemRef), Type(T::UnrankedMemRef)])),
    (
        "ShapedType",
        Any(&[
            Type(T::Vector),
            Type(T::RankedTensor),
            Type(T::UnrankedTensor),
            Type(T::MemRef),
            Type(T::UnrankedMemRef),
        ]),
    ),
];

static ATTR_VIEWS: &[(&str, Pred)] = &[
    ("UnitAttr", Attr(A::Unit)),
    ("BoolAttr", All(&[Attr(A::Integer), AttrType(&Is("i1"))])),
    ("IntegerAttr", Attr(A::Integer)),
    ("FloatAttr", Attr(A::Float)),
    ("StringAttr", Attr(A::String)),
    ("TypeAttr", Attr(A::Type)),
    ("ArrayAttr", Attr(A::Array)),
    ("DictionaryAttr", Attr(A::Dictionary)),
    ("SymbolRefAttr", Attr(A::SymbolRef)),
    ("FlatSymbolRefAttr", Attr(A::FlatSymbolRef)),
    ("AffineMapAttr", Attr(A::AffineMap)),
    ("IntegerSetAttr", Attr(A::IntegerSet)),
    ("StridedLayoutAttr", Attr(A::StridedLayout)),
    ("LocationAttr", Attr(A::Location)),
    ("OpaqueAttr", Attr(A::Opaque)),
    ("DistinctAttr", Attr(A::Distinct)),
    ("DenseArrayAttr", Attr(A::DenseArray)),
    ("DenseBoolArrayAttr", All(&[Attr(A::DenseArray), AttrType(&Is("i1"))])),
    ("DenseI8ArrayAttr", All(&[Attr(A::DenseArray), AttrType(&Is("i8"))])),
    ("DenseI16ArrayAttr", All(&[Attr(A::DenseArray), AttrType(&Is("i16"))])),
    ("DenseI32ArrayAttr", All(&[Attr(A::DenseArray), AttrType(&Is("i32"))])),
    ("DenseI64ArrayAttr", All(&[Attr(A::DenseArray), AttrType(&Is("i64"))])),
    ("DenseF32ArrayAttr", All(&[Attr(A::DenseArray), AttrType(&Is("f32"))])),
    ("DenseF64ArrayAttr", All(&[Attr(A::DenseArray), AttrType(&Is("f64"))])),
    ("DenseElementsAttr", Attr(A::DenseElements)),
    (
        "DenseIntElementsAttr",
        All(&[Attr(A::DenseElements), AttrType(&Element(&Any(&[Type(T::Integer), Type(T::Index)])))]),
    ),
    ("DenseFPElementsAttr", All(&[Attr(A::DenseElements), AttrType(&Element(&Type(T::Float)))])),
    ("SparseElementsAttr", Attr(A::SparseElements)),
    ("ElementsAttr", Any(&[Attr(A::DenseElements), Attr(A::SparseElements), Attr(A::DenseResource)])),
    ("TypedAttr", All(&[Not(&Attr(A::DenseArray)), AttrType(&All(&[]))])),
];

/// The view of the builtin kind with this name, and what it can stand for.
pub(crate) fn builtin_view(name: &str, subject: Subject) -> Option<(&'static str, Pred)> {
    let views = if subject == Subject::Type { TYPE_VIEWS } else { ATTR_VIEWS };
    views.iter().copied().find(|(known, _)| *known == name)
}

/// Holds of every builtin type or attribute, but for the opaque ones, which stand for those of dialects.
pub(crate) fn builtin_kinds(subject: Subject) -> Pred {
    let kinds = if subject == Subject::Type { TYPE_VIEWS } else { ATTR_VIEWS }.iter().map(|&(_, pred)| pred);
    let is_kind = |pred: &Pred| matches!(pred, Type(_) | Attr(_)) && !matches!(pred, Type(T::Opaque) | Attr(A::Opaque));
    Any(crate::base::leak::leak_slice(kinds.filter(is_kind)))
}

/// The name of each builtin view, and what it can stand for.
pub(crate) fn builtin_views() -> impl Iterator<Item = &'static (&'static str, Pred)> {
    TYPE_VIEWS.iter().chain(ATTR_VIEWS)
}
