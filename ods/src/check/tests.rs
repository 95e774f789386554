use crate::driver::pipeline::testing::diagnostics;

/// Each spec must get exactly the one diagnostic beside it.
#[track_caller]
fn assert_each_gets(cases: &[(&str, &str)]) {
    for (spec, expected) in cases {
        assert_eq!(diagnostics(spec), [*expected], "in {spec}");
    }
}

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
