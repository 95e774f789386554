//! Turns the own items of a model into the [`schema`] that the runtime walks.
//!
//! It must not know whether the schema will be printed as Rust or loaded.

use crate::base::diagnostic::Diagnostics;
use crate::base::leak::{leak, leak_slice, leak_str};
use crate::base::source::{Sources, Span};
use crate::format::Formats;
use crate::model::{self, DefId, DefKind, DialectId, Hook, Hooks, InterfaceId, Model, OpId, TraitKind};
use crate::schema::{self, AttrKind, Packing, Pred, Rule, Segments, Syntax};

/// What a slot for segment sizes holds.
static SEGMENT_SIZES: Pred = Pred::All(&[Pred::Attr(AttrKind::DenseArray), Pred::AttrType(&Pred::Is("i32"))]);
static SEGMENT_SIZES_CONSTRAINT: schema::Constraint =
    schema::Constraint { summary: "i32 dense array attribute", pred: &SEGMENT_SIZES };

/// The schema of a spec, and what each of its hooks stands for.
#[derive(Debug)]
pub(crate) struct Lowered<'a> {
    /// Each of its lists is parallel to the model's own items of that kind.
    pub(crate) spec: &'static schema::Spec,
    pub(crate) hooks: Hooks<'a>,
}

/// Lowers a model. Assembly formats are compiled here, so this reports their mistakes.
pub(crate) fn lower<'a>(model: &Model<'a>, sources: &Sources, diagnostics: &mut Diagnostics) -> Lowered<'a> {
    let mut lowerer = Lowerer { model, formats: Formats::new(model, sources), diagnostics, hooks: model.hooks.clone() };
    let spec = schema::Spec {
        dialects: leak_slice(model.own_dialects().map(|(id, _)| lowerer.dialect(id))),
        ops: leak_slice(model.own_ops().map(|(id, _)| lowerer.op(id))),
        types: lowerer.defs(DefKind::Type),
        attrs: lowerer.defs(DefKind::Attr),
        patterns: leak_slice(model.patterns.iter().map(|pattern| pattern.compiled)),
    };
    Lowered { spec: leak(spec), hooks: lowerer.hooks }
}

struct Lowerer<'a, 'm> {
    model: &'m Model<'a>,
    formats: Formats<'a, 'm>,
    diagnostics: &'m mut Diagnostics,
    hooks: Hooks<'a>,
}

impl<'a> Lowerer<'a, '_> {
    fn hook_if(&mut self, flag: Option<Span>, hook: Hook<'a>) -> Option<schema::HookId> {
        flag.map(|_| self.hooks.add(hook))
    }

    fn dialect(&mut self, id: DialectId) -> schema::Dialect {
        let dialect = &self.model[id];
        // A dialect with its own C++ parser may have types or attributes that its spec does not declare.
        let is_open = |field, kind| {
            let has_def =
                self.model.defs.iter().any(|def| def.dialect == id && def.kind == kind && def.mnemonic.is_some());
            self.model.foreign.is_some() && !(dialect.item.record.flag(field) && has_def)
        };
        schema::Dialect {
            name: leak_str(dialect.name.text),
            is_foreign: self.model.foreign.is_some(),
            neighbours: leak_slice(self.model.neighbours().iter().map(|name| leak_str(name))),
            has_undeclared_types: is_open("useDefaultTypePrinterParser", DefKind::Type),
            has_undeclared_attrs: is_open("useDefaultAttributePrinterParser", DefKind::Attr),
            materialize_constant: self.hook_if(dialect.has_constant_materializer, Hook::MaterializeConstant(id)),
            inliner: self.hook_if(dialect.has_inliner, Hook::Inliner(id)),
            verify_op_attr: self.hook_if(dialect.has_operation_attr_verify, Hook::VerifyOpAttr(id)),
            bytecode_version: dialect.item.record.int("bytecodeVersion").map_or(0, i64::unsigned_abs),
            bytecode: self.hook_if(dialect.has_bytecode_hooks, Hook::Bytecode(id)),
        }
    }

    fn op(&mut self, id: OpId) -> schema::Op {
        let op = &self.model[id];
        schema::Op {
            name: op.name,
            operands: value_groups(&op.operands),
            results: value_groups(&op.results),
            attrs: attr_slots(self.model, op),
            regions: leak_slice(op.regions.iter().map(|region| schema::RegionGroup {
                name: leak_str(region.name.text),
                variadic: region.variadic,
                constraint: region.constraint,
                body: region.body,
            })),
            successors: leak_slice(op.successors.iter().map(|successor| schema::SuccessorGroup {
                name: leak_str(successor.name.text),
                variadic: successor.variadic,
            })),
            operand_segments: op.operand_segments,
            result_segments: op.result_segments,
            traits: self.traits(&op.traits, |interface| Hook::OpInterface(id, interface)),
            result_types: op.result_types.as_ref().map(|sources| leak_slice(sources.iter().copied())),
            effects: op.effects.as_ref().map(|effects| leak_slice(effects.iter().map(|&(effect, _)| effect))),
            syntax: self.op_syntax(id),
            verify: self.hook_if(op.has_verifier.or(op.verifier.map(|code| code.span)), Hook::OpVerifier(id)),
            verify_regions: self.hook_if(op.has_region_verifier, Hook::OpRegionVerifier(id)),
            fold: self.hook_if(op.has_folder, Hook::OpFold(id)),
            canonicalize: self.hook_if(op.has_canonicalizer.or(op.has_canonicalize_method), Hook::OpCanonicalize(id)),
            examples: examples(op.item.description),
        }
    }

    fn op_syntax(&mut self, id: OpId) -> Syntax {
        if let Some(format) = self.formats.op(id, &mut self.hooks, self.diagnostics) {
            return Syntax::Format(format);
        }
        let op = &self.model[id];
        self.hook_if(op.members.has_custom_assembly_format, Hook::OpSyntax(id)).map_or(Syntax::None, Syntax::Custom)
    }

    fn defs(&mut self, kind: DefKind) -> &'static [schema::Def] {
        leak_slice(self.model.own_defs().filter(|(_, def)| def.kind == kind).map(|(id, _)| self.def(id)))
    }

    fn def(&mut self, id: DefId) -> schema::Def {
        let def = &self.model[id];
        schema::Def {
            name: def.name,
            has_mnemonic: def.mnemonic.is_some(),
            is_borrowed: self.model.is_borrowed(def),
            has_alias: def.item.record.flag("genMnemonicAlias")
                && def.mnemonic.is_some_and(|it| can_name_an_alias(it.text)),
            params: leak_slice(def.params.iter().map(|param| schema::Param {
                name: leak_str(param.name.text),
                kind: param.kind,
                optional: param.optional,
                default: param.default.map(|(text, _)| text),
            })),
            has_self_type: def.has_self_type,
            type_param: def.type_param,
            syntax: self.def_syntax(id),
            traits: self.traits(&def.traits, |interface| Hook::DefInterface(id, interface)),
            verify: self.hook_if(def.has_verifier, Hook::DefVerifier(id)),
        }
    }

    fn def_syntax(&mut self, id: DefId) -> Syntax {
        if let Some(format) = self.formats.def(id, &mut self.hooks, self.diagnostics) {
            return Syntax::Format(format);
        }
        let def = &self.model[id];
        let hook = self.hook_if(def.members.has_custom_assembly_format, Hook::DefSyntax(id));
        if def.is_verbatim { Syntax::Verbatim } else { hook.map_or(Syntax::None, Syntax::Custom) }
    }

    fn traits(
        &mut self,
        traits: &[model::Trait<'a>],
        implementation: impl Fn(InterfaceId) -> Hook<'a>,
    ) -> &'static [schema::Trait] {
        leak_slice(traits.iter().map(|it| schema::Trait {
            name: leak_str(it.name),
            rule: match &it.kind {
                TraitKind::Rule(rule) => *rule,
                TraitKind::Interface(used) => Rule::Interface(self.hooks.add(implementation(used.interface))),
            },
        }))
    }
}

