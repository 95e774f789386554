//! Relations between the parts of an op.

use super::{assert_each_gets, diagnostics};

#[test]
fn unsatisfiable_relations() {
    assert_each_gets(&[
        (
            r#"def A : Op<D, "a", [SameTypeOperands]> {
                let arguments = (ins AnyTypeOf<[I8, I16]>:$x, AnyTypeOf<[I16, I32]>:$y, AnyTypeOf<[I8, I32]>:$z); }"#,
            "error E0403 at `SameTypeOperands`: no types of `x`, `y` and `z` satisfy `SameTypeOperands`",
        ),
        (
            r#"def A : Op<D, "a", [AllTypesMatch<["x", "y"]>, AllTypesMatch<["y", "z"]>]> {
                let arguments = (ins I8:$x, AnyType:$y, F32:$z); }"#,
            r#"error E0403 at `AllTypesMatch<["y", "z"]>`: no types of `x`, `y` and `z` satisfy `AllTypesMatch`"#,
        ),
        (
            r#"def A : Op<D, "a", [SameTypeOperands]> { let arguments = (ins I8:$x, Variadic<F32>:$y); }"#,
            "error E0403 at `SameTypeOperands`: no types of `x` and `y` satisfy `SameTypeOperands`",
        ),
        (
            r#"def A : Op<D, "a", [SameOperandsAndResultElementType]> {
                let arguments = (ins F32Tensor:$x); let results = (outs I32:$y); }"#,
            "error E0403 at `SameOperandsAndResultElementType`: no types of `x` and `y` satisfy `SameOperandsAndResultElementType`",
        ),
        (
            r#"def A : Op<D, "a", [AllRanksMatch<["x", "y"]>]> {
                let arguments = (ins 1DTensorOf<[F32]>:$x, 2DTensorOf<[F32]>:$y); }"#,
            r#"error E0403 at `AllRanksMatch<["x", "y"]>`: no types of `x` and `y` satisfy `AllRanksMatch`"#,
        ),
        (
            r#"def A : Op<D, "a", [SameOperandsAndResultShape]> {
                let arguments = (ins F32Tensor:$x); let results = (outs F32:$y); }"#,
            "error E0403 at `SameOperandsAndResultShape`: no types of `x` and `y` satisfy `SameOperandsAndResultShape`",
        ),
        (
            r#"def A : Op<D, "a", [TypesMatchWith<"", "x", "y", "element($_self)">]> {
                let arguments = (ins F32MemRef:$x); let results = (outs I32:$y); }"#,
            r#"error E0403 at `TypesMatchWith<"", "x", "y", "element($_self)">`: no types of `x` and `y` satisfy `TypesMatchWith`"#,
        ),
        (
            r#"def A : Op<D, "a", [TypesMatchWith<"", "x", "y", "getI1SameShape($_self)">]> {
                let arguments = (ins AnyFloat:$x); let results = (outs I32:$y); }"#,
            r#"error E0403 at `TypesMatchWith<"", "x", "y", "getI1SameShape($_self)">`: no types of `x` and `y` satisfy `TypesMatchWith`"#,
        ),
        (
            r#"def A : Op<D, "a", [AllTypesMatch<["x", "y"]>]> {
                let arguments = (ins F64Attr:$x); let results = (outs I32:$y); }"#,
            r#"error E0403 at `AllTypesMatch<["x", "y"]>`: no types of `x` and `y` satisfy `AllTypesMatch`"#,
        ),
        (
            r#"def A : Op<D, "a", [TypeIs<"x", F32>]> { let arguments = (ins I32:$x); }"#,
            r#"error E0403 at `TypeIs<"x", F32>`: no type of `x` satisfies `TypeIs`"#,
        ),
        (
            r#"def A : Op<D, "a", [ResultsAreFloatLike]> { let results = (outs I32Tensor:$x); }"#,
            "error E0403 at `ResultsAreFloatLike`: no type of `x` satisfies `ResultsAreFloatLike`",
        ),
    ]);
}

/// The diagnostics of an op with one of each kind of part, and this trait.
fn with_relation(listed: &str) -> Vec<String> {
    diagnostics(&format!(
        r#"include "opsmith/Relations.td"
        def A : Op<D, "a", [{listed}]> {{
          let arguments = (ins I32:$x, 1DTensorOf<[Index]>:$t, Variadic<AnyTensor>:$ts, I64Attr:$n, DenseI64ArrayAttr:$ns);
          let regions = (region AnyRegion:$body);
        }}"#
    ))
}

