//! Mistakes in the names and shapes of ops, enums, defs, interfaces and passes.

use super::assert_each_gets;

#[test]
fn clashing_names() {
    assert_each_gets(&[
        (
            r#"def A : Op<D, "a"> { let arguments = (ins I1:$x); let results = (outs I1:$x); }"#,
            "error E0204 at `$x`: `d.a` has two parts named `x`",
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins I1:$r); let regions = (region AnyRegion:$r); }"#,
            "error E0204 at `$r`: `d.a` has two parts named `r`",
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins I1:$fooBar, UnitAttr:$foo_bar); }"#,
            "error E0204 at `$foo_bar`: `fooBar` and `foo_bar` of `d.a` would have one name in Rust",
        ),
        (
            r#"def A : Op<D, "a", [AttrSizedOperandSegments]> {
                let arguments = (ins Optional<I1>:$x, I32Attr:$operandSegmentSizes); }"#,
            "error E0204 at `$operandSegmentSizes`: `d.a` has two attributes named `operandSegmentSizes`",
        ),
        (r#"def E : Dialect { let name = "d"; }"#, r#"error E0207 at `"d"`: two dialects are named `d`"#),
        (
            r#"def E : Dialect { let name = "2d"; }"#,
            r#"error E0208 at `"2d"`: the dialect's name `2d` is not an identifier"#,
        ),
        ("def E : Dialect;", "error E0208 at `E`: the dialect `E` has no `name`"),
        (r#"def A : Op<D, "a b">;"#, r#"error E0208 at `"a b"`: the mnemonic `a b` cannot be read as one word"#),
        (r#"def X_A : Op<D, "a">; def Y_A : Op<D, "b">;"#, "error E0204 at `Y_A`: two Rust types would be named `A`"),
        (
            r#"def A : Op<D, "a"> {
                let builders = [OpBuilder<"new", (ins), "todo!()">, OpBuilder<"new", (ins), "todo!()">]; }"#,
            r#"error E0204 at `"new"`: `d.a` has two builders named `new`"#,
        ),
    ]);
}

#[test]
fn ambiguous_shapes() {
    assert_each_gets(&[
        (
            r#"def A : Op<D, "a"> { let arguments = (ins Optional<I1>:$x, Optional<I1>:$y); }"#,
            "error E0205 at `Optional<I1>`: nothing says where the operand `x` ends and `y` begins",
        ),
        (
            r#"def A : Op<D, "a", [SameVariadicOperandSize]> {
                let arguments = (ins Variadic<I1>:$x); let results = (outs Variadic<I1>, Variadic<I1>); }"#,
            "error E0205 at `Variadic<I1>`: nothing says how the results of `d.a` divide among their groups",
        ),
        (
            r#"def A : Op<D, "a"> {
                let regions = (region VariadicRegion<AnyRegion>:$x, VariadicRegion<AnyRegion>:$y); }"#,
            "error E0206 at `VariadicRegion<AnyRegion>`: the region `x` is variadic, but it is not the last",
        ),
        (
            r#"def A : Op<D, "a"> { let hasVerifier = 1; let verifier = "Ok(())"; }"#,
            "error E0209 at `hasVerifier`: `d.a` has both a `verifier` and `hasVerifier`",
        ),
    ]);
}

#[test]
fn inconsistent_enums() {
    assert_each_gets(&[
        (r#"def E : I32Enum<"E", "", []>;"#, "error E0602 at `E`: the enum `E` has no cases"),
        (
            r#"def E : I32Enum<"E", "", [I32EnumCase<"A", 0, "a">, I32EnumCase<"A", 1, "b">]>;"#,
            r#"error E0601 at `"A"`: `E` has two cases named `A`"#,
        ),
        (
            r#"def E : I32Enum<"E", "", [I32EnumCase<"A", 0x100000000>]>;"#,
            r#"error E0602 at `"A"`: the value 4294967296 of the case `A` does not fit in 32 bits"#,
        ),
        (
            r#"def E : I8BitEnum<"E", "", [I8BitEnumCaseBit<"a", 1>, I8BitEnumCaseBit<"b", 1>]>;"#,
            r#"error E0601 at `"b"`: the cases `a` and `b` of `E` both have the value 2"#,
        ),
        (
            r#"def E : I8BitEnum<"E", "", [I8BitEnumCaseBit<"a", -1>]>;"#,
            "error E0602 at `-1`: the case `a` is at bit -1, but its enum has 8 bits",
        ),
        (
            r#"def E : I8BitEnum<"E", "", [I8BitEnumCaseBit<"a", 0>, BitEnumCaseGroup<"g", [I8BitEnumCaseBit<"b",
                1>]>]>;"#,
            r#"error E0602 at `"g"`: the group `g` has a member that is not a case of `E`"#,
        ),
        (
            r#"def E : I8BitEnum<"E", "", [I8BitEnumCaseBit<"a", 0>]> { let separator = "+"; }"#,
            r#"error E0602 at `"+"`: the `separator` of a bit enum cannot be `+`"#,
        ),
    ]);
}

