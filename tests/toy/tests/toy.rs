//! The toy dialect's file tests, and the demo that the README starts with.

use std::process::Command;

use opsmith::opt::Tool;

#[test]
fn files() {
    opsmith::testing::run_folder(toy::registry(), "tests/files");
    opsmith::testing::run_folder(toy::registry(), "tests/hooks");
}

#[test]
fn the_demo_prints_what_it_should() {
    let output = Command::new(env!("CARGO_BIN_EXE_toy")).output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8(output.stdout).unwrap(), include_str!("demo.txt"));
}

/// The toy dialect from its spec alone.
fn loaded() -> Tool {
    let mut registry = opsmith::Registry::new();
    opsmith_dialects::func::register(&mut registry);
    registry.load("src/toy.td", &opsmith::LoadOptions::new()).unwrap();
    Tool::new(registry)
}

#[test]
fn the_loaded_spec_agrees_with_the_compiled_one() {
    let (compiled, loaded) = (Tool::new(toy::registry()), loaded());
    opsmith::testing::run_folder(loaded.clone(), "tests/files");
    for path in opsmith::testing::files("tests/files").unwrap() {
        let text = std::fs::read_to_string(&path).unwrap();
        for flag in ["--mlir-print-op-generic", "--mlir-print-debuginfo", "--cse", "--canonicalize"] {
            let flags = [flag, "--split-input-file"];
            assert_eq!(compiled.run(flags, &text), loaded.run(flags, &text), "{path:?} {flag}");
        }
    }
}

/// Each of these files tests Rust that is written by hand.
#[test]
fn the_loaded_spec_has_no_hooks() {
    let paths = opsmith::testing::files("tests/hooks").unwrap();
    let passed: Vec<bool> = paths.iter().map(|path| opsmith::testing::run_file(&loaded(), path).is_ok()).collect();
    assert_eq!(passed, [false; 3]);
}

#[test]
fn loading_says_what_it_cannot_enforce() {
    let tool = Tool::new(opsmith::Registry::new());
    let outcome = tool.run(["--load=src/toy.td", "--show-unenforced", "--show-dialects"], "");
    assert_eq!(outcome.stdout, "Available Dialects: builtin,toy\n");
    let (place, what) = outcome.stderr.split_once(": ").unwrap();
    assert_eq!((&place[..11], what), ("src/toy.td:", "not enforced: the verifier of `toy.transpose`\n"));

    let twice = Tool::new(toy::registry()).run(["--load=src/toy.td"], "");
    assert_eq!(twice.stderr, "error: cannot load `src/toy.td`: another dialect named 'toy' is already registered\n");
}

#[test]
fn a_loaded_spec_builds_on_a_compiled_one() {
    let spec = r#"include "arith/base.td" include "toy.td"
        def My_Dialect : Dialect { let name = "my"; }
        def My_NormOp : Op<My_Dialect, "norm", [Pure]> {
          let arguments = (ins Toy_Matrix:$x, Arith_FastMathAttr:$flags);
          let assemblyFormat = "$x $flags attr-dict `:` type($x)";
        }"#;
    let mut registry = toy::registry();
    registry.load_text("my.td", spec, &opsmith::LoadOptions::new()).unwrap();
    let run = |ty: &str| {
        Tool::new(registry.clone())
            .run([""; 0], format!("func.func @f(%x: {ty}) {{ my.norm %x <nnan> : {ty} return }}"))
    };
    assert!(run("tensor<2x2xf64>").stdout.contains("    my.norm %arg0 <nnan> : tensor<2x2xf64>\n"));
    assert!(run("f64").stderr.contains("'my.norm' op operand #0 must be 2D tensor of 64-bit float values"));
}

#[test]
fn the_reason_for_not_loading_can_be_matched() {
    use opsmith::{LoadError, Refused};
    let (mut registry, options) = (toy::registry(), opsmith::LoadOptions::new());
    assert!(matches!(registry.load("src/toy.td", &options), Err(LoadError::NameTaken { name: "toy", .. })));
    assert!(matches!(registry.load("absent.td", &options), Err(LoadError::Refused(Refused::Unreadable(..)))));
    let refusal = registry.load_text("my.td", "\nassert 0, \"no\";", &options).unwrap_err();
    let LoadError::Refused(Refused::Mistakes(mistakes)) = refusal else { panic!("{refusal}") };
    assert_eq!((mistakes[0].code, mistakes[0].position.as_ref().unwrap().1), ("E0114", 2));
}
