use crate::driver::pipeline::testing::{checked, diagnostics};
use crate::model::{AttrRepr, Hook, ParamRepr, Scalar, Subject, View};
use crate::read::prelude;
use crate::schema::{self, Arity, EffectKind, Part, Pred, Rule, Segments, Transform, TypeKind, TypeSource};

fn last_op(body: &str) -> &'static schema::Op {
    checked(body, |checked| checked.lowered.spec.ops.last().unwrap())
}

const ENUMS: &str = r#"
    def Mode : I32EnumAttr<"Mode", "mode", [I32EnumAttrCase<"Slow", 0, "slow">, I32EnumAttrCase<"Fast", 7, "fast">]>;
    def Rights : I8BitEnum<"Rights", "rights", [I8BitEnumCaseNone<"none">, I8BitEnumCaseBit<"r", 0>,
                                                I8BitEnumCaseBit<"w", 7>]> { let separator = ", "; }
    def RightsAttr : EnumAttr<D, Rights, "rights"> { let assemblyFormat = "`<` $value `>`"; }
    def ModeAttr : EnumAttr<D, Mode, "mode">;
"#;

#[test]
fn the_whole_prelude_can_be_included() {
    // The words for bytecode are a vocabulary of their own, as in MLIR.
    let files = prelude::FILES.iter().filter(|file| !file.text.contains("DialectAttributes"));
    let includes: String = files.map(|file| format!("include \"{}\"\n", file.name)).collect();
    checked(&includes, |checked| assert_eq!(checked.lowered.spec.ops.len(), 0));
}

#[test]
fn constraints_have_mlirs_summaries_and_are_shared() {
    let op = last_op(
        r#"def A : Op<D, "a"> { let arguments = (ins F32Tensor:$a, Variadic<TensorOf<[F32]>>:$b, AnyMemRef:$c,
               MemRefRankOf<[I8, Index], [1, 2]>:$d, VectorOfLengthAndType<[2, 4], [BF16]>:$e,
               ConfinedAttr<I64Attr, [IntMinValue<1>, IntPowerOf2]>:$f); }"#,
    );
    assert!(std::ptr::eq(op.operands[0].constraint, op.operands[1].constraint));
    assert_eq!(op.operands[2].constraint.pred, &Pred::Type(TypeKind::MemRef));
    assert_eq!(
        op.operands[1..].iter().map(|it| it.constraint.summary).collect::<Vec<_>>(),
        [
            "tensor of 32-bit float values",
            "memref of any type values",
            "1D/2D memref of 8-bit signless integer or index values",
            "vector of bfloat16 type values of length 2/4",
        ]
    );
    assert_eq!(
        op.attrs[0].constraint.summary,
        "64-bit signless integer attribute whose minimum value is 1 whose value is a power of two > 0"
    );
}

#[test]
fn segment_sizes_get_the_slots_after_the_declared_attributes() {
    let op = last_op(
        r#"def A : Op<D, "a", [AttrSizedOperandSegments, AttrSizedResultSegments]> {
             let arguments = (ins Optional<I1>:$a, VariadicOfVariadic<I8, "n">:$b, UnitAttr:$u, DenseI32ArrayAttr:$n);
             let results = (outs Variadic<I1>:$x, Variadic<I1>:$y); }"#,
    );
    let names: Vec<&str> = op.attrs.iter().map(|slot| slot.name).collect();
    assert_eq!(names, ["u", "n", "operandSegmentSizes", "resultSegmentSizes"]);
    assert_eq!((op.operand_segments, op.result_segments), (Segments::Stored(2), Segments::Stored(3)));
    assert_eq!((op.operands[0].arity, op.operands[1].arity), (Arity::Optional, Arity::VariadicOfVariadic(1)));
}

