//! Reads passes. Those of a foreign spec are read only for their docs, so their C++ is kept as it is written.

use heck::ToUpperCamelCase;

use super::{Reader, only_for_cpp, rust_type_name, unqualified};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::model::{
    Anchor, Input, InterfaceId, InterfaceKind, OptionType, Pass, PassOption, Scalar, Statistic, Text, quoted,
    scalar_named,
};
use crate::tablegen::{Record, Records, Value};

/// Whether a text is a number of some type.
type IsNumber = fn(&str) -> bool;

macro_rules! numbers {
    ($($ty:ident)*) => { &[$((stringify!($ty), |text| text.parse::<$ty>().is_ok())),*] };
}

const NUMBERS: &[(&str, IsNumber)] = numbers!(i8 u8 i16 u16 i32 u32 i64 u64 isize usize f32 f64);

impl<'a> Reader<'a, '_> {
    pub(super) fn read_passes(&mut self, records: &'a Records) {
        for record in records.defs_of("PassBase") {
            let flag = record.string("argument").unwrap_or("").to_upper_camel_case();
            let title = rust_type_name(if record.is_anonymous() { &flag } else { record.name() }, "Pass");
            self.begin(record, &title.to_upper_camel_case());
            if self.current.as_ref().is_some_and(|item| item.input == Input::Own) {
                self.read_pass(record, title);
            }
            self.current = None;
        }
    }

    fn read_pass(&mut self, record: Record<'a>, title: String) {
        let Some([name]) = self.required(record, ["argument"]) else { return };
        self.refuse_cpp(record, "constructor", "remove it: the pass is made by `default` and its `with_` methods");
        let parts = |field| record.list(field).filter_map(Value::as_def);
        let pass = Pass {
            name,
            title,
            anchor: self.anchor(record).unwrap_or(Anchor::Any),
            options: parts("options").filter_map(|it| self.pass_option(it)).collect(),
            statistics: parts("statistics").filter_map(|it| self.statistic(it)).collect(),
            item: self.end(),
        };
        self.model.passes.push(pass);
    }

    /// The texts in these fields, unless one is `?`.
    fn required<const N: usize>(&mut self, record: Record<'a>, fields: [&str; N]) -> Option<[Text<'a>; N]> {
        if let Some(unset) = fields.iter().find(|field| self.text(record, field).is_none() && !self.is_foreign()) {
            let message = format!("this `{}` has no `{unset}`", record.classes().next_back().unwrap_or("def"));
            self.error(Diagnostic::new(Code::InvalidName, self.place(record.span()), message));
        }
        Vec::from_iter(fields.iter().filter_map(|field| self.text(record, field))).try_into().ok()
    }

    fn refuse_cpp(&mut self, record: Record<'a>, field: &str, hint: &str) {
        if let Some(code) = self.code(record, field).filter(|_| !self.is_foreign()) {
            self.error(only_for_cpp(field, code.span, hint));
        }
    }

    fn anchor(&mut self, record: Record<'a>) -> Option<Anchor<'a>> {
        let written = self.text(record, "baseClass")?;
        // MLIR's own include file puts the name in a C++ template.
        let within = written.text.split_once("Pass<").and_then(|(_, rest)| rest.strip_suffix('>'));
        let name = Text { text: within.unwrap_or(written.text).trim(), ..written };
        if self.is_foreign() {
            return Some(Anchor::Cpp(name.text)).filter(|_| !name.text.is_empty());
        }
        if !record.is_a("InterfacePass") {
            return Some(Anchor::Op(self.op_named_in(None, Some(name).filter(|it| !it.text.is_empty())?)?, name));
        }
        let interfaces = || self.model.interfaces.iter().enumerate().filter(|(_, it)| it.kind == InterfaceKind::Op);
        let found = interfaces().find(|(_, it)| it.item.rust_name == unqualified(name.text));
        let found = found.map(|(index, _)| Anchor::Interface(InterfaceId(index)));
        if found.is_none() {
            let message = format!("there is no op interface named `{}`", name.text);
            let error = Diagnostic::new(Code::InvalidAnchor, name.span, message)
                .suggest(unqualified(name.text), interfaces().map(|(_, it)| it.item.rust_name.as_str()))
                .note("the spec must include the file that declares it");
            self.error(error);
        }
        found
    }

    fn statistic(&mut self, record: Record<'a>) -> Option<Statistic<'a>> {
        let [constant, name] = self.required(record, ["cppName", "name"])?;
        Some(Statistic { constant, name, description: record.string("description").unwrap_or("") })
    }

    fn pass_option(&mut self, record: Record<'a>) -> Option<PassOption<'a>> {
        let [field, name, ty] = self.required(record, ["cppName", "argument", "type"])?;
        self.refuse_cpp(
            record,
            "additionalOptFlags",
            "remove it; for a choice of values, give the option an enum's type",
        );
        let (is_list, written) = (record.is_a("ListOption"), self.code(record, "defaultValue"));
        let ty = if self.is_foreign() { OptionType::Cpp(ty.text) } else { self.option_type(ty)? };
        let default = match written {
            Some(_) if is_list && !self.is_foreign() => Err("a list is empty by default".to_owned()),
            None if is_list => Ok(String::new()),
            _ => self.option_default(ty, written.map(|it| it.text.trim())),
        };
        let default = default.unwrap_or_else(|help| {
            let message = match written {
                Some(written) => format!("`{}` cannot be the default of the option `{}`", written.text, name.text),
                None => format!("the option `{}` needs a default", name.text),
            };
            self.error(Diagnostic::new(Code::OptionDefault, written.unwrap_or(name).span, message).help(help));
            String::new()
        });
        Some(PassOption { field, name, description: record.string("description").unwrap_or(""), ty, is_list, default })
    }

    fn option_type(&mut self, written: Text<'a>) -> Option<OptionType<'a>> {
        let name = unqualified(written.text);
        let in_rust = match scalar_named(name) {
            Some(Scalar::Bool) => return Some(OptionType::Bool),
            _ if matches!(name, "String" | "string") => return Some(OptionType::String),
            _ if matches!(name, "usize" | "isize") => name.to_owned(),
            _ if name == "size_t" => "usize".to_owned(),
            Some(Scalar::Int { bits, signed }) => format!("{}{bits}", if signed { 'i' } else { 'u' }),
            Some(Scalar::Float { bits }) => format!("f{bits}"),
            None => String::new(),
        };
        let number = NUMBERS.iter().find(|it| it.0 == in_rust).map(|it| OptionType::Number(it.0));
        let found = number.or_else(|| self.find_enum(written.text).map(OptionType::Enum));
        if found.is_none() {
            let known = self.model.enums.iter().map(|it| it.item.rust_name.as_str()).chain(["bool", "String"]);
            let message = format!("an option cannot have the type `{}`", written.text);
            let error = Diagnostic::new(Code::OptionType, written.span, message).suggest(name, known).note(
                "it is `bool`, a number, `String` or an enum that the spec declares; a `ListOption` holds several",
            );
            self.error(error);
        }
        found
    }

    /// The default as the command line writes it, or what would be right.
    fn option_default(&self, ty: OptionType, written: Option<&str>) -> Result<String, String> {
        let text = match ty {
            OptionType::Cpp(_) => written.unwrap_or(""),
            OptionType::Bool => match written {
                None | Some("false" | "0") => "false",
                Some("true" | "1") => "true",
                Some(_) => return Err("write `true` or `false`".to_owned()),
            },
            OptionType::Number(name) => Some(written.unwrap_or("0"))
                .filter(|text| NUMBERS.iter().any(|&(it, is_number)| it == name && is_number(text)))
                .ok_or_else(|| format!("write a decimal number that fits in `{name}`"))?,
            // C++ needs the quotes, and here they may be left out.
            OptionType::String => {
                let text = written.unwrap_or("");
                text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
            }
            OptionType::Enum(id) => {
                let cases = || self.model[id].cases.iter();
                let by_keyword = cases().find(|case| Some(case.keyword.text) == written);
                by_keyword
                    .or_else(|| cases().find(|case| Some(case.symbol.text) == written.map(unqualified)))
                    .map(|case| case.keyword.text)
                    .ok_or_else(|| format!("write one of {}", quoted(cases().map(|case| case.keyword.text))))?
            }
        };
        Ok(text.to_owned())
    }
}
