//! Laws of algebra that could never apply, or that contradict each other.

use super::solver::Formula;
use super::{Checker, repeats};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::model::{Op, Relation, SPECIALS, Trait, ValueGroup};
use crate::schema::{Arity, Law, NativeTrait, Part, Pred, Special, TypeKind};

const INTEGER: Pred = Pred::Any(&[Pred::Type(TypeKind::Integer), Pred::Type(TypeKind::Index)]);
const FLOAT: Pred = Pred::Type(TypeKind::Float);
const INTEGERS: Pred = Pred::Any(&[INTEGER, Pred::Element(&INTEGER)]);
const FLOATS: Pred = Pred::Any(&[FLOAT, Pred::Element(&FLOAT)]);

pub(super) fn check_op(checker: &mut Checker, op: &Op) {
    // The two sides of a law such as `IdentityElement` fail alike.
    let mut refused = None;
    for (law, source) in op.laws() {
        if let Some(need) = unmet_need(checker, op, law).filter(|_| refused.replace(source.span) != Some(source.span)) {
            report(checker, op, source, &need);
        }
    }
    laws_agree(checker, op);
    materializer_holds_one_value(checker, op);
}

fn report(checker: &mut Checker, op: &Op, source: &Trait, need: &str) {
    let message = format!("`{}` does not fit `{}`: it needs {need}", source.listed_as, op.name);
    checker.report(Diagnostic::new(Code::InvalidLaw, source.span, message));
}

/// Whether there are `count` groups, each of one value.
fn are_single(groups: &[ValueGroup], count: usize) -> bool {
    groups.len() == count && groups.iter().all(|group| group.arity == Arity::Single)
}

/// A law that no instance of the op could fold by would be ignored in silence.
fn unmet_need(checker: &Checker, op: &Op, law: Law) -> Option<String> {
    let unless = |holds: bool, need: &str| (!holds).then(|| need.to_owned());
    if !are_single(&op.results, 1) || !op.successors.is_empty() {
        return Some("exactly one result, and no successor".to_owned());
    }
    let binary = || unless(are_single(&op.operands, 2), "exactly two operands");
    let given = |at: u16, special| can_hold(op, Part::Operand(at), special);
    let made = |special| {
        let need =
            "a way to build constants: `hasConstantMaterializer` on the dialect, or an op with `ConstantMaterializer`";
        can_hold(op, Part::Result(0), special).or_else(|| unless(builds_constants(checker, op), need))
    };
    let handed_on = |at: u16| {
        let types = |part| Formula::of(op.constraint(part).0.pred);
        let differs = |relation: &Relation| {
            matches!(relation, Relation::Derived { from: Part::Operand(from), to: Part::Result(0), transforms, .. }
                if *from == at && transforms.first() == Some(&crate::schema::Transform::Element))
        };
        let can_agree = (types(Part::Operand(at)) & types(Part::Result(0))).is_satisfiable();
        let operand = op.part_name(Part::Operand(at)).described("operand");
        unless(
            can_agree && !op.relations.iter().any(differs),
            &format!("a type that {operand} and the result can share"),
        )
    };
    match law {
        Law::Identity(at, special) => binary().or_else(|| given(at, special)).or_else(|| handed_on(1 - at)),
        Law::Absorbing(at, special) => binary().or_else(|| given(at, special)).or_else(|| handed_on(at)),
        Law::Gives(at, special, result) => binary().or_else(|| given(at, special)).or_else(|| made(result)),
        Law::SelfGives(result) => binary().or_else(|| made(result)),
        Law::SameType(at) => handed_on(at),
        Law::Undoes(name) => {
            let count = op.operands.len();
            let inner = checker.model.ops.iter().find(|it| it.name == name && !it.item.is_broken);
            let is_alike =
                inner.is_none_or(|inner| are_single(&inner.operands, count) && are_single(&inner.results, 1));
            unless(matches!(count, 1 | 2) && are_single(&op.operands, count), "one or two operands")
                .or_else(|| unless(is_alike, &format!("`{name}` to have as many operands, and one result")))
        }
    }
}

/// What is lacking if `part` can never be the constant `special`.
fn can_hold(op: &Op, part: Part, special: Special) -> Option<String> {
    let named = &SPECIALS[special as usize];
    let allows = |kind| (Formula::of(op.constraint(part).0.pred) & Formula::of(kind)).is_satisfiable();
    let holds = (named.can_be_integer && allows(&INTEGERS)) || (named.can_be_float && allows(&FLOATS));
    (!holds).then(|| format!("a type for {} that has `Const{}`", op.part_name(part).described("value"), named.name))
}