#[test]
fn defaults_become_mlir_text() {
    for (attr, written, expected) in [
        ("I64Attr", "0", "0 : i64"),
        ("I8Attr", "0xFF", "255 : i8"),
        ("IndexAttr", "static_cast<int64_t>(-3L)", "-3 : index"),
        ("SI32Attr", "std::numeric_limits<int32_t>::max()", "2147483647 : si32"),
        ("BoolAttr", "false", "false"),
        ("F32Attr", "1e-7f", "1.0e-7 : f32"),
        ("F64Attr", "2", "2.0 : f64"),
        ("StrAttr", r#"\"a, b\""#, "\"a, b\""),
        ("DenseI64ArrayAttr", "{}", "array<i64>"),
        ("DenseBoolArrayAttr", "{true, 0}", "array<i1: true, false>"),
        ("IndexListArrayAttr", "{{1}, {}}", "[[1 : i64], []]"),
        ("RankedI64ElementsAttr<[2]>", "{1, 3}", "dense<[1, 3]> : tensor<2xi64>"),
        ("TypeAttr", "$_builder.getF32Type()", "f32"),
        ("AffineMapAttr", "affine_map<(d0) -> (d0)>", "affine_map<(d0) -> (d0)>"),
        ("Mode", "::mlir::d::Mode::Fast", "7 : i32"),
        ("ModeAttr", "fast", "#d<mode fast>"),
        ("RightsAttr", "Rights::r | Rights::w", "#d.rights<r, w>"),
    ] {
        let op =
            format!(r#"def A : Op<D, "a"> {{ let arguments = (ins DefaultValuedAttr<{attr}, "{written}">:$a); }}"#);
        assert_eq!(last_op(&format!("{ENUMS}{op}")).attrs[0].default, Some(expected));
    }
}

#[test]
fn accessors_get_the_most_precise_rust_type() {
    let op = r#"def A : Op<D, "a"> { let arguments = (ins AnyRankedTensor:$t, Type<TruePred, "x", "VectorType">:$v,
        UI16Attr:$a, OptionalAttr<TypeAttrOf<FunctionType>>:$b, StrArrayAttr:$c, DenseF32ArrayAttr:$d, APIntAttr:$e); }"#;
    checked(op, |checked| {
        let op = &checked.model.ops[0];
        assert_eq!(op.operands[0].view, View::Builtin("RankedTensorType"));
        assert_eq!(op.operands[1].constraint.pred, &Pred::Type(TypeKind::Vector));
        assert_eq!(
            op.attrs.iter().map(|attr| attr.repr.clone()).collect::<Vec<_>>(),
            [
                AttrRepr::Scalar(Scalar::Int { bits: 16, signed: false }, "ui16"),
                AttrRepr::Type(View::Builtin("FunctionType")),
                AttrRepr::Array(Box::new(AttrRepr::Str)),
                AttrRepr::DenseArray(Scalar::Float { bits: 32 }),
                AttrRepr::Attr(View::Builtin("IntegerAttr")),
            ]
        );
    });
}

#[test]
fn result_types_are_fixed_or_follow_from_what_is_always_there() {
    let op = last_op(
        r#"def Token : TypeDef<D, "Token"> { let mnemonic = "token"; }
           def A : Op<D, "a", [TypesMatchWith<"", "x", "y", "getI1SameShape($_self)">, AllTypesMatch<["o", "x", "i"]>]> {
             let arguments = (ins Optional<AnyType>:$o, AnyType:$i);
             let results = (outs AnyType:$y, AnyType:$x, Token, Complex<F32>); }"#,
    );
    let expected = [
        TypeSource::From(Part::Operand(1), &[Transform::WithElement("i1")]),
        TypeSource::From(Part::Operand(1), &[]),
        TypeSource::Fixed("!d.token"),
        TypeSource::Fixed("complex<f32>"),
    ];
    assert_eq!(op.result_types, Some(&expected[..]));
    let unknown = r#"def A : Op<D, "a", [SameOperandsAndResultType]> {
        let arguments = (ins Variadic<AnyType>:$i); let results = (outs AnyType); }"#;
    assert_eq!(last_op(unknown).result_types, None);
}

#[test]
fn traits_are_flattened_and_ordered_as_they_are_verified() {
    let op = last_op(
        r#"def Base : OpInterface<"Base">; def Derived : OpInterface<"Derived", [Base]>;
           def X_EndOp : Op<D, "end", [Terminator]>;
           def X_LoopOp : Op<D, "loop", [Derived, Pure, AllTypesMatch<["a", "b"]>, NoMemoryEffect, Base,
               SingleBlockImplicitTerminator<"::d::EndOp">, ParentOneOf<["X_LoopOp", "ModuleOp", "func.func"]>]> {
             let arguments = (ins AnyType:$a, AnyType:$b); let regions = (region AnyRegion:$body); }"#,
    );
    let names: Vec<&str> = op.traits.iter().map(|it| it.name).collect();
    let expected = "SingleBlock SingleBlockImplicitTerminator HasParent AllTypesMatch Base Derived Pure \
        AlwaysSpeculatable NoMemoryEffect";
    assert_eq!(names.join(" "), expected);
    assert!(matches!(op.traits[1].rule, Rule::ImplicitTerminator("d.end")));
    assert!(matches!(op.traits[2].rule, Rule::Parent(["d.loop", "builtin.module", "func.func"])));
    assert_eq!(op.effects, Some(&[][..]));
}

