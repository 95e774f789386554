//! What the names of C++ classes stand for.

use crate::base::leak::{leak, leak_slice, leak_str};
use crate::literal;
use crate::model::{DefId, DefKind, EnumId, Model, Subject, View, builtin_view};
use crate::schema::Pred::{self, All, Any, Attr, Interface, Is, Not, Scalable, Type};
use crate::schema::{AttrKind, TypeKind};
use crate::tablegen::Record;

const TENSORS: Pred = Any(&[Type(TypeKind::RankedTensor), Type(TypeKind::UnrankedTensor)]);
const MEMREFS: Pred = Any(&[Type(TypeKind::MemRef), Type(TypeKind::UnrankedMemRef)]);

/// Types that hold their elements as a value.
pub(super) const VALUE_SEMANTICS: Pred = Any(&[Type(TypeKind::Vector), TENSORS, Interface("ValueSemantics")]);

/// MLIR's own classes that have no view here, and its interfaces that builtin kinds implement.
const OTHER_CLASSES: &[(&str, Pred)] = &[
    ("IndexType", Is("index")),
    ("NoneType", Is("none")),
    ("FixedVectorType", All(&[Type(TypeKind::Vector), Not(&Scalable)])),
    ("ScalableVectorType", All(&[Type(TypeKind::Vector), Scalable])),
    ("PtrLikeTypeInterface", Any(&[MEMREFS, Interface("PtrLikeTypeInterface")])),
    ("TensorLikeType", Any(&[TENSORS, Interface("TensorLikeType")])),
    ("BufferLikeType", Any(&[MEMREFS, Interface("BufferLikeType")])),
    ("DenseResourceElementsAttr", Attr(AttrKind::DenseResource)),
    (
        "MemRefLayoutAttrInterface",
        Any(&[Attr(AttrKind::AffineMap), Attr(AttrKind::StridedLayout), Interface("MemRefLayoutAttrInterface")]),
    ),
];

