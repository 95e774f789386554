//! Declared bodies, loops and calls that contradict the rest of the spec.

use super::{Checker, names};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::model::{Op, Region};
use crate::schema::{Arity, NativeTrait, Rule};

pub(super) fn check_op(checker: &mut Checker, op: &Op) {
    for region in &op.regions {
        arguments_are_allowed(checker, op, region);
        the_terminator_fits(checker, op, region);
    }
    one_loop_carries_values(checker, op);
    each_is_declared_once(checker, op);
    callees_are_functions(checker, op);
    the_body_builder_can_be_made(checker, op);
}

/// The op could never verify. An accessor could not tell which of several regions is meant.
fn arguments_are_allowed(checker: &mut Checker, op: &Op, region: &Region) {
    if let (Some(it), [first, ..]) = (op.native_trait(NativeTrait::NoRegionArguments), &region.argument_names[..]) {
        let message =
            format!("`{}` has `NoRegionArguments`, but {} takes some", op.name, region.name.described("region"));
        checker.report(Diagnostic::new(Code::ConflictingTraits, first.span, message).related(it.span, "listed here"));
    }
    if let Some(name) = region.argument_names.iter().find(|name| region.variadic && !name.text.is_empty()) {
        let message = format!("the arguments of a `VariadicRegion` cannot have a name such as `{}`", name.text);
        checker.report(Diagnostic::new(Code::InvalidName, name.span, message).help("remove the name"));
    }
}

/// No block could end as the body asks.
fn the_terminator_fits(checker: &mut Checker, op: &Op, region: &Region) {
    let Some((body, name)) = region.body.and_then(|body| Some((body, body.terminator?))) else { return };
    let terminator = checker.model.ops.iter().find(|it| it.name == name && !it.item.is_broken);
    let fault = match (terminator, op.implicit_terminator(), body.yields) {
        (_, Some(implicit), _) if implicit != name => format!("the op's implicit terminator is `{implicit}`"),
        (Some(it), ..) if it.native_trait(NativeTrait::Terminator).is_none() => "that is no `Terminator`".to_owned(),
        (Some(it), _, yields)
            if yields.iter().all(|&list| op.is_single(list))
                && it.operands.iter().all(|group| group.arity == Arity::Single)
                && yields.len() != it.operands.len() =>
        {
            format!("that has {} operands, not {}", it.operands.len(), yields.len())
        }
        _ => return,
    };
    let message = format!("{} is to end with `{name}`, but {fault}", region.name.described("region"));
    checker.report(Diagnostic::new(Code::UnfitTrait, region.span, message));
}

/// `LoopLikeOpInterface` is what reads `Carried`, and it knows of one list of carried values.
fn one_loop_carries_values(checker: &mut Checker, op: &Op) {
    let groups = op.regions.iter().flat_map(|region| region.arguments().iter().zip(&region.argument_names));
    let mut carried = groups.filter(|(group, _)| group.is_carried).map(|(_, name)| name.span);
    let error = match (carried.next(), carried.next(), op.native_trait(NativeTrait::AffineLoop)) {
        (Some(first), Some(second), _) => {
            Diagnostic::new(Code::UnfitTrait, second, format!("`{}` has two groups of `Carried` arguments", op.name))
                .related(first, "this is the first")
                .help("use `Like` for one of them")
        }
        _ if op.trait_named("LoopLikeOpInterface").is_some() => return,
        (Some(span), ..) => not_a_loop(op, "Carried", span),
        (.., Some(it)) => not_a_loop(op, it.name, it.span),
        _ => return,
    };
    checker.report(error);
}

fn not_a_loop(op: &Op, word: &str, span: Span) -> Diagnostic {
    let message = format!("`{word}` needs `LoopLikeOpInterface`, which `{}` does not have", op.name);
    Diagnostic::new(Code::MissingTrait, span, message).help("add it, or `CountingLoop`, to the op's traits")
}

/// The runtime would read only the first.
fn each_is_declared_once(checker: &mut Checker, op: &Op) {
    use Rule::{Calls, Counts, Flow, HandsOn, SizedBy, SizedLike};
    let declared = op
        .rules()
        .filter(|it| matches!(it.0, Flow(_) | HandsOn(..) | Counts(_) | Calls(_) | SizedBy(_) | SizedLike(_)));
    for (first, second) in super::repeats(declared.map(|it| it.1), |it| it.name) {
        let error =
            Diagnostic::new(Code::ConflictingTraits, second.span, format!("`{}` has `{}` twice", op.name, second.name));
        checker.report(error.related(first.span, "this is the first").help("keep one"));
    }
}

/// Only a function has a type to compare a call with.
fn callees_are_functions(checker: &mut Checker, op: &Op) {
    for (rule, it) in op.rules() {
        if let Rule::Calls(name) = rule
            && let Some(callee) = checker.model.ops.iter().find(|it| it.name == name && !it.item.is_broken)
            && callee.trait_named("FunctionOpInterface").is_none()
        {
            let message = format!("`{}` calls `{name}`, which does not have `FunctionOpInterface`", op.name);
            checker.report(
                Diagnostic::new(Code::MissingTrait, it.span, message).related(callee.item.span, "declared here"),
            );
        }
    }
}

/// Otherwise the name would be given to nothing.
fn the_body_builder_can_be_made(checker: &mut Checker, op: &Op) {
    let Some(name) = op.body_builder else { return };
    names::name_is_an_identifier(checker, "a builder", name.text, name.span);
    if !op.has_only_bodies() {
        let message = format!(
            "`BodyBuilder` does not fit `{}`: it needs regions that are each one `Body` with known arguments",
            op.name
        );
        checker.report(Diagnostic::new(Code::UnfitTrait, name.span, message));
    }
}

#[cfg(test)]
mod tests;
