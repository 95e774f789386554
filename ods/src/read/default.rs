//! Turns default values, written as in C++, in Rust or in MLIR, into MLIR text.

use super::constraint::{exact_shape, scalar_of_type};
use super::pool::conjuncts;
use super::{Reader, unqualified};
use crate::base::diagnostic::{Code, Diagnostic, closest};
use crate::foreign::literal::{self, Number};
use crate::model::{AttrRepr, Def, DefKind, EnumId, Name, ParamRepr, Scalar, Subject, Text, View, split_list};
use crate::schema::{Pred, is_bare_identifier};

/// MLIR text, or what was expected in its place.
type Converted = Result<String, Expected>;

struct Expected {
    what: String,
    /// A misspelled word, and the one that was probably meant.
    correction: Option<(String, String)>,
}

impl<T: Into<String>> From<T> for Expected {
    fn from(what: T) -> Expected {
        Expected { what: what.into(), correction: None }
    }
}

impl<'a> Reader<'a, '_> {
    /// The default of the attribute `name`. There is none after an error, or if it is null.
    pub(super) fn attr_default(
        &mut self,
        written: Text<'a>,
        name: Name,
        repr: &AttrRepr,
        pred: &'static Pred,
    ) -> Option<&'static str> {
        let text = written.text.trim();
        let converted = self.attr_text(text, repr, pred);
        if converted.is_err() && matches!(text, "{}" | "nullptr") {
            return None;
        }
        let text = self.accept_default(written, name, converted)?;
        self.mlir_text(text, written, Subject::Attr, &format!("the value of `{}`", name.text))
    }

    /// The default of the parameter `name`, as the text form writes it.
    pub(super) fn param_default(&mut self, written: Text<'a>, name: Name, repr: &ParamRepr) -> Option<&'static str> {
        let converted = self.param_text(written.text.trim(), repr);
        let text = self.accept_default(written, name, converted)?;
        let (element, values) = match repr {
            ParamRepr::List(element) => (&**element, split_list(text)),
            _ => (repr, vec![text]),
        };
        let subject = match element {
            ParamRepr::Type(_) => Subject::Type,
            ParamRepr::Attr(_) | ParamRepr::Str => Subject::Attr,
            _ => return Some(text),
        };
        let what = format!("the default of `{}`", name.text);
        values.into_iter().all(|value| self.mlir_text(value, written, subject, &what).is_some()).then_some(text)
    }

    fn accept_default(&mut self, written: Text<'a>, name: Name, converted: Converted) -> Option<&'static str> {
        match converted {
            Ok(text) => Some(self.pool.text(&text)),
            Err(Expected { what, correction }) => {
                let message = format!("`{}` is not a value that `{}` can have", written.text, name.text);
                let error = Diagnostic::new(Code::InvalidDefault, written.span, message);
                let error = correction.iter().fold(error, |error, (word, meant)| error.fix(word, meant));
                self.error(error.label(format!("expected {what}")).related(name.span, "the default is for this"));
                None
            }
        }
    }

    fn attr_text(&self, text: &str, repr: &AttrRepr, pred: &'static Pred) -> Converted {
        match repr {
            AttrRepr::Unit if matches!(text, "true" | "unit") => Ok("unit".to_owned()),
            AttrRepr::Unit => Err("`true`".into()),
            AttrRepr::Scalar(..) | AttrRepr::Enum(_) if text.contains(" : ") => Ok(text.to_owned()),
            AttrRepr::Scalar(Scalar::Bool, _) => scalar_text(text, Scalar::Bool, false),
            AttrRepr::Scalar(scalar, of) => Ok(format!("{} : {of}", scalar_text(text, *scalar, is_signless(of))?)),
            AttrRepr::Str => string_text(text, self.is_foreign()),
            AttrRepr::FlatSymbol if text.starts_with('@') => Ok(text.to_owned()),
            AttrRepr::FlatSymbol if text.starts_with('"') => Ok(format!("@{}", string_text(text, self.is_foreign())?)),
            AttrRepr::FlatSymbol => Err("a symbol, such as `@name`".into()),
            AttrRepr::Type(_) => type_text(text).ok_or_else(|| "a type as MLIR text, such as `i32`".into()),
            AttrRepr::Enum(id) => Ok(format!("{} : i{}", self.enum_value(*id, text)?, self.model[*id].schema.bits)),
            AttrRepr::EnumDef(..) if text.starts_with('#') => Ok(text.to_owned()),
            AttrRepr::EnumDef(id, def) => {
                let keywords = self.enum_keywords(*id, self.enum_value(*id, text)?);
                self.def_text(&self.model[*def], Some(&keywords)).ok_or_else(|| "an attribute with a mnemonic".into())
            }
            AttrRepr::DenseArray(_) if text.starts_with("array<") => Ok(text.to_owned()),
            AttrRepr::DenseArray(scalar) => {
                let elements = list_text(text, |element| scalar_text(element, *scalar, true))?;
                Ok(format!("array<{}{}{elements}>", scalar_type(*scalar), if elements.is_empty() { "" } else { ": " }))
            }
            AttrRepr::Array(element) => {
                Ok(format!("[{}]", list_text(text, |text| self.attr_text(text, element, &Pred::All(&[])))?))
            }
            AttrRepr::AtMostOne(_) if matches!(unqualified(text), "nullopt" | "{}") || text == "None" => {
                Ok("[]".to_owned())
            }
            AttrRepr::AtMostOne(held) => Ok(format!("[{}]", self.attr_text(text, held, &Pred::All(&[]))?)),
            AttrRepr::AffineMap | AttrRepr::IntegerSet => self.any_attr_text(text, View::Any, pred),
            AttrRepr::Attr(view) => self.any_attr_text(text, *view, pred),
        }
    }

    fn any_attr_text(&self, text: &str, view: View, pred: &'static Pred) -> Converted {
        let converted = match (view, text) {
            (View::Builtin("ArrayAttr"), "{}") => Some("[]".to_owned()),
            (View::Builtin("DictionaryAttr"), "{}") => Some(text.to_owned()),
            (View::Def(id), "{}") => self.def_text(&self.model[id], None),
            (_, "{}" | "nullptr") => None,
            (View::Builtin(view), _) if view.ends_with("ElementsAttr") && text.starts_with('{') => {
                dense_text(text, pred)
            }
            _ => (!is_cpp(text)).then(|| text.to_owned()),
        };
        converted.ok_or_else(|| "an attribute as MLIR text".into())
    }

    fn param_text(&self, text: &str, repr: &ParamRepr) -> Converted {
        match repr {
            ParamRepr::Scalar(scalar) => scalar_text(text, *scalar, false),
            ParamRepr::Str => string_text(text, self.is_foreign()),
            ParamRepr::Enum(id) => Ok(self.enum_keywords(*id, self.enum_value(*id, text)?)),
            ParamRepr::Type(view) => self.attr_text(text, &AttrRepr::Type(*view), &Pred::All(&[])),
            ParamRepr::Attr(view) => self.any_attr_text(text, *view, &Pred::All(&[])),
            ParamRepr::List(element) => list_text(text, |text| self.param_text(text, element)),
        }
    }

    /// The value of `Enum::Case`, `Case`, a keyword or a number, or of several of them joined by `|`.
    fn enum_value(&self, id: EnumId, text: &str) -> Result<u64, Expected> {
        let enumeration = &self.model[id];
        let cases = || enumeration.cases.iter().zip(enumeration.schema.cases);
        let value_of = |term: &str| {
            let name = unqualified(term).trim_matches('"');
            let qualifier = term.rsplit("::").nth(1).map(str::trim);
            let names_another =
                |other| other != unqualified(enumeration.schema.name) && self.find_enum(other).is_some();
            let case = cases().find(|(case, _)| case.symbol.text == name);
            let case = case.or_else(|| cases().find(|(case, _)| case.keyword.text == name));
            let number = || integer(without_cast(term.trim())).and_then(|number| u64::try_from(number).ok());
            let value = case.map(|(_, case)| case.value).filter(|_| !qualifier.is_some_and(names_another));
            value.or_else(|| number().filter(|&value| enumeration.schema.allows(value))).ok_or_else(|| {
                let near = closest(name, cases().map(|(case, _)| case.symbol.text));
                let hint = near.map_or(String::new(), |symbol| format!(", such as `{symbol}`"));
                let what = format!("a case of `{}`{hint}", enumeration.item.rust_name);
                Expected { what, correction: near.map(|meant| (name.to_owned(), meant.to_owned())) }
            })
        };
        match enumeration.schema.flags {
            Some(_) => text.split('|').try_fold(0, |union, term| Ok(union | value_of(term)?)),
            None => value_of(text),
        }
    }

    fn enum_keywords(&self, id: EnumId, value: u64) -> String {
        let schema = self.model[id].schema;
        let spelled = |keyword: &str| match is_bare_identifier(keyword.as_bytes()) {
            true => keyword.to_owned(),
            false => format!("{keyword:?}"),
        };
        if let Some(case) = schema.cases.iter().find(|case| case.value == value) {
            return spelled(case.keyword);
        }
        let members = schema.cases.iter().filter(|case| case.value != 0 && case.value & !value == 0);
        let keywords: Vec<String> = members.map(|case| spelled(case.keyword)).collect();
        keywords.join(schema.flags.as_ref().map_or("|", |flags| flags.separator))
    }

    /// The text of a type or attribute that has no parameter, or only one, which is written as `value`.
    pub(super) fn def_text(&self, def: &Def, value: Option<&str>) -> Option<String> {
        let record = def.item.record;
        if record.dag("parameters").map_or(0, |dag| dag.args().len()) != usize::from(value.is_some()) {
            return None;
        }
        let mut body = String::new();
        match (record.string("assemblyFormat").filter(|_| !record.flag("hasCustomAssemblyFormat")), value) {
            (None, None) => {}
            (None, Some(value)) => body = format!("<{value}>"),
            (Some(format), _) => {
                // Literals and variables alternate between the backquotes.
                for (index, piece) in format.split('`').enumerate().filter(|(_, piece)| !piece.trim().is_empty()) {
                    let word = if index % 2 == 1 { piece } else { value? };
                    let is_word = |c: char| c.is_ascii_alphanumeric() || "_\"".contains(c);
                    let follows_word = body.is_empty() || body.ends_with(is_word);
                    body += if follows_word && word.starts_with(is_word) { " " } else { "" };
                    body += if word == "\\n" { " " } else { word };
                }
            }
        }
        let sigil = if def.kind == DefKind::Type { '!' } else { '#' };
        let (dialect, mnemonic) = (self.model[def.dialect].name.text, def.mnemonic?.text);
        Some(match body.is_empty() || body.starts_with('<') && body.ends_with('>') {
            true => format!("{sigil}{dialect}.{mnemonic}{body}"),
            false => format!("{sigil}{dialect}<{mnemonic}{body}>"),
        })
    }
}

fn is_cpp(text: &str) -> bool {
    text.split('"').step_by(2).any(|code| code.contains("::") && !code.contains("::@") || code.contains("$_"))
}

fn is_signless(integer_type: &str) -> bool {
    integer_type.starts_with('i') && integer_type != "index"
}

/// A type, from MLIR text or from the simplest calls of C++'s builder.
pub(super) fn type_text(text: &str) -> Option<String> {
    let text = text.trim();
    let Some(call) = text.strip_prefix("$_builder.get") else {
        return (!is_cpp(text) && !matches!(text, "{}" | "nullptr")).then(|| text.to_owned());
    };
    if let Some(width) = call.strip_prefix("IntegerType(").and_then(|rest| rest.strip_suffix(')')) {
        return Some(format!("i{}", u32::try_from(integer(width)?).ok()?));
    }
    let name = call.strip_suffix("Type()")?.to_ascii_lowercase();
    (scalar_of_type(&name).is_some() || ["none", "f16", "bf16", "f80", "f128"].contains(&name.as_str())).then_some(name)
}

/// C++ makes a string of what comes before the first NUL.
fn string_text(text: &str, is_foreign: bool) -> Converted {
    let bytes = if text == "{}" { Some(Vec::new()) } else { literal::string(text, !is_foreign) };
    let bytes = bytes.ok_or("a string in quotes")?;
    let bytes = bytes.split(|&byte| is_foreign && byte == 0).next().unwrap_or_default();
    let mut quoted = String::from('"');
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '"' | '\\' => quoted.extend(['\\', c]),
                _ if c.is_ascii_control() => quoted += &format!("\\{:02X}", c as u8),
                _ => quoted.push(c),
            }
        }
        quoted.extend(chunk.invalid().iter().map(|byte| format!("\\{byte:02X}")));
    }
    Ok(quoted + "\"")
}

