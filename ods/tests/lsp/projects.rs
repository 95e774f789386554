//! Specs of several files, whose options come from `dialect!` calls or from `tablegen_compile_commands.yml`.

use std::process::Command;

use super::*;

fn manifest(name: &str, rest: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\n{rest}")
}

const SIGN: &str = r#"include "calc.td"
include "shared.td"
def Sign_Dialect : Dialect { let name = "sign"; }
class Sign_Op<string name> : Op<Sign_Dialect, name>;
include "ops.td"
dump "allowed";
"#;
const OPS: &str =
    "def Sign_AbsOp : Sign_Op<\"abs\"> { let arguments = (ins Number:$x); }\ndef Calc_Extra : Calc_Op<\"e\">;\n";
const TOP: &str = "include \"sign/sign.td\"\ndef Sign_TopOp : Sign_Op<\"top\">;\n";

/// A crate whose `top` uses its `sign`, which uses the spec of a crate outside the workspace.
fn crate_with_uses() -> (Editor, TempDir) {
    start(&[
        ("calc/Cargo.toml", &manifest("calc", "")),
        ("calc/src/lib.rs", "mod inner { opsmith::dialect!(\"src/calc.td\"); }\npub use inner::*;"),
        ("calc/src/calc.td", &calc("", "")),
        ("app/Cargo.toml", &manifest("app", "[dependencies]\nmy-calc = { path = \"../calc\", package = \"calc\" }")),
        ("app/src/lib.rs", "mod sign;\nfn unfinished( ) -> {}\n#[path = \"above.rs\"] pub mod top;"),
        (
            "app/src/sign/mod.rs",
            "// dialect!(\"no.td\");\nopsmith::dialect!(\"sign.td\", uses = [my_calc], include = [\"specs\"], allow = [\"dump\"]);",
        ),
        ("app/src/sign/sign.td", SIGN),
        ("app/src/sign/ops.td", OPS),
        ("app/specs/shared.td", "def Number : AnyTypeOf<[I32, F32]>;"),
        (
            "app/src/above.rs",
            "use crate::{sign as below};\nopsmith::dialect!(\"src/top.td\", uses = [below], allow = [\"dump\"]);",
        ),
        ("app/src/top.td", TOP),
    ])
}

#[test]
fn a_fragment_is_checked_with_the_options_of_the_call_that_reaches_it() {
    let (mut editor, _folder) = crate_with_uses();
    let (ops, sign, top) = ("app/src/sign/ops.td", "app/src/sign/sign.td", "app/src/top.td");
    assert_eq!(editor.open(ops), NONE);
    assert_eq!(editor.open(top), NONE);
    assert_eq!(editor.definition(ops, "Num‸ber"), ["app/specs/shared.td:1:Number"]);
    assert_eq!(editor.definition(ops, ": Calc‸_Op"), ["calc/src/calc.td:4:Calc_Op"]);
    assert_eq!(editor.definition(top, "sign/si‸gn.td"), [format!("{sign}:1:")]);
    assert_eq!(editor.references(ops, ": Sign‸_Op"), [format!("{ops}:1:Sign_Op"), format!("{top}:2:Sign_Op")]);

    let found = editor.check(ops, &OPS.replace("Number", "Numbre"));
    assert_eq!(codes(&found), ["E0105"]);
    assert_eq!(editor.fixes(ops, &found[0]), [OPS]);
    // The spec that uses this one no longer compiles, and says where the mistake is.
    let (_, found) = editor.next_published(top);
    assert_eq!(editor.places(&json!([found[0]["relatedInformation"][0]["location"]])), [format!("{ops}:1:Numbre")]);
    assert_eq!(codes(&editor.check(ops, OPS)), [""; 0]);
    assert_eq!(codes(&editor.next_published(top).1), [""; 0]);
}

#[test]
fn rename_reaches_the_specs_that_use_a_file_and_spares_dependencies() {
    let (mut editor, _folder) = crate_with_uses();
    editor.open("app/src/top.td");
    let renamed = |name: &str, text: &str| (format!("app/src/{name}"), text.replace("Sign_Op", "Base"));
    let expected = BTreeMap::from([renamed("sign/ops.td", OPS), renamed("sign/sign.td", SIGN), renamed("top.td", TOP)]);
    assert_eq!(editor.rename("app/src/sign/ops.td", ": Sign‸_Op", "Base"), Ok(expected));
    let refused = editor.rename("app/src/sign/ops.td", ": Calc‸_Op", "Base");
    assert_eq!(refused.unwrap_err(), "`Calc_Op` is named in the dependency `calc`");
}

#[test]
fn a_closed_file_has_its_errors_shown_only_while_its_spec_is_open() {
    let (mut editor, _folder) = crate_with_uses();
    let (ops, sign) = ("app/src/sign/ops.td", "app/src/sign/sign.td");
    assert_eq!(codes(&editor.check(sign, &SIGN.replace("class Sign_Op", "class Other"))), [""; 0]);
    assert_eq!(codes(&editor.next_published(ops).1), ["E0106"]);
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri(sign) } }));
    assert_eq!(codes(&editor.next_published(ops).1), [""; 0]);
}

