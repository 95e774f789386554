//! Diagnostics, fixes, completion, hover and navigation in a spec of one file.

use super::*;

#[test]
fn a_diagnostic_has_its_code_its_help_and_its_related_places() {
    let (mut editor, _folder) = start(&[("a.td", "not what the editor has")]);
    let found = editor.check("a.td", &format!("{HEAD}{NEG}def Calc_OtherOp : Calc_Op<\"neg\">;\n"));
    let [error] = &found[..] else { panic!("{found:?}") };
    assert_eq!((&error["severity"], &error["range"]["start"]["line"]), (&json!(1), &json!(10)));
    assert!(error["message"].as_str().unwrap().ends_with("\nhelp: rename one of them"), "{error}");
    assert_eq!(editor.places(&json!([error["relatedInformation"][0]["location"]])), ["a.td:5:\"neg\""]);

    let found = editor.check("a.td", "dump \"hello\";");
    assert_eq!((codes(&found), &found[0]["severity"]), (vec!["W0101"], &json!(2)));
}

#[test]
fn a_suggestion_is_a_quick_fix() {
    let (mut editor, _folder) = start(&[]);
    let mistakes = [
        ("ins AnyFloat", "ins AnyFlaot"),
        ("*/ Calc_Op", "*/ Calc_Opp"),
        ("let summary", "let sumary"),
        ("let summary", "string sumary"),
        ("OpBase.td", "OpBsae.td"),
        ("\"output\"]", "\"outptu\"]"),
        ("type($input)", "type($inptu)"),
        ("type($input)", "tpye($input)"),
        ("\"$input attr", "\"input attr"),
        ("`:`", ":"),
        ("sign\";", "sign\""),
        ("(outs", "(ins"),
        (":$output", ":output"),
        ("[AllTypesMatch<[\"input\", \"output\"]>]", "AllTypesMatch<[\"input\", \"output\"]>"),
    ];
    for (right, wrong) in mistakes {
        let found = editor.check("a.td", &calc(right, wrong));
        assert_eq!(editor.fixes("a.td", &found[0]), [calc("", "")], "{wrong}");
    }
    let sided = format!(
        r#"{HEAD}include "mlir/IR/EnumAttr.td"
        def Side : I32EnumAttr<"Side", "", [I32EnumAttrCase<"Left", 0>]>;
        def A : Calc_Op<"a"> {{ let arguments = (ins DefaultValuedAttr<Side, "Side::Left">:$side); }}"#
    );
    let found = editor.check("a.td", &sided.replace("::Left", "::Lfet"));
    assert_eq!(editor.fixes("a.td", &found[0]), [sided]);
    // A name that is computed has no place to edit.
    let found = editor.check("a.td", &calc("\"output\"]", "!tolower(\"OUTPTU\")]"));
    assert!(found[0]["message"].as_str().unwrap().contains("did you mean `output`"));
    assert_eq!(editor.fixes("a.td", &found[0]), [""; 0]);
}

#[test]
fn positions_count_utf_16_in_any_encoding_of_lines() {
    let (mut editor, _folder) = start(&[]);
    let right = "\u{feff}class /* 𝛑ö */ Base; def A : Base;\r\n\r\ndef /* 𝛑 */ B : Base;\r\n";
    for (from, to) in [("A : Base", "A : Bsae"), ("B : Base", "B : Bsae")] {
        let wrong = right.replace(from, to);
        let found = editor.check("a.td", &wrong);
        assert_eq!(excerpt(&wrong, &found[0]["range"]), "Bsae");
        assert_eq!(editor.fixes("a.td", &found[0]), [right]);
    }
    editor.check("a.td", right);
    assert_eq!(editor.references("a.td", "*/ ‸Base"), ["a.td:1:Base", "a.td:3:Base"]);
    assert_eq!(editor.rename("a.td", "B : Base‸", "Root").unwrap()["a.td"], right.replace("Base", "Root"));
}

