//! The output, the errors and their order are the same for any number of threads.

use std::fmt::{Debug, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use opsmith::opt::Tool;
use opsmith::passes::{Canonicalizer, Cse, LoopInvariantCodeMotion};
use opsmith::{
    IntegerAttr, Ir, Op, Pass, PassManager, PassOptions, PassResult, PipelineError, Registry, Statistic, SymbolTables,
    UnitAttr,
};
use opsmith_dialects::scf::{LowerAffine, ScfToControlFlow};

/// Enough for several threads to read, transform and print.
const FUNCTIONS: usize = 1200;

fn registry() -> Registry {
    let mut registry = Registry::new();
    opsmith_dialects::register_all(&mut registry);
    registry
}

fn on<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon_core::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// What `work` gives on each of 1, 2 and 8 threads.
#[track_caller]
fn alike<T: PartialEq + Debug + Send>(work: impl Fn() -> T + Sync) -> T {
    let [one, two, eight] = [1, 2, 8].map(|threads| on(threads, &work));
    assert!(one == two, "two threads change the outcome");
    assert!(one == eight, "eight threads change the outcome");
    one
}

/// The output, and the first line of each error.
#[track_caller]
fn run(flags: &[&str], input: impl AsRef<[u8]> + Sync) -> (String, Vec<String>) {
    let (stdout, stderr) = alike(|| {
        let outcome = Tool::new(registry()).run(flags, &input);
        (outcome.stdout, outcome.stderr)
    });
    (stdout, stderr.lines().filter(|line| line.contains("error: ")).map(Into::into).collect())
}

/// Functions of nine lines, of which `extra` gives the second. Each calls the one before it.
fn functions(extra: impl Fn(usize) -> String) -> String {
    (0..FUNCTIONS).fold(String::new(), |mut text, n| {
        let (extra, callee) = (extra(n), n.saturating_sub(1));
        writeln!(
            text,
            "func.func @f{n}(%x: i32, %m: memref<?xi32>) -> i32 {{
  {extra}
  %c = arith.constant {n} : i32
  %a = arith.addi %c, %c : i32
  %b = arith.addi %c, %c : i32
  %y = call @f{callee}(%b, %m) : (i32, memref<?xi32>) -> i32
  affine.for %i = 0 to 8 {{ affine.store %a, %m[%i + {n}] : memref<?xi32> }}
  return %y : i32
}}"
        )
        .unwrap();
        text
    })
}

fn plain() -> String {
    functions(|_| String::new())
}

#[test]
fn reading_and_printing() {
    let (text, _) = run(&[], plain());
    assert_eq!(text.matches("func.func").count(), FUNCTIONS);
    let (generic, _) = run(&["--mlir-print-op-generic", "--mlir-print-debuginfo"], plain());
    assert!(generic.contains(&format!("loc(\"<stdin>\":{}:3)", 9 * FUNCTIONS - 1)));
    assert!(run(&[], generic).0 == text);
}

#[test]
fn nested_modules_have_all_their_names() {
    let inner = |wrapper: &str| wrapper.replace("BODY", &plain());
    let small = "module { func.func @f(%x: i1) -> i1 { return %x : i1 } func.func private @g() }\n".repeat(2000);
    for (input, functions) in [
        (inner("memref.global @g : memref<4xf32>\nmodule { BODY }"), FUNCTIONS),
        (inner("module { BODY }\nmodule { module { BODY } }"), 2 * FUNCTIONS),
        (format!("func.func @outer() {{ {} return }}", small.replace("module", "builtin.module")), 2000),
    ] {
        assert_eq!(run(&[], input).0.matches("(%arg0: ").count(), functions);
    }
}

