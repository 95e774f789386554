//! The prelude has ODS's classes for C++ predicates, so these need none of MLIR's files.

use super::cpp::{Expr, parse};
use crate::base::diagnostic::Diagnostics;
use crate::base::source::Sources;
use crate::driver::pipeline::{self};
use crate::emit::docs::porting::{porting_report, unenforced};
use crate::lower::{Checked, Outcome};
use crate::model::{Model, Subject};
use crate::schema::Pred::{self, *};
use crate::schema::{Aspect, AttrKind, Bounds, OpPred, Part, Rule, Syntax, Transform, TypeKind};

const HEADER: &str =
    "include \"mlir/IR/OpBase.td\" def D : Dialect { let name = \"d\"; let cppNamespace = \"::d\"; }\n";

fn compile<T: Send>(
    body: &str,
    ported: &[&str],
    inspect: impl FnOnce(Option<Checked>, &Sources, Vec<String>) -> T + Send,
) -> T {
    let mut sources = Sources::new();
    let root = sources.add_text("t.td", &format!("{HEADER}{body}"));
    let ported: Vec<String> = ported.iter().map(|&key| key.to_owned()).collect();
    let options = pipeline::Options { foreign: true, ported: ported.to_vec(), ..Default::default() };
    pipeline::compile(&mut sources, root, &options, &mut Diagnostics::new(), |outcome, sources, diagnostics| {
        let messages = diagnostics.iter().map(|it| format!("{} {}", it.code.number(), it.message)).collect();
        inspect(if let Outcome::Checked(checked) = outcome { Some(checked) } else { None }, sources, messages)
    })
}

fn on_type(condition: &str) -> Pred {
    super::pred(&Model::default(), condition, Subject::Type)
}

fn on_attr(condition: &str) -> Pred {
    super::pred(&Model::default(), condition, Subject::Attr)
}

const fn at_least(min: i64) -> Bounds {
    Bounds { min, max: i64::MAX }
}

#[test]
fn a_template_is_told_from_a_comparison() {
    let name = |text: &str| Box::new(Expr::Name(text.to_owned(), Vec::new()));
    assert_eq!(parse("a < b /* no */"), Expr::Binary("<", name("a"), name("b")));
    let callee = Expr::Name("llvm::isa".to_owned(), vec!["x::A".to_owned(), "B<C>".to_owned()]);
    assert_eq!(parse("::llvm::isa<::x::A, B<C>>(0x10u)"), Expr::Call(Box::new(callee), vec![Expr::Unsigned(16)]));
}

#[test]
fn what_does_not_parse_is_unknown_out_to_its_brackets() {
    assert_eq!(on_type("$_self.isF32() && ([&]{ int n = 2; return ~n; }())"), All(&[Is("f32"), Unknown]));
    for text in ["", "(", "a.", "\"open", "/* open", "é", "f(,)", "[", "isa<"] {
        assert_eq!(on_type(text), Unknown, "{text}");
    }
}

#[test]
fn deep_expressions_are_unknown() {
    assert_eq!(on_type(&format!("{}true{}", "(".repeat(5000), ")".repeat(5000))), Unknown);
    assert_eq!(on_type(&format!("{}true", "!".repeat(5000))), Unknown);
    assert_eq!(on_type(&format!("$_self{}", ".f()".repeat(5000))), Unknown);
}

#[test]
fn repeats_do_not_multiply() {
    let choices = format!("{}$_self.isF32(){}", "(".repeat(60), " ? true : false)".repeat(60));
    assert!(!super::is_recognised(&on_type(&choices)));
    let elements = format!("{}$_self{}.isF32()", "getElementTypeOrSelf(".repeat(60), ")".repeat(60));
    assert_eq!(on_type(&elements), Unknown);
}

