//! What is an error, a warning or neither, and how much one run reports.

use super::{assert_each_gets, diagnostics};

#[test]
fn warnings_and_their_levels() {
    assert_each_gets(&[
        (
            r#"def A : Op<D, "a"> { let regions = (region SizedRegion<1>:$x); }"#,
            "warning W0201 at `SizedRegion<1>`: the region `x` is limited to one block, but `d.a` lacks `SingleBlock`",
        ),
        (
            r#"def A : Op<D, "a"> { let regions = (region SizedRegion<1>:$x); let deny = ["W0201"]; }"#,
            "error W0201 at `SizedRegion<1>`: the region `x` is limited to one block, but `d.a` lacks `SingleBlock`",
        ),
        (
            r#"def A : Op<D, "a", [OpInterface<"DestinationStyleOpInterface">]> { let arguments = (ins AnyShaped:$x); }"#,
            "warning W0202 at `AnyShaped`: the operand `x` is a destination, but may be unranked",
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins DefaultValuedAttr<UnitAttr, "true">:$x); }"#,
            r#"warning W0204 at `DefaultValuedAttr<UnitAttr, "true">`: the default `true` has no effect on the attribute `x`"#,
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins DefaultValuedAttr<OptionalAttr<I8Attr>, "1">:$x); }"#,
            r#"warning W0204 at `DefaultValuedAttr<OptionalAttr<I8Attr>, "1">`: `OptionalAttr` has no effect on the attribute `x`"#,
        ),
        (
            r#"def A : Op<D, "a"> { bit hasFolders = 1; }"#,
            "warning W0203 at `hasFolders`: `hasFolders` is set, but has no effect",
        ),
        (
            r#"def E : Dialect { let name = "e"; let isExtensible = 1; }"#,
            "warning W0203 at `isExtensible`: `isExtensible` is set, but has no effect",
        ),
        (
            r#"def A : Op<D, "a"> { let allow = ["E0201"]; }"#,
            r#"error E0210 at `"E0201"`: there is no warning named `E0201`"#,
        ),
    ]);
}

#[test]
fn near_misses_are_accepted() {
    for spec in [
        r#"def A : Op<D, "a", [SameTypeOperands, AttrSizedOperandSegments]> {
                let arguments = (ins Optional<I8>:$x, Optional<F32>:$y); }"#,
        r#"def A : Op<D, "a", [SameOperandsAndResultShape]> {
                let arguments = (ins AnyUnrankedTensor:$x); let results = (outs 2DTensorOf<[F32]>:$y); }"#,
        r#"def A : Op<D, "a", [SameOperandsAndResultElementType]> {
                let arguments = (ins F32Tensor:$x); let results = (outs AnyFloat:$y); }"#,
        r#"def A : Op<D, "a", [TypesMatchWith<"", "x", "y", "element($_self)">]> {
                let arguments = (ins Complex<F32>:$x); let results = (outs AnyFloat:$y); }"#,
        r#"def A : Op<D, "a", [TypesMatchWith<"", "x", "y", "with_element($_self, i1)">]> {
                let arguments = (ins FloatLike:$x); let results = (outs BoolLike:$y); }"#,
        r#"def A : Op<D, "a", [AllTypesMatch<["x", "y"]>]> {
                let arguments = (ins Type<RustPred<"f">>:$x, I32:$y); }"#,
        r#"def A : Op<D, "a", [Pure, RecursiveMemoryEffects]> { let regions = (region AnyRegion:$r); }"#,
        r#"def A : Op<D, "a", [Commutative]> { let arguments = (ins I1:$x, Optional<I1>:$y); }"#,
        r#"def A : Op<D, "a", [Involution]> { let arguments = (ins I1:$x); let results = (outs I1); }"#,
        r#"def A : Op<D, "a"> { let arguments = (ins DefaultValuedAttr<I8Attr, "255">:$x); }"#,
        r#"def A : Op<D, "a"> {
                let arguments = (ins DefaultValuedAttr<ConfinedAttr<DenseI64ArrayAttr, [DenseArraySorted<DenseI64ArrayAttr>]>, "{1, 1}">:$x); }"#,
        r#"def A : Op<D, "a"> { let arguments = (ins DefaultValuedAttr<TypeAttrOf<AnyFloat>, "bf16">:$x); }"#,
        r#"def A : Op<D, "a"> {
                let arguments = (ins DefaultValuedAttr<RankedI64ElementsAttr<[2]>, "{1}">:$x); }"#,
        r#"def A : Op<D, "a"> {
                let regions = (region SizedRegion<1>:$x); let allow = ["unmarked-single-block"]; }"#,
        r#"def A : Op<D, "a"> { string words = "w"; let summary = words; }"#,
        r#"def E : I8BitEnum<"E", "", [I8BitEnumCaseBit<"a", 0>, BitEnumCaseGroup<"all",
                [I8BitEnumCaseBit<"a", 0>]>]>;"#,
    ] {
        assert_eq!(diagnostics(spec), [""; 0], "in {spec}");
    }
}

#[test]
fn one_run_reports_independent_mistakes_and_no_echoes() {
    let spec = r#"def A : Op<D, "a", [AllTypesMatch<["x", "y"]>, Commutative]> {
                    let arguments = (ins AnyRegion:$x, I1:$y, I1:$y); }
                  def B : Op<D, "b", [SingleBlock]>;"#;
    assert_eq!(
        diagnostics(spec),
        [
            "error E0201 at `AnyRegion`: the argument `x` needs a type or attribute constraint",
            "error E0204 at `$y`: `d.a` has two parts named `y`",
            "error E0305 at `SingleBlock`: `SingleBlock` does not fit `d.b`: it needs a region",
        ]
    );
}
