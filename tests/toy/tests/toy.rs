//! The toy dialect's file tests, and the demo that the README starts with.

use std::process::Command;

use opsmith::opt::Tool;

#[test]
fn files() {
    opsmith::testing::run_folder(toy::registry(), "tests/files");
}

#[test]
fn the_demo_prints_what_it_should() {
    let output = Command::new(env!("CARGO_BIN_EXE_toy")).output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8(output.stdout).unwrap(), include_str!("demo.txt"));
}

/// Runs each paragraph of the file tests on the compiled dialect and on its spec alone.
#[test]
fn the_loaded_spec_differs_only_where_rust_is_called() {
    let mut uncompiled = opsmith::Registry::new();
    opsmith_dialects::func::register(&mut uncompiled);
    uncompiled.load("src/toy.td", &opsmith::LoadOptions::new()).unwrap();
    let (compiled, loaded) = (Tool::new(toy::registry()), Tool::new(uncompiled));
    let (mut agreements, mut differences) = (0, Vec::new());
    for path in opsmith::testing::files("tests/files").unwrap() {
        let text = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        for case in text.split("\n\n") {
            let Some((name, _)) = case.rsplit_once("func.func @").and_then(|it| it.1.split_once('(')) else { continue };
            for flag in ["--mlir-print-op-generic", "--cse", "--canonicalize", "--inline"] {
                match compiled.run([flag], case) == loaded.run([flag], case) {
                    true => agreements += 1,
                    false => differences.push(format!("{name} {flag}")),
                }
            }
        }
    }
    // The verifier of `toy.transpose`, the folder of `toy.add` and the inliner.
    let expected = [
        "verifier --mlir-print-op-generic",
        "verifier --cse",
        "verifier --canonicalize",
        "verifier --inline",
        "folding --canonicalize",
        "folding --inline",
        "inlining --inline",
    ];
    assert_eq!(differences, expected);
    assert_eq!(agreements, 21);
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
            .run([""; 0], &format!("func.func @f(%x: {ty}) {{ my.norm %x <nnan> : {ty} return }}"))
    };
    assert!(run("tensor<2x2xf64>").stdout.contains("    my.norm %arg0 <nnan> : tensor<2x2xf64>\n"));
    assert!(run("f64").stderr.contains("'my.norm' op operand #0 must be 2D tensor of 64-bit float values"));
}
