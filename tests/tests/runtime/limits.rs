//! The bundled dialects and their passes on input that is as deep, as wide or as long as it may be.

use opsmith::Registry;
use opsmith::opt::{Outcome, Status, Tool};

const TO_LOOPS: &str = "--convert-linalg-to-loops";
const TILE: &str = "--linalg-tile-and-fuse=tile-sizes=1,1";

fn run(arguments: &[&str], input: &str) -> Outcome {
    let mut registry = Registry::new();
    opsmith_dialects::register_all(&mut registry);
    let run = || Tool::new(registry).run(arguments.iter().chain(&["--allow-unregistered-dialect"]), input);
    let small_stack = std::thread::Builder::new().stack_size(2 << 20);
    std::thread::scope(|scope| small_stack.spawn_scoped(scope, run).unwrap().join().unwrap())
}

/// The output, which must read back.
#[track_caller]
fn output(arguments: &[&str], input: &str) -> String {
    let outcome = run(arguments, input);
    assert_eq!((outcome.status, outcome.stderr.as_str()), (Status::Success, ""));
    assert_eq!(run(&[], &outcome.stdout).stderr, "");
    outcome.stdout
}

#[track_caller]
fn refusal(arguments: &[&str], input: &str) -> String {
    let outcome = run(arguments, input);
    assert_eq!(outcome.status, Status::Failure);
    outcome.stderr.lines().next().unwrap_or_default().to_owned()
}

/// `count` copies of `template`, in which `$0` is the number of the copy and `$1` the next.
fn numbered(count: usize, template: &str) -> String {
    (0..count).map(|n| template.replace("$0", &n.to_string()).replace("$1", &(n + 1).to_string())).collect()
}

fn counts<const N: usize>(text: &str, words: [&str; N]) -> [usize; N] {
    words.map(|word| text.matches(word).count())
}

#[test]
fn the_deepest_input_passes_through_every_pass() {
    let sum = format!("d0{}", " + s0 + d0".repeat(254));
    let quotient = format!("d0{}", " floordiv s0".repeat(190));
    let ty = format!("{}i1{}", "tuple<".repeat(198), ">".repeat(198));
    let core = format!(
        "%a = affine.apply affine_map<(d0)[s0] -> ({sum})>(%n)[%k]
         %b = affine.apply affine_map<(d0)[s0] -> ({quotient})>(%n)[%k]
         \"x.use\"(%a, %b) {{t = {ty}}} : (index, index) -> ()\n"
    );
    let generic = "linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%m : memref<i1>)";
    for (open, close) in [
        ("scf.for %i$0 = %n to %k step %n {\n", "}\n"),
        ("scf.if %c {\n\"x.op\"() : () -> ()\n", "}\n"),
        ("scf.forall (%i$0) in (%n) {\n", "}\n"),
        ("scf.parallel (%i$0) = (%n) to (%k) step (%n) {\n\"x.op\"() : () -> ()\n", "}\n"),
        ("scf.while : () -> () { scf.condition(%c) } do {\n", "scf.yield }\n"),
        ("scf.index_switch %n default {\n", "}\n"),
        ("affine.for %i$0 = 0 to %n {\n", "}\n"),
        ("affine.parallel (%i$0) = (0) to (symbol(%n)) {\n", "}\n"),
        ("affine.if affine_set<()[s0] : (s0 >= 0)>()[%n] {\n", "}\n"),
        ("memref.alloca_scope {\n", "}\n"),
        (&format!("{generic} {{ ^bb0(%e$0: i1):\n"), "linalg.yield %c : i1 }\n"),
    ] {
        let body = numbered(253, open) + &core + &close.repeat(253);
        let text = format!("func.func @f(%n: index, %k: index, %c: i1, %m: memref<i1>) {{\n{body}return }}");
        let passes = ["--loop-invariant-code-motion", "--cse", TILE, "--inline", TO_LOOPS, "--symbol-dce"];
        assert_eq!(counts(&output(&passes, &text), ["x.use"]), [1], "{open}");
    }
}

#[test]
fn passes_do_not_nest_regions_too_deep() {
    let nest = |depth: usize, core: &str| {
        let (open, close) = (numbered(depth, "scf.for %i$0 = %n to %k step %n {\n"), "}\n".repeat(depth));
        format!("(%n: index, %k: index, %m: memref<2x2xf32>, %x: f32) {{\n{open}{core}\n{close}return }}\n")
    };
    let fill = |depth| "func.func @f".to_owned() + &nest(depth, "linalg.fill ins(%x : f32) outs(%m : memref<2x2xf32>)");
    for (pass, most) in [(TO_LOOPS, 252), (TILE, 251)] {
        assert_eq!(counts(&output(&[pass], &fill(most)), ["scf.for"]), [most + 2]);
        assert_eq!(counts(&output(&[pass], &fill(most + 1)), ["scf.for"]), [most + 1]);
    }
    assert_eq!(refusal(&[], &fill(254)), "<stdin>:256:1: error: 'linalg.fill' op nests regions more than 256 deep");
    let callee = nest(200, "%z = arith.constant 0 : index\nmemref.store %x, %m[%z, %z] : memref<2x2xf32>");
    let call = "func.call @g(%n, %k, %m, %x) : (index, index, memref<2x2xf32>, f32) -> ()";
    for (depth, calls) in [(54, 0), (55, 1)] {
        let text = format!("func.func private @g{callee}func.func @f{}", nest(depth, call));
        assert_eq!(counts(&output(&["--inline"], &text), ["call @g"]), [calls]);
    }
}

