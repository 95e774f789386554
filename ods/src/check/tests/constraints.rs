//! Constraints that are misplaced or cannot hold, and values that break them.

use super::{assert_each_gets, diagnostics};

#[test]
fn misplaced_constraints() {
    assert_each_gets(&[
        (
            r#"def A : Op<D, "a"> { let arguments = (ins AnyRegion:$x); }"#,
            "error E0201 at `AnyRegion`: the argument `x` needs a type or attribute constraint",
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins IntPositive:$x); }"#,
            "error E0201 at `IntPositive`: the argument `x` needs a type or attribute constraint",
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins Optional<I64Attr>:$x); }"#,
            "error E0201 at `Optional<I64Attr>`: the `Optional` of the value `x` needs a type constraint",
        ),
        (
            r#"def A : Op<D, "a"> { let results = (outs Variadic<Optional<I1>>:$x); }"#,
            "error E0203 at `Variadic<Optional<I1>>`: the value `x` is both `Variadic` and `Optional`",
        ),
        (
            r#"def A : Op<D, "a"> { let regions = (region I32:$x); }"#,
            "error E0201 at `I32`: the region `x` needs a region constraint, such as `AnyRegion`",
        ),
        (
            r#"def A : Op<D, "a", [Terminator]> { let successors = (ins AnySuccessor:$x); }"#,
            "error E0202 at `ins`: `successors` must start with `successor`, not `ins`",
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins I64Attr); }"#,
            "error E0208 at `I64Attr`: an attribute needs a name",
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins VariadicOfVariadic<I1, "n">:$x); }"#,
            r#"error E0302 at `"n"`: `d.a` has no attribute named `n`"#,
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins VariadicOfVariadic<I1, "n">:$x, I32Attr:$n); }"#,
            "error E0201 at `I32Attr`: `n` holds the sizes of lists, so it must be a `DenseI32ArrayAttr`",
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins Type<CPred<"f($_self)">>:$x); }"#,
            r#"error E0401 at `CPred<"f($_self)">`: `CPred` holds C++, which cannot be run here"#,
        ),
    ]);
}

#[test]
fn unsatisfiable_constraints() {
    assert_each_gets(&[
        (
            r#"def A : Op<D, "a"> { let results = (outs AllOfType<[I32Tensor, F32Tensor]>:$x); }"#,
            "error E0402 at `AllOfType<[I32Tensor, F32Tensor]>`: nothing satisfies the constraint of the result `x`",
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins Optional<TensorOf<[]>>:$x); }"#,
            "error E0402 at `Optional<TensorOf<[]>>`: nothing satisfies the constraint of the operand `x`",
        ),
        (
            r#"def A : Op<D, "a"> {
                let arguments = (ins ConfinedType<AnyUnrankedTensor, [HasStaticShapePred]>:$x); }"#,
            "error E0402 at `ConfinedType<AnyUnrankedTensor, [HasStaticShapePred]>`: nothing satisfies the constraint of the operand `x`",
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins ConfinedAttr<I8Attr, [IntMinValue<300>]>:$x); }"#,
            "error E0402 at `ConfinedAttr<I8Attr, [IntMinValue<300>]>`: nothing satisfies the constraint of the attribute `x`",
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins ConfinedAttr<StrAttr, [IntPositive]>:$x); }"#,
            "error E0402 at `ConfinedAttr<StrAttr, [IntPositive]>`: nothing satisfies the constraint of the attribute `x`",
        ),
        (
            r#"def A : Op<D, "a"> {
                let arguments = (ins ConfinedAttr<ArrayAttr, [ArrayMinCount<3>, ArrayMaxCount<2>]>:$x); }"#,
            "error E0402 at `ConfinedAttr<ArrayAttr, [ArrayMinCount<3>, ArrayMaxCount<2>]>`: nothing satisfies the constraint of the attribute `x`",
        ),
        (
            r#"def A : Op<D, "a"> {
                let regions = (region SizedRegion<-1>:$x); let allow = ["unmarked-single-block"]; }"#,
            "error E0402 at `SizedRegion<-1>`: nothing satisfies the constraint of the region `x`",
        ),
    ]);
}