#[test]
fn queries_on_types() {
    assert_eq!(on_type("$_self.isSignlessInteger(32) || $_self.isBF16()"), Any(&[Is("i32"), Is("bf16")]));
    assert_eq!(on_type("!::llvm::isa<::mlir::Float8E5M2Type>($_self)"), Not(&Is("f8E5M2")));
    assert_eq!(on_type("$_self.isa<TupleType>()"), Type(TypeKind::Tuple));
    assert_eq!(on_type("1 < cast<VectorType>($_self).getRank()"), Rank(const { at_least(2) }));
    assert_eq!(on_type("cast<ComplexType>($_self).getElementType().isIndex()"), Element(&Is("index")));
    let last = "cast<ShapedType>($_self).getDimSize(cast<ShapedType>($_self).getRank() + -1)";
    const SIZES: Pred = Any(&[Dim(-1, Bounds::exactly(2)), Dim(-1, Bounds::exactly(8))]);
    assert_eq!(on_type(&format!("is_contained(ArrayRef<int64_t>({{2, 8}}), {last})")), SIZES);
    const NO_ZERO: Pred = Dims(&Not(&Value(Bounds::exactly(0))));
    assert_eq!(on_type("all_of(cast<TensorType>($_self).getShape(), [](auto n) { return n != 0; })"), NO_ZERO);
}

#[test]
fn queries_on_attributes() {
    const STRINGS: Pred = Each(&Attr(AttrKind::String));
    assert_eq!(
        on_attr("all_of(cast<ArrayAttr>($_self), [&](Attribute a) { return a && isa<StringAttr>(a); })"),
        STRINGS
    );
    assert_eq!(on_attr("cast<IntegerAttr>($_self).getValue().isStrictlyPositive()"), Value(at_least(1)));
    assert_eq!(on_attr("isa<IndexType>(cast<TypeAttr>($_self).getValue())"), HeldType(&Is("index")));
    const SECOND: Pred = Nth(1, &Value(at_least(3)));
    assert_eq!(on_attr("cast<DenseI64ArrayAttr>($_self).asArrayRef()[1] >= 3"), SECOND);
}

#[test]
fn a_class_of_cpp_is_not_taken_for_a_builtin_one() {
    assert_eq!(on_type("isa<my::VectorType>($_self)"), Unknown);
    assert_eq!(on_type("cast<my::TileType>($_self).getRank() == 2"), Unknown);
    assert_eq!(on_attr("cast<FloatAttr>($_self).getValue().isNegative()"), Unknown);
}

#[test]
fn a_name_alone_does_not_give_a_meaning() {
    for text in [
        "$_self == cast<my::Keyed>($_self).getIndexType()",
        "$_self == options().getI32Type()",
        "my::isa<IndexType>($_self)",
        "my::getElementTypeOrSelf($_self).isF32()",
        "cast<ShapedType>($_self).getDimSize(0) == my::kDynamic",
        "my::all_of(cast<TensorType>($_self).getShape(), [](auto n) { return n != 0; })",
        "std::not_equal_to<>()($_self, $_builder.getI1Type())",
        "cast<PtrLikeTypeInterface>($_self).getElementType().isF32()",
        "cast<TupleType>($_self).getTypes() == $_builder.getI1Type()",
        "isa<F16x2Type>($_self)",
    ] {
        assert_eq!(on_type(text), Unknown, "{text}");
    }
    assert_eq!(on_type("$_self == Builder($_self.getContext()).getIndexType()"), Is("index"));
    const MEMBERS: Pred = Members(&Is("f32"));
    assert_eq!(on_type("all_of(cast<TupleType>($_self).getTypes(), [](Type t) { return t.isF32(); })"), MEMBERS);
}

#[test]
fn a_conversion_that_changes_a_number_is_not_passed_over() {
    let of_integer = |text: &str| on_attr(&text.replace("N", "cast<IntegerAttr>($_self).getInt()"));
    for text in [
        "static_cast<uint8_t>(N) < 4",
        "static_cast<Small>(N) < 4",
        "N < 4ul",
        "N == -1u",
        "N > 9223372036854775807",
        "[&] { unsigned n = N; return n < 4; }()",
        "[&] { bool ok = N > 0; ok &= N < 4; return ok; }()",
        "all_of(cast<DenseI64ArrayAttr>($_self).asArrayRef(), [](int n) { return n > 0; })",
        "(N > 0 ? 2 : 3) == (N > 1 ? 2 : 4)",
    ] {
        assert!(!super::is_recognised(&of_integer(text)), "{text}");
    }
    assert_eq!(of_integer("static_cast<int64_t>(N) >= static_cast<int8_t>(255)"), Value(at_least(-1)));
    let each = |array: &str, class: &str| {
        on_attr(&format!("all_of(cast<Dense{array}ArrayAttr>($_self).asArrayRef(), []({class} v) {{ return v > 0; }})"))
    };
    const FROM_ONE: Pred = Each(&Value(at_least(1)));
    const ABOVE_ZERO: Pred = Each(&All(&[Value(at_least(0)), Not(&Value(Bounds::exactly(0)))]));
    assert_eq!(
        [each("I32", "const int &"), each("I64", "int"), each("F32", "int")],
        [FROM_ONE, Each(&Unknown), Each(&Unknown)]
    );
    assert_eq!([each("F32", "auto"), each("F32", "double")], [ABOVE_ZERO; 2]);
}