/// Whether `class` is one of the lists of C++, or the builder's function that makes an attribute of one.
pub(super) fn is_list_class(class: &str) -> bool {
    let name = unqualified(class.split(['<', '(']).next().unwrap_or(class));
    matches!(name, "ArrayRef" | "SmallVector" | "vector" | "initializer_list") || name.ends_with("ArrayAttr")
}

/// The converted elements of `{a, b}` or `[a, b]`, with commas between them.
fn list_text(text: &str, element: impl Fn(&str) -> Converted) -> Converted {
    let braced = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    // C++ may name the list's type first, as in `ArrayRef<int64_t>{1, 2}` or `ArrayRef<int64_t>()`.
    let typed = || match text.split_once('{') {
        Some((_, elements)) => elements.trim_end_matches(')').strip_suffix('}'),
        None => text.ends_with(">()").then_some(""),
    };
    let inner = braced('{', '}')
        .or_else(|| braced('[', ']'))
        .or_else(|| typed().filter(|_| is_list_class(text.split('{').next().unwrap_or(text))));
    let inner = inner.ok_or("a list, such as `{1, 2}`")?;
    Ok(split_list(inner).into_iter().map(element).collect::<Result<Vec<_>, _>>()?.join(", "))
}

/// A flat list of numbers, as the dense elements of the one-dimensional type that `pred` asks for.
fn dense_text(text: &str, pred: &'static Pred) -> Option<String> {
    let tests = conjuncts(pred).iter().flat_map(|test| if let Pred::AttrType(of) = test { conjuncts(of) } else { &[] });
    let tests: Vec<Pred> = tests.copied().collect();
    let element =
        tests.iter().find_map(|test| if let Pred::Element(Pred::Is(of)) = test { Some(*of) } else { None })?;
    let scalar = scalar_of_type(element)?;
    let elements = list_text(text, |number| scalar_text(number, scalar, is_signless(element))).ok()?;
    Some(match (split_list(&elements).len(), exact_shape(&tests)) {
        (1, Some(shape)) => format!("dense<{elements}> : tensor<{shape}{element}>"),
        (count, _) => format!("dense<[{elements}]> : tensor<{count}x{element}>"),
    })
}

