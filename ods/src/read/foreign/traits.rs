//! The traits and interfaces of a foreign spec.

use super::super::interface::stand_in;
use super::super::traits::{Listed, trait_name, verification_phase};
use super::super::{Reader, rust_type_name, spoken_name, unqualified};
use super::port::{PORTED_TRAIT, is_port};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::leak::{leak, leak_slice, leak_str};
use crate::foreign::{self, is_in_namespace};
use crate::model::{CppRole, InterfaceUse, Op, Subject, Trait, TraitKind, split_list};
use crate::order;
use crate::schema::{Arity, NativeTrait, OpPred, Pred, Rule, Transform};
use crate::tablegen::Record;

/// Interfaces whose whole meaning is given by a trait that comes with them.
const IMPLIED: [(&str, NativeTrait); 4] = [
    ("ConditionallySpeculatable", NativeTrait::AlwaysSpeculatable),
    ("ConditionallySpeculatable", NativeTrait::RecursivelySpeculatable),
    ("RegionKindInterface", NativeTrait::HasOnlyGraphRegion),
    ("RegionBranchTerminatorOpInterface", NativeTrait::ReturnLike),
];

/// Traits of MLIR's core that only give C++ a shorter way to implement an interface.
const ADAPTORS: [&str; 3] = ["InferTypeOpAdaptor", "InferShapedTypeOpAdaptor", "InferTensorType"];