#[test]
fn a_builder_may_change_its_arguments() {
    let spec = |body: &str| {
        format!(
            r#"def D_RowType : TypeDef<D, "Row"> {{
              let mnemonic = "row"; let parameters = (ins "int":$n); let assemblyFormat = "`<` $n `>`";
              let builders = [TypeBuilder<"of", (ins "int":$n), "{body}">];
            }}"#
        )
    };
    let built =
        |body| compile(&spec(body), &[], |it, _, _| super::built_type(it.unwrap().model, "RowType::get($_ctxt, 2)"));
    assert_eq!(built("return $_get($_ctxt, n);").unwrap(), "!d.row<2>");
    assert_eq!(built("return $_get($_ctxt, 8 * n);"), None);
}

#[test]
fn statements_in_a_lambda() {
    let body = |statements: &str| on_type(&format!("[&] {{ {statements} }}()"));
    assert_eq!(body("auto t = cast<VectorType>($_self); return t.getRank() == 2;"), Rank(Bounds::exactly(2)));
    const EITHER: Pred = Any(&[Is("f32"), All(&[Not(&Is("f32")), Is("index")])]);
    assert_eq!(body("if ($_self.isF32()) { return true; } return $_self.isIndex();"), EITHER);
    assert_eq!(body("for (;;) {} return true;"), Unknown);
    let repeats = format!("bool a = $_self.isF32(); {} return a;", "bool a = a && !a;".repeat(80));
    assert!(!super::is_recognised(&body(&repeats)));
}

#[test]
fn built_types() {
    let built = |code| super::built_type(&Model::default(), code);
    assert_eq!(built("$_builder.getIntegerType(8, /*isSigned=*/false)").unwrap(), "ui8");
    assert_eq!(built("VectorType::get({2, 4}, $_builder.getType<BFloat16Type>());").unwrap(), "vector<2x4xbf16>");
    assert_eq!(built("makeHandle($_builder)"), None);
}

#[test]
fn substitutions_and_concatenations_are_applied() {
    let spec = r#"def Lanes : Type<Concat<"[](Type e) { return ", SubstLeaves<"$_self", "e", CPred<"$_self.isF16()">>,
                                         "; }(cast<ShapedType>($_self).getElementType())">, "halves">;
        def D_AOp : Op<D, "a"> { let arguments = (ins Lanes:$x); }"#;
    compile(spec, &[], |checked, _, _| {
        assert_eq!(*checked.unwrap().lowered.spec.ops[0].operands[0].constraint.pred, Element(&Is("f16")));
    });
}

#[test]
fn relations_between_parts() {
    let spec = r#"def D_AOp : Op<D, "a"> { let arguments = (ins AnyType:$x, Optional<AnyType>:$the_mask); let results = (outs AnyType:$y); }"#;
    compile(spec, &[], |checked, _, _| {
        let model = checked.unwrap().model;
        let read = |condition| super::op_pred(model, &model.ops[0], condition);
        const X: Part = Part::Operand(0);
        const MASK: Part = Part::Operand(1);
        const Y: Part = Part::Result(0);
        let cycle = "$x.getType() == $y.getType() && $y.getType() == $the_mask.getType()";
        assert_eq!(read(cycle), OpPred::Same(Aspect::Type, &[X, Y, MASK]));
        let elements = "getElementTypeOrSelf($_op.getResult(0)) == getElementTypeOrSelf($x)";
        assert_eq!(read(elements), OpPred::Same(Aspect::ElementType, &[Y, X]));
        let mask = "!getTheMask() || std::equal_to<>()(getI1SameShape($x.getType()), $the_mask.getType())";
        assert_eq!(read(mask), OpPred::Derived(X, MASK, &[Transform::WithElement("i1")]));
        assert_eq!(read("isLegal($_op)"), OpPred::Unknown);
        assert_eq!(read("llvm::equal(cast<TupleType>($x.getType()), $y.getType())"), OpPred::Unknown);
    });
}