#[test]
fn effects_come_from_parts_and_from_the_trait() {
    let op = last_op(
        r#"def A : Op<D, "a", [MemoryEffects<[MemWrite]>]> {
             let arguments = (ins I1:$flag, Arg<AnyMemRef, "", [MemRead]>:$from);
             let results = (outs Res<AnyMemRef, "", [MemAlloc<AutomaticAllocationScopeResource>]>); }"#,
    );
    assert_eq!(
        op.effects.unwrap().iter().map(|it| (it.kind, it.on, it.resource)).collect::<Vec<_>>(),
        [
            (EffectKind::Read, Some(Part::Operand(1)), "DefaultResource"),
            (EffectKind::Allocate, Some(Part::Result(0)), "AutomaticAllocationScopeResource"),
            (EffectKind::Write, None, "DefaultResource"),
        ]
    );
    assert_eq!(last_op(r#"def A : Op<D, "a">;"#).effects, None);
}

#[test]
fn each_hook_says_what_it_is() {
    let spec = r#"def Odd : Type<RustPred<"is_odd">, "odd">;
        def A : Op<D, "a", [RustTrait<"Fine", "check">]> { let arguments = (ins Odd:$a, Odd:$b); let hasFolder = 1; }"#;
    checked(spec, |checked| {
        let hooks: Vec<&Hook> = checked.lowered.hooks.iter().collect();
        let [Hook::Pred(Subject::Type, pred), Hook::TraitVerifier(Subject::Op, verify), Hook::OpFold(_)] = hooks[..]
        else {
            panic!("{hooks:?}");
        };
        assert_eq!((pred.text, verify.text), ("is_odd", "check"));
        assert_eq!(checked.lowered.spec.ops[0].fold, Some(schema::HookId(2)));
    });
}

#[test]
fn parameters_are_spelled_in_rust_or_in_cpp() {
    let def = r#"def T : AttrDef<D, "T"> { let parameters = (ins "unsigned":$a, "::llvm::ArrayRef<int64_t>":$b,
        "Option<Mode>":$c, OptionalParameter<"::mlir::Type">:$d, DefaultValuedParameter<"Rights", "Rights::w">:$e,
        OptionalArrayRefParameter<"AffineMap">:$f, AttributeSelfTypeParameter<"">:$type); }"#;
    checked(&format!("{ENUMS}{def}"), |checked| {
        let params = &checked.model.defs[2].params;
        assert_eq!(params[0].repr, ParamRepr::Scalar(Scalar::Int { bits: 32, signed: false }));
        assert_eq!(params[5].repr, ParamRepr::List(Box::new(ParamRepr::Attr(View::Builtin("AffineMapAttr")))));
        let def = &checked.lowered.spec.attrs[2];
        assert_eq!((def.name, def.has_mnemonic, def.has_self_type), ("d.TAttr", false, true));
        assert_eq!(
            def.params.iter().map(|param| (param.optional, param.default)).collect::<Vec<_>>(),
            [
                (false, None),
                (false, None),
                (true, None),
                (true, None),
                (false, Some("w")),
                (false, Some("")),
                (false, Some("none"))
            ]
        );
    });
}

#[test]
fn dialects_in_one_spec_may_share_names() {
    let spec = r#"def E : Dialect { let name = "e"; } def D_AddOp : Op<D, "add">; def E_AddOp : Op<E, "add">;"#;
    let names =
        checked(spec, |checked| checked.model.ops.iter().map(|op| op.item.rust_name.clone()).collect::<Vec<_>>());
    assert_eq!(names, ["DAddOp", "EAddOp"]);
}

