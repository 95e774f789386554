//! Text and names that mean something to Rust or to Markdown.

use super::{outputs, verified_by};

#[test]
fn hidden_characters_are_spelled_out() {
    let found =
        outputs("def X : Op<D, \"x\"> { let summary = \"a\u{202e}\0\"; let description = \"```\\n\u{2066}\"; }");
    assert!(found.markdown.contains("\nA\\\\u{202e}\\\\u{0}.\n\n```text\n\\u{2066}\n```\n"), "{}", found.markdown);
    assert!(found.rust.unwrap().is_ascii());
}

#[test]
fn unstable_syntax_is_printed() {
    let rust = outputs(&verified_by("let box a = b; become f(a)")).rust.unwrap();
    assert!(rust.contains("let box a = b;") && rust.contains("become f(a)"), "{rust}");
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let spec = "include \"mlir/IR/OpBase.td\"\ndef D : Dialect { let name = \"d\"; }\ndef X : Op<D, \"x\"> {\n\
        \tlet description = [{\n\tö\n\n\t```\n\ta\n\t```\n}];\n\tlet verifier = [{ f(\"a\nb\") // ö\n}];\n}";
    let generated = |spec: &str| {
        let found = crate::driver::survey::survey(spec, false);
        let outputs = found.outputs.unwrap();
        (found.expansion, outputs.rust.unwrap(), outputs.markdown)
    };
    assert_eq!(generated(&format!("\u{feff}{}", spec.replace('\n', "\r\n"))), generated(spec));
}

#[test]
fn a_bare_trait_object_is_no_result() {
    let returning =
        |ty| format!("def I : OpInterface<\"I\"> {{ let methods = [InterfaceMethod<\"\",\n\"{ty}\", \"m\">]; }}");
    for ty in ["dyn A + B", "A + B"] {
        let expected = "3:2 error[E0801]: the Rust in `methods` of `I` does not parse";
        assert_eq!(super::messages(&returning(ty)), [expected]);
    }
    assert!(super::outputs(&returning("Box<dyn A + B>")).rust.is_ok());
}
