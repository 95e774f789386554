//! Reads `TypeDef`s and `AttrDef`s.

use super::Reader;
use super::param::is_self_type;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::leak::leak_str;
use crate::model::{Def, DefId, DefKind, Input, Members, Param, ParamRepr};
use crate::tablegen::Record;

impl<'a> Reader<'a, '_> {
    /// Adds a def with what others need to know of it.
    pub(super) fn declare_def(&mut self, record: Record<'a>) {
        let rust_name = record.string("cppClassName").unwrap_or("");
        self.begin(record, rust_name);
        let Some(dialect) = self.dialect_of(record, "dialect") else { return };
        let mnemonic = self
            .text(record, "mnemonic")
            .filter(|it| !(it.text.is_empty() && (record.is_a("EnumAttr") || self.is_foreign())));
        let name = format!("{}.{}", self.model[dialect].name.text, mnemonic.map_or(rust_name, |it| it.text));
        let has_one_parameter = record.dag("parameters").is_some_and(|dag| dag.args().len() == 1);
        let wrapped_enum = record.def("enum").filter(|_| record.is_a("EnumAttr") && has_one_parameter);
        let def = Def {
            item: self.end(),
            kind: if record.is_a("TypeDef") { DefKind::Type } else { DefKind::Attr },
            dialect,
            mnemonic,
            name: leak_str(&name),
            params: Vec::new(),
            has_self_type: false,
            type_param: None,
            wrapped_enum: wrapped_enum.and_then(|it| self.enum_of_record(it)),
            traits: Vec::new(),
            members: Members::default(),
            has_verifier: None,
            is_verbatim: false,
        };
        self.model.defs.push(def);
    }

    pub(super) fn read_def(&mut self, id: DefId) {
        let Def { item, kind, wrapped_enum, mnemonic, .. } = &self.model[id];
        let (record, kind, wrapped_enum, mnemonic) = (item.record, *kind, *wrapped_enum, *mnemonic);
        self.current = Some(item.clone());
        let mut params = Vec::new();
        let mut self_type = None;
        for arg in self.dag_args(record, "parameters", "ins") {
            if !is_self_type(arg) {
                params.extend(self.param(arg));
            } else if kind == DefKind::Attr && self_type.is_none() {
                self_type = self.param(arg);
            } else {
                let message = "only an attribute can have an `AttributeSelfTypeParameter`, and only one";
                self.error(Diagnostic::new(Code::InvalidParameter, self.place(arg.value.span()), message));
            }
        }
        if let (Some(wrapped), [param]) = (wrapped_enum, &params[..])
            && param.repr != ParamRepr::Enum(wrapped)
        {
            let message = "the one parameter of an `EnumAttr` must be its enum";
            self.error(Diagnostic::new(Code::InvalidParameter, param.span, message));
        }
        let traits = self.def_traits(record, kind);
        let mut members = self.members(record);
        // An `EnumAttr` inherits a format. It is dropped if the def has custom syntax or no mnemonic.
        if members.has_custom_assembly_format.is_some() || mnemonic.is_none() {
            members.assembly_format.take_if(|format| format.input == Input::Prelude);
        }
        let has_verifier = self.flag(record, "genVerifyDecl");
        let def = &mut self.model.defs[id.0];
        (def.params, def.traits, def.members, def.has_verifier) = (params, traits, members, has_verifier);
        let listed = def.traits.iter().find(|it| it.name == "TypedAttr").map(|it| it.span);
        let span = self_type.as_ref().map(|it| it.span).or(listed);
        give_type(def, self_type);
        if let Some(span) = span.filter(|_| kind == DefKind::Attr && def.type_param.is_none()) {
            let error = Diagnostic::new(Code::InvalidParameter, span, "no parameter holds the type of this attribute");
            self.error(error.help("add `AttributeSelfTypeParameter<\"\">:$type`, or `\"Type\":$type`"));
        }
        self.model.defs[id.0].item = self.end();
    }
}

/// Decides which parameter holds an attribute's type: `self_type`, which is added to the parameters, or else the
/// parameter `type` of a def with `TypedAttrInterface`.
pub(super) fn give_type<'a>(def: &mut Def<'a>, self_type: Option<Param<'a>>) {
    let is_typed = def.kind == DefKind::Attr && def.traits.iter().any(|it| it.name == "TypedAttr");
    let position = match self_type {
        Some(param) => {
            def.has_self_type = !def.members.assembly_format.is_some_and(|it| shows(it.text, param.name.text));
            def.params.push(param);
            Some(def.params.len() - 1)
        }
        None => def.params.iter().position(|it| is_typed && it.name.text == "type"),
    };
    def.type_param = position.filter(|&it| matches!(def.params[it].repr, ParamRepr::Type(_))).map(|it| it as u16);
    // No parameter holds the type, so the type that is written after the attribute is kept.
    def.has_self_type |= is_typed && def.type_param.is_none();
}

/// Whether `format` has the variable `name`, other than in a `ref`.
fn shows(format: &str, name: &str) -> bool {
    format.match_indices(&format!("${name}")).any(|(start, variable)| {
        let goes_on = format[start + variable.len()..].starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_');
        !goes_on && !format[..start].trim_end().strip_suffix('(').is_some_and(|it| it.trim_end().ends_with("ref"))
    })
}
