//! Modules large enough for the verifier to remember signatures, for threads to share the work, and for a pass to run
//! into its limits if it repeats itself.

use std::fmt::Write;

use opsmith::Registry;
use opsmith::opt::{Status, Tool};

/// The output and the first line of each error, which must not depend on threading.
#[track_caller]
fn run(flags: &[&str], input: &str) -> (String, Vec<String>) {
    let mut registry = Registry::new();
    opsmith_dialects::register_all(&mut registry);
    let tool = Tool::new(registry);
    let [shared, alone] = [&[][..], &["--mlir-disable-threading"]].map(|more| tool.run([flags, more].concat(), input));
    assert!(shared.stdout == alone.stdout && shared.stderr == alone.stderr, "threads change the outcome");
    let errors: Vec<String> = shared.stderr.lines().filter(|line| line.contains("error: ")).map(Into::into).collect();
    assert_eq!(shared.status == Status::Success, errors.is_empty());
    (shared.stdout, errors)
}

/// 4,000 functions of four lines, each with the op that `middle` gives for its number.
fn functions(middle: impl Fn(usize) -> String) -> String {
    (0..4000).fold(String::new(), |mut text, n| {
        writeln!(text, "func.func @f{n}(%i: index, %x: f32) {{\n{}\nreturn\n}}", middle(n)).unwrap();
        text
    })
}

#[test]
fn threads_print_what_one_prints() {
    let many = functions(|n| format!("affine.apply affine_map<(d0) -> (d0 + {})>(%i)", 4000 - n));
    let (text, _) = run(&[], &many);
    assert!(text.starts_with("#map = affine_map<(d0) -> (d0 + 4000)>\n#map1 = affine_map<(d0) -> (d0 + 3999)>\n"));
    assert!(text.ends_with("    %0 = affine.apply #map3999(%arg0)\n    return\n  }\n}\n\n"));
    assert_eq!(run(&[], &run(&["--mlir-print-op-generic", "--mlir-print-debuginfo"], &many).0).0, text);

    let ops: String = (1..12_000).map(|n| format!("    %{n} = arith.addi %{}, %{} : i8\n", n - 1, n / 2)).collect();
    let long = format!("module {{\n  func.func @f() {{\n    %0 = ub.poison : i8\n{ops}    return\n  }}\n}}\n\n");
    assert!(run(&[], &long).0 == long);
}

#[test]
fn threads_report_errors_in_the_order_of_the_text() {
    let wrong = [7, 1500, 1501, 3999];
    for (op, message) in [
        (
            r#""arith.addi"(%x, %x) : (f32, f32) -> f32"#,
            "'arith.addi' op operand #0 must be signless-integer-like, but got 'f32'",
        ),
        (
            r#""arith.addi"(%i, %i) : (index, index) -> i8"#,
            "'arith.addi' op requires the same type for all operands and results",
        ),
        ("call @absent() : () -> ()", ""),
    ] {
        let input = functions(|n| if wrong.contains(&n) { op } else { "arith.addi %i, %i : index" }.into());
        let at = |n: usize, message: &str| format!("<stdin>:{}:1: error: {message}", 4 * n + 2);
        let expected = match message {
            // Symbols are checked by the module, which stops at its first error.
            "" => vec![at(7, "'func.call' op 'absent' does not reference a valid function")],
            _ => wrong.map(|n| at(n, message)).to_vec(),
        };
        assert_eq!(run(&[], &input).1, expected);
    }
}

