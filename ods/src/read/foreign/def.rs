//! The types and attributes of a foreign spec.

use super::super::def::give_type;
use super::super::param::is_self_type;
use super::super::{Reader, unqualified};
use super::port::PORTED_FORMAT;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::foreign::syntax_key;
use crate::model::{Def, DefId, Name, Param, ParamRepr, Text, View};
use crate::schema::{Constraint, ParamKind, Pred};
use crate::tablegen::{DagArg, Record};

/// The classes whose values MLIR writes bare, where the attribute that holds one here has a keyword around it.
const BARE_CLASSES: [&str; 3] = ["AffineMap", "IntegerSet", "Location"];

const ANY: &Constraint = &Constraint { summary: "", pred: &Pred::Unknown };

impl<'a> Reader<'a, '_> {
    pub(super) fn read_foreign_def(&mut self, id: DefId) {
        let record = self.model[id].item.record;
        self.current = Some(self.model[id].item.clone());
        let (mut params, mut self_type, mut needs_code) = (Vec::new(), None, false);
        for arg in self.dag_args(record, "parameters", "ins") {
            self.cpp.part = arg.name.unwrap_or("");
            let param = self.attempt(|reader| reader.param(arg)).ok().flatten();
            if is_self_type(arg) {
                self_type = param.or_else(|| Some(any_self_type(self.name(arg))));
                continue;
            }
            if param.as_ref().is_none_or(|param| has_syntax_of_its_own(arg, param)) {
                needs_code = true;
                self.refuse_ported_format(
                    record,
                    &format!("only C++ can read its parameter `{}`", self.cpp.part),
                    "parameters",
                );
            }
            params.push(param.unwrap_or_else(|| text_param(self.name(arg))));
        }
        let mut members = self.foreign_members(record);
        if members.assembly_format.take_if(|_| self.model[id].mnemonic.is_none()).is_some() {
            self.refuse_ported_format(record, "it has no mnemonic", "mnemonic");
        }
        needs_code |=
            members.has_custom_assembly_format.is_some() || members.assembly_format.is_none() && !params.is_empty();
        let has_verifier = self.flag(record, "genVerifyDecl");
        let item = self.end();
        let def = &mut self.model.defs[id.0];
        let traits = std::mem::take(&mut def.traits);
        *def = Def { item, params, traits, members, has_verifier, ..*def };
        give_type(def, self_type);
        if needs_code && def.mnemonic.is_some() {
            self.leave_syntax_to_code(id);
        }
    }

    /// Reports a format that a port gives to `def`, and that is of no use until the port sets `field` too.
    fn refuse_ported_format(&mut self, def: Record<'a>, reason: &str, field: &str) {
        if let Some(span) = self.flag(def, PORTED_FORMAT) {
            let error =
                Diagnostic::new(Code::InvalidPort, span, format!("`{}` cannot have a format, as {reason}", def.name()));
            self.error(error.help(format!("set `{field}` in the `PortDef`")));
        }
    }

    /// Stores a type or attribute as the text after its mnemonic, until the author ports its syntax.
    pub(super) fn leave_syntax_to_code(&mut self, id: DefId) {
        let key = syntax_key(&self.model[id]);
        let is_ported = self.model.foreign.as_ref().is_some_and(|foreign| foreign.ported.contains(&key));
        let def = &mut self.model.defs[id.0];
        def.members.assembly_format = None;
        def.members.has_custom_assembly_format = Some(def.item.span);
        if !is_ported {
            def.params = vec![text_param(Name { text: "text", span: def.item.span })];
            def.has_self_type |= def.type_param.take().is_some();
            (def.is_verbatim, def.wrapped_enum) = (true, None);
        }
    }

    /// A parameter whose class only C++ defines, if its name says that it is a type or an attribute.
    pub(in super::super) fn unknown_handle(&mut self, class: &str) -> Option<(ParamRepr, ParamKind)> {
        let name = unqualified(class);
        let held = match name.trim_end_matches("Interface") {
            // An enum may be named `...Type` too, but such a one is not written as a type.
            stem if stem.ends_with("Type") && (stem != name || name.starts_with("Shaped")) => {
                (ParamRepr::Type(View::Any), ParamKind::Type(ANY))
            }
            stem if stem.ends_with("Attr") || stem.ends_with("Loc") => {
                (ParamRepr::Attr(View::Any), ParamKind::Attr(ANY))
            }
            _ => return None,
        };
        let (span, what) = (self.current.as_ref()?.span, format!("that `{}` is a `{name}`", self.cpp.part));
        self.omit(span, format!("{what} in `{}`", self.owner()), "test it wherever the value is made", true);
        Some(held)
    }

    /// The default of a parameter of this `class`, in a spelling that needs no C++.
    pub(in super::super) fn foreign_param_default(
        &mut self,
        written: Text<'a>,
        class: &str,
        repr: &ParamRepr,
    ) -> Option<Text<'a>> {
        match *repr {
            _ if written.text.strip_suffix("()") == Some(class) => Some(Text { text: "{}", ..written }),
            _ if unqualified(written.text) == "nullopt" => Some(written),
            ParamRepr::Type(view) | ParamRepr::Attr(view) => self.handle_default(written, view),
            ParamRepr::List(_) if self.value_initialised(written).text != "{}" && !written.text.starts_with('{') => {
                self.error(Diagnostic::new(Code::InvalidDefault, written.span, "the default is computed by C++"));
                None
            }
            _ => Some(self.value_initialised(written)),
        }
    }
}

fn text_param(name: Name) -> Param {
    let (kind, repr) = (ParamKind::Str, ParamRepr::Str);
    Param {
        name,
        span: name.span,
        summary: "as it is written",
        kind,
        repr,
        optional: false,
        default: None,
        is_bracketed: false,
    }
}

/// A self type whose class or default only C++ knows.
fn any_self_type(name: Name) -> Param {
    let (kind, repr) = (ParamKind::Type(ANY), ParamRepr::Type(View::Any));
    Param {
        name,
        span: name.span,
        summary: "",
        kind,
        repr,
        optional: false,
        default: Some(("none", name.span)),
        is_bracketed: false,
    }
}

/// Whether only C++ can read or write a parameter. That excludes the parsers and printers that ODS gives to enums,
/// strings and floats, which do the same as the built-in ones.
fn has_syntax_of_its_own(arg: DagArg, param: &Param) -> bool {
    let record = arg.value.as_def();
    let class = record.map_or(arg.value.as_str(), |it| it.string("cppType")).map_or("", unqualified);
    let has = |field| record.is_some_and(|it| it.string(field).is_some_and(|code| !code.trim().is_empty()));
    let is_from_ods = |class| record.is_some_and(|it| it.is_a(class));
    BARE_CLASSES.contains(&class.trim_end_matches('>'))
        || has("parser") && !is_from_ods("EnumParameter")
        || has("printer") && !matches!(param.kind, ParamKind::Enum(_) | ParamKind::Str | ParamKind::Float { .. })
}
