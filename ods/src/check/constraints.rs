//! Constraints that nothing satisfies, and defaults that do not satisfy theirs.

use super::Checker;
use super::solver::Formula;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Name, Op, Param};
use crate::schema::{Constraint, ParamKind, Pred};
use crate::source::Span;

/// Returns whether each part's constraint can be met alone.
pub(super) fn check_op(checker: &mut Checker, op: &Op) -> bool {
    let errors = checker.diagnostics.error_count();
    for (role, groups) in [("operand", &op.operands), ("result", &op.results)] {
        for group in groups {
            something_satisfies(checker, "type", (role, group.name, group.span), group.constraint);
        }
    }
    for region in &op.regions {
        something_satisfies(checker, "region", ("region", region.name, region.span), region.constraint);
    }
    for attr in &op.attrs {
        if something_satisfies(checker, "attribute", ("attribute", attr.name, attr.span), attr.constraint) {
            default_satisfies(checker, "attribute", attr.name, attr.constraint, attr.default);
        }
    }
    errors == checker.diagnostics.error_count()
}

pub(super) fn check_param(checker: &mut Checker, param: &Param) {
    let (subject, constraint) = match param.kind {
        ParamKind::Type(constraint) => ("type", constraint),
        ParamKind::Attr(constraint) => ("attribute", constraint),
        _ => return,
    };
    if something_satisfies(checker, subject, ("parameter", param.name, param.span), constraint) {
        default_satisfies(checker, subject, param.name, constraint, param.default);
    }
}

/// The part could never be given.
fn something_satisfies(
    checker: &mut Checker,
    subject: &str,
    (role, name, span): (&str, Name, Span),
    constraint: &'static Constraint,
) -> bool {
    let pred = constraint.pred;
    let is_satisfiable = *checker.satisfiable.entry(pred).or_insert_with(|| Formula::of(pred).is_satisfiable());
    if !is_satisfiable {
        let message = format!("no {subject} satisfies the constraint of {}", name.described(role));
        let error = Diagnostic::new(Code::Unsatisfiable, span, message);
        checker.report(match pred {
            Pred::Any([]) => error.label("this is a choice among nothing").help("list at least one alternative"),
            _ => error.label(format!("this asks for: {}", constraint.summary.trim())).help("drop or widen one of its conditions"),
        });
    }
    is_satisfiable
}

/// What is left to its default would not verify.
fn default_satisfies(checker: &mut Checker, subject: &str, name: Name, constraint: &Constraint, default: Option<(&'static str, Span)>) {
    let Some((text, span)) = default else { return };
    let value = if subject == "type" { Formula::of(&Pred::Is(text)) } else { Formula::of_attr_text(text) };
    if !(Formula::of(constraint.pred) & value).is_satisfiable() {
        let message = format!("the default of `{}` is `{text}`, which its constraint does not allow", name.text);
        let error = Diagnostic::new(Code::InvalidDefault, span, message)
            .label(format!("expected: {}", constraint.summary))
            .related(name.span, "the default is for this")
            .help("change the default, or widen the constraint");
        checker.report(error);
    }
}
