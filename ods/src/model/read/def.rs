//! Reads `TypeDef`s and `AttrDef`s.

use super::Reader;
use crate::diagnostic::{Code, Diagnostic};
use crate::leak::leak_str;
use crate::model::{Def, DefId, DefKind, Input, Members, ParamRepr};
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
            self_type: None,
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
            if !arg.value.as_def().is_some_and(|it| it.is_a("AttributeSelfTypeParameter")) {
                params.extend(self.param(arg));
            } else if kind == DefKind::Type || self_type.replace(self.name(arg)).is_some() {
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
        // An `EnumAttr` comes with a format, which gives way to a custom one and is of no use without a mnemonic.
        if members.has_custom_assembly_format.is_some() || mnemonic.is_none() {
            members.assembly_format.take_if(|format| format.input == Input::Prelude);
        }
        let has_verifier = self.flag(record, "genVerifyDecl");
        let item = self.end();
        let def = &mut self.model.defs[id.0];
        *def = Def { item, params, self_type, traits, members, has_verifier, ..*def };
    }
}
