//! Traits that do not fit their op or each other.

use super::{assert_each_gets, diagnostics};

#[test]
fn traits_that_do_not_fit() {
    assert_each_gets(&[
        (
            r#"def A : Op<D, "a", [IsolatedFromAbove]>;"#,
            "error E0305 at `IsolatedFromAbove`: `IsolatedFromAbove` does not fit `d.a`: it needs a region",
        ),
        (
            r#"def A : Op<D, "a", [SymbolTable]> { let regions = (region AnyRegion:$x, AnyRegion:$y); }"#,
            "error E0305 at `SymbolTable`: `SymbolTable` does not fit `d.a`: it needs exactly one region",
        ),
        (
            r#"def A : Op<D, "a", [SingleBlock]> { let regions = (region SizedRegion<2>:$x); }"#,
            "error E0305 at `SingleBlock`: `SingleBlock` needs at most one block in the region `x`",
        ),
        (
            r#"def A : Op<D, "a", [ConstantLike]> { let arguments = (ins I1Attr:$value); }"#,
            "error E0305 at `ConstantLike`: `ConstantLike` does not fit `d.a`: it needs exactly one result",
        ),
        (
            r#"def A : Op<D, "a", [SameOperandsAndResultType]> { let arguments = (ins I1:$x); }"#,
            "error E0305 at `SameOperandsAndResultType`: `SameOperandsAndResultType` does not fit `d.a`: it needs a result",
        ),
        (
            r#"def A : Op<D, "a", [AttrSizedResultSegments]> { let results = (outs I1); }"#,
            "error E0305 at `AttrSizedResultSegments`: `AttrSizedResultSegments` does not fit `d.a`: it needs an optional or variadic result",
        ),
        (
            r#"def A : Op<D, "a", [Involution]> { let arguments = (ins I1:$x, I1:$y); let results = (outs I1); }"#,
            "error E0305 at `Involution`: `Involution` does not fit `d.a`: it needs exactly one operand",
        ),
        (
            r#"def A : Op<D, "a", [Symbol]> { let arguments = (ins I32Attr:$sym_name); }"#,
            "error E0305 at `I32Attr`: the `sym_name` of a `Symbol` must be a string",
        ),
        (
            r#"def A : Op<D, "a", [HasParent<"B">]>; def B : Op<D, "b">;"#,
            r#"error E0305 at `HasParent<"B">`: `HasParent` cannot hold: `d.b` has no region for `d.a` to be in"#,
        ),
        (r#"def A : Op<D, "a", [HasParent<"d.b">]>;"#, r#"error E0303 at `"d.b"`: there is no op named `d.b`"#),
        (
            r#"def A : Op<D, "a", [SingleBlockImplicitTerminator<"B">]> {
                let regions = (region AnyRegion:$r); } def B : Op<D, "b">;"#,
            r#"error E0305 at `SingleBlockImplicitTerminator<"B">`: `SingleBlockImplicitTerminator` names `d.b`, which is not a `Terminator`"#,
        ),
        (
            r#"def A : Op<D, "a", [NativeOpTrait<"Fast">]>;"#,
            r#"error E0301 at `NativeOpTrait<"Fast">`: opsmith does not know the trait `Fast`"#,
        ),
        (
            r#"def A : Op<D, "a", [TypeInterface<"Sized">]>;"#,
            r#"error E0301 at `TypeInterface<"Sized">`: `Sized` is an interface of class `TypeInterface`, so an op cannot have it"#,
        ),
        (
            r#"def A : Op<D, "a", [TypesMatchWith<"", "x", "z", "$_self">]> { let arguments = (ins I1:$x); }"#,
            r#"error E0302 at `"z"`: `d.a` has no operand, attribute or result named `z`"#,
        ),
        (
            r#"def A : Op<D, "a", [PredOpTrait<"", TCopVTEtIsSameAs<0, 1>>]> {
                let arguments = (ins AnyTensor:$x); }"#,
            r#"error E0302 at `PredOpTrait<"", TCopVTEtIsSameAs<0, 1>>`: `d.a` has no operand 1 at a fixed position"#,
        ),
    ]);
}