#[test]
fn outsized_predicates_are_refused() {
    let deep = r#"defvar p = !foldl(I1.predicate, !range(150), acc, i, Neg<acc>);"#;
    let wide = r#"defvar p = !foldl(I1.predicate, !range(14), acc, i, Or<[Neg<acc>, InnerPred<"Element", acc>]>);"#;
    for pred in [deep, wide] {
        let found = diagnostics(&format!(r#"{pred} def A : Op<D, "a"> {{ let arguments = (ins Type<p>:$a); }}"#));
        assert!(found[0].ends_with(": a predicate is limited to 100 levels and 16384 tests"), "{found:?}");
    }
}

#[test]
fn a_word_that_needs_cpp_is_refused_where_it_is_used() {
    let op = |traits: &str, body: &str| format!(r#"def A : Op<D, "a", [{traits}]> {{ {body} }}"#);
    let argument = |constraint: &str| op("", &format!("let arguments = (ins {constraint}:$x);"));
    let with_x = |traits| op(traits, "let arguments = (ins AnyType:$x);");
    for (spec, place) in [
        (argument(r#"ArrayProp<Property<"Margins">>"#), "ArrayProp"),
        (argument("GraphType"), "GraphType"),
        (argument("Some").replace("def A", "def Some : Variadic<I32> { let minSize = 1; } def A"), "Some"),
        (with_x(r#"AllTypeIDsMatch<["x"]>"#), "AllTypeIDsMatch"),
        (with_x(r#"TypesMatchWith<"", "x", "x", "$_self", "isCastable">"#), "TypesMatchWith"),
        (with_x(r#"NativeOpTrait<"Commutative", [], "int f();">"#), "NativeOpTrait"),
        (with_x(r#"DeclareOpInterfaceMethods<Symbol, ["isDeclaration"]>"#), "DeclareOpInterfaceMethods"),
        (op("", r#"let builders = [OpBuilder<"b", (ins CArg<"i64", "0">:$x), "todo!()">];"#), "CArg"),
        (r#"def T : TypeDef<D, "T", [MutableType]>;"#.to_owned(), "MutableType"),
        (r#"include "mlir/IR/BuiltinTypes.td" def T : TypeDef<D, "T", [ShapedTypeInterface]>;"#.to_owned(), "Shaped"),
        (r#"include "mlir/Pass/PassBase.td" def P : Pass<"p"> { let constructor = "f()"; }"#.to_owned(), "\"f()"),
    ] {
        let found = diagnostics(&spec);
        assert!(matches!(&found[..], [only] if only.starts_with(&format!("error E0470 at `{place}"))), "{found:?}");
    }
    let found = diagnostics(&op("", r#"let builders = [OpBuilder<(ins "Value":$x)>];"#));
    assert!(matches!(&found[..], [only] if only.ends_with("a builder needs a name")), "{found:?}");
}

/// The last op of a spec for C++ that has only the prelude to include.
fn last_foreign_op(body: &str) -> &'static schema::Op {
    use crate::driver::pipeline::{Options, compile};
    let mut sources = crate::base::source::Sources::new();
    let header = r#"include "mlir/IR/BuiltinTypes.td" def D : Dialect { let name = "d"; let cppNamespace = "::d"; }"#;
    let root = sources.add_text("t.td", &format!("{header}{body}"));
    let (options, mut found) = (Options { foreign: true, ..Options::default() }, Default::default());
    compile(&mut sources, root, &options, &mut found, |outcome, _, found| match outcome {
        crate::lower::Outcome::Checked(checked) => checked.lowered.spec.ops.last().unwrap(),
        _ => panic!("{:?}", found.iter().map(|it| &it.message).collect::<Vec<_>>()),
    })
}

#[test]
fn the_preludes_predicates_keep_their_meaning_inside_cpp() {
    let op = last_foreign_op(
        r#"def A : Op<D, "a", [AllTypesMatch<["b", "c"]>, SameVariadicOperandSize]> {
             let arguments = (ins ContainerType<F32, IsMemRefTypePred,
                 "::llvm::cast<::mlir::MemRefType>($_self).getElementType()", "buffer">:$a,
                 Variadic<AnyType>:$b, Variadic<AnyType>:$c);
           }"#,
    );
    assert_eq!(
        op.operands[0].constraint.pred,
        &Pred::All(&[Pred::Type(TypeKind::MemRef), Pred::Element(&Pred::Is("f32"))])
    );
    let relation = format!("{:?}", op.traits.iter().find_map(|it| it.rule.relation()));
    assert!(relation.contains("SameTypeLists(Operand(1), Operand(2))"), "{relation}");
}

#[test]
fn a_spec_for_cpp_has_mlirs_builders_and_may_use_the_names_that_mlir_leaves_free() {
    let op = last_foreign_op(
        r#"class ExactType<int n> : I<n>;
           def HasIdentityLayoutPred : ExactType<7>;
           def Own : TypeDef<D, "Integer"> { let mnemonic = "int"; let builders = [TypeBuilder<(ins)>]; }
           class Short<dag parameters> : OpBuilder<parameters, "build();">;
           def A : Op<D, "a"> {
             let arguments = (ins HasIdentityLayoutPred:$a, AnyInteger:$b);
             let builders = [Short<(ins CArg<"int", "0">:$n)>, OpBuilder<"named", (ins), "">];
           }"#,
    );
    assert_eq!(op.operands[0].constraint.pred, &Pred::Is("i7"));
    assert_eq!(op.operands[1].constraint.pred, &Pred::Type(TypeKind::Integer));
}

#[test]
fn a_constraint_may_name_an_absent_attribute_or_a_constant_of_cpp() {
    let op = last_foreign_op(
        r#"def Three : AttrConstraint<Or<[IsNullAttr.predicate, ArrayCount<3>.predicate]>>;
           def A : Op<D, "a"> {
             let arguments = (ins ConfinedAttr<OptionalAttr<AnyAttr>, [Three]>:$a, ConstantProp<I64Prop, "kLanes">:$b);
           }"#,
    );
    assert_eq!(op.attrs[0].constraint.pred, &Pred::Len(schema::Bounds::exactly(3)));
    assert!(matches!(op.attrs[1].constraint.pred, Pred::All([.., Pred::Hook(_)])), "{:?}", op.attrs[1].constraint);
}