/// Whether an alias can have this name. It may not end in a digit, since aliases are told apart by a number at their
/// end.
fn can_name_an_alias(mnemonic: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic() || c == '_';
    mnemonic.starts_with(is_letter)
        && mnemonic.ends_with(is_letter)
        && mnemonic.chars().all(|c| is_letter(c) || c.is_ascii_digit())
}

/// The `mlir` blocks of a description, without their indentation.
fn examples(description: &str) -> &'static [&'static str] {
    let mut lines = description.lines().map(str::trim);
    leak_slice(std::iter::from_fn(|| {
        lines.find(|&line| line == "```mlir")?;
        Some(leak_str(&lines.by_ref().take_while(|line| !line.starts_with("```")).collect::<Vec<_>>().join("\n")))
    }))
}

fn value_groups(groups: &[model::ValueGroup]) -> &'static [schema::ValueGroup] {
    leak_slice(groups.iter().map(|group| schema::ValueGroup {
        name: leak_str(group.name.text),
        arity: group.arity,
        constraint: group.constraint,
        is_destination: group.is_destination,
    }))
}

fn attr_slots(model: &Model, op: &model::Op) -> &'static [schema::AttrSlot] {
    let packing = |own| match own {
        Packing::Attr if !model[op.dialect].item.record.flag("usePropertiesForAttributes") => Packing::Dictionary,
        _ if model.foreign.is_some() && op.item.record.flag("useCustomPropertiesEncoding") => Packing::Unknown,
        _ => own,
    };
    let declared = op.attrs.iter().map(|attr| schema::AttrSlot {
        name: leak_str(attr.name.text),
        constraint: attr.constraint,
        storage: attr.storage,
        optional: attr.optional,
        default: attr.default.map(|(text, _)| text),
        is_flag: attr.property == Some(model::PropertyStyle::Flag),
        packing: packing(attr.packing),
    });
    let segments = [("operandSegmentSizes", op.operand_segments), ("resultSegmentSizes", op.result_segments)]
        .into_iter()
        .filter(|(_, segments)| matches!(segments, Segments::Stored(_)))
        .map(|(name, _)| schema::AttrSlot {
            name,
            constraint: &SEGMENT_SIZES_CONSTRAINT,
            storage: &SEGMENT_SIZES,
            optional: false,
            default: None,
            is_flag: false,
            packing: packing(Packing::Attr),
        });
    leak_slice(declared.chain(segments))
}

/// How far a spec came.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Outcome<'a> {
    /// It has no errors.
    Checked(Checked<'a>),
    /// It was refused. There is a model, with parts missing, if its TableGen could be evaluated.
    Refused(Option<&'a Model<'a>>),
}

/// A spec without errors, as the emitters see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checked<'a> {
    pub(crate) model: &'a Model<'a>,
    pub(crate) lowered: &'a Lowered<'a>,
}
