//! Traits that contradict each other or their op.

use super::solver::Formula;
use super::{Checker, interfaces};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::model::{Op, Relation, Trait, TraitKind, ValueGroup, quoted};
use crate::schema::{Arity, AttrKind, Bounds, EffectKind, NativeTrait, Part, Pred, Rule};

/// Pairs of traits that no op can have together, with the reason.
const EXCLUSIVE: &[(&str, &str, &str)] = &[
    ("AttrSizedOperandSegments", "SameVariadicOperandSize", "each says how the operands divide among their groups"),
    ("AttrSizedResultSegments", "SameVariadicResultSize", "each says how the results divide among their groups"),
    (
        "SingleBlockImplicitTerminator",
        "NoTerminator",
        "one demands a terminator, and the other that there need be none",
    ),
    ("AlwaysSpeculatable", "RecursivelySpeculatable", "each says when the op may be speculated"),
    ("AlwaysSpeculatable", "SpeculatableIf", "each says when the op may be speculated"),
    ("RecursivelySpeculatable", "SpeculatableIf", "each says when the op may be speculated"),
    ("Involution", "Idempotent", "applying the op twice would give both its operand and its result"),
];

pub(super) fn check_op(checker: &mut Checker, op: &Op) {
    for it in &op.traits {
        trait_fits_the_op(checker, op, it);
        region_trait_fits_the_regions(checker, op, it);
        named_ops_fit(checker, op, it);
    }
    traits_do_not_exclude_each_other(checker, op);
    one_terminator_and_one_parent_are_possible(checker, op);
    effects_are_declared_once(checker, op);
    effects_are_on_memory(checker, op);
    only_terminators_have_successors(checker, op);
    repeatable_ops_keep_their_type(checker, op);
    check_list(checker, op.name, &op.traits);
}

/// The rules that also hold for the traits of a type or an attribute.
pub(super) fn check_list(checker: &mut Checker, owner: &str, traits: &[Trait]) {
    prerequisites_are_listed(checker, owner, traits);
    for it in traits {
        if let TraitKind::Interface(used) = &it.kind {
            interfaces::overrides_exist(checker, used);
        }
    }
}

/// How a message speaks of a trait, which the author may have listed under another name.
pub(super) fn name_in_message(it: &Trait) -> String {
    if it.name == it.listed_as {
        format!("`{}`", it.name)
    } else {
        format!("`{}` (through `{}`)", it.name, it.listed_as)
    }
}

/// The least and the greatest number of values in these groups.
fn count(groups: &[ValueGroup]) -> (usize, usize) {
    groups.iter().fold((0, 0), |(least, most): (usize, usize), group| match group.arity {
        Arity::Single => (least + 1, most.saturating_add(1)),
        Arity::Optional => (least, most.saturating_add(1)),
        Arity::Variadic | Arity::VariadicOfVariadic(_) => (least, usize::MAX),
    })
}

