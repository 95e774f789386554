//! `opsmith-tblgen` as a user runs it.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Folder {
        let folder = TempDir::new().unwrap();
        for (name, contents) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        Folder(folder)
    }

    /// The status, the output and the messages.
    fn run(&self, arguments: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_opsmith-tblgen"));
        let output = command.args(arguments.split(' ')).current_dir(self.0.path()).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn records_are_dumped_as_json() {
    let folder = Folder::with(&[
        ("a.td", b"\xEF\xBB\xBFinclude \"b.td\"\r\n#ifdef ON\r\ndef A : B { dag d = (A 0b10:$x); code c = [{\r\n}]; }\r\n#endif"),
        ("lib/b.td", b"class B { int n; }"),
    ]);
    let (status, output, messages) = folder.run("--dump-json -Ilib -D ON a.td");
    assert_eq!((status, messages.as_str()), (0, ""));
    let operator = json!({"def": "A", "kind": "def", "printable": "A"});
    let expected = json!({
        "!instanceof": {"B": ["A"]},
        "!tablegen_json_version": 1,
        "A": {
            "!anonymous": false, "!fields": [], "!locs": ["a.td:3"], "!name": "A", "!superclasses": ["B"],
            "c": "\n",
            "d": {"args": [[[0, 1], "x"]], "kind": "dag", "operator": operator, "printable": "(A { 1, 0 }:$x)"},
            "n": null,
        },
    });
    assert_eq!(serde_json::from_str::<Value>(&output).unwrap(), expected);
}

#[test]
fn the_output_is_replaced_only_on_success() {
    let folder = Folder::with(&[("wrong.td", b"def A : B;"), ("right.td", b""), ("out", b"old")]);
    assert_eq!(folder.run("--dump-json wrong.td -o out").0, 1);
    assert_eq!(folder.read("out"), "old");
    assert_eq!(folder.run("--dump-json right.td -o right.td").0, 0);
    assert_eq!(folder.read("right.td"), "{\"!instanceof\":{},\"!tablegen_json_version\":1}\n");
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 3);
}

