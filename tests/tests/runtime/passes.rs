//! The pass manager, and the passes on inputs that are too large to write out.

use std::fmt::Write;

use opsmith::opt::{Status, Tool};
use opsmith::{Effect, Ir, Registry};

use crate::rewriting;

fn registry() -> Registry {
    let mut registry = Registry::new();
    rewriting::register_with_passes(&mut registry);
    registry
}

#[track_caller]
fn output(arguments: &'static [&str], input: String) -> String {
    let run = move || Tool::new(registry()).run(arguments, input);
    let outcome = std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
    assert_eq!((outcome.status, outcome.stderr.as_str()), (Status::Success, ""));
    outcome.stdout
}

#[test]
fn wrong_passes_and_options_are_wrong_usage() {
    for (argument, message) in [
        ("--cse=fast", "pass 'cse': no option is called 'fast'; it has none"),
        ("--rw-lower=break-ir=2", "pass 'rw-lower': invalid value '2' for 'break-ir': expected 'true' or 'false'"),
        ("--pass-pipeline=any(cse", "at character 8 of the pipeline: expected ',' or ')'"),
        ("--pass-pipeline=any(cse))", "at character 9 of the pipeline: expected the end"),
        ("--pass-pipeline=any(cse{a)", "missing closing } in the pipeline"),
        (
            "--pass-pipeline=cse",
            "at character 4 of the pipeline: expected the op to run on around the pipeline, as in 'builtin.module(cse)'",
        ),
        ("--pass-pipeline=any(dce)", &format!("no pass is called 'dce'; there are {}", registry().passes().join(", "))),
        (&format!("--pass-pipeline={}", "any(".repeat(5000)), "the pipeline nests more than 200 deep"),
    ] {
        let outcome = Tool::new(registry()).run([argument], "");
        assert_eq!((outcome.status, outcome.stderr), (Status::Usage, format!("error: {message}\n")));
    }
}

#[test]
fn the_verifier_runs_after_each_pass() {
    let outcome = Tool::new(registry()).run(["--rw-lower=break-ir", "--cse"], "%0 = rw.const 1\nrw.use %0 : i32");
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Status::Failure, ""));
    assert_eq!(outcome.stderr.lines().next(), Some("<stdin>:1:6: error: 'rw.const' op requires attribute 'value'"));
    assert!(outcome.stderr.contains("note: the pass 'rw-lower' left invalid IR\n"), "{}", outcome.stderr);
}

#[test]
fn without_verify_each_only_the_result_is_verified() {
    let arguments = ["--rw-lower=break-ir", "--verify-each=false", "--mlir-print-ir-after-all"];
    let outcome = Tool::new(registry()).run(arguments, "%0 = rw.const 1\nrw.use %0 : i32");
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Status::Failure, ""));
    assert!(outcome.stderr.starts_with("// -----// IR Dump After rw-lower (rw-lower) //----- //\n\"builtin.module\""));
    assert!(outcome.stderr.contains("error: 'rw.const' op requires") && !outcome.stderr.contains("left invalid IR"));
}

#[test]
fn effects_name_their_values() {
    let ir = &mut Ir::new(&registry());
    let text = "%c = rw.new\n rw.loop { %x = rw.load %c\n rw.touch %c {writes}\n rw.return() }\n rw.use";
    let module = ir.parse(text).unwrap();
    let ops: Vec<_> = module.regions(ir)[0].ops(ir).collect();
    let cell = ops[0].results(ir)[0];
    assert_eq!(ops[0].effects(ir).unwrap(), [Effect::allocate(cell), Effect::write(cell)]);
    assert_eq!(ops[1].effects(ir).unwrap(), [Effect::read(cell), Effect::write(cell)]);
    assert_eq!(ops[1].own_effects(ir).unwrap(), []);
    assert_eq!(ops[2].effects(ir), None);
    assert_eq!(ops.iter().map(|op| op.is_dead_if_unused(ir)).collect::<Vec<_>>(), [true, false, false]);
}

#[test]
fn inlining_stops_short_of_exponential_growth() {
    let mut text = "rw.func private @f0(%x: i32) -> i32 { rw.use\n rw.return(%x) }\n".to_owned();
    for level in 1..=60 {
        let (visibility, below) = (if level < 60 { "private" } else { "" }, level - 1);
        let body = format!("%a = rw.call @f{below}(%x)\n %b = rw.call @f{below}(%a)\n rw.return(%b)");
        writeln!(text, "rw.func {visibility} @f{level}(%x: i32) -> i32 {{ {body} }}").unwrap();
    }
    let text = output(&["--inline=default-pipeline=''"], text);
    assert!(!text.contains("@f1(") && text.contains("rw.call") && text.lines().count() < 150_000);
}

/// Each block dominates the next, and each function calls the next.
#[test]
fn long_chains_need_no_stack() {
    const LENGTH: usize = 10_000;
    let mut text = "rw.func @blocks(%x: i32) { %one = rw.const 1\n rw.jump ^b0()\n".to_owned();
    for block in 0..LENGTH {
        writeln!(text, "^b{block}: %n{block} = rw.abs %x\n rw.use %n{block} : i32\n rw.if %one, ^b{}, ^end", block + 1)
            .unwrap();
    }
    writeln!(text, "^b{LENGTH}: rw.return()\n ^end: rw.return() }}").unwrap();
    let text = output(&["--cse", "--canonicalize"], text);
    assert_eq!(["rw.abs", "rw.use", "^bb"].map(|word| text.matches(word).count()), [1, LENGTH, 0]);

    let mut text = "rw.func @f0(%x: i32) -> i32 { %y = rw.call @f1(%x)\n rw.return(%y) }\n".to_owned();
    for function in 1..LENGTH {
        let body = format!("%y = rw.call @f{}(%x)\n rw.return(%y)", function + 1);
        writeln!(text, "rw.func private @f{function}(%x: i32) -> i32 {{ {body} }}").unwrap();
    }
    writeln!(text, "rw.func private @f{LENGTH}(%x: i32) -> i32 {{ %y = rw.abs %x\n rw.return(%y) }}").unwrap();
    let text = output(&["--symbol-dce", "--inline"], text);
    assert_eq!(["rw.func", "rw.abs", "rw.call"].map(|word| text.matches(word).count()), [1, 1, 0]);
}

#[test]
fn deep_nests_need_no_stack() {
    let (open, close) = ("rw.loop {\n".repeat(250), "rw.return() }\n".repeat(250));
    let text = format!("rw.func @f(%x: i32) {{ {open} %a = rw.abs %x\n rw.use %a : i32\n {close} rw.return() }}");
    let text = output(&["--inline", "--loop-invariant-code-motion", "--cse", "--canonicalize", "--symbol-dce"], text);
    assert_eq!(text.lines().nth(2), Some("    %0 = rw.abs %arg0"));
}