#[test]
fn wide_numbers_are_left_unfolded() {
    let text = |ty: &str| {
        format!(
            "%a = arith.constant 3 : {ty}
             %x = \"x.value\"() : () -> {ty}
             %shifted = arith.shli %a, %a : {ty}
             %power = math.ipowi %a, %a : {ty}
             %once = arith.muli %x, %a : {ty}
             %twice = arith.muli %once, %a : {ty}
             %listed = tensor.from_elements %a, %a : tensor<2x{ty}>
             %splat = tensor.splat %a : tensor<9x{ty}>
             \"x.use\"(%shifted, %power, %twice, %listed, %splat) : ({ty}, {ty}, {ty}, tensor<2x{ty}>, tensor<9x{ty}>) -> ()"
        )
    };
    let ops = ["shli", "ipowi", "muli", "tensor.from_elements", "tensor.splat"];
    assert_eq!(counts(&output(&["--canonicalize"], &text("i4096")), ops), [0, 0, 1, 0, 0]);
    assert_eq!(counts(&output(&["--canonicalize"], &text("i4097")), ops), [1, 1, 2, 1, 1]);

    let elements = |ty| format!("\"x.op\"() {{a = dense<\"0x{}\"> : tensor<1x{ty}>}} : () -> ()", "FF".repeat(40_000));
    assert!(output(&[], &elements("i320000")).contains("dense<-1>"));
    assert_eq!(
        refusal(&[], &elements("ui320000")),
        "<stdin>:1:21: error: an integer literal may have at most 262144 bits"
    );
}

#[test]
fn wide_cases_read_back() {
    let switch = |ty| format!("func.func @f(%a: {ty}) {{\ncf.switch %a : {ty}, [default: ^b, -1: ^b]\n^b: return }}");
    assert!(output(&[], &switch("i64")).contains(" 18446744073709551615: ^bb1"));
    assert!(output(&[], &switch("i128")).contains(" -1: ^bb1"));
    assert_eq!(
        refusal(&[], &switch("i1025")),
        "<stdin>:2:16: error: custom op 'cf.switch' a flag of more than 1024 bits needs the generic form"
    );
    let generic = output(&["--mlir-print-op-generic"], &switch("i1024")).replace("i1024", "i1025");
    assert!(output(&[], &generic).contains("\"cf.switch\""));
}

#[test]
fn high_ranks_read_back() {
    let attr = format!("dense<\"0x0102\"> : tensor<{}2xi8>", "1x".repeat(300));
    assert!(output(&[], &format!("\"x.op\"() {{a = {attr}}} : () -> ()")).contains(&attr));
}

#[test]
fn long_affine_chains_are_checked_or_refused() {
    let chain = |length: usize| {
        let steps = numbered(length, "%v$1 = arith.muli %v$0, %v$0 : index\n");
        format!(
            "func.func @f(%m: memref<?xf32>) {{ affine.for %v0 = 0 to 9 {{\n{steps}\
             %x = affine.load %m[symbol(%v{length})] : memref<?xf32> }}\nreturn }}"
        )
    };
    for (length, message) in
        [(4096, "operand cannot be used as a symbol"), (4098, "operand is computed from more than 4096 values")]
    {
        assert_eq!(
            refusal(&[], &chain(length)),
            format!("<stdin>:{}:6: error: 'affine.load' op {message}", length + 2)
        );
    }
}

#[test]
fn affine_maps_do_not_grow_without_bound() {
    let steps = numbered(60, "%v$1 = affine.apply affine_map<(d0) -> ((d0 * 3 + 1) mod 10$01)>(%v$0)\n");
    let text =
        output(&["--canonicalize"], &format!("func.func @f(%v0: index) -> index {{\n{steps}return %v60 : index }}"));
    assert!(text.lines().all(|line| line.len() < 4000) && counts(&text, ["affine.apply"]) < [30], "{text}");

    let steps = numbered(200, "%v$1 = affine.min affine_map<(d0)[s0] -> (d0, s0 + $1)>(%v$0)[%k]\n");
    let text = format!("func.func @f(%v0: index, %k: index) -> index {{\n{steps}return %v200 : index }}");
    assert_eq!(counts(&output(&["--canonicalize"], &text), ["affine.min"]), [4]);
}