#[test]
fn inconsistent_defs_and_interfaces() {
    assert_each_gets(&[
        (
            r#"def T : TypeDef<D, "T"> { let parameters = (ins "u8":$x, "u8":$x); }"#,
            "error E0204 at `$x`: `TType` has two parameters named `x`",
        ),
        (
            r#"def T : TypeDef<D, "T"> { let parameters = (ins "Typ":$x); }"#,
            r#"error E0603 at `"Typ"`: the parameter `x` cannot hold `Typ`"#,
        ),
        (
            r#"def T : TypeDef<D, "T"> { let parameters = (ins DefaultValuedParameter<"u8", "300">:$x); }"#,
            r#"error E0404 at `"300"`: `300` is not a value that `x` can have"#,
        ),
        (
            r#"def T : TypeDef<D, "T"> { let parameters = (ins AttributeSelfTypeParameter<"">:$x); }"#,
            r#"error E0603 at `AttributeSelfTypeParameter<"">`: only an attribute can have an `AttributeSelfTypeParameter`, and only one"#,
        ),
        (
            r#"def T : TypeDef<D, "T", [Terminator]>;"#,
            "error E0301 at `Terminator`: `Terminator` is a trait of ops, so a type cannot have it",
        ),
        (
            r#"def I : OpInterface<"I"> {
                let methods = [InterfaceMethod<"", "u8", "getSize">, InterfaceMethod<"", "u8", "size">]; }"#,
            r#"error E0204 at `"size"`: `getSize` and `size` of `I` would have one name in Rust"#,
        ),
        (
            r#"def I : OpInterface<"I", [TypeInterface<"J">]>;"#,
            r#"error E0604 at `TypeInterface<"J">`: the `OpInterface` `I` cannot have the `TypeInterface` `J` as a base"#,
        ),
        (
            r#"def I : OpInterface<"I"> {
                let methods = [InterfaceMethod<"", "u8", "size", (ins), "1">]; } def A : Op<D, "a", [DeclareOpInterfaceMethods<I, ["size"]>]>;"#,
            r#"error E0605 at `"size"`: `size` of `I` has a shared body, so it cannot be overridden"#,
        ),
    ]);
}

#[test]
fn mistakes_in_passes() {
    let pass = |rest: &str| format!(r#"include "mlir/Pass/PassBase.td" def P : {rest}"#);
    let options = |list: &str| pass(&format!(r#"Pass<"p"> {{ let options = [{list}]; }}"#));
    let mode = r#"def Mode : I32Enum<"Mode", "", [I32EnumCase<"Fast", 0, "fast">]>;"#;
    assert_each_gets(&[
        (&pass(r#"Pass<"--p">;"#), r#"error E0208 at `"--p"`: `--p` cannot be the name of a pass"#),
        (&pass("Pass<?>;"), "error E0208 at `P`: this `Pass` has no `argument`"),
        (&pass(r#"Pass<"p">; def Q : Pass<"p">;"#), r#"error E0207 at `"p"`: two passes are named `p`"#),
        (&pass(r#"Pass<"p">; def D_P : Op<D, "p">;"#), "error E0204 at `D_P`: two Rust types would be named `P`"),
        (&pass(r#"Pass<"p", "FuncOp">;"#), r#"error E0303 at `"FuncOp"`: there is no op named `FuncOp`"#),
        (
            &pass(r#"InterfacePass<"p", "Costed">;"#),
            r#"error E0612 at `"Costed"`: there is no op interface named `Costed`"#,
        ),
        (
            &pass(r#"Pass<"p"> { let dependentDialects = ["d", "scf"]; }"#),
            r#"error E0211 at `"scf"`: `p` depends on `scf`, which nothing would register"#,
        ),
        (
            &pass(r#"Pass<"p"> { let statistics = [Statistic<"a", "n", "">, Statistic<"b", "n", "">]; }"#),
            r#"error E0204 at `"n"`: `P` has two statistics named `n`"#,
        ),
        (
            &options(r#"Option<"maxN", "a", "u8", "", "">, Option<"max_n", "b", "u8", "", "">"#),
            r#"error E0204 at `"max_n"`: `maxN` and `max_n` of `P` would have one name in Rust"#,
        ),
        (
            &options(r#"Option<"a", "a b", "u8", "", "">"#),
            r#"error E0208 at `"a b"`: `a b` cannot be the name of an option"#,
        ),
        (
            &options(r#"Option<"a", "a", "u8", "256", "">"#),
            r#"error E0611 at `"256"`: `256` cannot be the default of the option `a`"#,
        ),
        (
            &options(r#"Option<"a", "a", "bool", "yes", "">"#),
            r#"error E0611 at `"yes"`: `yes` cannot be the default of the option `a`"#,
        ),
        (
            &(options(r#"Option<"m", "mode", "Mode", "", "">"#) + mode),
            r#"error E0611 at `"mode"`: the option `mode` needs a default"#,
        ),
        (
            &options(r#"Option<"a", "a", "u8", "", "", "cl::Hidden">"#),
            r#"error E0470 at `"cl::Hidden"`: `additionalOptFlags` needs C++ as it is used here"#,
        ),
    ]);
}
