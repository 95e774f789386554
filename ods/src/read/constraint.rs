//! Reads constraints on types and attributes, with the Rust types and the defaults that go with them.

use super::pool::conjuncts;
use super::{Reader, spoken_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;
use crate::model::{Attr, AttrRepr, DefKind, EnumId, Input, Name, PropertyStyle, Scalar, Subject, View};
use crate::schema::{Constraint, Pred, TypeKind};
use crate::tablegen::Record;

/// A constraint with the view that whatever satisfies it has.
#[derive(Clone, Copy)]
pub(super) struct Viewed {
    pub(super) constraint: &'static Constraint,
    pub(super) view: View,
    pub(super) view_pred: &'static Pred,
}

impl<'a> Reader<'a, '_> {
    /// A `TypeConstraint` or an `AttrConstraint` that is mentioned at `mention`.
    pub(super) fn viewed_constraint(&mut self, record: Record<'a>, subject: Subject, mention: Span) -> Viewed {
        let mut pred = self.predicate(record, subject, mention);
        let name = self.text(record, if subject == Subject::Type { "cppType" } else { "storageType" });
        let view = name.and_then(|name| self.find_view(name.text, subject)).unwrap_or(View::Any);
        let view_pred = self.view_pred(view);
        // Accessors rely on the view, and only the prelude is trusted to name one that its predicate implies.
        if name.is_some_and(|name| name.input != Input::Prelude) {
            pred = self.pool.all([view_pred, pred]);
        }
        let summary = record.string("summary").filter(|_| self.is_foreign()).unwrap_or_else(|| summary(record));
        Viewed { constraint: self.pool.constraint(summary, pred), view, view_pred }
    }

    /// The one type that a constraint stands for where none is given, as MLIR text.
    pub(super) fn buildable(&mut self, record: Record<'a>, pred: &'static Pred) -> Option<&'static str> {
        if let Some(only) = self.only_type(pred) {
            return Some(self.pool.text(&only));
        }
        let builder = self.code(record, "builderCall")?;
        if self.is_foreign() {
            return self.foreign_built_type(builder.text);
        }
        let text = super::default::type_text(builder.text);
        if text.is_none() {
            let message = format!("the type that `{}` builds is written in C++", spoken_name(record));
            let help = "write it as MLIR text, such as `BuildableType<\"i32\">`";
            self.error(Diagnostic::new(Code::InvalidDefault, builder.span, message).help(help));
        }
        self.mlir_text(&text?, builder, Subject::Type, &format!("the type that `{}` builds", spoken_name(record)))
    }

    fn only_type(&self, pred: &'static Pred) -> Option<String> {
        let tests = conjuncts(pred);
        tests.iter().find_map(|test| match test {
            Pred::Is(text) => Some((*text).to_owned()),
            Pred::Type(TypeKind::Index) => Some("index".to_owned()),
            Pred::Type(TypeKind::None) => Some("none".to_owned()),
            Pred::Def(name) => {
                let def = self.model.defs.iter().find(|def| def.name == *name && def.kind == DefKind::Type)?;
                self.def_text(def, None)
            }
            Pred::Element(element) if tests.contains(&Pred::Type(TypeKind::Complex)) => {
                Some(format!("complex<{}>", self.only_type(element)?))
            }
            Pred::Element(element) if tests.contains(&Pred::Type(TypeKind::Vector)) => {
                let shape = exact_shape(tests).filter(|_| tests.contains(&Pred::Not(&Pred::Scalable)))?;
                Some(format!("vector<{shape}{}>", self.only_type(element)?))
            }
            _ => None,
        })
    }

    /// An attribute of an op.
    pub(super) fn attr(&mut self, record: Record<'a>, name: Name<'a>, span: Span, description: &'a str) -> Attr<'a> {
        let Viewed { constraint, view, view_pred } = self.viewed_constraint(record, Subject::Attr, span);
        let is_unit_property = wrappers(record).any(|it| it.is_a("_cls_UnitProp"));
        let repr = if is_unit_property { AttrRepr::Unit } else { self.attr_repr(record, span, 0) };
        let property = if is_unit_property { Some(PropertyStyle::Flag) } else { self.property_style(record, &repr) };
        let specialized_enum = wrappers(record).find(|it| it.is_a("EnumAttrInfo") && it.flag("genSpecializedAttr"));
        let written = self.code(record, "defaultValue").filter(|_| repr != AttrRepr::Unit);
        let errors = self.diagnostics.error_count();
        let read = if self.is_foreign() { Self::foreign_attr_default } else { Self::attr_default };
        let default = written.and_then(|text| Some((read(self, text, name, &repr, constraint.pred)?, text.span)));
        // A default of null leaves the attribute out.
        let is_null = written.is_some() && default.is_none() && errors == self.diagnostics.error_count();
        let default = default.or(is_unit_property.then_some(("false", span)));
        let value_type = record.def("valueType").and_then(|it| {
            let pred = self.predicate(it, Subject::Type, span);
            self.buildable(it, pred)
        });
        Attr {
            name,
            span,
            description,
            constraint,
            view,
            storage: match specialized_enum {
                _ if is_unit_property => constraint.pred,
                Some(it) => self.predicate(it, Subject::Attr, span),
                None => view_pred,
            },
            // A unit attribute is true when it is present, so with a default it must be optional.
            optional: record.flag("isOptional")
                || is_null
                || repr == AttrRepr::Unit
                    && !is_unit_property
                    && record.string("defaultValue").is_some_and(|it| !it.is_empty()),
            repr,
            default,
            value_type,
            property,
            packing: self.packing(record),
            is_symbol_name: wrappers(record).any(|it| it.name() == "SymbolNameAttr"),
        }
    }

    pub(super) fn attr_repr(&mut self, record: Record<'a>, span: Span, depth: usize) -> AttrRepr {
        // The predicate is read first for its depth check, which bounds the recursion through constants and elements.
        if let Some(pred) = record.value("predicate") {
            self.pred(pred, Subject::Attr, span, depth);
        }
        let Viewed { constraint, view, .. } = self.viewed_constraint(record, Subject::Attr, span);
        let tests = conjuncts(constraint.pred);
        let value_type = tests.iter().find_map(|test| match test {
            Pred::AttrType(Pred::Is(text)) => Some(*text),
            _ => None,
        });
        let scalar = value_type.and_then(|text| Some((scalar_of_type(text)?, text)));
        let repr = match view {
            View::Builtin("UnitAttr") => Some(AttrRepr::Unit),
            View::Builtin("BoolAttr" | "IntegerAttr" | "FloatAttr") => {
                let enumeration = tests.iter().find_map(|test| match test {
                    Pred::Case(case) => self.model.enums.iter().position(|it| std::ptr::eq(it.schema, *case)),
                    _ => None,
                });
                let number = scalar.map(|(scalar, text)| AttrRepr::Scalar(scalar, text));
                enumeration.map(|index| AttrRepr::Enum(EnumId(index))).or(number)
            }
            View::Builtin("StringAttr") => {
                (!tests.iter().any(|test| matches!(test, Pred::AttrType(_)))).then_some(AttrRepr::Str)
            }
            View::Builtin("FlatSymbolRefAttr") => Some(AttrRepr::FlatSymbol),
            View::Builtin("AffineMapAttr") => Some(AttrRepr::AffineMap),
            View::Builtin("IntegerSetAttr") => Some(AttrRepr::IntegerSet),
            View::Builtin("TypeAttr") => {
                let held = wrappers(record).find(|it| it.is_a("TypeAttrBase")).and_then(|it| it.string("returnType"));
                Some(AttrRepr::Type(held.and_then(|name| self.find_view(name, Subject::Type)).unwrap_or(View::Any)))
            }
            View::Builtin("ArrayAttr") => wrappers(record)
                .find_map(|it| it.def("elementAttr"))
                .filter(|_| depth < limits::DEPTH)
                .map(|element| Box::new(self.attr_repr(element, span, depth + 1)))
                .map(if wrappers(record).any(|it| it.is_a("OptionalProp")) {
                    AttrRepr::AtMostOne
                } else {
                    AttrRepr::Array
                }),
            View::Builtin(name) if name.starts_with("Dense") && name.ends_with("ArrayAttr") => {
                scalar.filter(|_| name != "DenseArrayAttr").map(|(scalar, _)| AttrRepr::DenseArray(scalar))
            }
            View::Def(id) => self.model[id].wrapped_enum.map(|wrapped| AttrRepr::EnumDef(wrapped, id)),
            _ => None,
        };
        repr.unwrap_or(AttrRepr::Attr(view))
    }

    /// The test of a `ConstantPred`.
    pub(super) fn constant_pred(&mut self, record: Record<'a>, span: Span, depth: usize) -> Pred {
        let (Some(attr), Some(value)) = (record.def("attr"), self.text(record, "value")) else { return Pred::Unknown };
        let repr = self.attr_repr(attr, span, depth);
        let pred = self.predicate(attr, Subject::Attr, span);
        let name = Name { text: spoken_name(attr), span };
        let errors = self.diagnostics.error_count();
        match self.attr_default(value, name, &repr, pred) {
            Some(text) => {
                let constraint = self.pool.constraint(summary(attr), pred);
                self.model
                    .constants
                    .extend(self.current.as_ref().map(|item| (item.clone(), constraint, text, value.span)));
                Pred::Is(text)
            }
            None if errors == self.diagnostics.error_count() => Pred::Any(&[]),
            None => Pred::Unknown,
        }
    }
}

