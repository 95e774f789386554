//! Reads lists of traits and interfaces.

use std::collections::HashSet;

use super::interface::stand_in;
use super::op_pred::OwningTrait;
use super::shared::is_shared_hooks;
use super::{Reader, only_for_cpp, refusal, spoken_name, unqualified};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::leak::{leak, leak_slice, leak_str};
use crate::base::source::Span;
use crate::model::{
    DefKind, DialectId, Hook, InterfaceId, InterfaceKind, InterfaceUse, Op, Subject, Text, Trait, TraitKind, quoted,
};
use crate::order;
use crate::schema::{Effect, EffectKind, NativeTrait, OpPred, Part, Rule};
use crate::tablegen::{Record, Value};

/// One entry of a flattened trait list, and where the author listed it. A named list counts as an entry too.
#[derive(Clone, Copy)]
pub(super) struct Listed<'a> {
    pub(super) record: Record<'a>,
    pub(super) listed_as: &'a str,
    pub(super) span: Span,
}

impl<'a> Reader<'a, '_> {
    /// Sets the traits of `op`, whose parts are known, and adds the effects that they declare.
    pub(super) fn read_op_traits(&mut self, op: &mut Op<'a>) {
        if self.is_foreign() {
            return self.read_foreign_op_traits(op);
        }
        let mut traits = Vec::new();
        for listed in self.usable_traits(op.item.record) {
            if listed.record.is_a("SideEffectsTraitBase") {
                let effects = listed.record.list("effects").filter_map(|it| self.effect(it, None, listed.span));
                let effects: Vec<_> = effects.collect();
                op.effects.get_or_insert_default().extend(effects);
            }
            if listed.record.is_a("BodyBuilder") && listed.record.is_a("MarkerTrait") {
                op.body_builder = self.text(listed.record, "builder");
            }
            match self.op_rule(op, listed) {
                Some(rule) => self.add_trait(&mut traits, listed, trait_name(listed.record), TraitKind::Rule(rule)),
                None => self.add_common_trait(&mut traits, listed, Subject::Op),
            }
        }
        traits.append(&mut op.traits);
        order::sort_by_key(&mut traits, verification_phase);
        op.traits = traits;
    }

    pub(super) fn def_traits(&mut self, record: Record<'a>, kind: DefKind) -> Vec<Trait<'a>> {
        let subject = if kind == DefKind::Type { Subject::Type } else { Subject::Attr };
        let mut traits = Vec::new();
        for listed in self.usable_traits(record) {
            self.add_common_trait(&mut traits, listed, subject);
        }
        traits
    }

    /// The flattened traits of `owner`, less those that are refused because they need C++.
    fn usable_traits(&mut self, owner: Record<'a>) -> Vec<Listed<'a>> {
        let mut traits = self.flatten(owner.list("traits"));
        traits.retain(|&Listed { record, listed_as, span }| {
            let error = match stand_in(record) {
                Some(_) => {
                    Some(only_for_cpp(listed_as, span, "this interface has no methods to override here; list it alone"))
                }
                None => refusal(record, listed_as, span),
            };
            error.map(|error| self.error(error)).is_none()
        });
        traits
    }

    /// The traits of `list` and of the lists in it, each once. An interface comes after the traits that it implies.
    pub(super) fn flatten(&self, list: impl Iterator<Item = Value<'a>>) -> Vec<Listed<'a>> {
        enum Step<'a> {
            /// A mention, what it is a member of, and whether it comes from the bases of an interface.
            Visit(Value<'a>, Option<Listed<'a>>, bool),
            Add(Listed<'a>),
        }
        let mut pending: Vec<Step> = list.map(|mention| Step::Visit(mention, None, false)).collect();
        pending.reverse();
        let (mut flat, mut seen) = (Vec::new(), HashSet::new());
        while let Some(step) = pending.pop() {
            let (mention, outer, is_implied) = match step {
                Step::Visit(mention, outer, is_implied) => (mention, outer, is_implied),
                Step::Add(listed) => {
                    flat.push(listed);
                    continue;
                }
            };
            let Some(record) = mention.as_def().filter(|&record| seen.insert(record)) else { continue };
            let listed = match outer.filter(|_| is_implied || !self.sources.is_authored(mention.span())) {
                Some(outer) => Listed { record, ..outer },
                None => Listed { record, listed_as: spoken_name(record), span: self.place(mention.span()) },
            };
            // Overrides cannot be honoured, so a native spec that lists some keeps the entry and is refused for it.
            let has_overrides = !self.is_foreign() && record.list("alwaysOverriddenMethods").len() > 0;
            if let Some(meaning) = stand_in(record).filter(|_| !has_overrides) {
                pending.push(Step::Visit(meaning, Some(listed), true));
                continue;
            }
            let first = pending.len();
            if record.is_a("Interface") && !self.is_foreign() {
                pending.extend(self.implied_traits(record).map(|base| Step::Visit(base, Some(listed), true)));
            }
            if !(record.is_a("TraitList") && record.is_anonymous()) || is_shared_hooks(record) {
                pending.push(Step::Add(listed));
            }
            if record.is_a("TraitList") {
                pending.extend(record.list("traits").map(|member| Step::Visit(member, Some(listed), is_implied)));
            }
            pending[first..].reverse();
        }
        flat
    }

    /// The bases of an interface, and of its bases, that are traits.
    fn implied_traits(&self, interface: Record<'a>) -> impl Iterator<Item = Value<'a>> {
        let family = self.interface_of_record(interface).map(|id| self.model.interface_with_bases(id));
        let bases = family.into_iter().flatten().flat_map(|id| self.model[id].item.record.list("baseInterfaces"));
        bases.filter(|base| base.as_def().is_some_and(|it| !it.is_a("Interface") || stand_in(it).is_some()))
    }

    /// The rule of a trait that only ops can have.
    pub(super) fn op_rule(&mut self, op: &Op<'a>, listed: Listed<'a>) -> Option<Rule> {
        let record = listed.record;
        let mut holder = OwningTrait { op, listed_as: listed.listed_as, span: listed.span, size: 0 };
        if record.is_a("Requires") {
            return Some(Rule::Requires(leak(self.requirement(&mut holder, record))));
        }
        if record.is_a("PredTrait") {
            let pred = record.value("predicate").map_or(OpPred::All(&[]), |pred| self.op_pred(&mut holder, pred, 0));
            let rule = if record.is_a("CustomFormAssumes") { Rule::Assumed } else { Rule::Holds };
            return Some(rule(leak_str(record.string("summary").unwrap_or("")), leak(pred)));
        }
        if record.is_a("DeclaredTrait") {
            return Some(self.declared_rule(op, listed).unwrap_or(Rule::Marker));
        }
        if record.is_a("SideEffectsTraitBase") {
            return Some(Rule::Marker);
        }
        if record.is_a("SpeculationCondition") {
            return Some(self.speculation(&mut holder, record));
        }
        if record.is_a("AlgebraicLaw") {
            return Some(self.law(op, listed).map_or(Rule::Marker, Rule::Law));
        }
        if record.is_a("AsmResultNames") {
            return Some(Rule::ResultNames(leak_slice(self.texts(record, "names").iter().map(|it| leak_str(it.text)))));
        }
        if record.is_a("AsmDefaultDialect") {
            return Some(Rule::DefaultDialect(leak_str(record.string("dialect").unwrap_or(""))));
        }
        if !record.is_a("NativeOpTrait") && !record.is_a("GenInternalOpTrait") {
            return None;
        }
        let mut named_ops = || {
            let names = self.texts(record, "ops").into_iter();
            let names = names.flat_map(|name| name.text.split(',').map(move |text| Text { text: text.trim(), ..name }));
            leak_slice(names.filter_map(|name| self.op_named(op, name)))
        };
        match trait_name(record) {
            "HasParent" if record.is_a("OpNamingTrait") => Some(Rule::Parent(named_ops())),
            "HasAncestor" if record.is_a("OpNamingTrait") => Some(Rule::Ancestor(named_ops())),
            "SingleBlockImplicitTerminator" if record.is_a("OpNamingTrait") => {
                Some(named_ops().first().map_or(Rule::Marker, |name| Rule::ImplicitTerminator(name)))
            }
            "FirstAttrDerivedResultType" => Some(Rule::Marker),
            name => NativeTrait::from_name(name).map(Rule::Native),
        }
    }

    /// Adds an interface or a trait of the author's, and refuses anything else.
    fn add_common_trait(&mut self, traits: &mut Vec<Trait<'a>>, listed: Listed<'a>, subject: Subject) {
        let (record, name) = (listed.record, trait_name(listed.record));
        if is_shared_hooks(record) && subject == Subject::Op {
            return;
        }
        if record.is_a("SharableHook") {
            let message = format!("`{name}` belongs in the list of a `SharedHooks`");
            return self.error(Diagnostic::new(Code::InvalidSharedHooks, listed.span, message));
        }
        if (record.is_a("TraitList") && !is_shared_hooks(record)) || record.is_a("MarkerTrait") {
            let rule = match self.text(record, "path").filter(|_| record.is_a("RustTrait")) {
                Some(path) => Rule::Verify(self.model.hooks.add(Hook::TraitVerifier(subject, path))),
                None => Rule::Marker,
            };
            return self.add_trait(traits, listed, name, TraitKind::Rule(rule));
        }
        let misplaced = |what: &str| {
            let message = format!("`{name}` is {what}, so {} cannot have it", subject.noun());
            Diagnostic::new(Code::UnknownTrait, listed.span, message)
        };
        if record.is_a("Interface") {
            let Some(id) = self.interface_of_record(record) else { return };
            return match (self.model[id].kind, subject) {
                (InterfaceKind::Op, Subject::Op)
                | (InterfaceKind::Type, Subject::Type)
                | (InterfaceKind::Attr, Subject::Attr) => self.add_interface(traits, listed, id),
                (kind, _) => self.error(misplaced(&format!("an interface of class `{}`", kind.class()))),
            };
        }
        let classes = [
            "AlgebraicLaw",
            "DeclaredTrait",
            "GenInternalOpTrait",
            "NativeOpTrait",
            "PredTrait",
            "Requires",
            "SharedHooks",
            "SideEffectsTraitBase",
        ];
        let is_for_ops = classes.iter().any(|class| record.is_a(class));
        self.error(match is_for_ops && subject != Subject::Op {
            true => misplaced("a trait of ops"),
            false => {
                Diagnostic::new(Code::UnknownTrait, listed.span, format!("opsmith does not know the trait `{name}`"))
                    .note("a trait that nothing enforces is refused rather than ignored")
                    .help(format!(
                        "declare it as `MarkerTrait<\"{name}\">` or `RustTrait<\"{name}\", \"path::to::verify\">`"
                    ))
            }
        });
    }

    /// Adds an interface after its bases. Declaring its methods also declares theirs.
    fn add_interface(&mut self, traits: &mut Vec<Trait<'a>>, listed: Listed<'a>, id: InterfaceId) {
        let declares_methods = listed.record.is_a("DeclareInterfaceMethods");
        for interface in self.model.interface_with_bases(id) {
            let record = self.model[interface].item.record;
            let overrides = self.texts(listed.record, "alwaysOverriddenMethods");
            let overrides = if interface == id { overrides } else { Vec::new() };
            let known = traits.iter_mut().find_map(|it| match &mut it.kind {
                TraitKind::Interface(used) if used.interface == interface => Some(used),
                _ => None,
            });
            if let Some(known) = known {
                known.declares_methods |= declares_methods;
                known.overrides.extend(overrides);
            } else {
                let kind = TraitKind::Interface(InterfaceUse { interface, declares_methods, overrides });
                self.add_trait(traits, Listed { record, ..listed }, trait_name(record), kind);
            }
        }
    }

    pub(super) fn add_trait(
        &self,
        traits: &mut Vec<Trait<'a>>,
        listed: Listed<'a>,
        name: &'a str,
        kind: TraitKind<'a>,
    ) {
        let is_plain = |kind: &TraitKind| matches!(kind, TraitKind::Rule(Rule::Marker | Rule::Native(_)));
        if is_plain(&kind) && traits.iter().any(|known| known.name == name && is_plain(&known.kind)) {
            return;
        }
        let needed = self.flatten(listed.record.list("dependentTraits")).into_iter().map(|it| it.record);
        let prerequisites = needed.filter(|it| !it.is_a("TraitList")).map(trait_name).collect();
        traits.push(Trait { name, listed_as: listed.listed_as, span: listed.span, kind, prerequisites });
    }

    /// An entry of `MemoryEffects`, or of an `Arg` or `Res` that is the part `on`.
    pub(super) fn effect(&mut self, mention: Value<'a>, on: Option<Part>, outer: Span) -> Option<(Effect, Span)> {
        let span = self.sources.first_authored([mention.span(), outer]);
        let record = mention.as_def()?;
        let kind = match record.string("effect").map(unqualified) {
            Some("Allocate") => EffectKind::Allocate,
            Some("Free") => EffectKind::Free,
            Some("Read") => EffectKind::Read,
            Some("Write") => EffectKind::Write,
            // C++ has other kinds of effect, which say nothing about memory.
            _ if self.is_foreign() => return None,
            _ => {
                let message = format!("`{}` is not a memory effect", spoken_name(record));
                let note = format!("the effects are {}", quoted(["MemAlloc", "MemFree", "MemRead", "MemWrite"]));
                self.error(Diagnostic::new(Code::UnknownTrait, span, message).note(note));
                return None;
            }
        };
        let resource = self.pool.text(record.string("resource").map_or("DefaultResource", unqualified));
        Some((Effect { kind, on, resource }, span))
    }

    /// The full name of the op that a trait of `from` names: by Rust type, by record or in full.
    pub(super) fn op_named(&mut self, from: &Op<'a>, name: Text<'a>) -> Option<&'static str> {
        self.op_named_in(Some(from.dialect), name)
    }

    /// As [`Self::op_named`]. Of several ops with that Rust type, the one in `dialect` is meant.
    pub(super) fn op_named_in(&mut self, dialect: Option<DialectId>, name: Text<'a>) -> Option<&'static str> {
        let ops = || self.model.ops.iter();
        if let Some(op) = ops().find(|op| op.name == name.text || op.item.record.name() == name.text) {
            return Some(op.name);
        }
        // An op of a dialect that the spec does not include cannot be checked.
        if let Some((dialect, _)) = name.text.split_once('.')
            && self.model.dialects.iter().all(|known| known.name.text != dialect)
        {
            return Some(leak_str(name.text));
        }
        let named = || ops().filter(|op| op.item.rust_name == unqualified(name.text));
        let qualifier = name.text.rsplit("::").nth(1).filter(|&it| !matches!(it, "" | "mlir" | "crate" | "self"));
        let found = match qualifier {
            Some(_) => named().find(|op| {
                let namespace = op.item.record.string("cppNamespace").map(unqualified);
                self.qualifier_names(name.text, op.dialect) || namespace == qualifier
            }),
            None => named().find(|op| Some(op.dialect) == dialect).or(named().next().filter(|_| named().count() == 1)),
        };
        let is_builtin = unqualified(name.text) == "ModuleOp" && matches!(qualifier, None | Some("builtin"));
        let found = found.map(|op| op.name).or(is_builtin.then_some("builtin.module"));
        if found.is_none() {
            let message = format!("there is no op named `{}`", name.text);
            let error = Diagnostic::new(Code::UnknownOp, name.span, message);
            let error = match named().next() {
                Some(_) => error.help(format!("write the full name: {}", quoted(named().map(|op| op.name)))),
                None => error
                    .note("an op of a dialect that the spec does not include is named in full, as in \"func.func\"")
                    .suggest(unqualified(name.text), ops().flat_map(|op| [op.item.rust_name.as_str(), op.name])),
            };
            self.error(error);
        }
        found
    }
}

/// The name under which a trait can be queried.
pub(super) fn trait_name<'a>(record: Record<'a>) -> &'a str {
    if record.is_a("SideEffectsTraitBase") {
        return if record.list("effects").len() == 0 { "NoMemoryEffect" } else { "MemoryEffects" };
    }
    // C++ has other names for some of the native traits.
    match record.string("cppInterfaceName").or(record.string("trait")).unwrap_or_else(|| spoken_name(record)) {
        "IsCommutative" => "Commutative",
        "IsIdempotent" => "Idempotent",
        "IsInvolution" => "Involution",
        "IsIsolatedFromAbove" => "IsolatedFromAbove",
        "IsTerminator" => "Terminator",
        "HasRecursiveMemoryEffects" => "RecursiveMemoryEffects",
        "AlwaysSpeculatableImplTrait" => "AlwaysSpeculatable",
        "RecursivelySpeculatableImplTrait" => "RecursivelySpeculatable",
        name => name,
    }
}

/// MLIR verifies the structural traits first, then the predicates, then the rest; each in the order of the spec. A
/// `Requires` stands for a part of the op's own verifier, which comes last.
pub(super) fn verification_phase(it: &Trait) -> u8 {
    use NativeTrait::{
        AttrSizedOperandSegments, AttrSizedResultSegments, NoRegionArguments, NoTerminator, SingleBlock,
    };
    match it.kind {
        TraitKind::Rule(
            Rule::Parent(_)
            | Rule::Ancestor(_)
            | Rule::ImplicitTerminator(_)
            | Rule::Native(
                SingleBlock | NoTerminator | NoRegionArguments | AttrSizedOperandSegments | AttrSizedResultSegments,
            ),
        ) => 0,
        TraitKind::Rule(Rule::Holds(..)) => 1,
        TraitKind::Rule(Rule::Requires(_)) => 3,
        _ => 2,
    }
}