#[test]
fn numbers_that_a_part_cannot_have() {
    for (quantity, code, message) in [
        (r#"LengthOf<"tz">"#, "E0302", "`d.a` has no operand, attribute or result named `tz`"),
        (r#"LengthOf<"t">"#, "E0410", "the part `t` of `d.a` never has a length"),
        (r#"LengthOf<"n">"#, "E0410", "the part `n` of `d.a` never has a length"),
        (r#"LengthOf<"body">"#, "E0410", "`LengthOf` does not apply to the region `body`"),
        (r#"SumOf<[Exactly<1>, RankOf<"x">]>"#, "E0410", "the part `x` of `d.a` never has a rank"),
        (r#"RankOf<"ts">"#, "E0410", "the part `ts` of `d.a` is a list, and only one value has a rank"),
        (r#"DimSizeOf<"t", 1>"#, "E0410", "the part `t` of `d.a` never has that dimension"),
        (r#"BitWidthOf<"t">"#, "E0410", "the part `t` of `d.a` never has a bit width"),
        (r#"NumSymbolsOf<"n">"#, "E0410", "the part `n` of `d.a` never has symbols"),
        (r#"IntValueOf<"x">"#, "E0410", "the part `x` of `d.a` never has an integer value"),
        (r#"LargestEntryOf<"n">"#, "E0410", "the part `n` of `d.a` never has the entries of an array"),
    ] {
        let found = with_relation(&format!("Requires<Equal<{quantity}, Exactly<1>>>"));
        assert!(
            matches!(&found[..], [only] if only.contains(code) && only.ends_with(message)),
            "{quantity}: {found:?}"
        );
    }
    let sum = r#"SumOf<[LengthOf<"ts">, LengthOf<"ns">, RankOf<"t">, BitWidthOf<"x">, DimSizeOf<"t", -1>]>"#;
    assert_eq!(with_relation(&format!(r#"PredOpTrait<"it fits", AtMost<{sum}, IntValueOf<"n">>>"#)), [""; 0]);
}

#[test]
fn relations_that_do_not_fit_their_parts() {
    for (pred, code, message) in [
        (r#"AttrIs<"x", IntPositive>"#, "E0302", "the value `x` of `d.a` is not an attribute"),
        (r#"AttrIs<"n", DistinctEntries>"#, "E0403", "the part `n` of `d.a` never meets what `AttrIs` asks of it"),
        (r#"IsElementOf<"x", "t">"#, "E0403", "no types of `x` and `t` satisfy `Requires`"),
        (r#"SameMemorySpaces<["t", "ts"]>"#, "E0410", "the part `t` of `d.a` never has a memory space"),
        (r#"SameTypes<"ts", "x", "inputs($_self)">"#, "E0403", "no types of `x` and `ts` satisfy `Requires`"),
        (
            r#"SameTypes<"x", "ts", "inputs($_self)">"#,
            "E0410",
            "the part `ts` is a list, and `inputs($_self)` takes one type",
        ),
        (r#"SameTypes<"ts", "t", "element($_self)">"#, "E0401", "or its `inputs`, `results` or `elements`"),
    ] {
        let found = with_relation(&format!("Requires<{pred}>"));
        assert!(matches!(&found[..], [only] if only.contains(code) && only.ends_with(message)), "{pred}: {found:?}");
    }
}

#[test]
fn wrong_placeholders() {
    for (message, expected) in [
        ("has {x}", "error E0411 at `{x}`: a message has no placeholder `{x}`"),
        ("has {widen($x)}", "error E0411 at `{widen($x)}`: a message has no placeholder `{widen($x)}`"),
        ("has {0} at {index}", "error E0411 at `{index}`: the predicate can fail with nothing to show for `{index}`"),
        ("has {0", "error E0411 at `{`: this brace of the message has no partner"),
        ("has 0}", "error E0411 at `}`: this brace of the message has no partner"),
        ("has {$y}", "error E0302 at `{$y}`: `d.a` has no operand, attribute or result named `y`"),
    ] {
        assert_eq!(with_relation(&format!(r#"Requires<Equal<LengthOf<"ts">, Exactly<1>>, "{message}">"#)), [expected]);
    }
}