/// An op must have the parts that its traits are about, or the trait would mean nothing or refuse every instance.
fn trait_fits_the_op(checker: &mut Checker, op: &Op, it: &Trait) {
    use NativeTrait::*;
    let (operands, results) = (count(&op.operands), count(&op.results));
    let varies = |(least, most): (usize, usize)| least != most;
    let at_operands = op.operands.first().map(|it| (it.span, it.name.described("operand")));
    let at_results = op.results.first().map(|it| (it.span, it.name.described("result")));
    let (need, other_side): (&str, Option<(Span, String)>) = match it.kind {
        TraitKind::Rule(Rule::Native(native)) => match native {
            SingleBlock if op.implicit_terminator().is_some() => return,
            SingleBlock
            | NoTerminator
            | NoRegionArguments
            | IsolatedFromAbove
            | HasOnlyGraphRegion
            | HasParallelRegion
            | SymbolTable
            | AffineScope
            | AutomaticAllocationScope
            | RecursiveMemoryEffects
            | RecursivelySpeculatable
                if op.regions.is_empty() =>
            {
                ("a region", None)
            }
            SymbolTable if op.regions.len() > 1 => {
                ("exactly one region", Some((op.regions[1].span, op.regions[1].name.described("region"))))
            }
            Commutative if operands.1 < 2 => ("at least two operands", at_operands),
            ConstantLike if operands.1 > 0 => ("an op without operands", at_operands),
            ConstantLike | Involution | Idempotent if results != (1, 1) => ("exactly one result", at_results),
            Involution if operands != (1, 1) => ("exactly one operand", at_operands),
            Idempotent if !matches!(operands, (1, 1) | (2, 2)) => ("one or two operands", at_operands),
            ReturnLike if results.1 > 0 => ("an op without results", at_results),
            ReturnLike if !op.successors.is_empty() => (
                "an op without successors",
                Some((op.successors[0].span, op.successors[0].name.described("successor"))),
            ),
            SameTypeOperands
            | SameOperandsShape
            | SameOperandsElementType
            | SameOperandsAndResultType
            | SameOperandsAndResultShape
            | SameOperandsAndResultElementType
            | SameOperandsAndResultRank
            | ResultsBroadcastableShape
                if operands.1 == 0 =>
            {
                ("an operand", None)
            }
            SameOperandsAndResultType
            | SameOperandsAndResultShape
            | SameOperandsAndResultElementType
            | ResultsBroadcastableShape
            | ResultsAreBoolLike
            | ResultsAreFloatLike
            | ResultsAreSignlessIntegerLike
                if results.1 == 0 =>
            {
                ("a result", None)
            }
            AttrSizedOperandSegments | SameVariadicOperandSize if !varies(operands) => {
                ("an optional or variadic operand", at_operands)
            }
            AttrSizedResultSegments | SameVariadicResultSize if !varies(results) => {
                ("an optional or variadic result", at_results)
            }
            _ => return,
        },
        TraitKind::Rule(Rule::ImplicitTerminator(_) | Rule::DefaultDialect(_)) if op.regions.is_empty() => {
            ("a region", None)
        }
        TraitKind::Rule(Rule::Parent([]) | Rule::Ancestor([])) => ("the name of an op", None),
        TraitKind::Rule(Rule::ResultNames(names)) if names.len() != op.results.len() => {
            ("one name for each result", at_results)
        }
        _ => match it.name {
            "FirstAttrDerivedResultType" if op.attrs.is_empty() || results.1 == 0 => {
                ("an attribute and a result", None)
            }
            "DestinationStyleOpInterface" if operands.1 == 0 => ("an operand", None),
            "CastOpInterface" | "ViewLikeOpInterface" if results.1 == 0 => ("a result", None),
            "ShapedDimOpInterface" if results.0 > 1 || results.1 == 0 => ("exactly one result", at_results),
            "RegionBranchTerminatorOpInterface" if results.1 > 0 => ("an op without results", at_results),
            "RegionBranchTerminatorOpInterface" if !op.successors.is_empty() => ("an op without successors", None),
            "InParallelOpInterface" | "FunctionOpInterface" if op.regions.len() > 1 => ("exactly one region", None),
            "BranchOpInterface" if op.successors.is_empty() => ("a successor", None),
            "RegionBranchOpInterface" | "LoopLikeOpInterface" | "FunctionOpInterface" | "InParallelOpInterface"
                if op.regions.is_empty() =>
            {
                ("a region", None)
            }
            _ => return,
        },
    };
    let message = format!("{} does not fit `{}`: it needs {need}", name_in_message(it), op.name);
    let mut error = Diagnostic::new(Code::UnfitTrait, it.span, message);
    if let Some((span, part)) = other_side {
        error = error.related(span, format!("{part} is declared here"));
    }
    checker.report(error.help("remove the trait, or change the op"));
}

/// A trait that limits the blocks of every region must agree with each region's own constraint.
fn region_trait_fits_the_regions(checker: &mut Checker, op: &Op, it: &Trait) {
    let (min, what) = match it.kind {
        TraitKind::Rule(Rule::Native(NativeTrait::SingleBlock | NativeTrait::HasOnlyGraphRegion)) => (0, "at most"),
        TraitKind::Rule(Rule::Native(NativeTrait::SymbolTable)) => (1, "exactly"),
        _ => return,
    };
    for region in &op.regions {
        let constraint = Formula::of(region.constraint.pred);
        if constraint.is_satisfiable()
            && !(constraint & Formula::of(&Pred::Blocks(Bounds { min, max: 1 }))).is_satisfiable()
        {
            let message =
                format!("{} needs {what} one block in {}", name_in_message(it), region.name.described("region"));
            let error = Diagnostic::new(Code::UnfitTrait, it.span, message);
            let error = error.related(region.span, format!("this is a {}", region.constraint.summary));
            checker.report(error.help("remove the trait, or change the region's constraint"));
        }
    }
}