#[test]
fn bytecode() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("module.mlirbc");
    let bytes = alike(|| {
        Tool::new(registry()).run(["--emit-bytecode", "-o", file.to_str().unwrap()], plain());
        std::fs::read(&file).unwrap()
    });
    assert_eq!(run(&[], &bytes).0.matches("affine.store").count(), FUNCTIONS);

    let mut damaged = bytes.clone();
    damaged[bytes.len() * 3 / 4..][..40].fill(0xff);
    assert_eq!(run(&[], damaged).1.len(), 1);
}

#[test]
fn bundled_passes() {
    for (flags, gone) in [
        (&["--canonicalize", "--cse"][..], "arith.addi"),
        (&["--pass-pipeline=builtin.module(func.func(cse,canonicalize))", "--mlir-pass-statistics"], "arith.addi"),
        (&["--canonicalize", "--trace-patterns"], "arith.addi"),
        (&["--lower-affine", "--convert-scf-to-cf"], ".for"),
    ] {
        let (text, _) = run(flags, plain());
        assert_eq!([gone, "func.func"].map(|word| text.matches(word).count()), [0, FUNCTIONS], "{flags:?}");
    }
}

#[test]
fn a_function_may_fold_more_than_its_share() {
    let wide = format!(
        "%n = arith.constant dense<[{}0]> : tensor<512xi8> %w = arith.extui %n : tensor<512xi8> to tensor<512xi4096> \
         \"x.use\"(%w) : (tensor<512xi4096>) -> ()",
        "1, ".repeat(511)
    );
    let input = functions(|n| if n == 700 { wide.clone() } else { String::new() });
    let (text, _) = run(&["--canonicalize", "--allow-unregistered-dialect"], input);
    assert_eq!(["arith.extui", "arith.addi", "x.use"].map(|word| text.matches(word).count()), [0, 0, 1]);
}

#[test]
fn the_first_syntax_error_is_reported() {
    for (wrong, error) in [
        ("arith.addi %x, %nothing : i32", "18: error: use of undeclared SSA value name"),
        ("arith.addi %x, %m : i32", "18: error: use of value '%m' expects different type than prior uses"),
        ("arith.addi %x %x : i32", "16: error: expected ','"),
    ] {
        let (_, errors) = run(&[], functions(|n| if n == 700 { wrong } else { "arith.addi %x, %x : i32" }.into()));
        assert!(matches!(&errors[..], [only] if only.starts_with(&format!("<stdin>:6302:{error}"))), "{errors:?}");
    }
    let (_, errors) = run(&[], functions(|n| if n % 400 == 399 { "?" } else { "" }.into()));
    assert!(matches!(&errors[..], [only] if only.starts_with("<stdin>:3592:")), "{errors:?}");
}

#[test]
fn a_line_that_only_seems_to_start_a_function_is_read_in_its_place() {
    let unindented = plain().replace("\n  ", "\n");
    assert!(run(&[], unindented).0 == run(&[], plain()).0);
    let nested = functions(|n| format!("builtin.module {{\nfunc.func private @g{n}()\n}}"));
    assert_eq!(run(&[], nested).0.matches("      func.func private").count(), FUNCTIONS);
}

#[test]
fn what_is_defined_between_functions_reaches_the_later_ones() {
    let between = |text: String, line: &str| text.replace("func.func @f600(", &format!("{line}\nfunc.func @f600("));
    let from = |first: usize| functions(|n| if n < first { "" } else { "ub.poison : !late" }.into());
    assert_eq!(run(&[], between(from(600), "!late = i7")).0.matches("i7").count(), FUNCTIONS - 600);
    assert!(run(&[], between(from(599), "!late = i7")).1[0].contains("undefined symbol alias id 'late'"));
    assert!(run(&[], between(plain(), "%c = ub.poison : i7")).1[0].contains("redefinition of SSA value '%c'"));
}

