//! The mistakes in a port, and what is said of the places that it leaves.

use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::base::source::Sources;
use crate::driver::pipeline::{self, Options};
use crate::lower::Outcome;

const SPEC: &str = r#"include "opsmith/Ports.td" include "opsmith/Regions.td"
    def D : Dialect { let name = "d"; }
    def IsOdd : CPred<"odd($_self) > 0">;
    def Tidy : NativeOpTrait<"Tidy">;
    def Box : TypeDef<D, "Box"> { let mnemonic = "box"; let parameters = (ins "Lid":$lid); let hasCustomAssemblyFormat = 1; }
    class Base<string name> : Op<D, name, [Tidy]> {
      let arguments = (ins Type<CPred<"d::isWord($_self)">>:$x, I32Attr:$n);
      let assemblyFormat = "$x custom<Count>($n) attr-dict `:` type($x)";
    }
    def A : Base<"a">; def B : Base<"b">;
    def C : Op<D, "c"> {
      let arguments = (ins Type<IsOdd>:$y); let regions = (region AnyRegion:$r); let hasCustomAssemblyFormat = 1;
    }
"#;

/// Each message with the text that it points at, and the skeleton.
fn compile(port: &str, foreign: bool) -> (Vec<String>, String) {
    let mut sources = Sources::new();
    let root = sources.add_text("t.td", &format!("{SPEC}{port}"));
    let options = Options { foreign, ..Options::default() };
    pipeline::compile(&mut sources, root, &options, &mut Diagnostics::new(), |outcome, sources, diagnostics| {
        let line = |it: &Diagnostic| format!("{} at {}: {}", it.code.number(), sources.text(it.span), it.message);
        let skeleton = match outcome {
            Outcome::Checked(checked) => crate::emit::docs::skeleton::porting_skeleton(checked, sources, root),
            Outcome::Refused(_) => String::new(),
        };
        (diagnostics.iter().map(line).collect(), skeleton)
    })
}

#[test]
fn a_word_that_does_not_fit_is_an_error_at_its_place() {
    let cases = [
        (r#"def : PortOpClass<"Bass">;"#, r#"E0480 at "Bass": no op derives from a class named `Bass`"#),
        (r#"def : PortDirective<"Cont", "$0">;"#, r#"E0480 at "Cont": no format has `custom<Cont>`"#),
        (r#"def : PortDirective<"Count", "$1">;"#, r#"E0480 at "$1": `custom<Count>` has no argument `$1`"#),
        (
            r#"def : PortDirective<"Count", "$0">; def : PortDirective<"Count", "`n` $0">;"#,
            r#"E0480 at "Count": `custom<Count>` is ported twice"#,
        ),
        (
            r#"def : PortDirective<"Count", "custom<AsSymbol>($0)">;"#,
            r#"E0513 at "custom<AsSymbol>($0)": `custom<AsSymbol>` takes a string"#,
        ),
        (
            r#"def : PortFunction<"d::isWard", I32>;"#,
            r#"E0480 at "d::isWard": no predicate of the spec mentions `isWard`"#,
        ),
        (r#"def : PortFunction<"isWord", AnyRegion>;"#, "E0480 at AnyRegion: a meaning is a constraint on types or on"),
        (r#"def : PortPred<CPred<"even($_self)">, I32>;"#, r#"E0480 at CPred<"even($_self)">: no constraint has this"#),
        ("def : PortTrait<Commutative>;", "E0480 at Commutative: no op has this `Commutative`"),
        (
            "def : PortOp<A> { let arguments = (ins I8:$z); }",
            "E0480 at $z: `A` has nothing named `z` in its `arguments`",
        ),
        (r#"def : PortOp<C, "$z $r attr-dict">;"#, "E0504 at $z: `d.c` has no operand"),
        (r#"def : PortOp<C, "$y $r attr-dict">;"#, "E0508 at $y $r attr-dict: the format of `d.c` does not give"),
        (r#"def : PortOp<A, "", [Requires<SameRanks<["x", "z"]>>]>;"#, r#"E0302 at "z": `d.a` has no operand"#),
        (r#"def : PortOp<C, "", [RunsOneOf<["r"]>]>;"#, r#"E0480 at RunsOneOf<["r"]>: `RunsOneOf` needs an interface"#),
        (
            r#"def : PortDef<Box, "`<` $lid `>`">;"#,
            r#"E0480 at "`<` $lid `>`": `Box` cannot have a format, as only C++"#,
        ),
        (r#"def : PortOp<A, "params($n: $v) $x attr-dict `:` type($x)">;"#, "E0505 at $n: `$n` has no parameters"),
        (
            r#"def : PortOp<C, [{$y custom<AppliedOp>($r, "by", "") attr-dict `:` type($y) $r}]>;"#,
            r#"E0513 at custom<AppliedOp>($r, "by", ""): `custom<AppliedOp>` needs a `custom<PairedRegion>`"#,
        ),
    ];
    for (port, expected) in cases {
        let (messages, _) = compile(port, true);
        assert!(messages.first().is_some_and(|it| it.starts_with(expected)), "{port}: {messages:#?}");
    }
    assert!(compile("def P : PortOp<A>;", false).0[0].ends_with("at P: a port is read as a foreign spec"));
}

#[test]
fn the_skeleton_has_what_is_left_with_the_most_used_first() {
    let words = |port| {
        let (messages, skeleton) = compile(port, true);
        assert_eq!(messages, [""; 0]);
        skeleton.lines().filter_map(|line| Some(line.strip_prefix("// ")?.to_owned())).collect::<Vec<_>>()
    };
    let expected = [
        "Used in 2 places:",
        r#"def : PortDirective<"Count", "ELEMENTS">;"#,
        r#"def : PortFunction<"d::isWord", CONSTRAINT>;"#,
        "def : PortTrait<Tidy, [TRAITS]>;",
        "Used in 1 place:",
        r#"def : PortDef<Box, "FORMAT">;"#,
        r#"def : PortOp<C, "FORMAT">;"#,
        "def : PortPred<IsOdd, CONSTRAINT>;",
    ];
    assert_eq!(words(""), expected);
    let port = r#"def : PortDirective<"Count", "`n` $0">; def : PortFunction<"d::isWord", I32>; def : PortTrait<Tidy>;
        def : PortDef<Box, "`<` $lid `>`"> { let parameters = (ins "int":$lid); }
        def : PortOp<C, "$y $r attr-dict">; def : PortPred<IsOdd, I1>;"#;
    assert_eq!(words(port), [""; 0]);
}

#[test]
fn a_shaped_type_of_the_dialect_is_not_taken_for_a_mistake() {
    let spec = r#"def Shaped : TypeInterface<"ShapedType">; def Tile : TypeDef<D, "Tile", [Shaped]> { let mnemonic = "tile"; }
        def E : Op<D, "e"> {
          let arguments = (ins Type<CPred<"isa<TileType>($_self) && cast<ShapedType>($_self).getElementType().isF32()">>:$t);
        }"#;
    assert_eq!(compile(spec, true).0, [""; 0]);
}
