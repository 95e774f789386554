//! Constraints that nothing satisfies, and defaults that do not satisfy theirs.

use super::Checker;
use super::solver::Formula;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::model::{Model, Name, Op, Param, Subject, ValueGroup, split_list};
use crate::schema::{Constraint, ParamKind, Pred};

/// Returns whether each part's constraint is known to be one that can be met alone.
pub(super) fn check_op(checker: &mut Checker, op: &Op) -> bool {
    let errors = checker.diagnostics.error_count();
    let mut is_known = true;
    for (role, groups) in [("operand", &op.operands), ("result", &op.results)] {
        for group in groups {
            if names_own_shaped_type(checker.model, group.constraint.pred) {
                is_known = false;
            } else if something_satisfies(checker, Subject::Type, (role, group.name, group.span), group.constraint) {
                buildable_type_satisfies(checker, role, group);
            }
        }
    }
    for region in &op.regions {
        something_satisfies(checker, Subject::Region, ("region", region.name, region.span), region.constraint);
    }
    for attr in &op.attrs {
        if something_satisfies(checker, Subject::Attr, ("attribute", attr.name, attr.span), attr.constraint) {
            default_satisfies(checker, Subject::Attr, attr.name, attr.constraint, attr.default);
        }
    }
    is_known && errors == checker.diagnostics.error_count()
}

/// The solver takes only builtin types to have a shape, so it cannot judge a constraint on a dialect's shaped type.
fn names_own_shaped_type(model: &Model, pred: &Pred) -> bool {
    let is_named =
        |name| model.defs.iter().any(|def| def.name == name && def.traits.iter().any(|it| it.name == "ShapedType"));
    model.foreign.is_some()
        && (matches!(*pred, Pred::Def(name) if is_named(name))
            || pred.children().iter().any(|it| names_own_shaped_type(model, it)))
}

pub(super) fn check_param(checker: &mut Checker, param: &Param) {
    let (kind, is_list) =
        if let ParamKind::List(&element) = param.kind { (element, true) } else { (param.kind, false) };
    let (subject, constraint) = match kind {
        ParamKind::Type(constraint) => (Subject::Type, constraint),
        ParamKind::Attr(constraint) => (Subject::Attr, constraint),
        _ => return,
    };
    if something_satisfies(checker, subject, ("parameter", param.name, param.span), constraint) {
        let Some((text, span)) = param.default else { return };
        for value in if is_list { split_list(text) } else { vec![text] } {
            default_satisfies(checker, subject, param.name, constraint, Some((value, span)));
        }
    }
}

/// A part's constraint must be satisfiable, or the part could never be given.
fn something_satisfies(
    checker: &mut Checker,
    subject: Subject,
    (role, name, span): (&str, Name, Span),
    constraint: &'static Constraint,
) -> bool {
    let pred = constraint.pred;
    let solve = || names_own_shaped_type(checker.model, pred) || formula(subject, pred).is_satisfiable();
    let is_satisfiable = *checker.satisfiable.entry((pred, subject)).or_insert_with(solve);
    if !is_satisfiable {
        let message = format!("nothing satisfies the constraint of {}", name.described(role));
        let error = Diagnostic::new(Code::Unsatisfiable, span, message);
        checker.report(match pred {
            Pred::Any([]) => error.label("this is a choice among nothing").help("list at least one alternative"),
            _ => error
                .label(format!("this asks for: {}", constraint.summary.trim()))
                .help("drop or widen one of its conditions"),
        });
    }
    is_satisfiable
}

/// A buildable type must satisfy its own constraint, or an op that is given that type would not verify.
fn buildable_type_satisfies(checker: &mut Checker, role: &str, group: &ValueGroup) {
    let Some(text) = group.buildable.filter(|&text| *group.constraint.pred != Pred::Is(text)) else { return };
    if !(Formula::of(group.constraint.pred) & Formula::of(&Pred::Is(text))).is_satisfiable() {
        let message =
            format!("{} is built as `{text}`, which its constraint does not allow", group.name.described(role));
        let error = Diagnostic::new(Code::InvalidDefault, group.span, message)
            .label(format!("expected: {}", group.constraint.summary))
            .help("change its `BuildableType`, or widen the constraint");
        checker.report(error);
    }
}

/// A default must satisfy its constraint, or an op that uses the default would not verify.
fn default_satisfies(
    checker: &mut Checker,
    subject: Subject,
    name: Name,
    constraint: &Constraint,
    default: Option<(&'static str, Span)>,
) {
    let Some((text, span)) = default else { return };
    if !(formula(subject, constraint.pred) & formula(subject, &Pred::Is(text))).is_satisfiable() {
        let message = format!("the default of `{}` is `{text}`, which its constraint does not allow", name.text);
        let error = Diagnostic::new(Code::InvalidDefault, span, message)
            .label(format!("expected: {}", constraint.summary))
            .related(name.span, "the default is for this")
            .help("change the default, or widen the constraint");
        checker.report(error);
    }
}

/// A constant must satisfy its constraint, or a pattern would never match it or would build an invalid attribute.
pub(super) fn constant_satisfies(checker: &mut Checker, constraint: &Constraint, text: &'static str, span: Span) {
    if !(Formula::of_attr(constraint.pred) & Formula::of_attr(&Pred::Is(text))).is_satisfiable() {
        let message = format!("the constant is `{text}`, which its constraint does not allow");
        checker.report(
            Diagnostic::new(Code::InvalidDefault, span, message).label(format!("expected: {}", constraint.summary)),
        );
    }
}

pub(super) fn formula(subject: Subject, pred: &Pred) -> Formula {
    if subject == Subject::Attr { Formula::of_attr(pred) } else { Formula::of(pred) }
}
