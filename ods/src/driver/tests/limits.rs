//! Declarations and Rust at their limits.

use super::{HEADER, messages, outputs, verified_by};
use crate::driver::survey::survey;

/// `first`, and then `count` lines in which `@0` and `@1` are the numbers of the last and of this one.
fn chain(first: &str, next: &str, count: usize) -> String {
    let line = |n: usize| next.replace("@0", &n.to_string()).replace("@1", &(n + 1).to_string()) + "\n";
    format!("{first}\n{}", (0..count).map(line).collect::<String>())
}

#[test]
fn shared_traits_are_read_once() {
    let doubled = chain("def L0 : TraitList<[]>;", "def L@1 : TraitList<[L@0, L@0]>;", 600);
    assert_eq!(messages(&format!("{doubled}def X : Op<D, \"x\", [L600]>;")), [""; 0]);
    let next = "def Face@1 : OpInterface<\"Face@1\", [TraitList<[Face@0]>, TraitList<[Face@0, Face0]>]>;";
    let implied = chain("def Face0 : OpInterface<\"Face0\">;", next, 70);
    assert_eq!(messages(&format!("{implied}def X : Op<D, \"x\", [Face70]>;")), [""; 0]);
}

#[test]
fn lists_and_shared_text_are_bounded() {
    let text = chain("defvar s0 = \"12345678\";", "defvar s@1 = !strconcat(s@0, s@0);", 17);
    let found = messages(&format!("{text}foreach i = 0...99 in def X#i : Op<D, \"x\"#i> {{ let summary = s17; }}"));
    assert!(found[0].ends_with("the text of the declarations exceeds the limit of 67108864 bytes"), "{found:?}");
    assert_eq!(
        messages("def E : I32Enum<\"E\", \"e\", !listsplat(I32EnumCase<\"C\", 0>, 20000)>;"),
        ["2:5 error[E0116]: this declaration exceeds the limit of 16384 entries in a list"]
    );
    assert_eq!(
        messages("def X : Op<D, \"x\"> { let results = !dag(outs, !listsplat(I32, 4097), ?); }"),
        ["2:41 error[E0116]: `results` has more than 4096 entries"]
    );
}

#[test]
fn messages_are_bounded() {
    let found = survey(&format!("{HEADER}foreach i = 0...1499 in def X#i : Op<D, \"x \"#i>;"), false).messages;
    assert_eq!(found.len(), 1000);
    assert!(found[999].contains("= note: no more than 1000 are shown\n"), "{}", found[999]);

    let long_line = format!("def X : Op<D, \"x\", [HasParent<\"{}\">]>;", "Y".repeat(40_000));
    assert_eq!(
        messages(&long_line),
        [format!("2:31 error[E0303]: there is no op named `{}...{}`", "Y".repeat(228), "Y".repeat(249))]
    );
    assert!(survey(&format!("{HEADER}{long_line}"), false).messages[0].len() < 1000);
}

/// Rust that is deep in each way, as what comes before, what is repeated and what comes after.
const CHAINS: [(&str, &str, &str); 12] = [
    ("", "-", "1"),
    ("a", ".b", ""),
    ("a", "()", ""),
    ("a", " as u8", ""),
    ("a", " + {}", ""),
    ("", "yield ", "1"),
    ("", ".. ", "a"),
    ("", "|a, b| ", "1"),
    ("x = ", "{} = ", "1"),
    ("if a {} ", "else if a {} ", ""),
    ("use ", "a::", "b;"),
    ("let a: ", "&", "u8;"),
];

#[test]
fn deep_rust_is_refused() {
    let refusal = "error[E0116]: the Rust in `verifier` of `X` exceeds the limit of";
    for (before, link, after) in CHAINS {
        let found = messages(&verified_by(&format!("{before}{}{after}", link.repeat(1001))));
        let found: Vec<_> = found.iter().map(|it| it.split_once(' ').unwrap().1).collect();
        assert_eq!(found, [format!("{refusal} 1000 tokens in a statement and those around it")], "{link}");
    }
    let brackets = verified_by(&("(".repeat(9000) + &")".repeat(9000)));
    assert_eq!(messages(&brackets), [format!("3:101 {refusal} 100 levels of brackets")]);
}

#[test]
fn rust_within_the_limits_is_generated() {
    for (before, link, after) in CHAINS {
        let count = 990 / link.parse::<proc_macro2::TokenStream>().unwrap().into_iter().count();
        let rust = outputs(&verified_by(&format!("{before}{}{after}", link.repeat(count)))).rust;
        assert!(rust.unwrap().contains("pub struct X"), "{link}");
    }
    let long = format!("match a {{ {} }} {}", "A | B => c < d,".repeat(1000), "if a {} ".repeat(1000));
    assert_eq!(outputs(&verified_by(&long)).rust.unwrap().matches("A | B => c < d,").count(), 1000);
}
