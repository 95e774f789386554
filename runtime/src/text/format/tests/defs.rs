use super::{assert_kept, assert_printed, assert_refused, loaded};

const SPEC: &str = r#"
class T<string name, string format, dag fields> : TypeDef<D, name> {
  let mnemonic = !tolower(name); let assemblyFormat = format; let parameters = fields;
}
def Token : TypeDef<D, "Token"> { let mnemonic = "token"; }
def Row : T<"Row", "`<` params `>`", (ins "uint8_t":$a, DefaultValuedParameter<"int", "3">:$b, DefaultValuedParameter<"int", "4">:$c)>;
def Rec : T<"Rec", "`<` struct(params) `>`", (ins "bool":$a, StringRefParameter<>:$s, OptionalParameter<"Type">:$t)>;
def Opt : T<"Opt", "(`<` $l^ `>`)?", (ins OptionalArrayRefParameter<"int64_t">:$l)>;
def Box : T<"Box", "`<` $row `,` qualified($again) `,` $f `>`", (ins Row:$row, Row:$again, "double":$f)>;
def F : I32BitEnumAttr<"F", "f", [I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"x", 0>, I32BitEnumAttrCaseBit<"y", 1>]> {
  let separator = ", "; let genSpecializedAttr = 0;
}
def Flags : EnumAttr<D, F, "flags"> { let assemblyFormat = "`<` $value `>`"; }
def E : I32EnumAttr<"E", "e", [I32EnumAttrCase<"A", 0, "a">]> { let genSpecializedAttr = 0; }
def Bare : EnumAttr<D, E, "bare">;
def Typed : AttrDef<D, "Typed"> {
  let mnemonic = "typed"; let parameters = (ins "int":$n, AttributeSelfTypeParameter<"">:$type); let assemblyFormat = "`<` $n `>`";
}
def Use : O<"use", "(`flags` `` $f^)? attr-dict `:` type($a) `,` qualified(type($b)) `,` type($c)"> {
  let arguments = (ins DefaultValuedAttr<Flags, "F::none">:$f); let results = (outs Row:$a, Row:$b, Opt:$c);
}
"#;

fn holding(text: &str) -> String {
    format!("\"x.y\"() {{a = {text}}} : () -> ()")
}

#[test]
fn types_and_attributes() {
    let registry = loaded(SPEC);
    let kept = [
        "!d.token",
        "!d.row<255>",
        "!d.row<1, -2>",
        "!d.row<1, 3, 5>",
        "!d.rec<a = true, s = \"q\">",
        "!d.rec<a = false, s = \"\", t = !d.token>",
        "!d.opt",
        "!d.opt<1, -2>",
        "!d.box<<1>, !d.row<2>, 1.500000e+00>",
        "#d.flags<x, y>",
        "#d.flags<none>",
        "#d<bare a>",
        "#d.typed<1> : i8",
    ];
    kept.iter().for_each(|text| assert_kept(&registry, &[&holding(text)]));
    assert_printed(&registry, &holding("!d<row<1, 3, 4>>"), &holding("!d.row<1>"));
    assert_printed(&registry, &holding("!d.rec<s = \"q\", a = 1>"), &holding("!d.rec<a = true, s = \"q\">"));
    for (text, error) in [
        ("!d.row<256>", "21: error: integer value too large"),
        ("!d.row<1,>", "23: error: expected integer value"),
        ("!d.rec<a = true>", "29: error: struct is missing required parameter: s"),
        ("!d.rec<z = 1>", "25: error: duplicate or unknown struct parameter name: z"),
        ("#d.flags<z>", "23: error: expected F to be one of: none, x, y"),
        ("!d.nope", "17: error: unknown type `nope` in dialect `d`"),
        ("!builtin.i32", "23: error: dialect 'builtin' provides no type parsing hook"),
    ] {
        assert_refused(&registry, &holding(text), error);
    }
}

#[test]
fn ops_leave_prefixes_out() {
    let registry = loaded(SPEC);
    assert_kept(
        &registry,
        &["%a, %b, %c = d.use flags<x> : <1>, !d.row<2>, <3>", "%a, %b, %c = d.use : <1>, !d.row<2>, !d.opt"],
    );
    assert_printed(
        &registry,
        "d.use flags #d.flags<none> : !d.row<1>, !d.row<2>, !d.opt<3>",
        "%a, %b, %c = d.use : <1>, !d.row<2>, <3>",
    );
    assert_refused(&registry, "d.use : !d.opt", "9: error: custom op 'd.use' invalid kind of Type specified");
}

#[test]
fn a_constraint_may_spell_its_own_type() {
    let registry = loaded(
        r#"def S : TypeDef<D, "S"> {
          let mnemonic = "s"; let assemblyFormat = "`<` $t `>`";
          let parameters = (ins Type<Neg<ExactlyPred<"!d.s<i1>">>, "another">:$t);
        }"#,
    );
    assert_kept(&registry, &[&holding("!d.s<i1>"), &holding("!d.s<!d.s<i8>>")]);
    assert_refused(&registry, &holding("!d.s<!d.s<i1>>"), "18: error: failed to verify 't': another");
}
