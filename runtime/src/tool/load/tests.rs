use super::*;
use crate::ir::Ir;

const BOXES: &str = r#"include "mlir/IR/OpBase.td"
        def B : Dialect { let name = "b"; }
        def B_Box : TypeDef<B, "Box"> {
          let mnemonic = "box"; let parameters = (ins "Type":$held); let hasCustomAssemblyFormat = 1;
        }"#;
const MAKE: &str = r#"def B_MakeOp : Op<B, "make"> {
          let results = (outs B_Box:$box); let assemblyFormat = "attr-dict `:` type($box)";
        }"#;
const OPEN: &str = r#"def U : Dialect { let name = "u"; }
        def U_OpenOp : Op<U, "open", [PredOpTrait<"it gives what is held",
            CPred<"std::equal_to<>()(cast<BoxType>($box.getType()).getHeld(), $held.getType())">>]> {
          let arguments = (ins B_Box:$box); let results = (outs AnyType:$held);
          let assemblyFormat = "$box attr-dict `:` qualified(type($box))";
        }"#;

fn reprinted(ops: &[&str], text: &str) -> String {
    let mut registry = Registry::new();
    for ops in ops {
        registry.load_text("t.td", &format!("{BOXES}{ops}"), &LoadOptions::new().foreign(true)).unwrap();
    }
    let mut ir = Ir::new(&registry);
    ir.parse(text).map_or_else(|errors| errors.to_string(), |module| module.display(&ir).to_string())
}

#[test]
fn types_whose_syntax_is_cpp_keep_their_text() {
    let text = "module attributes {b.x = !b.undeclared<1>, b.y = !b<box of 2>} {\n  %0 = b.make : <[a -> \">\"]>\n}";
    assert_eq!(reprinted(&[MAKE], text).trim_end(), text);
}

#[test]
fn a_borrowed_type_is_the_registered_one_in_either_order() {
    let text = "module {\n  %0 = b.make : <i32>\n  %1 = u.open %0 : !b.box<i32>\n}";
    assert_eq!(reprinted(&[MAKE, OPEN], text).trim_end(), text);
    assert_eq!(reprinted(&[OPEN, MAKE], text).trim_end(), text);
    let refusal = reprinted(&[OPEN, MAKE], r#"%0 = b.make : <i32> %1 = "u.open"(%0) : (!b.box<i32>) -> f32"#);
    assert!(refusal.contains("'u.open' op failed to verify that it gives what is held"), "{refusal}");
}

const HEADER: &str = r#"include "mlir/IR/OpBase.td" include "mlir/Interfaces/SideEffectInterfaces.td"
    def D : Dialect { let name = "d"; let cppNamespace = "::d"; let dependentDialects = ["::far::FarDialect"]; }
    class Takes<string name, Type type> : Op<D, name> { let arguments = (ins type:$x); }
    class Tested<string name, string text> : Takes<name, Type<CPred<text>, "fit">>;
"#;

/// A registry with the foreign spec `ops`, in a project that has these other files, and what is not enforced.
fn project(ops: &str, files: &[(&str, &str)]) -> (Registry, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files.iter().chain([&("include/p/D/Ops.td", &*format!("{HEADER}{ops}"))]) {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let (mut registry, include) = (Registry::new(), folder.path().join("include"));
    let loaded = registry.load(include.join("p/D/Ops.td"), &LoadOptions::new().foreign(true).include_dir(&include));
    let loaded = loaded.unwrap();
    assert_eq!(loaded.warnings(), [""; 0]);
    (registry, loaded.unenforced().map(|line| line.split_once("not enforced: ").unwrap().1.to_owned()).collect())
}

/// The ops of a module on one line, or the message that refuses them.
fn read(registry: &Registry, text: &str) -> String {
    let mut ir = Ir::new(registry);
    match ir.parse(text) {
        Ok(module) => module.display(&ir).to_string().lines().map(str::trim).collect::<Vec<_>>().join(" "),
        Err(errors) => errors.to_string().lines().next().unwrap().split_once("error: ").unwrap().1.to_owned(),
    }
}

/// Those of `types` that `op` takes.
fn taken<'t>(registry: &Registry, op: &str, types: &[&'t str]) -> Vec<&'t str> {
    let takes = |ty: &&str| {
        let answer = read(registry, &format!("%0 = unrealized_conversion_cast to {ty}\n\"d.{op}\"(%0) : ({ty}) -> ()"));
        assert!(answer.starts_with("module") || answer.contains("op operand #0 must be"), "{answer}");
        answer.starts_with("module")
    };
    types.iter().copied().filter(takes).collect()
}

