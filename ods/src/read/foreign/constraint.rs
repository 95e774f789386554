//! Predicates, buildable types and default values in C++.

use super::super::default::{integer, is_list_class};
use super::super::{Reader, unqualified};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::leak::{leak, leak_str};
use crate::base::limits;
use crate::base::source::Span;
use crate::foreign::{self, Class};
use crate::model::{AttrRepr, CppRole, Name, Param, ParamRepr, Subject, Text, View, builtin_kinds, split_list};
use crate::schema::Pred;
use crate::tablegen::Record;

impl<'a> Reader<'a, '_> {
    /// The predicate of a constraint. If a part of it is not recognised, a hook stands for the whole.
    pub(in super::super) fn foreign_predicate(
        &mut self,
        constraint: Record<'a>,
        subject: Subject,
        mention: Span,
    ) -> &'static Pred {
        let (Some(value), Some(record)) = (constraint.value("predicate"), constraint.def("predicate")) else {
            return &Pred::All(&[]);
        };
        let bases = std::iter::successors(Some(constraint), |it| it.def("baseAttr").or_else(|| it.def("baseType")));
        let aliases = || bases.clone().take(limits::DEPTH).take_while(|it| it.def("predicate") == Some(record));
        let enumeration = bases.clone().take(limits::DEPTH).find_map(|it| Some((it, self.enum_of_record(it)?)));
        let cases = enumeration.map(|(_, id)| self.pool.pred(Class::Enum(id).pred(&self.model)));
        if let Some(cases) = cases.filter(|_| aliases().any(|it| enumeration.is_some_and(|(of, _)| of == it))) {
            return cases;
        }
        let known = self.pred(value, subject, mention, 0);
        let known = self.pool.all(cases.into_iter().chain([known]));
        if is_complete(known) {
            return known;
        }
        let (name, what, span) = match aliases().find(|it| !it.is_anonymous()) {
            Some(named) => (format!("is_{}", named.name()), format!("the constraint `{}`", named.name()), named.span()),
            None => {
                let (owner, part) = (self.owner(), self.cpp.part);
                (format!("is_{owner}_{part}"), format!("the constraint of `{part}` in `{owner}`"), mention)
            }
        };
        let hook = self.cpp_hook(CppRole::Pred(subject), foreign::condition(record), &name, &what, span);
        // Whatever class a dialect defines in C++, it is not a builtin one.
        let is_class = matches!(known, Pred::Unknown)
            && aliases().any(|it| it.is_a("DialectType") || it.is_a("DialectAttr"))
            && record.string("predExpr").is_some_and(is_one_cast);
        let known = if is_class { leak(Pred::Not(leak(builtin_kinds(subject)))) } else { known };
        let hook = self.pool.pred(Pred::Hook(hook));
        self.pool.all([known, hook])
    }

    /// The default of an attribute. One that only C++ can compute is left out, and the attribute may then be absent.
    pub(in super::super) fn foreign_attr_default(
        &mut self,
        written: Text<'a>,
        name: Name,
        repr: &AttrRepr,
        pred: &'static Pred,
    ) -> Option<&'static str> {
        let default = self.attempt(|reader| {
            let written = match *repr {
                AttrRepr::Type(view) | AttrRepr::Attr(view) => reader.handle_default(written, view)?,
                AttrRepr::AffineMap | AttrRepr::IntegerSet => reader.handle_default(written, View::Any)?,
                _ => reader.value_initialised(written),
            };
            reader.attr_default(written, name, repr, pred)
        });
        default.unwrap_or_else(|_| {
            let what = format!("the default of `{}` in `{}`", name.text, self.owner());
            self.omit(written.span, what, "give the attribute wherever the op is made", true);
            None
        })
    }

    /// A default that is a type or an attribute, as MLIR text or as a list in braces.
    pub(super) fn handle_default(&mut self, written: Text<'a>, view: View) -> Option<Text<'a>> {
        let written = self.value_initialised(written);
        let text = written.text.trim();
        if text.starts_with('{') || text == "nullptr" {
            return Some(written);
        }
        let constant = foreign::built_type(&self.model, text).or_else(|| self.constant(written, view));
        if constant.is_none() {
            self.error(Diagnostic::new(Code::InvalidDefault, written.span, "the default is computed by C++"));
        }
        Some(Text { text: leak_str(&constant?), ..written })
    }

    /// Spells `T()` as `{}`. A call of a function looks the same, so `T` must be known to be a class.
    pub(super) fn value_initialised(&self, written: Text<'a>) -> Text<'a> {
        let is_class = |callee: &str| {
            let name = unqualified(callee.split('<').next().unwrap_or(callee));
            let is_handle = ["Attr", "Attribute", "Type", "Interface", "Loc"].iter().any(|it| name.ends_with(it));
            let is_known = is_handle && name.starts_with(char::is_uppercase) && !name.starts_with("Get")
                || matches!(name, "StringRef" | "string" | "optional" | "AffineMap" | "IntegerSet")
                || is_list_class(name) && !name.starts_with("get")
                || self.find_enum(callee).is_some();
            is_known && !callee.contains(['(', '$']) && !callee.contains(">::")
        };
        if written.text.trim().strip_suffix("()").is_some_and(is_class) {
            Text { text: "{}", ..written }
        } else {
            written
        }
    }

    /// `Class::get(..., value)`, or the value alone, for a number or an enum.
    fn constant(&mut self, written: Text<'a>, view: View) -> Option<String> {
        let call = written.text.trim().strip_suffix(')').and_then(|it| it.split_once("::get("));
        let arguments = call.map_or_else(|| vec![written.text.trim()], |(_, arguments)| split_list(arguments));
        let (value, first) = (*arguments.last()?, arguments[0]);
        match view {
            View::Builtin("BoolAttr") => matches!(value, "true" | "false").then(|| value.to_owned()),
            View::Builtin("IntegerAttr") => {
                Some(format!("{} : {}", integer(value)?, foreign::built_type(&self.model, first)?))
            }
            View::Def(id) => {
                let [Param { repr: ParamRepr::Enum(held), .. }] = self.model[id].params[..] else { return None };
                let repr = AttrRepr::EnumDef(held, id);
                let name = Name { text: "", span: written.span };
                self.attr_default(Text { text: value, ..written }, name, &repr, &Pred::All(&[])).map(str::to_owned)
            }
            _ => None,
        }
    }
}

/// Whether each test of `pred` is data, or Rust that a port names.
fn is_complete(pred: &Pred) -> bool {
    !matches!(pred, Pred::Unknown | Pred::Bracketed(_)) && pred.children().iter().all(is_complete)
}

/// Whether `code` is `isa<Class>($_self)` and no more.
fn is_one_cast(code: &str) -> bool {
    let parts = code.trim_matches(['(', ')', ' ', '\n']).strip_suffix(">($_self").and_then(|it| it.split_once('<'));
    parts.is_some_and(|(function, class)| unqualified(function) == "isa" && !class.contains(['<', ',', '(']))
}