#[test]
fn conflicting_and_missing_traits() {
    assert_each_gets(&[
        (
            r#"def A : Op<D, "a", [NoMemoryEffect, MemoryEffects<[MemRead]>]>;"#,
            "error E0304 at `NoMemoryEffect`: `d.a` is `NoMemoryEffect`, but it reads memory",
        ),
        (
            r#"def A : Op<D, "a", [Pure]> { let results = (outs Res<AnyMemRef, "", [MemAlloc]>:$x); }"#,
            "error E0304 at `Pure`: `d.a` is `Pure`, but it allocates `x`",
        ),
        (
            r#"def A : Op<D, "a", [Pure, RecursivelySpeculatable]> { let regions = (region AnyRegion:$r); }"#,
            "error E0304 at `RecursivelySpeculatable`: `d.a` cannot have both `AlwaysSpeculatable` (through `Pure`) and `RecursivelySpeculatable`",
        ),
        (
            r#"def A : Op<D, "a", [HasParent<"ModuleOp">, HasParent<"func.func">]>;"#,
            r#"error E0304 at `HasParent<"func.func">`: `d.a` has two `HasParent` that contradict each other"#,
        ),
        (
            r#"def A : Op<D, "a", [Vectorizable]>;"#,
            "error E0306 at `Vectorizable`: `Vectorizable` needs `Elementwise`, which `d.a` does not have",
        ),
        (
            r#"def A : Op<D, "a", [Idempotent]> { let arguments = (ins AnyType:$x); let results = (outs AnyType); }"#,
            "error E0306 at `Idempotent`: `Idempotent` needs the operand and the result of `d.a` to have one type",
        ),
    ]);
}

#[test]
fn traits_find_their_parts() {
    let includes = ["DestinationStyleOpInterface", "FunctionInterfaces", "InferTypeOpInterface", "ViewLikeInterface"]
        .map(|name| format!("include \"mlir/Interfaces/{name}.td\" "))
        .concat();
    let body = "let regions = (region AnyRegion:$body);";
    let result = "let results = (outs I32:$r);";
    for (listed, arguments, rest, expected) in [
        ("ConstantLike", "I32Attr:$value, I32Attr:$shift", result, "needs `hasFolder` to give its value"),
        ("ConstantLike", "StrAttr:$value", result, "needs `hasFolder` to give its value"),
        ("Symbol", "SymbolNameAttr:$sym_name", result, "needs an op without results"),
        ("FunctionOpInterface", "TypeAttrOf<FunctionType>:$function_type", body, "an attribute named `sym_name`"),
        ("FunctionOpInterface", "SymbolNameAttr:$sym_name", body, "an attribute named `function_type`"),
        ("CallOpInterface", "FlatSymbolRefAttr:$target, I32:$x", "", "or what it calls as its first operand"),
        ("ViewLikeOpInterface", "Index:$at, AnyMemRef:$source", result, "the value that it views as its first operand"),
        ("InferTypeOpInterface", "", "let results = (outs AnyType:$r);", "gives the type of each result"),
        ("DestinationStyleOpInterface", "AnyMemRef:$x, AnyMemRef:$init", "", "which operands are destinations"),
        (
            "DestinationStyleOpInterface",
            "Destination<AnyMemRef>:$x, I1:$y, Destination<AnyMemRef>:$z",
            "",
            "its destinations next to each other",
        ),
        ("", "Destination<AnyMemRef>:$x", "", "which `d.a` does not have"),
    ] {
        let spec =
            format!(r#"{includes} def A : Op<D, "a", [{listed}]> {{ let arguments = (ins {arguments}); {rest} }}"#);
        let found = diagnostics(&spec);
        assert!(matches!(&found[..], [only] if only.ends_with(expected)), "{spec}\n{found:?}");
    }
}
