//! Shared hooks that get in each other's way.

use super::{Checker, repeats};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::model::{Op, Shared};

/// Rust allows one impl of a trait for the op, and one constant of a name.
pub(super) fn each_has_one_implementation(checker: &mut Checker, op: &Op) {
    let model = checker.model;
    let given = op.shared.iter().flat_map(|shared| {
        let interfaces = shared.interfaces.iter().map(|&(id, span)| (model[id].item.rust_name.as_str(), span));
        shared.hooks.iter().map(|&(hook, span)| (hook.name(), span)).chain(interfaces)
    });
    for ((name, first), (_, second)) in repeats(given, |(name, _)| name) {
        let message = format!("`{}` has two shared implementations of `{name}`", op.name);
        let error = Diagnostic::new(Code::InvalidSharedHooks, second, message).related(first, "the other is here");
        checker.report(error.help("keep one of them"));
    }
    for (first, second) in repeats(&op.shared, Shared::constant) {
        let message = format!("`{}` has two `SharedHooks` whose structs are named `{}`", op.name, second.name());
        let error = Diagnostic::new(Code::InvalidSharedHooks, second.path.span, message);
        checker.report(error.related(first.path.span, "the other is here").help("list all their hooks in one"));
    }
}

#[cfg(test)]
mod tests {
    use crate::driver::pipeline::testing::{checked, diagnostics};

    fn spec(traits: &str, body: &str) -> String {
        format!(
            r#"include "opsmith/Hooks.td" def A : Op<D, "a", [{traits}]> {{ let arguments = (ins I1:$x); {body} }}"#
        )
    }

    #[test]
    fn mistakes_are_located() {
        let cases = [
            (r#"SharedHooks<"S<u8>", []>"#, r#"E0430 at `"S<u8>"`: `S<u8>` is not the path of a Rust struct"#),
            (r#"SharedHooks<"S", [Commutative]>"#, "E0430 at `Commutative`: `Commutative` is neither a hook nor"),
            ("FoldHook", "E0430 at `FoldHook`: `FoldHook` belongs in the list of a `SharedHooks`"),
            (r#"SharedHooks<"S", [], (ins 1)>"#, "E0430 at `1`: this value needs the name of a field"),
            (r#"SharedHooks<"S", [], (ins 1:$n, 2:$n)>"#, "E0430 at `$n`: the field `n` is given twice"),
            (r#"SharedHooks<"S", [], (ins $cost)>"#, "E0430 at `$cost`: `d.a` has no value for the field `cost`"),
            (r#"SharedHooks<"S", [], (ins I32:$ty)>"#, "E0430 at `I32`: this value has no form in Rust"),
            (r#"SharedHooks<"S", [], (ins PartAccessor<"y">:$get)>"#, r#"E0302 at `"y"`: `d.a` has no part named `y`"#),
            (r#"SharedHooks<"S", [], (ins AttrText<"affine_map<(i) -> (j)>">:$map)>"#, "E0405 at `j`: this text is"),
            (
                r#"SharedHooks<"S", [], (ins 0:$n, [RustValue<"1 +">]:$all)>"#,
                "E0801 at `+`: the Rust in `RustValue` of `A`",
            ),
            (r#"SharedHooks<"S", [], (ins RustClosure<["a b"], "0">:$f)>"#, r#"E0208 at `"a b"`: `a b` cannot be"#),
            (
                r#"SharedHooks<"S", [FoldHook]>, SharedHooks<"T", [FoldHook]>"#,
                "E0430 at `FoldHook`: `d.a` has two shared implementations of `Fold`",
            ),
            (
                r#"SharedHooks<"m::S", [FoldHook]>, SharedHooks<"S", [VerifyHook]>"#,
                r#"E0430 at `"S"`: `d.a` has two `SharedHooks` whose structs are named `S`"#,
            ),
        ];
        for (traits, expected) in cases {
            let found = diagnostics(&spec(traits, ""));
            assert!(matches!(&found[..], [only] if only.starts_with(&format!("error {expected}"))), "{found:?}");
        }
        let both = diagnostics(&spec(r#"SharedHooks<"S", [VerifyHook]>"#, r#"let verifier = "Ok(())";"#));
        assert_eq!(both, ["error E0209 at `VerifyHook`: `d.a` has both a `verifier` and `hasVerifier`"]);
        let on_type = r#"include "opsmith/Hooks.td" def T : TypeDef<D, "T", [SharedHooks<"S", []>]>;"#;
        assert!(diagnostics(on_type)[0].ends_with("`SharedHooks` is a trait of ops, so a type cannot have it"));
    }

    #[test]
    fn data_that_doubles_at_each_step_is_refused() {
        let doubled = r#"def V0 : RustValue<"0">;
            foreach i = 1-30 in { defvar half = !cast<RustValue>("V" # !sub(i, 1));
                                  def V # i : RustValue<"P", (ins half:$a, half:$b)>; }"#;
        let text =
            format!(r#"include "opsmith/Hooks.td" {doubled} {}"#, spec(r#"SharedHooks<"S", [], (ins V30:$v)>"#, ""));
        assert!(matches!(&diagnostics(&text)[..], [only] if only.contains("the data of shared hooks exceeds")));
    }

    #[test]
    fn the_reference_names_the_struct() {
        let text = spec(r#"SharedHooks<"m::Rules", [FoldHook, ConditionallySpeculatable]>"#, "");
        let page = checked(&text, |it| crate::emit::docs::op(it.model, it.model.own_ops().next().unwrap().1, 0));
        assert!(
            page.contains("# Shared hooks\n\n`Rules` implements `Fold` and `ConditionallySpeculatable`."),
            "{page}"
        );
    }
}