fn scalar_type(scalar: Scalar) -> String {
    match scalar {
        Scalar::Bool => "i1".to_owned(),
        Scalar::Int { bits, .. } => format!("i{bits}"),
        Scalar::Float { bits } => format!("f{bits}"),
    }
}

/// A truth value or a number. A `signless` integer may be written as signed or as unsigned.
fn scalar_text(text: &str, scalar: Scalar, signless: bool) -> Converted {
    let number = Number::parse(text).filter(|_| scalar == Scalar::Bool || !matches!(text, "true" | "false"));
    match scalar {
        Scalar::Bool => match number.and_then(Number::integer) {
            Some(value @ (0 | 1)) => Ok((value == 1).to_string()),
            _ => Err("`true` or `false`".into()),
        },
        Scalar::Int { bits, signed } => {
            let min = if signed { -(1i128 << (bits - 1)) } else { 0 };
            let max = (1i128 << (bits - u8::from(signed && !signless))) - 1;
            let value = number.and_then(Number::integer).filter(|value| (min..=max).contains(value));
            value.map(|value| value.to_string()).ok_or_else(|| format!("an integer from {min} to {max}").into())
        }
        Scalar::Float { bits } => {
            let text = match number.and_then(|number| number.converted(scalar)) {
                Some(Number::Float(value)) if value.is_finite() && bits == 32 => format!("{:?}", value as f32),
                Some(Number::Float(value)) if value.is_finite() => format!("{value:?}"),
                _ => return Err("a finite number".into()),
            };
            // MLIR's floats always have a point.
            Ok(if text.contains('.') { text } else { text.replacen('e', ".0e", 1) })
        }
    }
}

/// What is inside a `static_cast`.
fn without_cast(text: &str) -> &str {
    let inner = || text.strip_prefix("static_cast<")?.split_once(">(")?.1.strip_suffix(')');
    inner().unwrap_or(text)
}

pub(super) fn integer(text: &str) -> Option<i128> {
    Number::parse(text)?.integer()
}
