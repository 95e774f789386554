//! Reads the parameters of types and attributes, which are spelled in Rust, in C++ or as constraints.

use super::{Reader, unqualified};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::leak::leak;
use crate::base::limits;
use crate::base::source::Span;
use crate::foreign::Class;
use crate::model::scalar_named;
use crate::model::{Param, ParamRepr, Scalar, Subject, View, split_list};
use crate::schema::ParamKind;
use crate::tablegen::{DagArg, Record};

impl<'a> Reader<'a, '_> {
    pub(super) fn param(&mut self, arg: DagArg<'a>) -> Option<Param<'a>> {
        let (name, span, record) = (self.name(arg), self.place(arg.value.span()), arg.value.as_def());
        if name.text.is_empty() {
            let error = Diagnostic::new(Code::InvalidName, span, "a parameter needs a name");
            self.error(error.help("add one, as in `\"u32\":$width`"));
            return None;
        }
        let spelling = match record {
            Some(record) => self.text(record, "cppType").filter(|_| record.is_a("AttrOrTypeParameter")),
            None => self.text_of(arg.value),
        };
        let option = spelling.and_then(|it| argument_of(it.text, &["Option", "optional"]));
        let held = record.and_then(|record| self.declared_param(record, span));
        let held = held.or_else(|| self.spelled_param(option.or(spelling.map(|it| it.text))?, 0));
        let Some((repr, kind)) = held else {
            let written = spelling.map_or_else(|| self.sources.text(span), |it| it.text);
            let enums = self.model.enums.iter().map(|it| it.item.rust_name.as_str());
            let message = format!("the parameter `{}` cannot hold `{written}`", name.text);
            let error = Diagnostic::new(Code::InvalidParameter, spelling.map_or(span, |it| it.span), message)
                .note("a parameter is an integer, a float, a `bool`, a string, an enum, a type, an attribute or a list")
                .suggest(unqualified(written), self.view_names().chain(enums).chain(["bool", "unsigned", "int64_t"]));
            self.error(error);
            return None;
        };
        let written = record.filter(|it| it.is_a("AttrOrTypeParameter")).and_then(|it| self.code(it, "defaultValue"));
        let written = match written {
            Some(text) if self.is_foreign() => {
                Some(self.foreign_param_default(text, spelling.map_or("", |it| it.text), &repr)?)
            }
            _ => written,
        };
        let is_null = |text: &str| match unqualified(text) {
            "nullopt" | "nullptr" => true,
            // After the name of an enum, this is one of its cases.
            "None" => matches!(text.trim().rsplit("::").nth(1), None | Some("llvm" | "Option")),
            _ => text.ends_with("Attr()") && !text.contains(['.', '$']) && !unqualified(text).starts_with("get"),
        };
        let is_handle = matches!(repr, ParamRepr::Type(_) | ParamRepr::Attr(_));
        let mut optional = option.is_some();
        let default = match written {
            Some(text) if (optional || is_handle) && (is_null(text.text) || text.text == "{}") => {
                optional = true;
                None
            }
            Some(text) => self.param_default(text, name, &repr).map(|default| (default, text.span)),
            None if !optional && record.is_some_and(|it| it.is_a("OptionalParameter")) => {
                let zero = self.zero_text(&repr);
                optional = zero.is_none();
                zero.map(|zero| (zero, span))
            }
            None if is_self_type(arg) && spelling.is_some_and(|it| unqualified(it.text) == "Type") => {
                Some(("none", span))
            }
            None => None,
        };
        let summary = record.and_then(|it| it.string("summary")).unwrap_or("");
        let is_bracketed = matches!(kind, ParamKind::List(_)) && record.is_some_and(|it| it.flag("isBracketed"));
        Some(Param { name, span, summary, kind, repr, optional, default, is_bracketed })
    }

    /// What an `OptionalParameter` stands for when it is left out; none if it is then absent.
    fn zero_text(&self, repr: &ParamRepr) -> Option<&'static str> {
        match repr {
            ParamRepr::Scalar(Scalar::Bool) => Some("false"),
            ParamRepr::Scalar(Scalar::Int { .. }) => Some("0"),
            ParamRepr::Scalar(Scalar::Float { .. }) => Some("0.0"),
            ParamRepr::Str => Some("\"\""),
            ParamRepr::List(_) => Some(""),
            ParamRepr::Enum(id) => self.model[*id].schema.cases.iter().find(|it| it.value == 0).map(|it| it.keyword),
            ParamRepr::Type(_) | ParamRepr::Attr(_) => None,
        }
    }

    /// A parameter that is given as an enum or a constraint.
    fn declared_param(&mut self, record: Record<'a>, span: Span) -> Option<(ParamRepr, ParamKind)> {
        let enumeration = record.def("enum").filter(|_| record.is_a("EnumParameter")).unwrap_or(record);
        if let Some(id) = self.enum_of_record(enumeration) {
            Some((ParamRepr::Enum(id), ParamKind::Enum(self.model[id].schema)))
        } else if record.is_a("TypeConstraint") && !record.is_a("Variadic") && !record.is_a("Optional") {
            let viewed = self.viewed_constraint(record, Subject::Type, span);
            Some((ParamRepr::Type(viewed.view), ParamKind::Type(viewed.constraint)))
        } else if record.is_a("Attr") && !record.flag("isOptional") && self.code(record, "defaultValue").is_none() {
            let viewed = self.viewed_constraint(record, Subject::Attr, span);
            Some((ParamRepr::Attr(viewed.view), ParamKind::Attr(viewed.constraint)))
        } else {
            None
        }
    }

    fn spelled_param(&mut self, spelling: &str, depth: usize) -> Option<(ParamRepr, ParamKind)> {
        let spelling = spelling.trim().trim_start_matches("const ").trim_matches(['&', ' ']);
        let slice = spelling.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        if let Some(element) = slice.or_else(|| argument_of(spelling, &["Vec", "ArrayRef", "SmallVector", "vector"])) {
            let (repr, kind) = (depth < limits::SYNTAX_DEPTH).then(|| self.spelled_param(element, depth + 1))??;
            return Some((ParamRepr::List(Box::new(repr)), ParamKind::List(leak(kind))));
        }
        let name = unqualified(spelling);
        if let Some(scalar) = scalar_named(name) {
            let kind = match scalar {
                Scalar::Bool => ParamKind::Bool,
                Scalar::Int { bits, signed } => ParamKind::Int { bits, signed },
                Scalar::Float { bits } => ParamKind::Float { bits },
            };
            return Some((ParamRepr::Scalar(scalar), kind));
        }
        if matches!(name, "String" | "str" | "StringRef" | "string") {
            return Some((ParamRepr::Str, ParamKind::Str));
        }
        if let Some(id) = self.find_enum(spelling) {
            return Some((ParamRepr::Enum(id), ParamKind::Enum(self.model[id].schema)));
        }
        let wrapper = matches!(name, "AffineMap" | "IntegerSet" | "Location").then(|| format!("{name}Attr"));
        let constraint = |reader: &mut Self, view: View| {
            let subject = if name.contains("Attr") { Subject::Attr } else { Subject::Type };
            let class = reader.is_foreign().then(|| Class::named(&reader.model, spelling, subject)).flatten();
            let pred = class.map(|class| leak(class.pred(&reader.model))).unwrap_or_else(|| reader.view_pred(view));
            reader.pool.constraint(name, pred)
        };
        if let Some(view) = self.find_view(spelling, Subject::Type) {
            return Some((ParamRepr::Type(view), ParamKind::Type(constraint(self, view))));
        }
        let Some(view) = self.find_view(wrapper.as_deref().unwrap_or(spelling), Subject::Attr) else {
            return self.is_foreign().then(|| self.unknown_handle(spelling))?;
        };
        Some((ParamRepr::Attr(view), ParamKind::Attr(constraint(self, view))))
    }
}

pub(super) fn is_self_type(arg: DagArg) -> bool {
    arg.value.as_def().is_some_and(|it| it.is_a("AttributeSelfTypeParameter"))
}

/// `T`, if `spelling` is `Generic<T, ...>` for one of `generics`.
fn argument_of<'s>(spelling: &'s str, generics: &[&str]) -> Option<&'s str> {
    let (generic, arguments) = spelling.trim().strip_suffix('>')?.split_once('<')?;
    split_list(arguments).first().copied().filter(|_| generics.contains(&unqualified(generic)))
}
