//! Patterns that can never apply, or never build a valid op.

use super::Checker;
use super::constraints::formula;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::model::{ConstraintPair, Pattern, Subject};

/// The constraints that a pattern puts on one value or attribute must not exclude each other, or it could never apply.
pub(super) fn constraints_can_meet(checker: &mut Checker, pattern: &Pattern) {
    for &ConstraintPair { subject, offered, wanted } in &pattern.constraint_pairs {
        let (known, asked) = (formula(subject, offered.constraint.pred), formula(subject, wanted.constraint.pred));
        // A constraint that nothing meets even alone is reported where it is declared.
        if std::ptr::eq(offered.constraint, wanted.constraint)
            || !known.is_satisfiable()
            || (known & asked).is_satisfiable()
        {
            continue;
        }
        let noun = if subject == Subject::Attr { "attribute" } else { "type" };
        // The declaration of an op comes before the patterns that name it, and the mistake is in the pattern.
        let is_in_op = |span| checker.model.ops.iter().any(|op| op.parts().any(|part| op.part_name(part).span == span));
        let (here, there) = if is_in_op(offered.span) { (wanted, offered) } else { (offered, wanted) };
        let summaries = (here.constraint.summary.trim(), there.constraint.summary.trim());
        let message = format!("the pattern needs one {noun} to be both {} and {}", summaries.0, summaries.1);
        let error = Diagnostic::new(Code::UnsatisfiablePattern, here.span, message).label(summaries.0);
        return checker
            .report(error.related(there.span, summaries.1).help("convert the one to the other, or drop the pattern"));
    }
}