#[test]
fn only_included_files_are_read() {
    let types = r#"def D_Ptr : TypeDef<D, "Ptr"> {
        let mnemonic = "ptr"; let parameters = (ins "unsigned":$space); let assemblyFormat = "`<` $space `>`"; }"#;
    let files = [("include/p/D/Types.td", types), ("include/p/D/Ops.h", "bool isWord(Type t) { return t.isF32(); }")];
    let ops = r#"def A : Tested<"a", "isa<d::PtrType>($_self) && cast<d::PtrType>($_self).getSpace() == 3">;
        def B : Tested<"b", "isWord($_self)">;"#;
    let all = ["!d.ptr<3>", "!d.ptr<1>", "i32"];
    let (registry, unenforced) = project(ops, &files);
    assert_eq!([taken(&registry, "a", &all), taken(&registry, "b", &all)], [all, all]);
    assert_eq!(unenforced, ["the constraint of `x` in `A`", "the constraint of `x` in `B`"]);
    let (registry, _) = project(&format!(r#"{ops} include "Types.td""#), &files);
    assert_eq!(taken(&registry, "a", &all), ["!d.ptr<3>"]);
}

#[test]
fn a_ported_function_has_its_meaning_within_other_cpp() {
    let ops = r#"def A : Tested<"a", "isa<VectorType>($_self) && d::isWord(getElementTypeOrSelf($_self))">;
        def B : Tested<"b", "other::isWord($_self)">;
        include "opsmith/Ports.td" def : PortFunction<"d::isWord", I32>;"#;
    let (registry, unenforced) = project(ops, &[]);
    assert_eq!(taken(&registry, "a", &["vector<2xi32>", "vector<2xf32>", "i32"]), ["vector<2xi32>"]);
    assert_eq!(unenforced, ["the constraint of `x` in `B`"]);
}

#[test]
fn an_interface_refuses_nothing_until_a_port_says_who_has_it() {
    let ops = r#"def Sized : TypeInterface<"Sized">; def A : Tested<"a", "isa<::d::Sized>($_self)">;
        def D_Buf : TypeDef<D, "Buf", [Sized]> { let mnemonic = "buf"; }
        def D_Key : TypeDef<D, "Key"> { let mnemonic = "key"; }"#;
    let types = ["!d.buf", "!d.key", "i32", "f32"];
    let (registry, unenforced) = project(ops, &[]);
    assert_eq!(taken(&registry, "a", &types), types);
    assert_eq!(unenforced, ["the constraint of `x` in `A`"]);

    let port =
        r#"include "opsmith/Ports.td" def : PortClass<"d::Sized", AnyTypeOf<[Type<ListedPred<"Sized">>, I32]>>;"#;
    let (registry, unenforced) = project(&format!("{ops}{port}"), &[]);
    assert_eq!(taken(&registry, "a", &types), ["!d.buf", "i32"]);
    assert_eq!(unenforced, [""; 0]);
}

#[test]
fn a_type_without_a_mnemonic_may_be_written_in_any_way() {
    let ops = r#"def D_Plot : TypeDef<D, "Plot">; def A : Takes<"a", D_Plot>;"#;
    assert_eq!(taken(&project(ops, &[]).0, "a", &["!d.acres40", "!far.plot", "i32"]), ["!d.acres40"]);
}

#[test]
fn a_colon_after_the_brackets_may_belong_to_the_format() {
    let ops = r#"def D_Mix : AttrDef<D, "Mix"> { let mnemonic = "mix"; let hasCustomAssemblyFormat = 1; }
        def D_Feed : AttrDef<D, "Feed"> {
          let mnemonic = "feed"; let parameters = (ins D_Mix:$mix, "Type":$unit); let assemblyFormat = "$mix `:` $unit";
        }"#;
    let (registry, _) = project(ops, &[]);
    let printed = read(&registry, "module attributes {a.x = #d.feed<a + b> : f32} {}");
    assert_eq!(printed, "module attributes {a.x = #d<feed <a + b> : f32>} { }");
    assert_eq!(read(&registry, &printed), printed);
}

#[test]
fn an_interface_in_cpp_is_not_verified_by_its_defaults() {
    let ops = r#"include "mlir/Interfaces/InferTypeOpInterface.td"
        def A : Op<D, "a", [InferTypeOpInterface]> { let results = (outs AnyType:$y); }"#;
    assert_eq!(read(&project(ops, &[]).0, r#""d.a"() : () -> f32"#), r#"module { %0 = "d.a"() : () -> f32 }"#);
}

#[test]
fn only_a_dialect_that_the_spec_mentions_may_be_missing() {
    let (registry, _) = project("", &[]);
    let holders = "module attributes {a.x = memref<2x!far.t, #far.space<1>>, a.y = vector<2x!far.t>} { }";
    assert_eq!(read(&registry, holders), holders);
    assert!(read(&registry, "module attributes {a.x = !near.t} {}").contains("created with unregistered dialect"));
}

#[test]
fn kept_text_follows_aliases_and_ignores_spaces() {
    let (registry, _) = project("", &[]);
    let text = r##"#n = 4 : i8 !e = f32 module attributes {a.x = !d.t<#n, !e, "#n ,">, a.y = !d.t<#n,f32 , "#n ,">,
        a.z = !d.t<#n, f 32, "#n ,">} {}"##;
    let expected = r##"module attributes {a.x = !d.t<4 : i8, f32, "#n ,">, a.y = !d.t<4 : i8, f32, "#n ,">, "##
        .to_owned()
        + r##"a.z = !d.t<4 : i8, f 32, "#n ,">} { }"##;
    assert_eq!(read(&registry, text), expected);
}

#[test]
fn a_shaped_type_has_the_shape_that_is_written() {
    let ops = r#"def Shaped : TypeInterface<"ShapedType">;
        def D_Tile : TypeDef<D, "Tile", [Shaped]> { let mnemonic = "tile"; let hasCustomAssemblyFormat = 1; }
        def A : Tested<"a", "cast<TileType>($_self).getRank() == 2 && getElementTypeOrSelf($_self).isF32()">;"#;
    let types = ["!d.tile<2x?xf32, 1>", "!d.tile<2xf32>", "!d.tile<2x2xi8>", "!d.tile<other>"];
    assert_eq!(taken(&project(ops, &[]).0, "a", &types), ["!d.tile<2x?xf32, 1>", "!d.tile<other>"]);
}

#[test]
fn types_are_made_from_the_sizes_of_a_vector() {
    let cases = [
        ("IntegerType::get($_ctxt, V.getShape()[1] * 2)", "i16"),
        ("VectorType::get({V.getShape()[0] / 2}, IntegerType::get($_ctxt, 1))", "vector<2xi1>"),
        ("VectorType::get(V.getShape().drop_front(), V.getElementType(), {false})", "vector<8xi8>"),
        ("VectorType(VectorType::Builder(V).dropDim(0))", "vector<[8]xi8>"),
        ("VectorType::Builder(V).setDim(V.getRank() - 1, 16)", "vector<4x[16]xi8>"),
        ("V.scaleElementBitwidth(4)", "vector<4x[8]xi32>"),
    ];
    for (code, expected) in cases {
        let code = code.replace("V.", "(V).").replace("(V)", "(cast<VectorType>($x.getType()))");
        let ops = format!(
            r#"def A : Op<D, "a", [PredOpTrait<"it follows", CPred<"std::equal_to<>()({code}, $y.getType())">>]> {{
              let arguments = (ins AnyType:$x); let results = (outs AnyType:$y); let assemblyFormat = "$x attr-dict `:` type($x)";
            }}"#
        );
        let (registry, unenforced) = project(&ops, &[]);
        assert_eq!(unenforced, [""; 0], "{code}");
        let op = |result| {
            format!("%0 = unrealized_conversion_cast to vector<4x[8]xi8> \"d.a\"(%0) : (vector<4x[8]xi8>) -> {result}")
        };
        assert!(read(&registry, &op(expected)).contains("%1 = d.a %0 : vector<4x[8]xi8>"), "{code}");
        assert_eq!(read(&registry, &op("f32")), "'d.a' op failed to verify that it follows");
    }
}

#[test]
fn what_the_library_of_ods_derives() {
    let ops = r#"class ShapedTypeMatchesElementCountAndTypes<string s, string e> : PredOpTrait<"they fit", CPred<"?">> {
          string shaped = s; string elements = e;
        }
        def A : Op<D, "a", [ShapedTypeMatchesElementCountAndTypes<"x", "each">]> {
          let arguments = (ins AnyType:$x, Variadic<Index>:$values, DenseI64ArrayAttr:$sizes, DenseBoolArrayAttr:$flags,
                               DenseI64ArrayAttr:$shape, DefaultValuedAttr<UnitAttr, "false">:$fast);
          let results = (outs I1:$done, Variadic<AnyType>:$each);
          let assemblyFormat = [{ $x custom<DynamicIndexList>($values, $sizes, $flags) `in` custom<DimensionList>($shape)
                                  attr-dict `:` type($x) }];
        }"#;
    let (registry, unenforced) = project(ops, &[]);
    assert_eq!(unenforced, [""; 0]);
    let values = "%0:2 = unrealized_conversion_cast to vector<2xf32>, index";
    for shape in ["4x?", "[]"] {
        let op = format!("%done, %each:2 = d.a %0#0 [1, [2], %0#1] in {shape} : vector<2xf32>");
        assert_eq!(read(&registry, &format!("{values} {op}")), format!("module {{ {values} {op} }}"));
    }
    let short =
        r#""d.a"(%0#0) <{sizes = array<i64>, flags = array<i1>, shape = array<i64>}> : (vector<2xf32>) -> (i1, f32)"#;
    assert_eq!(read(&registry, &format!("{values} {short}")), "'d.a' op failed to verify that they fit");
}