#[test]
fn distinct_attributes_and_resources_are_shared_by_all_functions() {
    let tagged = functions(|n| format!("ub.poison {{x.tag = distinct[{}]<>}} : i1", 9 - n % 3));
    let (text, _) = run(&[], tagged);
    assert_eq!(["distinct[2]", "distinct[3]"].map(|word| text.matches(word).count()), [FUNCTIONS / 3, 0]);

    let uses = functions(|n| format!("arith.constant dense_resource<r{}> : tensor<1xi8>", n / 700));
    let blobs = r#"{-# dialect_resources: { builtin: { r0: "0x0100000007", r1: "0x0100000009" } } #-}"#;
    let (text, _) = run(&[], uses + blobs);
    assert_eq!(["dense_resource<r1>", "r1: \"0x0100000009\""].map(|word| text.matches(word).count()), [500, 1]);
}

#[test]
fn a_line_that_came_before_is_read_with_what_follows_it() {
    let line = |n: usize| ["%p = ub.poison", "%p = ub.poison <#ub.poison>"][n % 2];
    let (text, _) = run(&[], functions(|n| format!("{}\n : i{}\n%q = arith.addi %x, %x\n : i32", line(n), 40 + n % 3)));
    assert_eq!(["i40", "i41", "i42"].map(|word| text.matches(word).count()), [FUNCTIONS / 3; 3]);
}

const VISITED: Statistic = Statistic::new("visited", "Functions that were visited");

/// An author's pass on functions.
struct Own(fn(&mut Ir, Op, usize) -> PassResult);

impl Pass for Own {
    const NAME: &str = "own";
    const SUMMARY: &str = "Call a function of the test";
    const OP_NAME: Option<&str> = Some("func.func");
    const RUNS_IN_PARALLEL: bool = true;

    fn from_options(_: &PassOptions<'_>) -> Result<Self, PipelineError> {
        Err("the test makes this pass".into())
    }

    fn run(&self, ir: &mut Ir, op: Op) -> PassResult {
        ir.count(VISITED, 1);
        let name = ir.cast::<opsmith::SymbolOp>(op).unwrap().symbol_name();
        (self.0)(ir, op, name.as_str(ir)[1..].parse().unwrap())
    }
}

/// The module after `pass`, which is also given the number of each function, and the messages of all diagnostics.
#[track_caller]
fn run_own(pass: fn(&mut Ir, Op, usize) -> PassResult) -> (String, Vec<String>) {
    alike(|| {
        let ir = &mut Ir::new(&registry());
        let module = ir.parse(&plain()).unwrap();
        let functions = Vec::from_iter(module.regions(ir)[0].ops(ir));
        let mut manager = PassManager::new();
        let errors = manager.add(Own(pass)).run(ir, module).err().into_iter().flatten();
        assert_eq!(manager.total(VISITED), FUNCTIONS);
        assert!(functions.iter().all(|function| function.parent_op(ir) == Some(module)), "handles last");
        let messages = ir.take_diagnostics().into_iter().chain(errors).map(|it| it.message().to_owned());
        (module.display(ir).to_string(), messages.collect())
    })
}

fn call_in(ir: &Ir, function: Op) -> Op {
    function.walk(ir).find(|op| op.name(ir) == "func.call").unwrap()
}

/// Where a pass on functions may stand: by itself, or in a nested pipeline after a pass that a spec declares.
const PLACES: [fn(&mut PassManager) -> &mut PassManager; 2] =
    [|manager| manager, |manager| manager.nest("func.func").add(Cse::default())];

#[test]
fn an_own_pass_runs_on_several_threads() {
    static THREADS: Mutex<Vec<ThreadId>> = Mutex::new(Vec::new());
    static ARRIVAL: Condvar = Condvar::new();
    // The first function waits for another to begin, however busy the machine is.
    let meet = |_: &mut Ir, _: Op, _: usize| {
        let mut threads = THREADS.lock().unwrap();
        threads.push(thread::current().id());
        ARRIVAL.notify_all();
        drop(ARRIVAL.wait_timeout_while(threads, Duration::from_secs(60), |threads| threads.len() < 2));
        Ok(())
    };
    for place in PLACES {
        on(2, || {
            let ir = &mut Ir::new(&registry());
            let module = ir.parse(&plain()).unwrap();
            let mut manager = PassManager::new();
            place(&mut manager).add(Own(meet));
            manager.run(ir, module).unwrap();
        });
        let threads = std::mem::take(&mut *THREADS.lock().unwrap());
        assert_ne!(threads[0], threads[1]);
    }
}