/// An op that is named as a parent must have regions, and an implicit terminator must be able to end this op's blocks.
fn named_ops_fit(checker: &mut Checker, op: &Op, it: &Trait) {
    let model = checker.model;
    let named = |name: &str| model.ops.iter().find(|other| other.name == name && !other.item.is_broken);
    let unfit = |message: String| Diagnostic::new(Code::UnfitTrait, it.span, message);
    match it.kind {
        TraitKind::Rule(Rule::Parent(names) | Rule::Ancestor(names)) => {
            for parent in names.iter().filter_map(|name| named(name)).filter(|parent| parent.regions.is_empty()) {
                let (parent_name, record) = (parent.name, parent.item.record.name());
                let message = format!(
                    "{} cannot hold: `{parent_name}` has no region for `{}` to be in",
                    name_in_message(it),
                    op.name
                );
                checker.report(unfit(message).related(parent.item.span, format!("`{record}` is defined here")));
            }
        }
        TraitKind::Rule(Rule::ImplicitTerminator(name)) => {
            let Some(terminator) = named(name) else { return };
            let elsewhere =
                |it: &&Trait| matches!(it.kind, TraitKind::Rule(Rule::Parent(ops)) if !ops.contains(&op.name));
            let (record, listed) = (terminator.item.record.name(), name_in_message(it));
            if terminator.native_trait(NativeTrait::Terminator).is_none() {
                let error = unfit(format!("{listed} names `{name}`, which is not a `Terminator`"));
                checker.report(error.related(terminator.traits_span, format!("add `Terminator` to `{record}`")));
            } else if let Some(parent) = terminator.traits.iter().find(elsewhere) {
                let error = unfit(format!("{listed} names `{name}`, which cannot be in `{}`", op.name));
                checker
                    .report(error.related(parent.span, format!("`{}` of `{record}` rules that out", parent.listed_as)));
            }
        }
        _ => {}
    }
}

fn conflict(op: &Op, first: &Trait, second: &Trait, reason: &str) -> Diagnostic {
    let message = match first.name == second.name {
        true => format!("`{}` has two `{}` that contradict each other", op.name, first.name),
        false => format!("`{}` cannot have both {} and {}", op.name, name_in_message(first), name_in_message(second)),
    };
    let error =
        Diagnostic::new(Code::ConflictingTraits, second.span, message).related(first.span, "conflicts with this");
    error.note(reason).help("keep one of them")
}

/// An op may not have traits that contradict each other, since a pass trusts each one alone.
fn traits_do_not_exclude_each_other(checker: &mut Checker, op: &Op) {
    for (first, second, reason) in EXCLUSIVE {
        if let (Some(first), Some(second)) = (op.trait_named(first), op.trait_named(second)) {
            checker.report(conflict(op, first, second, reason));
        }
    }
}

/// Traits may not demand two different terminators or parents, since a block has one last op and an op one parent.
fn one_terminator_and_one_parent_are_possible(checker: &mut Checker, op: &Op) {
    for (index, second) in op.traits.iter().enumerate() {
        let clash = op.traits[..index].iter().find_map(|first| match (&first.kind, &second.kind) {
            (TraitKind::Rule(Rule::ImplicitTerminator(one)), TraitKind::Rule(Rule::ImplicitTerminator(other))) => {
                (one != other).then_some((first, "a block ends with one op"))
            }
            (TraitKind::Rule(Rule::Parent(some)), TraitKind::Rule(Rule::Parent(others))) => {
                let reason = "an op has one parent; `ParentOneOf` allows a choice";
                (!some.iter().any(|name| others.contains(name))).then_some((first, reason))
            }
            _ => None,
        });
        if let Some((first, reason)) = clash {
            checker.report(conflict(op, first, second, reason));
        }
    }
}