const WITH_CPP: &str = r#"def D_Odd : Type<And<[CPred<"isa<IntegerType>($_self)">, CPred<"isOdd($_self)">]>, "odd">;
def D_RingType : TypeDef<D, "Ring"> { let mnemonic = "ring"; let parameters = (ins "Policy":$p); let hasCustomAssemblyFormat = 1; }
def D_AOp : Op<D, "a", [NativeOpTrait<"Tidy">]> {
  let arguments = (ins D_Odd:$x, I32:$y, DefaultValuedAttr<I64Attr, "pick()  + 1">:$n);
  let hasFolder = 1;
}"#;

#[test]
fn the_report_names_each_hook() {
    let expected = "\
t.td:2:5: the constraint `D_Odd`
    ported = [is_d_odd] and fn is_d_odd(Type, &Context) -> bool
t.td:3:5: the syntax of `d.ring`
    ported = [RingType::CustomTypeSyntax] and impl CustomTypeSyntax for RingType
t.td:4:5: the folder of `d.a`
    ported = [AOp::Fold] and impl Fold for AOp
t.td:4:25: the verifier of the trait `Tidy`
    ported = [verify_tidy] and fn verify_tidy(Op, &Ir) -> VerifyResult
t.td:5:69: the default of `n` in `AOp`
    give the attribute wherever the op is made

dialect d
    ops: 1, of which 0 have a custom form that needs no code
    constraints recognised: 2 of 3 (66.7%)
places not carried over: 5, of which 4 affect how IR is read or verified
";
    compile(WITH_CPP, &[], |checked, sources, messages| {
        assert_eq!(messages, [""; 0]);
        assert_eq!(porting_report(checked.unwrap(), sources), expected);
        assert!(matches!(checked.unwrap().lowered.spec.types[0].syntax, Syntax::Verbatim));
    });
}

#[test]
fn a_ported_hook_is_called_and_no_longer_reported() {
    compile(WITH_CPP, &["is_d_odd", "verify_tidy", "RingType::CustomTypeSyntax"], |checked, sources, _| {
        let checked = checked.unwrap();
        assert_eq!(unenforced(checked, sources), ["t.td:5:69: not enforced: the default of `n` in `AOp`"]);
        assert_eq!(checked.lowered.hooks.iter().filter(|hook| checked.model.lacks(hook)).count(), 1);
        assert!(matches!(checked.lowered.spec.types[0].syntax, Syntax::Custom(_)));
        assert!(matches!(checked.lowered.spec.ops[0].traits[0].rule, Rule::Verify(_)));
    });
    let refusal = compile(WITH_CPP, &["AOp::Verify"], |checked, _, messages| (checked.is_some(), messages));
    assert_eq!(refusal, (false, vec!["E0105 the spec has no hook `AOp::Verify` to port".to_owned()]));
}

#[test]
fn a_mistake_is_a_warning_and_costs_only_the_format() {
    let spec = r#"def D_AOp : Op<D, "a"> { let arguments = (ins I32:$x); let assemblyFormat = "$x"; }"#;
    compile(spec, &[], |checked, _, messages| {
        assert_eq!(messages, ["W0901 the format of `d.a` has no `attr-dict`"]);
        assert!(matches!(checked.unwrap().lowered.spec.ops[0].syntax, Syntax::Custom(_)));
    });
}

#[test]
fn definitions_of_an_included_dialect_are_borrowed() {
    let spec = r#"def E : Dialect { let name = "e"; }
        def E_KeyType : TypeDef<E, "Key"> { let mnemonic = "key"; }
        def D_KeyType : TypeDef<D, "Key"> { let mnemonic = "key"; }
        def D_AOp : Op<D, "a">;"#;
    compile(spec, &[], |checked, _, _| {
        let spec = checked.unwrap().lowered.spec;
        assert_eq!(spec.dialects.iter().map(|it| it.name).collect::<Vec<_>>(), ["d"]);
        assert_eq!(
            spec.types.iter().map(|it| (it.name, it.is_borrowed)).collect::<Vec<_>>(),
            [("e.key", true), ("d.key", false)]
        );
    });
}