#[test]
fn a_pass_with_state_takes_each_function_once_and_in_order() {
    /// Numbers each function after the one that it saw last.
    struct Number(Arc<Mutex<Vec<Op>>>);

    impl Pass for Number {
        const NAME: &str = "number";
        const SUMMARY: &str = "Number the functions";
        const OP_NAME: Option<&str> = Some("func.func");

        fn from_options(_: &PassOptions<'_>) -> Result<Self, PipelineError> {
            Err("the test makes this pass".into())
        }

        fn run(&self, ir: &mut Ir, op: Op) -> PassResult {
            let mut seen = self.0.lock().unwrap();
            let last = seen.last().and_then(|it| it.attr(ir, "x.number")?.cast::<IntegerAttr>(ir)?.to_i64(ir));
            ir.set_attr(op, "x.number", IntegerAttr::i64(ir, last.unwrap_or(0) + 1));
            seen.push(op);
            Ok(())
        }
    }

    for place in PLACES {
        let text = alike(|| {
            let ir = &mut Ir::new(&registry());
            let module = ir.parse(&plain()).unwrap();
            let (mut manager, seen) = (PassManager::new(), Arc::default());
            place(&mut manager).add(Number(Arc::clone(&seen)));
            manager.run(ir, module).unwrap();
            assert!(seen.lock().unwrap().iter().copied().eq(module.regions(ir)[0].ops(ir)));
            module.display(ir).to_string()
        });
        assert!(text.contains(&format!("x.number = {FUNCTIONS} ")));
    }
}

#[test]
fn an_own_pass_edits_warns_and_fails_in_order() {
    let (text, messages) = run_own(|ir, function, n| {
        let call = call_in(ir, function);
        ir.set_attr(call, "x.seen", UnitAttr::new(ir));
        if n % 500 == 1 {
            ir.warn(function, n);
        }
        if n % 600 == 2 { Err(function.error(ir, n).into()) } else { Ok(()) }
    });
    assert_eq!(text.matches("x.seen").count(), FUNCTIONS);
    let failed = "the pass 'own' failed";
    assert_eq!(messages, ["1", "501", "1001", "'func.func' op 2", failed, "'func.func' op 602", failed]);
}

#[test]
fn a_pass_that_looks_up_another_function_finds_it_done() {
    let (text, _) = run_own(|ir, function, n| {
        let callee = call_in(ir, function).attr(ir, "callee").unwrap();
        let callee = SymbolTables::new().resolve(ir, function, callee).unwrap();
        if n == 0 || callee.attr(ir, "x.reached").is_some() {
            ir.set_attr(function, "x.reached", UnitAttr::new(ir));
        }
        Ok(())
    });
    assert_eq!(text.matches("x.reached").count(), FUNCTIONS);
}

#[test]
fn a_pass_that_walks_to_another_function_finds_it_as_its_turn_left_it() {
    fn mark_if(ir: &mut Ir, function: Op, condition: bool) -> PassResult {
        if condition {
            ir.set_attr(function, "x.marked", UnitAttr::new(ir));
        }
        Ok(())
    }
    fn is_marked(ir: &Ir, op: Option<Op>) -> bool {
        op.is_none_or(|op| op.attr(ir, "x.marked").is_some())
    }
    let marks = |pass| run_own(pass).0.matches("x.marked").count();
    assert_eq!(marks(|ir, f, _| mark_if(ir, f, is_marked(ir, f.previous_op(ir)))), FUNCTIONS);
    assert_eq!(
        marks(|ir, f, n| mark_if(ir, f, n == 0 || is_marked(ir, f.parent_block(ir).unwrap().first_op(ir)))),
        FUNCTIONS
    );
}