fn builds_constants(checker: &Checker, op: &Op) -> bool {
    let mut siblings = checker.model.ops.iter().filter(|it| it.dialect == op.dialect);
    checker.model[op.dialect].has_constant_materializer.is_some()
        || siblings.any(|it| it.item.is_broken || it.native_trait(NativeTrait::ConstantMaterializer).is_some())
}

/// Only the first of two laws for the same operands would ever apply.
fn laws_agree(checker: &mut Checker, op: &Op) {
    let condition = |law| match law {
        Law::Identity(at, given) | Law::Absorbing(at, given) | Law::Gives(at, given, _) => Some(Some((at, given))),
        Law::SelfGives(_) => Some(None),
        Law::Undoes(_) | Law::SameType(_) => None,
    };
    let idempotent = op.native_trait(NativeTrait::Idempotent).map(|it| (None, it));
    let cases = op.laws().filter_map(|(law, source)| Some((condition(law)?, source)));
    if let Some(&((_, first), (_, second))) =
        repeats(idempotent.into_iter().chain(cases), |(case, _)| format!("{case:?}")).first()
    {
        let message = format!("`{}` has two laws for the same operands", op.name);
        let error = Diagnostic::new(Code::InvalidLaw, second.span, message).related(first.span, "this is the other");
        checker.report(error.help("keep one of them"));
    }
}

/// The op is built from an attribute and a type alone.
fn materializer_holds_one_value(checker: &mut Checker, op: &Op) {
    if let Some(source) = op.native_trait(NativeTrait::ConstantMaterializer)
        && (op.attrs.len() != 1 || !op.regions.is_empty())
    {
        report(checker, op, source, "exactly one attribute, and no region");
    }
}

#[cfg(test)]
mod tests {
    use crate::driver::pipeline::testing::{checked, diagnostics};

    fn spec(traits: &str, operands: &str) -> String {
        format!(
            r#"include "opsmith/Algebra.td"
            def N : Op<D, "n"> {{ let arguments = (ins I8:$x); let results = (outs I8:$y); }}
            def A : Op<D, "a", [{traits}]> {{ let arguments = (ins {operands}); let results = (outs I8:$z); }}"#
        )
    }

    #[test]
    fn a_law_that_cannot_apply_is_refused() {
        const TWO: &str = "I8:$x, I8:$y";
        let cases = [
            ("IdentityElement<ConstZero>", "I8:$x", "it needs exactly two operands"),
            ("RightIdentity<ConstInfinity>", TWO, "it needs a type for the value `y` that has `ConstInfinity`"),
            (
                "RightIdentity<ConstOne>",
                "F32:$x, I8:$y",
                "it needs a type that the operand `x` and the result can share",
            ),
            (
                "LeftAbsorbing<ConstOne>",
                "I1:$x, I8:$y",
                "it needs a type that the operand `x` and the result can share",
            ),
            ("SelfGives<ConstZero>", TWO, "it needs a way to build constants"),
            (r#"Undoes<"N">"#, TWO, "it needs `d.n` to have as many operands, and one result"),
            (r#"NoOpIfSameType<"x">"#, "F32:$x", "it needs a type that the operand `x` and the result can share"),
        ];
        for (law, operands, reason) in cases {
            let found = diagnostics(&spec(&format!("Pure, {law}"), operands));
            let is_it = |it: &String| it.starts_with(&format!("error E0431 at `{law}`")) && it.contains(reason);
            assert!(matches!(&found[..], [only] if is_it(only)), "{found:?}");
        }
        let others = [
            ("RightIdentity<ConstZero>", "E0306 at `RightIdentity<ConstZero>`: `RightIdentity` needs `NoMemoryEffect`"),
            (r#"Pure, Undoes<"Gone">"#, r#"E0303 at `"Gone"`: there is no op named `Gone`"#),
            (r#"Pure, NoOpIfSameType<"z">"#, r#"E0302 at `"z"`: `d.a` has no operand named `z`"#),
            (
                "Pure, RightIdentity<ConstOne>, RightAbsorbing<ConstOne>",
                "E0431 at `RightAbsorbing<ConstOne>`: `d.a` has two",
            ),
        ];
        for (traits, expected) in others {
            let found = diagnostics(&spec(traits, TWO));
            assert!(matches!(&found[..], [only] if only.starts_with(&format!("error {expected}"))), "{found:?}");
        }
    }

    #[test]
    fn the_reference_states_each_law() {
        let text = spec(r#"Pure, RightIdentity<ConstAllOnes>, Undoes<"A">"#, "I8:$x, I8:$y");
        let page = checked(&text, |it| crate::emit::docs::op(it.model, it.model.own_ops().last().unwrap().1, 0));
        let expected = "# Folds\n\n- If `y` is all ones, the result is `x`.\n\
            - If `x` is the `d.a` of some value and `y`, the result is that value.\n";
        assert!(page.contains(expected), "{page}");
    }
}