#[test]
fn generated_elements_do_not_grow_without_bound() {
    let step = "%t$1 = tensor.generate { ^bb0(%i: index):
        %j = arith.addi %i, %k : index
        %a = tensor.extract %t$0[%i] : tensor<4xf32>
        %b = tensor.extract %t$0[%j] : tensor<4xf32>
        %c = arith.addf %a, %b : f32
        tensor.yield %c : f32 } : tensor<4xf32>\n";
    let ty = "tensor<4xf32>";
    let text = format!("func.func @f(%t0: {ty}, %k: index) -> {ty} {{\n{}return %t40 : {ty} }}", numbered(40, step));
    assert_eq!(counts(&output(&["--canonicalize"], &text), ["tensor.generate"]), [6]);
}

#[test]
fn long_rows_of_branches_are_simplified() {
    let tests = numbered(150, "^a$0: %c$0 = \"x.test\"() : () -> i1\ncf.cond_br %c$0, ^a$1, ^b$0\n");
    let jumps = numbered(150, "^b$0: cf.br ^b$1\n");
    let text =
        format!("func.func @f() {{ cf.br ^a0\n{tests}^a150: return\n{jumps}^b150: \"x.end\"() : () -> ()\nreturn }}");
    assert_eq!(counts(&output(&["--canonicalize"], &text), ["cf.br", "cf.cond_br"]), [0, 150]);

    let branch = "{ %x = \"x.value\"() : () -> i32\nscf.yield %x : i32 }";
    let row = numbered(150, &format!("%r$0 = scf.if %c -> i32 {branch} else {branch}\n"));
    let text = format!("func.func @f(%c: i1) {{\n{row}{}return }}", numbered(150, "\"x.use\"(%r$0) : (i32) -> ()\n"));
    assert_eq!(counts(&output(&["--canonicalize"], &text), ["scf.if"]), [3]);
}

#[test]
fn a_switch_stops_passing_what_is_not_needed() {
    let cases = numbered(2000, ", $0: ^case(%a, %b, %c : i32, i64, i8), 1000$0: ^end(%a : i32)");
    let text = format!(
        "func.func @f(%a: i32, %b: i64, %c: i8) {{ cf.switch %a : i32, [default: ^case(%a, %b, %c : i32, i64, i8){cases}]
         ^case(%x: i32, %y: i64, %z: i8): \"x.use\"(%y) : (i64) -> ()\nreturn
         ^end(%w: i32): return }}"
    );
    let edges = ["(%arg1 : i64)", "(%arg0", "%arg2 :"];
    assert_eq!(counts(&output(&["--canonicalize"], &text), edges), [1, 1, 0]);
    assert_eq!(counts(&output(&["--canonicalize=region-simplify=aggressive"], &text), edges), [0, 1, 0]);
}

#[test]
fn folding_stops_at_a_size_of_all_constants() {
    // Each constant has 128 KiB, so 66 MiB are spent by the 528th.
    let ty = "tensor<256xi4096>";
    let sums = numbered(600, &format!("%v$1 = arith.addi %v$0, %v0 : {ty}\n"));
    let first = format!("%v0 = arith.constant dense<[{}1]> : {ty}", numbered(255, "$0, "));
    let text = format!("func.func @f() -> {ty} {{ {first}\n{sums}return %v600 : {ty} }}");
    assert_eq!(counts(&output(&["--canonicalize"], &text), ["arith.addi"]), [72]);

    // A function may use what the others leave, but together they get no more than their shares, which are rounded up.
    let idle = numbered(50, "func.func @idle$0() { return }\n");
    let among_others = format!("{idle}{text}\n{}", idle.replace("idle", "later"));
    assert_eq!(counts(&output(&["--canonicalize"], &among_others), ["arith.addi"]), [71]);
}

#[test]
fn locations_count_where_they_are_written_out() {
    let aliases = "#l0 = loc(\"a\":1:1)\n".to_owned() + &numbered(21, "#l$1 = loc(callsite(#l$0 at #l$0))\n");
    let ops = |op: &str| aliases.clone() + &op.repeat(100);
    let located = ops("\"x.op\"() : () -> () loc(#l21)\n");
    assert_eq!(counts(&output(&["--mlir-print-debuginfo"], &located), ["callsite"]), [21]);
    assert_eq!(
        refusal(&["--mlir-print-debuginfo", "--mlir-print-local-scope"], &located),
        "error: cannot write '<stdout>': the locations are too large to write without aliases"
    );
    let limit = "error: aliases and wide elements may expand to at most 32 MiB plus 64 times the size of the input";
    for (property, column) in [("#l21", 16), ("loc(#l21)", 20)] {
        let text = ops(&format!("\"x.op\"() <{{a = {property}}}> : () -> ()\n"));
        assert_eq!(refusal(&[], &text), format!("<stdin>:28:{column}: {limit}"));
    }
    let fused = format!("#l = loc(fused[{}unknown])\n", numbered(3000, "\"a\":$0:1, "));
    let text = fused + &"\"x.op\"() : () -> () loc(fused<1>[fused[#l]])\n".repeat(3000);
    assert!(refusal(&[], &text).ends_with(limit));
}
