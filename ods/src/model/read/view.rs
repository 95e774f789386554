//! Resolves the names of types' and attributes' classes, as `cppType` and `storageType` give them.

use super::{Reader, unqualified};
use crate::foreign::Class;
use crate::model::{DefId, DefKind, DialectId, InterfaceId, InterfaceKind, Subject, View};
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
    Any(crate::leak::leak_slice(kinds.filter(is_kind)))
}

impl Reader<'_, '_> {
    /// The view of a type or an attribute with this Rust or C++ name, which may be qualified.
    pub(super) fn find_view(&self, path: &str, subject: Subject) -> Option<View> {
        if self.is_foreign() {
            return Class::named(&self.model, path, subject).map(Class::view);
        }
        let name = unqualified(path);
        let (any, builtins, def_kind, interface_kind): (&[&str], _, _, _) = match subject {
            Subject::Type => (&["Type"], TYPE_VIEWS, DefKind::Type, InterfaceKind::Type),
            Subject::Attr => (&["Attr", "Attribute"], ATTR_VIEWS, DefKind::Attr, InterfaceKind::Attr),
            Subject::Region | Subject::Op => return None,
        };
        let defs = (0..self.model.defs.len())
            .map(DefId)
            .filter(|&id| self.model[id].kind == def_kind && self.model[id].item.rust_name == name);
        let qualified = defs.clone().find(|&id| self.qualifier_names(path, self.model[id].dialect));
        let builtin = || builtins.iter().find(|(known, _)| *known == name).map(|&(name, _)| View::Builtin(name));
        let interface = || {
            let mut interfaces = self.model.interfaces.iter();
            interfaces.position(|it| it.kind == interface_kind && it.item.rust_name == name).map(InterfaceId)
        };
        qualified
            .map(View::Def)
            .or_else(|| any.contains(&name).then_some(View::Any))
            .or_else(builtin)
            .or_else(|| defs.min_by_key(|&id| !self.model[id].item.is_own()).map(View::Def))
            .or_else(|| interface().map(View::Interface))
    }

    /// Whether the segment before the last in `path` is the name of `dialect`, or its C++ namespace.
    pub(super) fn qualifier_names(&self, path: &str, dialect: DialectId) -> bool {
        let dialect = &self.model[dialect];
        let namespace = dialect.item.record.string("cppNamespace").map(unqualified).filter(|&name| name != "mlir");
        let qualifier = path.rsplit("::").nth(1).map(str::trim);
        qualifier.is_some() && (qualifier == Some(dialect.name.text) || qualifier == namespace)
    }

    /// The names that [`Self::find_view`] knows.
    pub(super) fn view_names(&self) -> impl Iterator<Item = &str> {
        let builtins = TYPE_VIEWS.iter().chain(ATTR_VIEWS).map(|&(name, _)| name);
        builtins.chain(["Type", "Attr"]).chain(self.model.defs.iter().map(|def| def.item.rust_name.as_str()))
    }

    /// The types or attributes that a view can stand for.
    pub(super) fn view_pred(&mut self, view: View) -> &'static Pred {
        let pred = match view {
            View::Any => All(&[]),
            View::Builtin(name) => {
                TYPE_VIEWS.iter().chain(ATTR_VIEWS).find(|(known, _)| *known == name).map_or(All(&[]), |entry| entry.1)
            }
            View::Def(id) => Pred::Def(self.model[id].name),
            View::Interface(id) => Pred::Interface(self.pool.text(&self.model[id].item.rust_name)),
        };
        self.pool.pred(pred)
    }
}
