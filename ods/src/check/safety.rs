//! Conditions of `SpeculatableIf` that could never be known to hold.

use super::solver::Formula;
use super::{Checker, quantities};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::model::{Op, Trait, TraitKind};
use crate::schema::{Bounds, Part, Pred, Rule, Safety, TypeKind};

const INTEGER: Pred = Pred::Any(&[Pred::Type(TypeKind::Integer), Pred::Type(TypeKind::Index)]);
const RANKED: Pred = Pred::Rank(Bounds { min: 0, max: i64::MAX });

pub(super) fn check_op(checker: &mut Checker, op: &Op) {
    for source in &op.traits {
        if let TraitKind::Rule(Rule::Speculates(_, safety)) = source.kind {
            parts_fit(checker, op, source, safety);
            nothing_overrides(checker, op, source);
        }
    }
}

/// The op would never be speculated, and nothing would say why.
fn parts_fit(checker: &mut Checker, op: &Op, source: &Trait, safety: &Safety) {
    let (integers, shaped) = match *safety {
        Safety::All(each) | Safety::Any(each) => return each.iter().for_each(|it| parts_fit(checker, op, source, it)),
        Safety::Holds(pred) => return quantities::can_be_measured(checker, op, source, pred),
        Safety::Constant(..) => return,
        Safety::Dim(group, of) | Safety::Indices(group, of) => (group, Some((of, &RANKED, "never has a rank"))),
        Safety::Sizes(group) => (group, None),
    };
    for (part, needed, fault) in [(Part::Operand(integers), &INTEGER, "is never an integer")].into_iter().chain(shaped)
    {
        if op.group(part).is_some_and(|it| !(Formula::of(it.constraint.pred) & Formula::of(needed)).is_satisfiable()) {
            let name = op.part_name(part);
            let message = format!("`{}` cannot hold: {} {fault}", source.listed_as, name.described("value"));
            checker
                .report(Diagnostic::new(Code::Unmeasurable, source.span, message).related(name.span, "declared here"));
        }
    }
}

/// The condition would never be asked.
fn nothing_overrides(checker: &mut Checker, op: &Op, source: &Trait) {
    if op.trait_named("ConditionallySpeculatable").is_some_and(|it| op.may_override(it, "speculatability")) {
        let message = format!("`{}` has both `{}` and a `speculatability` in Rust", op.name, source.listed_as);
        checker.report(Diagnostic::new(Code::ConflictingTraits, source.span, message).help("keep one of them"));
    }
}

#[cfg(test)]
mod tests {
    use crate::driver::pipeline::testing::{checked, diagnostics};

    fn spec(traits: &str) -> String {
        format!(
            r#"include "opsmith/Speculation.td"
            def A : Op<D, "a", [{traits}]> {{ let arguments = (ins AnyTensor:$t, Index:$i, I64Attr:$n); }}"#
        )
    }

    #[test]
    fn mistakes_are_located() {
        let cases = [
            (r#"PureIf<AreKnownSizes<"j">>"#, r#"E0302 at `"j"`"#),
            (r#"PureIf<AreKnownSizes<"n">>"#, r#"E0302 at `"n"`: `n` of `d.a` is not an operand"#),
            (r#"PureIf<AreKnownSizes<"t">>"#, "the value `t` is never an integer"),
            (r#"PureIf<IsConstantDimOf<"i", "i">>"#, "the value `i` never has a rank"),
            (r#"PureIf<Equal<RankOf<"i">, Exactly<1>>>"#, "E0410"),
            (r#"PureIf<Neg<AreKnownSizes<"i">>>"#, r#"E0401 at `AreKnownSizes<"i">`: `AreKnownSizes` can only stand"#),
            (r#"Requires<AreKnownSizes<"i">>"#, r#"E0401 at `AreKnownSizes<"i">`: `AreKnownSizes` can only stand"#),
            ("AlwaysSpeculatable, SpeculatableIf<TruePred>", "E0304 at `SpeculatableIf<TruePred>`"),
            ("PureIf<TruePred>, DeclareOpInterfaceMethods<ConditionallySpeculatable>", "E0304 at `PureIf<TruePred>`"),
        ];
        for (traits, expected) in cases {
            let found = diagnostics(&spec(traits));
            assert!(matches!(&found[..], [only] if only.contains(expected)), "{traits}: {found:?}");
        }
    }

    #[test]
    fn the_reference_states_the_condition() {
        let text = spec(r#"PureIf<IsConstantThat<"i", IntPositive>>"#);
        let page = checked(&text, |it| crate::emit::docs::op(it.model, it.model.own_ops().next().unwrap().1, 0));
        assert!(page.contains("It may be speculated if `i` is a constant whose value is positive."), "{page}");
    }
}