/// The views that are interfaces in MLIR, so that a dialect's type or attribute may have them too.
const OPEN_VIEWS: [&str; 3] = ["ShapedType", "TypedAttr", "ElementsAttr"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Class {
    /// A builtin kind: what its instances are, and their view.
    Kind(Pred, View),
    Def(DefId),
    /// The integer attributes that hold a value of an enum.
    Enum(EnumId),
    /// An interface or a trait that some type or attribute lists. C++ may give it to any other too.
    Interface(&'static str),
    /// A class whose instances a port has described. Its methods are not known.
    Ported(Pred),
}

impl Class {
    /// The class of types or of attributes that C++ names by `path`.
    pub(crate) fn named(model: &Model, path: &str, subject: Subject) -> Option<Class> {
        let path = path.trim().trim_start_matches("::");
        if let Some(pred) = model.meaning(path, true, subject) {
            return Some(Class::Ported(pred));
        }
        let (namespace, name) = path.rsplit_once("::").unwrap_or(("", path));
        let kind = if subject == Subject::Type { DefKind::Type } else { DefKind::Attr };
        let is_named = |record, class: Option<&str>| class == Some(name) && is_in_namespace(record, namespace);
        let defs = model.defs.iter().enumerate().filter(|(_, def)| {
            let record = def.item.record;
            let is_in_dialect = || is_named(model[def.dialect].item.record, record.string("cppClassName"));
            def.kind == kind && (is_named(record, record.string("cppClassName")) || is_in_dialect())
        });
        // A name without a namespace is written inside that of the spec's own dialect.
        let def = defs.min_by_key(|(_, def)| model.is_borrowed(def));
        let builtin = builtin(model, name, subject).filter(|_| matches!(namespace, "" | "mlir"));
        if let Some((index, _)) = def.filter(|(_, def)| builtin.is_none() || !model.is_borrowed(def)) {
            return Some(Class::Def(DefId(index)));
        }
        let enumeration = || {
            let mut records = model.enums.iter().map(|it| it.item.record);
            records
                .position(|it| it.flag("genSpecializedAttr") && is_named(it, it.string("specializedAttrClassName")))
                .filter(|_| subject == Subject::Attr)
        };
        let other = || OTHER_CLASSES.iter().find(|it| it.0 == name && name.contains("Like")).map(|it| it.1);
        let interface = || is_listed(model, name, subject).then(|| Class::Interface(leak_str(name)));
        builtin
            .or_else(|| enumeration().map(|index| Class::Enum(EnumId(index))))
            .or_else(|| other().map(|pred| Class::Kind(pred, View::Any)))
            .or_else(interface)
    }

    /// Holds of the instances.
    pub(crate) fn pred(self, model: &Model) -> Pred {
        match self {
            Class::Kind(pred, _) | Class::Ported(pred) => pred,
            Class::Def(id) => Pred::Def(model[id].name),
            Class::Interface(name) => Any(leak_slice([Interface(name), Pred::Unknown])),
            Class::Enum(id) => {
                let cases = model[id].schema;
                let of_width = Pred::AttrType(leak(Is(leak_str(&format!("i{}", cases.bits)))));
                All(leak_slice([Attr(AttrKind::Integer), of_width, Pred::Case(cases)]))
            }
        }
    }

    pub(crate) fn view(self) -> View {
        match self {
            Class::Kind(_, view) => view,
            Class::Def(id) => View::Def(id),
            Class::Enum(_) => View::Builtin("IntegerAttr"),
            Class::Interface(_) | Class::Ported(_) => View::Any,
        }
    }
}

/// Whether `namespace` is a way to write that of `record`.
pub(crate) fn is_in_namespace(record: Record, namespace: &str) -> bool {
    let own = record.string("cppNamespace").filter(|it| !it.is_empty()).or(record.string("name")).unwrap_or("");
    namespace.is_empty() || own.strip_suffix(namespace).is_some_and(|rest| rest.is_empty() || rest.ends_with("::"))
}

/// Whether some type or attribute of the spec lists this interface or trait.
fn is_listed(model: &Model, name: &str, subject: Subject) -> bool {
    let mut defs = model.defs.iter().filter(|def| (def.kind == DefKind::Type) == (subject == Subject::Type));
    defs.any(|def| def.traits.iter().any(|it| it.name == name))
}

fn builtin(model: &Model, name: &str, subject: Subject) -> Option<Class> {
    if matches!((name, subject), ("Type", Subject::Type) | ("Attribute", Subject::Attr)) {
        return Some(Class::Kind(All(&[]), View::Any));
    }
    let other = OTHER_CLASSES.iter().find(|it| it.0 == name && name.contains("Attr") == (subject == Subject::Attr));
    let other = other.map(|it| it.1);
    let other = other.or_else(|| float_type(name).map(|text| Is(leak_str(&text))));
    Some(match (builtin_view(name, subject), other) {
        (Some((name, pred)), _) if OPEN_VIEWS.contains(&name) && is_listed(model, name, subject) => {
            Class::Kind(Any(leak_slice([pred, Interface(name)])), View::Any)
        }
        (Some((name, pred)), other) => Class::Kind(other.unwrap_or(pred), View::Builtin(name)),
        (None, Some(pred)) if name.ends_with("VectorType") => Class::Kind(pred, View::Builtin("VectorType")),
        (None, other) => Class::Kind(other?, View::Any),
    })
}

/// The text of the float type that C++ calls `Float8E5M2Type`, `BFloat16Type`, `F32Type` or the like.
pub(super) fn float_type(class: &str) -> Option<String> {
    match class.strip_suffix("Type")? {
        "BFloat16" | "BF16" => Some("bf16".to_owned()),
        "FloatTF32" | "TF32" => Some("tf32".to_owned()),
        name => {
            let rest = name.strip_prefix("Float").or_else(|| name.strip_prefix('F'))?;
            let text = format!("f{rest}");
            matches!(literal::parse_type(&text), Ok(literal::Type::Float(name, _)) if name == text).then_some(text)
        }
    }
}
