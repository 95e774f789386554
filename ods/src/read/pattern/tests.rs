use crate::driver::pipeline::testing::{checked, diagnostics};

const OPS: &str = r#"include "mlir/IR/PatternBase.td"
    class O<string m, dag i, dag o> : Op<D, m> { let arguments = i; let results = o; }
    def Flip : O<"flip", (ins I32:$x), (outs I32:$r)>;
    def Real : O<"real", (ins F32:$x), (outs F32:$r)>;
    def Open : O<"open", (ins AnyType:$x), (outs AnyType:$r)>;
    def Shift : O<"shift", (ins I32:$x, I32Attr:$by), (outs I32:$r)>;
    def Sort : O<"sort", (ins I32:$a, I32:$b), (outs I32:$lo, I32:$hi)>;
    def Sum : O<"sum", (ins Variadic<I32>:$all), (outs I32:$r)>;
    def Show : O<"show", (ins I32:$x), (outs)>;
    def Body : O<"body", (ins), (outs I32:$r)> { let regions = (region AnyRegion:$body); }
    def Jump : Op<D, "jump", [Terminator]> { let successors = (successor AnySuccessor:$to); }
"#;

#[test]
fn each_mistake_gets_one_error() {
    for (pattern, expected) in [
        ("(I32 $x), (Flip $x)", "E0701 at `I32`: expected an op at the top of the source pattern, found `I32`"),
        ("(Flip Flip), (Body)", "E0701 at `Flip`: `Flip` is not a type or attribute constraint"),
        (
            "(Flip $x), (Body)",
            "E0701 at `Body`: `Body` has regions, and the pattern matches no `Body` to copy them from",
        ),
        ("(Show $x), (Jump)", "E0701 at `Jump`: `Jump` has successors, which a pattern cannot give it"),
        ("(Flip $x), (Shift $x, $_)", "E0701 at `$_`: `$_` stands for nothing in a result pattern"),
        ("(Flip $x), (Shift $x, I32Attr)", "E0701 at `I32Attr`: `I32Attr` is not one attribute"),
        (
            "(Flip $x), (Sum $x), [], [], (addBenefit -2)",
            "E0701 at `addBenefit`: adding -2 to a benefit of 1 puts it out of range",
        ),
        ("(Flip $x), (Shift $x)", "E0702 at `Shift`: `Shift` has 2 arguments, but the pattern gives it 1"),
        ("(Flip (Flip $x, $y)), (Sum $x)", "E0702 at `Flip`: `Flip` has 1 argument, but the pattern gives it 2"),
        (
            "(Flip $x), (replaceWithValue $x, $x)",
            "E0702 at `replaceWithValue`: `replaceWithValue` takes 1 argument, but is given 2",
        ),
        ("(Flip $x), (Sum $x), [(I32 $y)]", "E0703 at `$y`: `$y` is not bound by the source pattern"),
        ("(Flip $x), (Sum (Flip:$x $x))", "E0204 at `$x`: `$x` is already bound"),
        ("(Shift $x, $x), (Flip $x)", "E0704 at `$x`: `$x` cannot be both a value and an attribute"),
        (
            "(Shift $x, $n), (Flip $n)",
            "E0704 at `$n`: `$n` is an attribute, but the operand `x` of `Flip` takes a value",
        ),
        (
            "(Sum $xs), (Flip $xs)",
            "E0704 at `$xs`: `$xs` is a list of values, but the operand `x` of `Flip` takes a value",
        ),
        (
            "(Shift $x, (Flip $y)), (Flip $x)",
            "E0704 at `Flip`: `Flip` matches one value, but the attribute `by` of `Shift` is an attribute",
        ),
        (
            "(Flip I32Attr:$x), (Sum $x)",
            "E0704 at `I32Attr`: `I32Attr` is a constraint on an attribute, but the operand `x` of `Flip` is a value",
        ),
        (
            "(Shift (either $x, $n)), (Flip $x)",
            "E0704 at `either`: `either` swaps two single operands, but stands for the attribute `by` of `Shift`",
        ),
        ("(Flip $x), (Show $x)", "E0705 at `Show`: `Flip` has 1 result, but the pattern gives 0 values"),
        (
            "(Flip $x), (Sort $x, $x)",
            "E0705 at `Sort`: `Sort` gives 2 values, but has only 1 result of `Flip` to replace",
        ),
        (
            "(Show $x), (replaceWithValue $x)",
            "E0705 at `replaceWithValue`: `Show` has no result left for this value to replace",
        ),
        ("(Flip (Show $x)), (Sum $x)", "E0705 at `Show`: `Show` has no result, so it cannot define an operand"),
        ("(Flip (Sort:$s $x, $_)), (Sum $s__2)", "E0705 at `$s__2`: `Sort` has 2 results, so there is none at index 2"),
        ("(Flip $x), (Sum (Open $x))", "E0706 at `Open`: the result type of `Open` cannot be inferred here"),
        (
            "(Flip (Real $x)), (Open $x)",
            "E0707 at `Real`: the pattern needs one type to be both 32-bit float and 32-bit signless integer",
        ),
        (
            "(Real $x), (Open (Flip $x))",
            "E0707 at `$x`: the pattern needs one type to be both 32-bit float and 32-bit signless integer",
        ),
        (
            "(Flip $x), (Real (Open $x, (returnType F32)))",
            "E0707 at `Real`: the pattern needs one type to be both 32-bit float and 32-bit signless integer",
        ),
        ("(Shift $x, $n), (Shift $x, $n)", "E0708 at `Shift`: the pattern builds the very op that it matches"),
        ("(Flip:$r $x), (Sum $r)", "E0708 at `$r`: `$r` is a result of the op that is being replaced"),
        (r#"(Flip $x), (NativeCodeCall<"f($1)"> $x)"#, "E0802 at `$1`: `$1` stands for nothing in this pattern's Rust"),
        (r#"(Flip $x), (NativeCodeCall<"f($0 $0)"> $x)"#, "E0801 at `$0`: the Rust in this pattern does not parse"),
    ] {
        assert_eq!(diagnostics(&format!("{OPS} def : Pat<{pattern}>;")), [format!("error {expected}")], "in {pattern}");
    }
}

#[test]
fn a_pattern_that_doubles_is_refused_once() {
    let doubling: String =
        (1..13).map(|level| format!("defvar d{level} = (Sum (variadic d{0}, d{0}));", level - 1)).collect();
    let errors = diagnostics(&format!("{OPS} defvar d0 = (Flip $x); {doubling} def : Pat<d12, (Flip $x)>;"));
    assert!(
        matches!(&errors[..], [only] if only.ends_with("a pattern is limited to 100 levels and 4096 parts")),
        "{errors:?}"
    );
}

#[test]
fn a_pattern_is_named_by_its_def_or_its_place() {
    let patterns = "def Twice : Pat<(Flip (Flip $x)), (replaceWithValue $x)>;\ndef : Pat<(Flip $x), (Sum $x)>;";
    checked(&format!("{OPS}{patterns}"), |checked| {
        let [named, anonymous] = checked.lowered.spec.patterns else { panic!("there are two patterns") };
        assert_eq!(named.name, "Twice");
        assert!(anonymous.name.split_once(".td:").is_some_and(|(_, line)| line.parse::<u32>().is_ok()));
    });
}

#[test]
fn only_a_group_may_change_types() {
    let grouped = |pattern| diagnostics(&format!(r#"{OPS} let group = "lowering" in def : Pat<{pattern}>;"#));
    assert_eq!(grouped("(Real $x), (Flip $x)"), [""; 0]);
    assert!(grouped("(Flip (Real $x)), (Open $x)")[0].starts_with("error E0707"));
}

#[test]
fn benefit_counts_the_matched_ops() {
    let patterns = r#"def : Pat<(Flip (Flip $x)), (replaceWithValue $x)>;
        let group = "late" in def : Pat<(Flip $x), (Sum $x), [], [], (addBenefit 4)>;"#;
    checked(&format!("{OPS}{patterns}"), |checked| {
        let found: Vec<_> = checked.lowered.spec.patterns.iter().map(|it| (it.root, it.group, it.benefit)).collect();
        assert_eq!(found, [("d.flip", "", 2), ("d.flip", "late", 5)]);
    });
}
