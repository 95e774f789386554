//! Formats in which the next token does not tell how to go on.

use super::{assert_kept, assert_printed, foreign, load, loaded, reprint};

fn holding(text: &str) -> String {
    format!("\"x.y\"() {{a = {text}}} : () -> ()")
}

const DEFS: &str = r#"
class T<string name, string format, dag fields> : TypeDef<D, name> {
  let mnemonic = !tolower(name); let assemblyFormat = format; let parameters = fields;
}"#;

#[test]
fn looking_ahead_settles_a_native_format() {
    let registry = loaded(&format!(
        r#"{DEFS}
        def Mix : O<"mix", "$xs (`,` `gain` $gain^)? attr-dict"> {{ let arguments = (ins Variadic<I32>:$xs, OptionalAttr<I8Attr>:$gain); }}
        def Clip : O<"clip", "$x (`,` `lo` $lo^)? (`,` `hi` $hi^)? attr-dict"> {{
          let arguments = (ins I32:$x, OptionalAttr<I8Attr>:$lo, OptionalAttr<I8Attr>:$hi);
        }}
        def Tile : T<"Tile", "`<` struct(params) `>`", (ins ArrayRefParameter<"int">:$dims, "bool":$wraps)>;"#
    ));
    assert_kept(&registry, &["d.mix %0#0, %0#0, gain 2", "d.mix %0#0, %0#0", "d.mix , gain 2"]);
    assert_kept(
        &registry,
        &["d.clip %0#0, hi 2", "d.clip %0#0, lo 1, hi 2", &holding("!d.tile<dims = 4, 5, wraps = true>")],
    );
    // The error is that of the reading which got furthest.
    let error = reprint(&registry, "d.mix %0#0, gain \"s\"").unwrap_err();
    assert!(error.ends_with("invalid kind of attribute specified"), "{error}");
}

#[test]
fn what_would_be_misread_is_printed_in_generic_form() {
    let spec = r#"def Pair : O<"pair", "(`at` $a^)? (`at` $b^)? attr-dict"> {
      let arguments = (ins OptionalAttr<I8Attr>:$a, OptionalAttr<I8Attr>:$b);
    }"#;
    assert!(load(spec).err().unwrap().contains("E0510"));
    assert_kept(&foreign(spec), &["d.pair at 1", "d.pair at 1 at 2", "\"d.pair\"() <{b = 2 : i8}> : () -> ()"]);
}

#[test]
fn a_type_has_a_generic_form() {
    let registry = foreign(&format!(
        r#"{DEFS} def Two : T<"Two", "`<` $a `,` $b `>`", (ins ArrayRefParameter<"int">:$a, ArrayRefParameter<"int">:$b)>;"#
    ));
    assert_kept(&registry, &[&holding("!d.two<1, 2, 3>"), &holding("!d<\"two\" a(1) b(2, 3)>")]);
    assert_printed(&registry, &holding("!d<\"two\" a(1, 2) b(3)>"), &holding("!d.two<1, 2, 3>"));
}

/// Each level has to be read twice, so without a memory of inner results these would never end.
#[test]
fn nesting_does_not_multiply_the_work() {
    let registry = loaded(&format!(
        r#"{DEFS}
        def Nest : O<"nest", "$body (`,` `a` $a^)? (`,` `b` $b^)? attr-dict", [NoTerminator]> {{
          let arguments = (ins UnitAttr:$a, UnitAttr:$b); let regions = (region AnyRegion:$body);
        }}
        def Box : T<"Box", "`<` $types `,` `end` `>`", (ins ArrayRefParameter<"Type">:$types)>;"#
    ));
    let ty = |core: &str| holding(&format!("{}{core}{}", "!d.box<".repeat(40), ", end>".repeat(40)));
    assert_kept(&registry, &[&ty("i1")]);
    assert!(reprint(&registry, &ty("?")).is_err());
    let ops = |core: &str| format!("{}{core}\n{}", "d.nest {\n".repeat(40), "}, b\n".repeat(40));
    assert_eq!(reprint(&registry, &ops(&holding("1"))).unwrap().matches("}, b").count(), 40);
    assert!(reprint(&registry, &ops("?")).is_err());
}

#[test]
fn typed_attributes() {
    let registry = loaded(
        r#"include "mlir/IR/BuiltinAttributeInterfaces.td"
        class A<string name, string format, dag fields> : AttrDef<D, name, [TypedAttrInterface]> {
          let mnemonic = !tolower(name); let assemblyFormat = format; let parameters = fields;
        }
        def After : A<"After", "`<` $n `>`", (ins AttributeSelfTypeParameter<"">:$type, "int":$n)>;
        def Within : A<"Within", "`<` $type `,` $n `>`", (ins AttributeSelfTypeParameter<"">:$type, "int":$n)>;
        def Plain : A<"Plain", "`<` params `>`", (ins "Type":$type, "int":$n)>;
        def Hold : O<"hold", "$a attr-dict"> { let arguments = (ins After:$a); }
        def Make : O<"make", "$a attr-dict", [AllTypesMatch<["a", "r"]>]> {
          let arguments = (ins TypedAttrInterface:$a); let results = (outs AnyType:$r);
        }"#,
    );
    assert_kept(&registry, &["d.hold <1>", "d.hold #d.after<1> : i8"]);
    for attr in ["#d.after<1> : f16", "#d.within<f16, 1> : f16", "#d.plain<f16, 1> : f16"] {
        let text = format!("%1 = d.make {attr}\n\"x.y\"(%1) : (f16) -> ()");
        assert_kept(&registry, &[&text]);
    }
    assert_printed(&registry, &holding("#d.within<f16, 1>"), &holding("#d.within<f16, 1> : f16"));
    assert!(
        reprint(&registry, &holding("#d.plain<f16, 1> : i8")).unwrap_err().contains("type different than expected")
    );
}

#[test]
fn a_unit_property_has_a_word_for_each_state() {
    let registry = loaded(
        r#"include "mlir/IR/Properties.td"
        class U<string name, string format> : O<name, format> { let arguments = (ins UnitProp:$u); }
        def Bare : U<"bare", "$u attr-dict">;
        def First : U<"first", "($u^ `set`)? attr-dict">;
        def Anchor : U<"anchor", "(`fast` $u^)? attr-dict">;
        def Dict : U<"dict", "prop-dict attr-dict">;"#,
    );
    assert_kept(
        &registry,
        &[
            "d.bare unit",
            "d.bare unit_absent",
            "d.first unit set",
            "d.first",
            "d.anchor fast",
            "d.anchor",
            "d.dict <{u}>",
        ],
    );
    assert_printed(&registry, "d.bare", "d.bare unit_absent");
    assert_printed(&registry, "d.first unit_absent set", "d.first");
    assert_eq!(reprint(&registry, "d.dict <{u = false}>").unwrap().trim_end(), "d.dict");
}
