//! Properties, each stored as the attribute that MLIR's generic form shows for it.

use super::super::Reader;
use super::super::property::needs_cpp_storage;
use crate::base::leak::{leak, leak_slice};
use crate::base::limits;
use crate::base::source::Span;
use crate::foreign::{self, Class};
use crate::model::scalar_named;
use crate::model::{Attr, AttrRepr, CppRole, Name, PropertyStyle, Scalar, Subject, View, builtin_view};
use crate::schema::{AttrKind, Bounds, Pred};
use crate::tablegen::Record;

/// How a property is stored.
struct Storage {
    pred: Pred,
    view: View,
    repr: AttrRepr,
    value_type: Option<&'static str>,
    /// The value of a missing property, unless the spec gives a default.
    zero: Option<&'static str>,
    /// Whether a format can write it without C++.
    is_writable: bool,
    style: Option<PropertyStyle>,
}

impl<'a> Reader<'a, '_> {
    pub(in super::super) fn property(
        &mut self,
        record: Record<'a>,
        name: Name<'a>,
        span: Span,
        about: &'a str,
    ) -> Attr<'a> {
        let Storage { pred, view, repr, value_type, zero, style, .. } = self.storage(record);
        let storage = self.pool.pred(pred);
        // The predicate of an enum, or of what wraps one, says no more than its storage does.
        let is_tested = |it: Record| it.def("predicate").is_some_and(|pred| foreign::condition(pred) != "true");
        let is_confined = wrapped(record).any(|it| {
            it.is_a("ConfinedProp") || it.def("enum").is_none() && it.def("baseProperty").is_none() && is_tested(it)
        });
        let pred = if is_confined || !foreign::is_recognised(storage) {
            let (owner, part) = (self.owner(), name.text);
            let (function, what) = (format!("is_{owner}_{part}"), format!("the property `{part}` in `{owner}`"));
            let hook = self.cpp_hook(CppRole::Pred(Subject::Attr), function.clone(), &function, &what, span);
            self.pool.all([storage, leak(Pred::Hook(hook))])
        } else {
            storage
        };
        let written = self.code(record, "defaultValue").filter(|_| zero.is_none());
        let default = written.and_then(|text| self.foreign_attr_default(text, name, &repr, pred)).or(zero);
        Attr {
            name,
            span,
            description: about,
            constraint: self.pool.constraint(record.string("summary").unwrap_or(""), pred),
            view,
            storage,
            repr,
            optional: written.is_some() && default.is_none(),
            default: default.map(|text| (text, span)),
            value_type,
            is_symbol_name: false,
            property: style,
            packing: self.packing(record),
        }
    }

    /// Whether only C++ can write this argument of an op in a format.
    pub(super) fn is_written_by_cpp(&mut self, argument: Record<'a>) -> bool {
        needs_cpp_storage(argument) && !self.storage(argument).is_writable
    }

    fn storage(&mut self, record: Record<'a>) -> Storage {
        let any = |pred, zero| Storage {
            pred,
            view: View::Any,
            repr: AttrRepr::Attr(View::Any),
            value_type: None,
            zero,
            is_writable: false,
            style: None,
        };
        let builtin = |class, repr, value_type: Option<&'static str>| {
            let (name, kind) = builtin_view(class, Subject::Attr).unwrap_or((class, Pred::Unknown));
            let typed = value_type.filter(|_| class == "IntegerAttr").map(|it| Pred::AttrType(leak(Pred::Is(it))));
            let pred = typed.map_or(kind, |typed| Pred::All(leak_slice([kind, typed])));
            Storage { pred, view: View::Builtin(name), repr, value_type, zero: None, is_writable: true, style: None }
        };
        let record = wrapped(record).last().unwrap_or(record);
        let interface = record.string("interfaceType").unwrap_or("");
        if record.is_a("OptionalProp") {
            let held = interface.split_once('<').and_then(|it| self.scalar_storage(it.1.strip_suffix('>')?));
            let each = Pred::Each(leak(held.as_ref().map_or(Pred::Unknown, |it| it.1)));
            let style = if let Some((AttrRepr::Scalar(_, of), _)) = held {
                Some(PropertyStyle::AtMostOne(leak(PropertyStyle::Untyped(of)), true))
            } else {
                None
            };
            let list = [Pred::Attr(AttrKind::Array), Pred::Len(Bounds { min: 0, max: 1 }), each];
            return Storage { is_writable: style.is_some(), style, ..any(Pred::All(leak_slice(list)), Some("[]")) };
        }
        if let Some(id) =
            record.def("enum").and_then(|it| self.enum_of_record(it)).filter(|_| !record.flag("storeInCustomAttribute"))
        {
            let style = Some(PropertyStyle::Cases(self.pool.text(record.string("mnemonic").unwrap_or("")), id));
            let stored = builtin("IntegerAttr", AttrRepr::Enum(id), None);
            return Storage { pred: Class::Enum(id).pred(&self.model), style, ..stored };
        }
        if record.classes().any(|class| class.ends_with("UnitProp")) {
            let flag = builtin("BoolAttr", AttrRepr::Unit, None).pred;
            let stored = any(Pred::Any(leak_slice([Pred::Attr(AttrKind::Unit), flag])), Some("false"));
            return Storage { is_writable: true, style: Some(PropertyStyle::Flag), ..stored };
        }
        if record.classes().any(|class| class.ends_with("StringProp")) {
            return builtin("StringAttr", AttrRepr::Str, Some("none"));
        }
        match self.scalar_storage(interface).filter(|_| record.is_a("IntProp")) {
            Some((AttrRepr::Scalar(scalar, of), _)) => {
                let class = if scalar == Scalar::Bool { "BoolAttr" } else { "IntegerAttr" };
                builtin(class, AttrRepr::Scalar(scalar, of), Some(of))
            }
            _ => any(Pred::Unknown, None),
        }
    }

    /// The integer attribute that holds a value of a C++ type.
    fn scalar_storage(&mut self, cpp_type: &str) -> Option<(AttrRepr, Pred)> {
        let (scalar, bits) = match scalar_named(cpp_type.trim())? {
            Scalar::Bool => (Scalar::Bool, 1),
            Scalar::Int { bits, .. } => (Scalar::Int { bits, signed: true }, bits),
            Scalar::Float { .. } => return None,
        };
        let of = self.pool.text(&format!("i{bits}"));
        let pred = Pred::All(leak_slice([Pred::Attr(AttrKind::Integer), Pred::AttrType(leak(Pred::Is(of)))]));
        Some((AttrRepr::Scalar(scalar, of), pred))
    }
}

/// A property and each one whose storage it keeps, outermost first.
fn wrapped(record: Record<'_>) -> impl Iterator<Item = Record<'_>> {
    let base = |it: &Record<'_>| it.is_a("DefaultValuedProp") || it.is_a("ConfinedProp");
    std::iter::successors(Some(record), move |it| it.def("baseProperty").filter(|_| base(it))).take(limits::DEPTH)
}