/// The declarations of an op's effects must agree, since passes delete or move an op that is said to have none.
fn effects_are_declared_once(checker: &mut Checker, op: &Op) {
    let is_by_hand = |it: &&Trait| matches!(&it.kind, TraitKind::Interface(used) if used.declares_methods);
    let pure = op.trait_named("NoMemoryEffect");
    if let (Some(pure), Some(hook)) = (pure, op.effects_hook().filter(is_by_hand)) {
        checker.report(conflict(op, pure, hook, "each says what the op does to memory"));
    }
    let speculatable = op.trait_named("AlwaysSpeculatable").or(op.trait_named("RecursivelySpeculatable"));
    if let (Some(it), Some(hook)) = (speculatable, op.trait_named("ConditionallySpeculatable").filter(is_by_hand)) {
        checker.report(conflict(op, it, hook, "each says when the op may be speculated"));
    }
    let Some(pure) = pure.or(op.native_trait(NativeTrait::ConstantLike)) else { return };
    if let Some(&(effect, span)) = op.effects.iter().flatten().next() {
        let (name, verb) = match effect.kind {
            EffectKind::Allocate => ("MemAlloc", "allocates"),
            EffectKind::Free => ("MemFree", "frees"),
            EffectKind::Read => ("MemRead", "reads"),
            EffectKind::Write => ("MemWrite", "writes"),
        };
        let on = effect.on.map(|part| op.part_name(part).text).filter(|name| !name.is_empty());
        let message = format!(
            "`{}` is `{}`, but it {verb} {}",
            op.name,
            pure.listed_as,
            on.map_or("memory".to_owned(), |it| quoted([it]))
        );
        let error = Diagnostic::new(Code::ConflictingTraits, pure.span, message)
            .label("this says that it has no memory effect")
            .related(span, format!("this is the effect `{name}`"))
            .help("keep one of them");
        checker.report(error);
    }
}

/// An effect must be on something that can stand for memory. An attribute can do so only by naming a symbol.
fn effects_are_on_memory(checker: &mut Checker, op: &Op) {
    for &(effect, span) in op.effects.iter().flatten() {
        if let Some(Part::Attr(slot)) = effect.on
            && let attr = &op.attrs[usize::from(slot)]
            && !can_be(attr.constraint.pred, AttrKind::SymbolRef)
        {
            let message =
                format!("the attribute `{}` has a memory effect, but it does not name a symbol", attr.name.text);
            checker.report(
                Diagnostic::new(Code::UnfitTrait, span, message).help("move the effect to `MemoryEffects<[...]>`"),
            );
        }
    }
}

pub(super) fn can_be(pred: &Pred, kind: AttrKind) -> bool {
    (Formula::of_attr(pred) & Formula::of_attr(&Pred::Attr(kind))).is_satisfiable()
}

/// Only a terminator may have successors, since control leaves a block only at its end.
fn only_terminators_have_successors(checker: &mut Checker, op: &Op) {
    if let (Some(successor), None) = (op.successors.first(), op.native_trait(NativeTrait::Terminator)) {
        let message =
            format!("`{}` has {}, but it is not a `Terminator`", op.name, successor.name.described("successor"));
        let error = Diagnostic::new(Code::MissingTrait, successor.span, message);
        checker.report(error.help("add `Terminator` to its traits"));
    }
}

/// An idempotent op or an involution must keep its operand's type, since folding puts the operand in the result's
/// place.
fn repeatable_ops_keep_their_type(checker: &mut Checker, op: &Op) {
    let Some(it) = op.native_trait(NativeTrait::Involution).or(op.native_trait(NativeTrait::Idempotent)) else {
        return;
    };
    let ([operand, ..], [result]) = (&op.operands[..], &op.results[..]) else { return };
    let both = [Part::Operand(0), Part::Result(0)];
    let is_tied = op.relations.iter().any(|relation| match relation {
        Relation::Same(parts) => both.iter().all(|part| parts.contains(part)),
        Relation::Derived { from, to, transforms, .. } => {
            transforms.is_empty() && both.contains(from) && both.contains(to)
        }
    });
    if !is_tied && (operand.buildable.is_none() || operand.buildable != result.buildable) {
        let message =
            format!("{} needs the operand and the result of `{}` to have one type", name_in_message(it), op.name);
        checker.report(Diagnostic::new(Code::MissingTrait, it.span, message).help("add `SameOperandsAndResultType`"));
    }
}

/// A trait's prerequisites must be listed too, since its verifier and its users rely on them.
fn prerequisites_are_listed(checker: &mut Checker, owner: &str, traits: &[Trait]) {
    for it in traits {
        let ends_a_block =
            matches!(it.name, "ReturnLike" | "RegionBranchTerminatorOpInterface").then_some("Terminator");
        for needed in it.prerequisites.iter().copied().chain(ends_a_block) {
            if traits.iter().all(|other| other.name != needed) {
                let message = format!("`{}` needs `{needed}`, which `{owner}` does not have", it.listed_as);
                let help = format!("add `{needed}` to its traits");
                checker.report(Diagnostic::new(Code::MissingTrait, it.span, message).help(help));
            }
        }
    }
}