#[test]
fn wrong_defaults() {
    assert_each_gets(&[
        (
            r#"def A : Op<D, "a"> { let arguments = (ins DefaultValuedAttr<I8Attr, "256">:$x); }"#,
            r#"error E0404 at `"256"`: `256` is not a value that `x` can have"#,
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins DefaultValuedAttr<UI32Attr, "-1">:$x); }"#,
            r#"error E0404 at `"-1"`: `-1` is not a value that `x` can have"#,
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins DefaultValuedAttr<I64Attr, "1.5">:$x); }"#,
            r#"error E0404 at `"1.5"`: `1.5` is not a value that `x` can have"#,
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins DefaultValuedAttr<BoolAttr, "2">:$x); }"#,
            r#"error E0404 at `"2"`: `2` is not a value that `x` can have"#,
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins DefaultValuedAttr<StrAttr, "bare">:$x); }"#,
            r#"error E0404 at `"bare"`: `bare` is not a value that `x` can have"#,
        ),
        (
            r#"def E : I32EnumAttr<"E", "e", [I32EnumAttrCase<"One", 1>]>; def A : Op<D, "a"> {
                let arguments = (ins DefaultValuedAttr<E, "E::Two">:$x); }"#,
            r#"error E0404 at `"E::Two"`: `E::Two` is not a value that `x` can have"#,
        ),
        (
            r#"def A : Op<D, "a"> {
                let arguments = (ins DefaultValuedAttr<ConfinedAttr<I32Attr, [IntPowerOf2]>, "12">:$x); }"#,
            r#"error E0404 at `"12"`: the default of `x` is `12 : i32`, which its constraint does not allow"#,
        ),
        (
            r#"def A : Op<D, "a"> {
                let arguments = (ins DefaultValuedAttr<ConfinedAttr<DenseI64ArrayAttr, [DenseArrayCount<2>]>, "{}">:$x); }"#,
            r#"error E0404 at `"{}"`: the default of `x` is `array<i64>`, which its constraint does not allow"#,
        ),
        (
            r#"def A : Op<D, "a"> {
                let arguments = (ins DefaultValuedAttr<ConfinedAttr<I64ArrayAttr, [IntArrayNthElemMinValue<1, 5>]>, "{9, 4}">:$x); }"#,
            r#"error E0404 at `"{9, 4}"`: the default of `x` is `[9 : i64, 4 : i64]`, which its constraint does not allow"#,
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins DefaultValuedAttr<TypeAttrOf<AnyFloat>, "i32">:$x); }"#,
            r#"error E0404 at `"i32"`: the default of `x` is `i32`, which its constraint does not allow"#,
        ),
        (
            r#"def A : Op<D, "a"> {
                let arguments = (ins ConfinedAttr<DefaultValuedOptionalAttr<I64Attr, "9">, [IntMaxValue<8>]>:$x); }"#,
            r#"error E0404 at `"9"`: the default of `x` is `9 : i64`, which its constraint does not allow"#,
        ),
    ]);
}

#[test]
fn a_default_is_refused_before_its_brackets_exhaust_the_stack() {
    // In the second, each closing bracket is in a string.
    for level in ["[", r#"[\"]\", "#, "{a = ", "tuple<"] {
        let default = level.repeat(100_000);
        let spec =
            format!(r#"def A : Op<D, "a"> {{ let arguments = (ins DefaultValuedAttr<AnyAttr, "{default}">:$x); }}"#);
        let found = diagnostics(&spec);
        assert!(matches!(&found[..], [only] if only.starts_with("error E0405")), "{level}");
    }
}

#[test]
fn mlir_text_is_read_and_held_to_its_constraint() {
    for (argument, expected) in [
        (r#"Built<AnyType, "tensor<4xq8>">"#, Some("E0405")),
        (r#"Built<AnyType, "vector<?xf32>">"#, Some("E0405")),
        (r#"Built<AnyFloat, "i32">"#, Some("E0404")),
        (r#"Built<TupleOf<[I1]>, "tuple<i1, i2>">"#, Some("E0404")),
        (r#"Built<1DTensorOf<[F32]>, "tensor<?xf32>">"#, None),
        (r#"DefaultValuedAttr<AnyAttr, "300 : i8">"#, Some("E0405")),
        (r#"DefaultValuedAttr<ElementsAttr, "dense<[1, 2]> : tensor<3xi8>">"#, Some("E0405")),
        (r#"DefaultValuedAttr<I64ElementsAttr, "dense<1> : tensor<3xi8>">"#, Some("E0404")),
        (r#"DefaultValuedAttr<I64ElementsAttr, "dense<1> : tensor<3xi64>">"#, None),
    ] {
        let found = diagnostics(&format!(
            r#"class Built<Type t, string text> : Type<t.predicate, t.summary>, BuildableType<text>;
               def A : Op<D, "a"> {{ let arguments = (ins {argument}:$x); }}"#
        ));
        let codes: Vec<_> = found.iter().filter_map(|it| it.split(' ').nth(1)).collect();
        assert_eq!(codes, expected.as_slice(), "{argument}\n{found:?}");
    }
}