#[test]
fn an_alias_is_named_after_the_mnemonic() {
    let ops = r#"def D_Tag : AttrDef<D, "Tag"> { let mnemonic = "tag"; let genMnemonicAlias = 1;
          let parameters = (ins OptionalParameter<"int">:$n, "int":$m);
          let assemblyFormat = "`<` (`n` $n^ `,`)? $m `>`"; }
        def A : Op<D, "a"> { let arguments = (ins D_Tag:$tag); let assemblyFormat = "$tag attr-dict"; }"#;
    let expected = "#tag = #d.tag<n 1,2> #tag1 = #d.tag<3> module { d.a #tag d.a #tag1 }";
    assert_eq!(read(&project(ops, &[]).0, "d.a <n 1, 2> d.a <3>"), expected);
}

#[test]
fn a_second_spec_adds_to_a_dialect() {
    let (mut registry, _) = project(r#"def A : Takes<"a", I32>;"#, &[]);
    let more = format!(r#"{HEADER} def A : Takes<"a", F32>; def B : Takes<"b", F32>;"#);
    let loaded = registry.load_text("more.td", &more, &LoadOptions::new().foreign(true)).unwrap();
    assert_eq!(
        loaded.warnings(),
        ["warning: the ops of `more.td` that are already registered stay as they are: 1 of 2\n"]
    );
    assert_eq!([taken(&registry, "a", &["i32", "f32"]), taken(&registry, "b", &["i32", "f32"])], [["i32"], ["f32"]]);
    assert_eq!(registry.dialects(), ["builtin", "d"]);
}

#[test]
#[cfg(feature = "opt")]
fn passes_honour_declared_traits_and_nothing_else() {
    let ops = r#"class Makes<string name, list<Trait> traits> : Op<D, name, traits> {
          let results = (outs I1:$y); let assemblyFormat = "attr-dict";
        }
        def A : Makes<"pure", [Pure]>; def B : Makes<"silent", []>;
        def C : Makes<"coded", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;"#;
    let outcome =
        crate::tool::opt::Tool::new(project(ops, &[]).0).run(["--cse"], "%0 = d.pure %1 = d.silent %2 = d.coded");
    assert_eq!(outcome.stdout, "module {\n  %0 = d.silent\n  %1 = d.coded\n}\n\n");
}

#[test]
fn a_loaded_cast_answers_by_its_predicate() {
    use crate::context::Type;
    use crate::interfaces::DynCastOpInterface as Cast;

    let spec = r#"include "mlir/IR/OpBase.td" include "opsmith/Relations.td"
        def C : Dialect { let name = "c"; }
        def C_WidenOp : Op<C, "widen", [CastsIf<AtMost<BitWidthOf<"from">, BitWidthOf<"to">>>]> {
          let arguments = (ins AnyFloat:$from); let results = (outs AnyFloat:$to);
        }"#;
    let mut registry = Registry::new();
    registry.load_text("c.td", spec, &LoadOptions::new()).unwrap();
    let ir = Ir::new(&registry);
    let kind = crate::dialect::OpKind::registered(&ir, "c.widen").unwrap();
    assert_eq!(Cast::are_cast_compatible_for(kind, &ir, &[Type::F32], &[Type::F64]), Some(true));
    assert_eq!(Cast::are_cast_compatible_for(kind, &ir, &[Type::F64], &[Type::F32]), Some(false));
}

#[test]
fn a_note_names_the_passes_that_are_left_out() {
    let spec = r#"include "mlir/Pass/PassBase.td" def : Pass<"tidy">; def : Pass<"tile">;"#;
    let mut registry = Registry::new();
    let loaded = registry.load_text("t.td", spec, &LoadOptions::new()).unwrap();
    let note = "note: the passes of `t.td` are not registered, as they need code: `tidy` and `tile`\n";
    assert_eq!(loaded.warnings(), [note]);
    #[cfg(feature = "passes")]
    assert!(!registry.passes().contains(&"tidy"));
}