#[test]
fn the_options_of_build_files_are_accepted() {
    let folder = Folder::with(&[
        ("a.td", br#"include "mlir/Pass/PassBase.td" include "b c.td""#),
        ("lib/b c.td", br#"def Tidy : Pass<"tidy">;"#),
    ]);
    let path = folder.0.path().join("out.md");
    let is_written = |flag: &str| {
        let _ = fs::File::options().append(true).open(&path).and_then(|it| it.set_modified(std::time::UNIX_EPOCH));
        assert_eq!(folder.run(&format!("-gen-pass-doc -I lib a.td {flag} -o out.md -d out.d")).0, 0);
        fs::metadata(&path).unwrap().modified().unwrap() != std::time::UNIX_EPOCH
    };
    let flags = ["--write-if-changed", "-write-if-changed", "--write-if-changed=false"];
    assert_eq!(flags.map(is_written), [true, false, true]);
    assert_eq!(folder.read("out.md"), "### `--tidy` (`Tidy`)\n\nThe pass `tidy`.\n");
    assert_eq!(folder.read("out.d"), format!("out.md: lib{}b\\ c.td\n", std::path::MAIN_SEPARATOR));
    assert_eq!(folder.run("-gen-pass-doc -I lib a.td -d out.d").0, 2);
    let unknown = ["-dialect=toy", "-on-deprecated=none"];
    assert_eq!(unknown.map(|flag| folder.run(&format!("-gen-doc -Ilib a.td {flag} -o out.md")).0), [2, 2]);
}

#[test]
fn the_passes_of_a_foreign_spec_get_docs_and_no_rust() {
    let spec = br#"include "mlir/Pass/PassBase.td"
        def Tile : Pass<"tile", "func::FuncOp"> {
          let constructor = "createTile()";
          let dependentDialects = ["scf::SCFDialect"];
          let options = [Option<"order", "order", "::my::Order", "::my::Order::Any", "which first", "cl::Hidden">];
        }"#;
    let folder = Folder::with(&[("a.td", spec)]);
    let (status, page, messages) = folder.run("--foreign --gen-pass-doc a.td");
    assert_eq!((status, messages.as_str()), (0, ""));
    assert!(page.contains("| `order` | `::my::Order` | `::my::Order::Any` | which first |"), "{page}");
    let (status, rust, _) = folder.run("--foreign --gen-rust a.td");
    assert_eq!((status, rust.contains("Tile")), (0, false));
    assert!(folder.run("--porting-report a.td").1.contains("the pass `tile`"));
}

#[test]
fn messages_can_be_json() {
    let (status, _, messages) =
        Folder::with(&[("a.td", b"class Base;\ndef A : Bse;")]).run("a.td --message-format=json");
    let mut message: Value = serde_json::from_str(&messages).unwrap();
    assert!(message["rendered"].take().as_str().unwrap().contains(" --> a.td:2:9\n"));
    let span = json!({
        "file_name": "a.td", "line_start": 2, "column_start": 9, "line_end": 2, "column_end": 12,
        "is_primary": true, "label": null,
    });
    let expected = json!({
        "code": "E0106", "level": "error", "message": "there is no class named `Bse`", "spans": [span],
        "notes": [], "help": ["did you mean `Base`?"], "rendered": null,
    });
    assert_eq!((status, message), (1, expected));
}

#[test]
fn the_last_level_of_a_warning_counts() {
    let folder = Folder::with(&[("a.td", b"dump \"hello\";")]);
    let run = |flags: &str| {
        let (status, output, messages) = folder.run(&format!("--dump-json a.td {flags}"));
        (status, !output.is_empty(), messages.lines().next().unwrap_or("").to_owned())
    };
    assert_eq!(run("--color=never"), (0, true, "warning[W0101]: hello".to_owned()));
    assert_eq!(run("--deny warnings --allow dump"), (0, true, String::new()));
    assert_eq!(run("--allow dump --deny W0101"), (1, false, "error[W0101]: hello".to_owned()));
}

#[test]
fn unreadable_input_is_refused_and_wrong_usage_has_its_own_status() {
    let folder = Folder::with(&[("wide.td", b"\xFF\xFEd\0"), ("lib/b.td", b"")]);
    let (status, _, messages) = folder.run("wide.td");
    let refusal = "error[E0103]: cannot read `wide.td`: byte 0xFF at line 1, column 1 is not UTF-8; save it as UTF-8";
    assert_eq!((status, messages.lines().next()), (1, Some(refusal)));
    assert_eq!(["absent.td", "lib"].map(|input| folder.run(input).0), [1, 1]);
    assert_eq!(
        ["--check --dump-json wide.td", "--explain E9999", "--allow E0101"].map(|flags| folder.run(flags).0),
        [2; 3]
    );
    assert!(folder.run("--explain e0101").1.starts_with("## E0101: The text is not valid TableGen\n"));
}

#[test]
fn an_include_in_another_encoding_is_refused_at_its_place() {
    let folder = Folder::with(&[("a.td", b"\n\tinclude \"b.td\""), ("b.td", b"// \xE9")]);
    let (status, _, messages) = folder.run("a.td");
    let refusal = "error[E0103]: cannot read `b.td`: byte 0xE9 at line 1, column 4 is not UTF-8; \
        save it as UTF-8\n --> a.td:2:10\n";
    assert_eq!((status, messages.get(..refusal.len())), (1, Some(refusal)));
}

#[test]
fn a_reader_that_leaves_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_opsmith-tblgen"));
    let output = command.args(["--explain", "E0101"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_written_prelude_replaces_only_itself() {
    let folder = Folder::with(&[("llvm/mlir/IR/Traits.td", b"// MLIR's")]);
    let refusal = "error: `llvm/mlir/IR/Traits.td` exists and is not a copy of the prelude; nothing was written\n";
    assert_eq!(folder.run("--emit-prelude llvm"), (1, String::new(), refusal.to_owned()));
    assert_eq!(fs::read_dir(folder.0.path().join("llvm/mlir/IR")).unwrap().count(), 1);

    assert_eq!([0, 1].map(|_| folder.run("--emit-prelude a/b").0), [0, 0]);
    let written = folder.read("a/b/mlir/IR/OpBase.td");
    assert_eq!(written.split_once('\n').unwrap().1, include_str!("../prelude/mlir/IR/OpBase.td"));
}

#[test]
fn a_new_crate_has_a_right_spec_and_overwrites_nothing() {
    let folder = Folder::with(&[("old/Cargo.toml", b"mine")]);
    assert_eq!(
        folder.run("--new old"),
        (1, String::new(), "error: `old` already exists; nothing was written\n".into())
    );
    assert_eq!(folder.read("old/Cargo.toml"), "mine");
    assert_eq!(["Big", "2d", "fn", "func", "a\"b", ".."].map(|name| folder.run(&format!("--new {name}")).0), [2; 6]);

    assert_eq!(folder.run("--new old/my-ops --opsmith file:///a\"{{package}}").0, 0);
    let dependency = r#"opsmith = { git = "file:///a\"{{package}}", features = ["testing"] }"#;
    assert!(!folder.read("old/my-ops/Cargo.toml").contains("dev-dependencies"), "tests would build opsmith again");
    assert!(folder.read("old/my-ops/Cargo.toml").lines().any(|line| line == dependency));
    assert!(folder.read("old/my-ops/src/bin/my-ops-opt.rs").contains("my_ops::registry()"));
    assert_eq!(folder.run("old/my-ops/src/my_ops.td"), (0, String::new(), String::new()));
}

#[test]
fn the_items_of_a_used_spec_are_not_documented() {
    let folder = Folder::with(&[
        ("src/a/a.td", br#"include "mlir/IR/OpBase.td" def A : Dialect { let name = "a"; } def XOp : Op<A, "x">;"#),
        ("src/b/ops.td", br#"def YOp : Op<B, "y">;"#),
        ("src/b/b.td", br#"include "a/a.td" def B : Dialect { let name = "b"; } include "ops.td""#),
    ]);
    let titles = |flag: &str| {
        let (_, page, _) = folder.run(&format!("--gen-doc src/b/b.td {flag} src"));
        page.lines().filter(|line| line.starts_with("### ")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(titles("-I"), "### `a.x` (`XOp`) ### `b.y` (`YOp`)");
    assert_eq!(titles("--uses"), "### `b.y` (`YOp`)");
}

#[test]
fn the_program_describes_itself() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("--version").1, format!("opsmith-tblgen {}\n", env!("CARGO_PKG_VERSION")));
    assert!(folder.run("--help").1.contains("--emit-prelude <DIR>"));
    assert!(folder.run("--completions fish").1.contains("complete -c opsmith-tblgen -l gen-doc"));
}

/// Compares `docs/dialects` and the reference of passes with what the program writes, or with `OPSMITH_BLESS=1` updates it.
#[test]
fn the_references_of_the_bundled_dialects_are_current() {
    const INTRODUCTION: &str = include_str!("dialects.md");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let generate = |arguments: &[&str]| {
        let output =
            Command::new(env!("CARGO_BIN_EXE_opsmith-tblgen")).args(arguments).current_dir(&root).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{arguments:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let names = fs::read_dir(root.join("dialects/src")).unwrap().map(|entry| entry.unwrap().file_name());
    let specs = names.map(|name| (name.display().to_string(), format!("dialects/src/{0}/{0}.td", name.display())));
    let mut specs: Vec<_> = specs.filter(|(_, spec)| root.join(spec).is_file()).collect();
    specs.push(("builtin".into(), "runtime/src/builtin/builtin.td".into()));
    specs.sort();

    let table = generate(&["--gen-stats", "dialects/src/all.td", "-I", "dialects/src"]);
    let links: Vec<_> = specs.iter().map(|(name, _)| format!("[{name}]({name}.md)")).collect();
    assert_eq!(table.lines().count(), 2 + specs.len(), "all.td must include every bundled dialect");
    let index = INTRODUCTION.replace("LINKS", &links.join(", ")).replace("TABLE\n", &table);
    let pages =
        specs.iter().map(|(name, spec)| (name.as_str(), generate(&["--gen-doc", spec, "--uses", "dialects/src"])));

    let passes = ["runtime/src/transform/passes/passes.td", "dialects/src/all.td"];
    let [generic, of_dialects] = passes.map(|spec| generate(&["--gen-pass-doc", spec, "-I", "dialects/src"]));
    let passes = include_str!("passes.md").replace("GENERIC\n", &generic).replace("DIALECTS\n", &of_dialects);

    let mut stale = Vec::new();
    for (name, text) in pages.chain([("README", index), ("../pass-reference", passes)]) {
        let path = root.join(format!("docs/dialects/{name}.md"));
        if std::env::var_os("OPSMITH_BLESS").is_some() {
            fs::write(path, text).unwrap();
        } else if !fs::read_to_string(path).is_ok_and(|known| known.replace("\r\n", "\n") == text) {
            stale.push(name);
        }
    }
    assert!(stale.is_empty(), "{stale:?} in docs/dialects: rerun with OPSMITH_BLESS=1 and review the change");
}

#[test]
fn the_readme_shows_a_right_spec_and_the_error_in_a_wrong_one() {
    let read =
        |path| fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap().replace("\r\n", "\n");
    let (readme, spec) = (read("../README.md"), read("../tests/src/calc.td"));
    assert!(readme.contains(&format!("```tablegen\n{spec}```")));
    let wrong = spec.replace("AnyFloat:$sum", "Index:$sum");
    let (_, _, messages) = Folder::with(&[("src/calc.td", wrong.as_bytes())]).run("src/calc.td");
    let (error, _) = messages.split_once("\n\n").unwrap();
    assert!(readme.contains(&format!("```text\n{error}\n```")), "{error}");
}