impl<'a> Reader<'a, '_> {
    /// Reads the traits of a type or an attribute. They are not verified, and can only be queried.
    pub(super) fn foreign_def_traits(&mut self, record: Record<'a>) -> Vec<Trait<'a>> {
        let mut traits = Vec::new();
        for listed in self.with_bases(record) {
            if listed.record.is_a("PredTrait") {
                let what = format!("that {} in `{}`", listed.record.string("summary").unwrap_or(""), record.name());
                self.omit(listed.span, what, "test it wherever the value is made", true);
            }
            self.add_trait(&mut traits, listed, name_of(listed.record), TraitKind::Rule(Rule::Marker));
        }
        traits
    }

    pub(in super::super) fn read_foreign_op_traits(&mut self, op: &mut Op<'a>) {
        let mut traits = Vec::new();
        for listed in self.with_bases(op.item.record) {
            let (record, name) = (listed.record, name_of(listed.record));
            let is_memory = |it: Record| it.string("baseEffectName").is_none_or(|base| base.contains("MemoryEffects"));
            if record.is_a("SideEffectsTraitBase") && is_memory(record) {
                let effects: Vec<_> =
                    record.list("effects").filter_map(|it| self.effect(it, None, listed.span)).collect();
                op.effects.get_or_insert_default().extend(effects);
            }
            let is_repeat = record.is_a("Interface") && traits.iter().any(|it: &Trait| it.name == name);
            let has_the_name_of_a_member = record.is_a("TraitList") && NativeTrait::from_name(name).is_some();
            if !is_repeat && !has_the_name_of_a_member {
                let kind = self.trait_kind(op, listed, name);
                self.add_trait(&mut traits, listed, name, kind);
            }
        }
        op.traits = traits;
        // In C++ this trait only supplies the method that the interface calls.
        if op.trait_named("RegionKindInterface").is_none() {
            op.traits.retain(|it| it.name != "HasOnlyGraphRegion");
        }
        for (interface, _) in IMPLIED.into_iter().filter(|it| op.native_trait(it.1).is_some()).collect::<Vec<_>>() {
            op.traits.retain(|it| it.name != interface);
        }
        if let Some(listed) = op.trait_named("RegionKindInterface") {
            let what = format!("which regions of `{}` are graphs", op.name);
            self.omit(listed.span, what, "none: each that has one block may be a graph", true);
        }
        // Prerequisites are not checked here: C++ checks them, and knows more ways to meet them.
        op.traits.iter_mut().for_each(|it| it.prerequisites.clear());
        order::sort_by_key(&mut op.traits, verification_phase);
        let default_dialect = ["extraClassDeclaration", "extraClassDefinition"]
            .into_iter()
            .find_map(|field| returned_string(op.item.record.string(field)?, "getDefaultDialect"));
        if let Some(dialect) = default_dialect
            .filter(|_| op.trait_named("OpAsmOpInterface").is_some() && op.trait_named("AsmDefaultDialect").is_none())
        {
            let (name, kind) = ("AsmDefaultDialect", TraitKind::Rule(Rule::DefaultDialect(leak_str(dialect))));
            op.traits.push(Trait { name, listed_as: name, span: op.item.span, kind, prerequisites: Vec::new() });
        }
    }

    /// The flattened traits of `owner`, each interface after its bases.
    fn with_bases(&self, owner: Record<'a>) -> Vec<Listed<'a>> {
        let (mut all, mut seen) = (Vec::new(), std::collections::HashSet::new());
        for listed in self.flatten(owner.list("traits")) {
            let mut family = vec![listed.record];
            for next in 0.. {
                let Some(record) = family.get(next) else { break };
                family.extend(record.list("baseInterfaces").filter_map(|it| it.as_def()).filter(|&it| seen.insert(it)));
            }
            for record in family.into_iter().rev() {
                let meant: Vec<_> = match stand_in(record) {
                    Some(meaning) => self.flatten([meaning].into_iter()).iter().map(|it| it.record).collect(),
                    None => vec![record],
                };
                all.extend(meant.into_iter().map(|record| Listed { record, ..listed }));
            }
        }
        all
    }

    fn trait_kind(&mut self, op: &Op<'a>, listed: Listed<'a>, name: &'a str) -> TraitKind<'a> {
        let record = listed.record;
        if let Some(rule) = self.ported_rule(op, listed) {
            return TraitKind::Rule(rule);
        }
        let is_core = matches!(record.string("cppNamespace").map(unqualified), None | Some("" | "mlir" | "OpTrait"));
        let adopted = self.model.interfaces.iter().position(|it| is_core && it.item.rust_name == name);
        if let Some(index) = adopted.filter(|_| record.is_a("Interface")) {
            let interface = crate::model::InterfaceId(index);
            return TraitKind::Interface(InterfaceUse { interface, declares_methods: true, overrides: Vec::new() });
        }
        let has_methods = record.list("methods").len() > 0 && !matches!(name, "Symbol" | "RegionKindInterface");
        if has_methods && self.cpp.interfaces_seen.insert(name) {
            let remedy = "an interface in a native spec, given to the ops by Registry::attach";
            self.omit(listed.span, format!("the methods of the interface `{name}`"), remedy, false);
        }
        let written = record.string("trait").unwrap_or(name);
        let arguments = written.split_once('<').and_then(|(_, rest)| Some(rest.rsplit_once('>')?.0));
        let mut arguments = arguments.map(split_list).unwrap_or_default();
        arguments.extend(record.list("ops").filter_map(|it| it.as_str()).flat_map(split_list));
        let ops = || arguments.iter().map(|it| self.cpp_op(op, it)).collect::<Option<Vec<_>>>().map(leak_slice);
        let rule = match name {
            _ if record.is_a("PredTrait") => Some(self.relation(op, listed)),
            _ if record.is_a("TraitList") || record.is_a("SideEffectsTraitBase") => Some(Rule::Marker),
            "HasParent" => ops().map(Rule::Parent),
            "HasAncestor" => ops().map(Rule::Ancestor),
            "SingleBlockImplicitTerminator" => ops().and_then(|ops| Some(Rule::ImplicitTerminator(ops.first()?))),
            _ if let Some(native) = NativeTrait::from_name(name).filter(|_| is_core) => Some(Rule::Native(native)),
            _ if record.is_a("Interface") => self.code(record, "verify").is_none().then_some(Rule::Marker),
            _ => (ADAPTORS.contains(&name)
                || record.is_a("GenInternalTrait")
                || record.is_a("MarkerTrait") && !record.is_a("RustTrait"))
            .then_some(Rule::Marker),
        };
        TraitKind::Rule(rule.unwrap_or_else(|| {
            let written = written.trim_end_matches("::Impl").trim_end_matches("::Trait");
            let is_bare = !arguments.is_empty() && !written.contains('<');
            let written = &if is_bare { format!("{written}<{}>", arguments.join(", ")) } else { written.to_owned() };
            let (function, what) = (format!("verify_{written}"), format!("the verifier of the trait `{written}`"));
            Rule::Verify(self.cpp_hook(CppRole::OpTrait, written.to_owned(), &function, &what, listed.span))
        }))
    }

    /// The rule of a trait that a port has explained, or that it takes from the files under `opsmith/`.
    fn ported_rule(&mut self, op: &Op<'a>, listed: Listed<'a>) -> Option<Rule> {
        let record = listed.record;
        // A spec for C++ may have classes of the same names.
        let is_any = |classes: &[&str]| classes.iter().any(|class| record.is_a(class)) && is_port(self.sources);
        if record.flag(PORTED_TRAIT) {
            return Some(Rule::Marker);
        }
        if is_any(&["FlowTrait", "HandsOnTrait", "CountingTrait", "BodyBuilder"]) {
            let message = format!("`{}` needs an interface that a foreign op has only in Rust", listed.listed_as);
            let help = "implement the interface for the op, and list it in `ported`";
            self.error(Diagnostic::new(Code::InvalidPort, listed.span, message).help(help));
            return Some(Rule::Marker);
        }
        let words = [
            "AlgebraicLaw",
            "AsmDefaultDialect",
            "AsmResultNames",
            "CallsFunction",
            "CustomFormAssumes",
            "Requires",
            "SpeculationCondition",
        ];
        is_any(&words).then(|| self.op_rule(op, listed))?
    }

    /// The full name of the op whose C++ class is `path`.
    fn cpp_op(&self, from: &Op<'a>, path: &str) -> Option<&'static str> {
        let (namespace, class) = path.trim_start_matches("::").rsplit_once("::").unwrap_or(("", unqualified(path)));
        let is_named = |op: &&Op| {
            let namespaces = [op.item.record, self.model[op.dialect].item.record];
            rust_type_name(op.item.record.name(), "Op") == class
                && namespaces.iter().any(|&it| is_in_namespace(it, namespace))
        };
        let found = self.model.ops.iter().filter(is_named).min_by_key(|op| op.dialect != from.dialect);
        found.map(|op| op.name).or(match (unqualified(namespace), class) {
            ("" | "mlir", "ModuleOp") => Some("builtin.module"),
            ("func", "FuncOp") => Some("func.func"),
            _ => None,
        })
    }

    fn relation(&mut self, op: &Op<'a>, listed: Listed<'a>) -> Rule {
        let record = listed.record;
        let summary = leak_str(record.string("summary").unwrap_or(""));
        let part = |field| op.part_named(record.string(field)?);
        if let (Some(shaped), Some(elements)) = (part("shaped"), part("elements"))
            && record.is_a("ShapedTypeMatchesElementCountAndTypes")
        {
            return Rule::Holds(summary, leak(OpPred::Derived(shaped, elements, &[Transform::Spread])));
        }
        if let Some(pred) = record.def("predicate") {
            self.share_data(pred, Some((op, listed)), listed.span, 0);
        }
        let condition = record.def("predicate").map(foreign::condition).unwrap_or_default();
        let known = foreign::op_pred(&self.model, op, &condition);
        if foreign::is_recognised_on_op(&known) {
            return Rule::Holds(summary, leak(known));
        }
        let single = |field| {
            let part = op.part_named(record.string(field)?)?;
            op.group(part).is_none_or(|it| matches!(it.arity, Arity::Single | Arity::Optional)).then_some(part)
        };
        let (owner, what) = (self.owner(), format!("that {} in `{}`", summary.trim(), op.name));
        // The transformer can be ported alone, and then gives builders and formats the type too.
        if let (Some(from), Some(to), Some(code)) = (single("lhs"), single("rhs"), record.string("transformer"))
            && condition.contains("equal_to<>")
        {
            // Whatever the C++ does, the shape and the constraint may leave only one type.
            let is_listed = |it: &Listed| it.record.string("trait") == Some("SameOperandsAndResultShape");
            if let Some(element) = op.group(to).and_then(|group| only_element(group.constraint.pred))
                && op.group(from).is_some()
                && self.flatten(op.item.record.list("traits")).iter().any(is_listed)
            {
                return Rule::Holds(
                    summary,
                    leak(OpPred::Derived(from, to, leak_slice([Transform::WithElement(element)]))),
                );
            }
            let function = format!("{owner}_{}_type", op.part_name(to).text);
            let hook = self.cpp_hook(CppRole::Transform, code.to_owned(), &function, &what, listed.span);
            return Rule::Holds(summary, leak(OpPred::Derived(from, to, leak_slice([Transform::Hook(hook)]))));
        }
        let function = format!("{owner}_meets_{}", spoken_name(record));
        let hook =
            self.cpp_hook(CppRole::Pred(Subject::Op), format!("{owner} {condition}"), &function, &what, listed.span);
        Rule::Holds(summary, leak(OpPred::All(leak_slice([known, OpPred::Hook(hook)]))))
    }
}

/// The one type that whatever satisfies `pred` is, or has as its elements.
fn only_element(pred: &Pred) -> Option<&'static str> {
    match *pred {
        Pred::Is(text) => Some(text).filter(|text| !text.contains('<')),
        Pred::Element(element) => only_element(element),
        Pred::All(members) => members.iter().find_map(only_element),
        Pred::Any([first, rest @ ..]) => {
            only_element(first).filter(|&it| rest.iter().all(|pred| only_element(pred) == Some(it)))
        }
        _ => None,
    }
}

/// The name of a trait or an interface, without its namespace and the arguments of its template.
fn name_of(record: Record<'_>) -> &str {
    match trait_name(record) {
        "SymbolOpInterface" => "Symbol",
        name => unqualified(name.split('<').next().unwrap_or(name)),
    }
}

/// The literal in `function() { return "literal"; }`.
fn returned_string<'c>(code: &'c str, function: &str) -> Option<&'c str> {
    let body = code.split_once(function)?.1.trim_start().strip_prefix("()")?.trim_start().strip_prefix('{')?;
    Some(body.trim_start().strip_prefix("return")?.trim_start().strip_prefix('"')?.split_once('"')?.0)
}