#[test]
fn a_pass_finds_the_names_that_earlier_functions_took() {
    let (_, messages) = run_own(|ir, function, n| {
        let (module, name) = (function.parent_op(ir).unwrap(), opsmith::StringAttr::new(ir, "last"));
        if n == 0 {
            ir.set_attr(function, "sym_name", name);
        } else if n == 100 && SymbolTables::new().lookup(ir, module, name.ident(ir)).is_some() {
            ir.remark(function, "found");
        }
        Ok(())
    });
    assert_eq!(messages.iter().filter(|it| *it == "found").count(), 1);
}

#[test]
fn bundled_passes_leave_the_work_on_the_threads() {
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    let input = functions(|_| "memref.get_global @g : memref<4xf32>".into()) + "memref.global @g : memref<4xf32>";
    on(2, || {
        let ir = &mut Ir::new(&registry());
        let module = ir.parse(&input).unwrap();
        let mut manager = PassManager::new();
        let nested = manager.nest("func.func");
        nested.add(Canonicalizer::default()).add(Cse::default());
        nested.add(LoopInvariantCodeMotion::default()).add(LowerAffine::default()).add(ScfToControlFlow::default());
        nested.add(Own(|ir, function, _| {
            RUNS.fetch_add(1, Ordering::Relaxed);
            let (module, global) = (function.parent_op(ir).unwrap(), opsmith::Ident::new(ir, "g"));
            assert!(SymbolTables::new().lookup(ir, module, global).is_some());
            Ok(())
        }));
        manager.run(ir, module).unwrap();
    });
    assert_eq!(RUNS.load(Ordering::Relaxed), FUNCTIONS, "no work is done twice");
}

#[test]
fn a_pass_that_adds_functions_names_them_in_order() {
    let (text, messages) = run_own(|ir, function, n| {
        if n % 400 == 0 {
            let copy = ir.clone_op(function, &mut opsmith::Mapping::new());
            let name = SymbolTables::new().insert(ir, function.parent_op(ir).unwrap(), copy);
            ir.remark(function, name.as_str(ir).to_owned());
        }
        Ok(())
    });
    assert_eq!(messages, ["f0_0", "f400_0", "f800_0"]);
    assert_eq!(text.matches("func.func").count(), FUNCTIONS + 3);
}

#[test]
fn a_call_is_verified_again_when_only_its_callee_changes() {
    let (_, messages) = run_own(|ir, function, n| {
        if n == 700 {
            ir.set_attr(function, "sym_name", opsmith::StringAttr::new(ir, "g700"));
        }
        Ok(())
    });
    assert_eq!(
        messages,
        ["'func.call' op 'f700' does not reference a valid function", "the pass 'own' left invalid IR"]
    );
}

#[test]
fn a_pass_that_changes_the_module_finds_its_earlier_changes() {
    let (text, _) = run_own(|ir, function, _| {
        let module = function.parent_op(ir).unwrap();
        let count = module.attr(ir, "x.count").and_then(|it| it.cast::<IntegerAttr>(ir)?.to_i64(ir));
        ir.set_attr(module, "x.count", IntegerAttr::i64(ir, count.unwrap_or(0) + 1));
        Ok(())
    });
    assert!(text.starts_with(&format!("module attributes {{x.count = {FUNCTIONS} : i64}}")));
}

#[test]
fn a_pass_that_breaks_another_function_is_caught() {
    let (_, messages) = run_own(|ir, function, n| {
        if n == 700 {
            let first = function.parent_block(ir).unwrap().first_op(ir).unwrap();
            ir.erase_op(first.regions(ir)[0].ops(ir).last().unwrap());
        }
        Ok(())
    });
    assert!(messages[0].starts_with("block with no terminator"), "{messages:?}");
    assert_eq!(messages[1..], ["the pass 'own' left invalid IR"]);
}