#[test]
fn a_change_to_the_call_is_followed() {
    let cpp = calc("let summary", "let extraClassDeclaration = [{ int64_t size() const; }]; let summary");
    let (mut editor, folder) = start(&[
        ("Cargo.toml", &manifest("one", "")),
        ("src/lib.rs", "opsmith::dialect!(\"a.td\", uses = [crate::gone]);"),
        ("a.td", &cpp),
    ]);
    let found = editor.open("a.td");
    assert_eq!(found[0]["code"], "E0801");
    assert!(found[1]["message"].as_str().unwrap().starts_with("`uses` names `crate::gone`"));
    fs::write(folder.path().join("src/lib.rs"), "opsmith::dialect!(\"a.td\", foreign);").unwrap();
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(codes(&editor.next_published("a.td").1), [""; 0]);
}

#[test]
fn a_used_spec_is_found_in_a_registry() {
    let (mut editor, folder) = start(&[
        (".cargo/config.toml", "source.crates-io.replace-with = \"here\"\nsource.here.directory = \"vendor\""),
        ("vendor/calc/.cargo-checksum.json", "{ \"files\": {} }"),
        ("vendor/calc/Cargo.toml", &manifest("calc", "")),
        ("vendor/calc/src/lib.rs", "pub mod ops { opsmith::dialect!(\"src/calc.td\"); }"),
        ("vendor/calc/src/calc.td", &calc("", "")),
        ("Cargo.toml", &manifest("app", "[dependencies]\ncalc = \"0.1\"")),
        ("src/main.rs", "opsmith::dialect!(\"src/a.td\", uses = [calc::ops]);"),
        ("src/a.td", "include \"calc.td\"\ndef Calc_MoreOp : Calc_Op<\"more\">;"),
    ]);
    assert!(editor.open("src/a.td").iter().any(|it| it["message"].as_str().unwrap().ends_with("run `cargo fetch`")));
    assert!(!folder.path().join("Cargo.lock").exists());
    let mut cargo = Command::new(env!("CARGO"));
    assert!(cargo.args(["fetch", "--offline", "--quiet"]).current_dir(folder.path()).status().unwrap().success());
    assert_eq!(editor.open("src/a.td"), NONE);
    assert_eq!(editor.definition("src/a.td", ": Calc‸_Op"), ["vendor/calc/src/calc.td:4:Calc_Op"]);
}

#[test]
fn compile_commands_give_the_root_and_the_include_folders() {
    let commands = "--- !FileInfo:\n  filepath: \"../src/root.td\"\n  includes: \"../copy;../lib\"\n";
    let (mut editor, folder) = start(&[
        ("build/tablegen_compile_commands.yml", commands),
        ("lib/head.td", HEAD),
        ("src/root.td", "include \"head.td\"\ninclude \"neg.td\""),
        ("src/neg.td", NEG),
    ]);
    let mut program = Command::new(env!("CARGO_BIN_EXE_opsmith-tblgen"));
    assert!(program.arg("--emit-prelude").arg(folder.path().join("copy")).status().unwrap().success());
    assert_eq!(editor.open("src/neg.td"), NONE);
    assert_eq!(editor.definition("src/neg.td", "Calc‸_Op"), ["lib/head.td:4:Calc_Op"]);
    assert!(!editor.definition("src/neg.td", "Any‸Float")[0].starts_with("copy/"));
}

#[test]
fn without_a_project_a_fragment_is_part_of_the_open_file_that_includes_it() {
    let (mut editor, _folder) = start(&[("root.td", "class Base;\ninclude \"part.td\""), ("part.td", "def A : Base;")]);
    assert_eq!(codes(&editor.open("part.td")), ["E0106"]);
    assert_eq!(editor.open("root.td"), NONE);
    assert_eq!(editor.next_published("part.td").1, NONE);
    assert_eq!(editor.check("part.td", "def B : Base;"), NONE);
}

#[test]
fn a_name_that_is_inherited_from_a_used_spec_leads_there() {
    let base = format!("{HEAD}class Unary<string name> : Calc_Op<name> {{ let arguments = (ins I32:$x); }}");
    let top = "include \"base.td\"\ndef Calc_AbsOp : Unary<\"abs\"> { let assemblyFormat = \"$x attr-dict\"; }";
    let (mut editor, _folder) = start(&[
        ("Cargo.toml", &manifest("one", "")),
        ("src/lib.rs", "mod base { dialect!(\"base/base.td\"); }\ndialect!(\"top.td\", uses = [base]);"),
        ("base/base.td", &base),
        ("top.td", top),
    ]);
    assert_eq!(editor.definition("top.td", "$‸x"), ["base/base.td:5:x"]);
    let renamed = |name: &str, text: &str| (name.to_owned(), text.replace("$x", "$y"));
    let expected = BTreeMap::from([renamed("base/base.td", &base), renamed("top.td", top)]);
    assert_eq!(editor.rename("top.td", "$‸x", "y"), Ok(expected));
}
