//! What rename edits, and what it refuses.

use super::*;

#[test]
fn a_name_changes_wherever_it_is_meant_and_nowhere_else() {
    let (mut editor, _folder) = start(&[]);
    let other = "// The input.\ndef Calc_IdOp : Calc_Op<\"input\"> { let arguments = (ins I32:$input); }\n";
    editor.check("a.td", &format!("{HEAD}{NEG}{other}"));
    let mut renamed = |marked, new| editor.rename("a.td", marked, new).unwrap()["a.td"].clone();
    assert_eq!(renamed("type($in‸put", "$in"), format!("{HEAD}{}{other}", NEG.replace("input", "in")));
    assert_eq!(renamed("string mn‸emonic", "word"), format!("{}{NEG}{other}", HEAD.replace("mnemonic", "word")));
    assert_eq!(renamed("Calc_Neg‸Op", "Calc_MinusOp"), calc("Calc_NegOp", "Calc_MinusOp") + other);
    assert_eq!(renamed("<Calc_Dia‸lect", "D"), format!("{}{NEG}{other}", HEAD.replace("Calc_Dialect", "D")));

    let range = editor.ask("prepareRename", "a.td", "type(‸$input", json!({})).unwrap();
    assert_eq!(excerpt(&editor.text("a.td"), &range), "input");
}

#[test]
fn a_part_is_renamed_in_relations_messages_and_the_formats_of_types() {
    let text = format!(
        r#"{HEAD}include "opsmith/Relations.td"
        def Calc_AtOp : Calc_Op<"at", [Requires<Equal<LengthOf<"places">, RankOf<"source">>, "has {{type($source)}}">]> {{
          let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$places);
        }}
        def Calc_Box : TypeDef<Calc_Dialect, "Box"> {{
          let mnemonic = "box"; let parameters = (ins "u32":$size); let assemblyFormat = "`<` $size `>`";
        }}"#
    );
    let (mut editor, _folder) = start(&[]);
    assert_eq!(editor.check("a.td", &text), NONE);
    assert_eq!(editor.rename("a.td", ":$sou‸rce", "from").unwrap()["a.td"], text.replace("source", "from"));
    assert_eq!(editor.rename("a.td", "` $si‸ze", "len").unwrap()["a.td"], text.replace("size", "len"));
}

#[test]
fn an_edit_that_could_be_wrong_is_refused() {
    let shared = "class Unary<string name> : Calc_Op<name> { let assemblyFormat = \"$x attr-dict\"; }\n\
        def A : Unary<\"a\"> { let arguments = (ins I32:$x); } def B : Unary<\"b\"> { let arguments = (ins I32:$x); }";
    let unused = "class Unary<string name> : Calc_Op<name> { let arguments = (ins I32:$x); } def A : Unary<\"a\">;\n\
        class Short<string name> : Unary<name> { let assemblyFormat = \"$x attr-dict\"; }";
    let code = "def A : Calc_Op<\"a\"> { let arguments = (ins I32:$lhs);\n\
        let extraClassDeclaration = [{ fn f(self, ir: &mut Ir, v: Value) { self.set_lhs(ir, v) } }]; }";
    let pasted = "def A : Calc_Op<\"a\", [AllTypesMatch<[\"l\" # \"hs\", \"rhs\"]>]> { let arguments = (ins I32:$lhs, I32:$rhs); }";
    let cases = [
        ("", "ins Any‸Float", "New", "is named in the prelude"),
        ("", "let sum‸mary", "New", "is named in the prelude"),
        ("", "Calc_Neg‸Op", "a b", "is not a name"),
        ("", "Calc_Neg‸Op", "class", "would have errors"),
        ("", ":$in‸put", "output", "would have errors"),
        ("", ":$in‸put", "sym_name", "may look for `sym_name`"),
        ("def X : Nothing;", "Calc_Neg‸Op", "New", "has errors"),
        ("foreach i = [1] in def X # i; def Y {  dag d = (X1); }", "(X‸1)", "New", "is computed"),
        ("multiclass M { def _a; } defm X : M; def Y { dag d = (X_a); }", "defm ‸X", "New", "would have errors"),
        ("class Named { string s = NAME; } def X : Named;", "def ‸X", "New", "would mean something else"),
        ("class C; def X : C; def Y { C c = !cast<C>(\"X\"); }", "def ‸X", "New", "would have errors"),
        ("defvar n = 1; class C<int m> { int sum = !add(m, n); }", "int ‸m", "n", "would mean something else"),
        ("def X;\n#ifdef OFF\ndef Y { dag d = (X); }\n#endif\n", "def ‸X", "New", "may also be meant at"),
        (
            "def A : Calc_Op<\"a\"> { let verifier = [{ NegOp::check(ir) }]; }",
            "Calc_Neg‸Op",
            "New",
            "may also be meant at",
        ),
        (shared, "\"$‸x attr", "y", "stands for 2 declarations"),
        (shared, "I32:$‸x", "y", "would have errors"),
        (unused, "I32:$‸x", "y", "may also be meant at"),
        (code, "$l‸hs", "left", "may call an accessor"),
        (pasted, "$l‸hs", "left", "is computed"),
    ];
    let (mut editor, _folder) = start(&[]);
    for (more, marked, new, reason) in cases {
        let is_plain = !more.is_empty() && !more.contains("Calc") && !marked.contains("Calc");
        editor.type_in("a.td", &if is_plain { more.to_owned() } else { format!("{HEAD}{NEG}{more}") });
        let outcome = editor.rename("a.td", marked, new);
        assert!(outcome.as_ref().is_err_and(|it| it.contains(reason)), "{marked} in {more}: {outcome:?}");
    }
}