#[test]
fn an_op_is_refused_after_many_like_it() {
    let aligned = |bytes| format!(r#""memref.alloca"() <{{alignment = {bytes}}}> : () -> memref<f32>"#);
    let (positive, negative) = (aligned(8), aligned(-8));
    for (right, wrong, message) in [
        (positive.as_str(), negative.as_str(), "attribute 'alignment' failed to satisfy constraint"),
        ("arith.negf %x : f32", r#""arith.negf"(%x) : (f32) -> f64"#, "requires the same type"),
        ("arith.negf %x : f32", r#""arith.negf"(%x, %x) : (f32, f32) -> ()"#, "requires one result"),
        ("arith.negf %x : f32", r#""arith.negf"(%x) ({}) : (f32) -> f32"#, "requires zero regions"),
        ("memref.alloca_scope {}", r#""memref.alloca_scope"() ({}) : () -> ()"#, "failed to verify constraint"),
        ("scf.execute_region { scf.yield }", "scf.execute_region { scf.yield %x : f32 }", "scf.execute_region"),
        ("scf.execute_region { scf.yield }", "scf.yield", "expects parent op"),
        (
            "scf.execute_region { scf.yield }",
            "scf.execute_region { scf.yield scf.yield }",
            "must be the last operation",
        ),
        (
            "scf.execute_region { cf.br ^b ^b: scf.yield }",
            "scf.execute_region { cf.br ^b scf.yield ^b: scf.yield }",
            "must terminate its parent block",
        ),
    ] {
        let input =
            format!("func.func @f(%i: index, %x: f32) {{\n{}{wrong}\nreturn\n}}", format!("{right}\n").repeat(99));
        let errors = run(&[], &input).1;
        assert!(
            matches!(&errors[..], [only] if only.starts_with("<stdin>:101:") && only.contains(message)),
            "{errors:?}"
        );
    }
}

#[test]
fn ops_that_differ_in_one_attribute_keep_their_own_text() {
    let poison = |n: usize| format!("    %{n} = ub.poison {}: i1\n", ["", "{x.a} "][n % 2]);
    let global = |n: usize| format!("  memref.global {}@g : memref<1xi8>\n", ["", "constant "][n % 2]);
    let modules = joined(99, "", |n| format!("  module {{\n  {}  }}\n", global(n)));
    let text = format!("module {{\n{modules}  func.func @f() {{\n{}    return\n  }}\n}}\n\n", joined(99, "", poison));
    assert_eq!(run(&[], &text).0, text);
    assert_eq!(run(&["--mlir-print-op-generic"], &text).0.matches("constant").count(), 49);
}

/// What `part` gives for each number below `count`, with `separator` between.
fn joined(count: usize, separator: &str, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect::<Vec<_>>().join(separator)
}

#[test]
fn fusion_copies_no_op_of_a_long_residual_chain() {
    let blocks = joined(300, "\n", |n| {
        format!(
            "%w{n} = linalg.abs ins(%v{n} : !t) outs(%v{n} : !t) -> !t
             %v{} = linalg.mul ins(%v{n}, %w{n} : !t, !t) outs(%w{n} : !t) -> !t",
            n + 1
        )
    });
    let input = format!("!t = tensor<?xf32>\nfunc.func @f(%v0: !t) -> !t {{\n{blocks}\nreturn %v300 : !t\n}}");
    let (text, _) = run(&["--linalg-tile-and-fuse=tile-sizes=4"], &input);
    assert_eq!(["scf.for", "linalg.abs", "linalg.mul"].map(|word| text.matches(word).count()), [1, 300, 300]);
}

#[test]
fn a_row_of_conditionals_becomes_one_from_either_end() {
    let row = joined(500, "\n", |n| format!("scf.if %c {{ cf.assert %d, \"{n}\" }}"));
    let body = joined(500, "", |n| format!("      cf.assert %arg1, \"{n}\"\n"));
    for flag in ["--canonicalize", "--canonicalize=top-down=false"] {
        let (text, _) = run(&[flag], &format!("func.func @f(%c: i1, %d: i1) {{\n{row}\nreturn\n}}"));
        assert!(text.contains(&format!("{{\n    scf.if %arg0 {{\n{body}    }}\n    return")), "{flag}");
    }
}

#[test]
fn a_wide_forall_loses_all_its_unused_outputs() {
    let (outputs, types) = (joined(900, ", ", |n| format!("%o{n} = %t")), ["!t"; 900].join(", "));
    let updates = joined(900, "\n", |n| format!("tensor.parallel_insert_slice %s into %o{n}[%i] [1] [1] : !s into !t"));
    let input = format!(
        "!s = tensor<1xi8>\n!t = tensor<9xi8>
         func.func @f(%s: !s, %t: !t) -> !t {{
           %r:900 = scf.forall (%i) in (9) shared_outs({outputs}) -> ({types}) {{ scf.forall.in_parallel {{ {updates} }} }}
           return %r#450 : !t
         }}"
    );
    assert_eq!(run(&["--canonicalize"], &input).0.matches("parallel_insert_slice").count(), 1);
}

#[test]
fn a_value_is_followed_through_any_number_of_carried_ones() {
    let (carried, types) = (joined(900, ", ", |n| format!("%c{n} = %x")), ["i8"; 900].join(", "));
    let rotated = joined(900, ", ", |n| format!("%c{}", (n + 1) % 900));
    let input = format!(
        "func.func @f(%n: index, %m: index, %x: i8) -> i8 {{
           %r:900 = scf.for %i = %n to %m step %n iter_args({carried}) -> ({types}) {{ scf.yield {rotated} : {types} }}
           return %r#7 : i8
         }}"
    );
    assert!(run(&["--canonicalize"], &input).0.contains("{\n    return %arg2 : i8"));
}

#[test]
fn a_long_block_and_a_deep_nest_are_lowered() {
    // Each `affine.apply` hands on a value that all later loops then use.
    let row = joined(200, "\n", |n| {
        format!("%v{0} = affine.apply affine_map<(d) -> (d)>(%v{n})\nscf.for %i = %v0 to %v{0} step %v0 {{ }}", n + 1)
    });
    let nest = joined(60, "", |n| format!("affine.for %i{n} = 0 to %v0 {{")) + &"}".repeat(60);
    let input = format!("func.func @f(%v0: index) {{\n{row}\n{nest}\nreturn\n}}");
    let (text, _) = run(&["--lower-affine", "--convert-scf-to-cf"], &input);
    assert_eq!([", %arg0 : index", "cf.cond_br", "cast"].map(|word| text.matches(word).count()), [460, 260, 0]);
}