/// The text that each item gives, best first, of those that start with what they replace.
fn completions(editor: &mut Editor, marked: &str) -> Vec<String> {
    let text = marked.replace('‸', "");
    editor.type_in("a.td", &text);
    let mut items = list(&editor.ask("completion", "a.td", marked, json!({})).unwrap()).to_vec();
    items.retain(|it| it["label"].as_str().unwrap().starts_with(excerpt(&text, &it["textEdit"]["range"])));
    items.sort_by_key(|it| it["sortText"].as_str().or(it["label"].as_str()).unwrap().to_owned());
    items.iter().map(|it| it["textEdit"]["newText"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn completion_works_in_a_file_that_does_not_parse() {
    let (mut editor, _folder) = start(&[("more.td", ""), ("more/deep.td", ""), ("more.txt", "")]);
    let cases: [(&str, &str, &[&str]); 16] = [
        ("AnyFloat:$input);", "AnySignlessIntegerO‸", &["AnySignlessIntegerOrIndex"]),
        ("let summary = \"changes the sign\";", "let hasFol‸", &["hasFolder"]),
        ("*/ Calc_Op<\"neg\", [", "*/ Calc_‸ [", &["Calc_Op"]),
        ("[AllTypesMatch<", "[Commu‸ <", &["Commutative"]),
        ("\"output\"]>]> {", "\"‸", &["input", "output"]),
        ("\"output\"]>]>", "\"o‸\"]>]>", &["output"]),
        ("type($input)\";", "type($‸", &["input", "output"]),
        ("type($input)\"", "type($o‸)\"", &["output"]),
        ("\"$input attr-dict `:` type($input)\"", "[{ $input attr-d‸ }]", &["attr-dict", "attr-dict-with-keyword"]),
        ("changes the sign", "changes ‸", &[]),
        ("the calculator.", "the Calc‸", &[]),
        ("mnemonic, traits>;", "mnem‸", &["mnemonic"]),
        ("mnemonic, traits>;", "!listcon‸", &["!listconcat"]),
        ("mnemonic, traits>;", "Calc_Dialect.nam‸", &["name"]),
        ("mlir/IR/OpBase.td\"", "mlir/IR/OpB‸", &["mlir/IR/OpBase.td"]),
        ("mlir/IR/OpBase.td\"", "mor‸\"", &["more.td", "more/"]),
    ];
    for (from, to, expected) in cases {
        assert_eq!(completions(&mut editor, &calc(from, to)), expected, "{to}");
    }
    let inherited = "class Unary<string name> : Calc_Op<name> { let arguments = (ins I32:$operand); }\n\
                     def Abs : Unary<\"abs\"> { let results = (outs I32:$size); let assemblyFormat = \"$‸";
    assert_eq!(completions(&mut editor, &format!("{HEAD}{inherited}")), ["operand", "size"]);

    let ranked = completions(&mut editor, &format!("{HEAD}def A : Calc_Op<\"a\"> {{ let regions = (region Any‸"));
    assert_eq!(ranked[0], "AnyRegion");
    assert!(ranked.iter().any(|it| it == "AnyType"));
}

fn hover(editor: &mut Editor, marked: &str) -> String {
    editor.ask("hover", "a.td", marked, json!({})).unwrap()["contents"]["value"].as_str().unwrap().to_owned()
}

#[test]
fn hover_shows_summaries_parameters_syntax_and_rust() {
    let (mut editor, _folder) = start(&[]);
    let costed =
        "def Costed : OpInterface<\"Costed\"> { let methods = [InterfaceMethod<\"\", \"u32\", \"getCost\">]; }\n";
    let text = calc("def Calc_NegOp", &format!("{costed}def Calc_NegOp"))
        .replace("\"output\"]>]", "\"output\"]>, DeclareOpInterfaceMethods<Costed>]")
        .replace("$input attr-dict", "custom<SignedValue>($input) attr-dict")
        .replace("let summary", "let hasFolder = 1; let summary");
    assert_eq!(editor.check("a.td", &text), NONE);

    assert!(hover(&mut editor, "ins Any‸Float").ends_with("floating-point"));
    assert_eq!(hover(&mut editor, "type(‸$input)"), "The operand `input` of `calc.neg`: floating-point");
    assert_eq!(
        hover(&mut editor, "*/ Calc‸_Op"),
        "```tablegen\nclass Calc_Op<string mnemonic, list<Trait> traits = []> : Op<Calc_Dialect, mnemonic, traits>\n```\n\n\
         An op of the calculator.\n"
    );
    let op = hover(&mut editor, "Calc_Neg‸Op");
    for expected in [
        "Changes the sign.",
        "calc.neg custom<SignedValue>($input) attr-dict `:` type($input)",
        "impl NegOp {\n    pub fn build(b: &mut Builder<'_>, input: impl IntoValue) -> NegOp;",
        "    pub fn input(self, ir: &Ir) -> Value;",
        "impl opsmith::Fold for NegOp {\n    fn fold(self, f: &mut Folder<'_>) -> Option<Folded>;\n}",
        "impl Costed for NegOp {\n    fn cost(self, ir: &Ir) -> u32;\n}",
        "`parse_signed_value` and `print_signed_value`",
    ] {
        assert!(op.contains(expected), "{expected}\nis not in\n{op}");
    }

    // A statement that does not parse takes nothing from the others, and its own words still have a meaning.
    editor.check("a.td", &format!("{text}def Broken : Calc_Op<\"b\"> {{ let arguments = (ins F32"));
    assert_eq!(hover(&mut editor, "Calc_Neg‸Op"), op);
    assert!(hover(&mut editor, "ins F‸32").contains("32-bit float"));
}

#[test]
fn each_kind_of_name_has_a_definition() {
    let text = "class Late;\nclass Early<Late late> { int size = 1; }\nclass Late { int width = 8; }\n\
                deftype Count = int;\ndefvar limit = 4;\n\
                multiclass Pair<Count n> { def _a : Late { let width = !add(n, limit); } }\n\
                defm P : Pair<n = 2>;\ndef Last : Early<P_a> { let size = !foldl(0, [1], sum, x, !add(sum, P_a.width)); }";
    let (mut editor, _folder) = start(&[]);
    assert_eq!(codes(&editor.check("a.td", text)), [""; 0]);
    let cases = [
        ("<La‸te late", "a.td:3:Late"),
        ("<Co‸unt", "a.td:4:Count"),
        ("n, li‸mit", "a.td:5:limit"),
        ("add(‸n", "a.td:6:n"),
        ("<‸n = 2", "a.td:6:n"),
        (": Pa‸ir", "a.td:6:Pair"),
        ("Early<P‸_a", "a.td:6:_a"),
        ("let si‸ze", "a.td:2:size"),
        ("add(su‸m", "a.td:8:sum"),
        (".wid‸th", "a.td:3:width"),
    ];
    for (marked, expected) in cases {
        assert_eq!(editor.definition("a.td", marked), [expected]);
    }
}

#[test]
fn the_names_of_an_op_lead_to_its_arguments_and_are_in_the_outline() {
    let (mut editor, _folder) = start(&[]);
    editor.check("a.td", &calc("", ""));
    assert_eq!(editor.definition("a.td", "\"$in‸put attr"), ["a.td:7:input"]);
    assert_eq!(editor.definition("a.td", "\"out‸put\""), ["a.td:8:output"]);
    assert_eq!(editor.references("a.td", ":$in‸put"), ["a.td:5:input", "a.td:9:input", "a.td:9:input"]);

    let outline = editor.ask("documentSymbol", "a.td", "‸", json!({})).unwrap();
    let names = |symbols: &Value| list(symbols).iter().map(|it| it["name"].clone()).collect::<Vec<_>>();
    assert_eq!(names(&outline), ["Calc_Dialect", "Calc_Op", "Calc_NegOp"]);
    assert_eq!(names(&outline[2]["children"]), ["$input", "$output"]);
    assert_eq!((excerpt(&calc("", ""), &outline[2]["range"]), &outline[2]["detail"]), (NEG.trim(), &json!("calc.neg")));
}

#[test]
fn the_prelude_opens_as_a_file_that_can_be_explored() {
    let (mut editor, _folder) = start(&[]);
    editor.check("a.td", &calc("", ""));
    assert!(editor.definition("a.td", "mlir/IR/Op‸Base")[0].ends_with("/mlir/IR/OpBase.td:1:"));
    let found = editor.definition("a.td", ": O‸p<").remove(0);
    let (path, place) = found.split_once(':').unwrap();
    assert!(path.ends_with("/mlir/IR/OpBase.td") && place.ends_with(":Op"), "{found}");
    assert!(fs::metadata(path).unwrap().permissions().readonly());

    assert_eq!(codes(&editor.open(path)), [""; 0]);
    assert!(editor.definition(path, "Op<Dia‸lect")[0].contains("/mlir/IR/DialectBase.td:"));
    assert!(editor.references(path, "class O‸p<").contains(&"a.td:4:Op".to_owned()));
}