/// An attribute constraint and each one that it wraps, outermost first.
pub(super) fn wrappers(record: Record<'_>) -> impl Iterator<Item = Record<'_>> {
    std::iter::successors(Some(record), |it| it.def("baseAttr")).take(limits::DEPTH)
}

/// The words for a constraint in messages: its summary, or else that of what it wraps, or else a name.
pub(super) fn summary<'a>(record: Record<'a>) -> &'a str {
    std::iter::successors(Some(record), |it| it.def("baseAttr").or_else(|| it.def("baseType")))
        .take(limits::DEPTH)
        .find_map(|it| it.string("summary").filter(|text| !text.is_empty()).or((!it.is_anonymous()).then(|| it.name())))
        .unwrap_or_else(|| spoken_name(record))
}

/// The dimensions that `tests` fix, each followed by `x`.
pub(super) fn exact_shape(tests: &[Pred]) -> Option<String> {
    let rank = tests.iter().find_map(|test| match test {
        Pred::Rank(rank) if rank.min == rank.max => Some(rank.min),
        _ => None,
    })?;
    let size = |dim| {
        tests.iter().find_map(|test| match test {
            Pred::Dim(index, size) if *index == dim && size.min == size.max => Some(format!("{}x", size.min)),
            _ => None,
        })
    };
    (0..rank).map(size).collect()
}

/// The Rust scalar that holds every value of a builtin type, given as MLIR text.
pub(super) fn scalar_of_type(text: &str) -> Option<Scalar> {
    let (prefix, bits) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
    match (prefix, bits.parse().ok()) {
        ("index", None) => Some(Scalar::Int { bits: 64, signed: true }),
        ("i", Some(1)) => Some(Scalar::Bool),
        ("i" | "si" | "ui", Some(bits @ (8 | 16 | 32 | 64))) => Some(Scalar::Int { bits, signed: prefix != "ui" }),
        ("f", Some(bits @ (32 | 64))) => Some(Scalar::Float { bits }),
        _ => None,
    }
}
