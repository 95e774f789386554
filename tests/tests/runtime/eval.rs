//! The interpreter as a library.

use opsmith::eval::{Array, Datum, Fault, FaultKind, Interpreter, Limits, Step};
use opsmith::{ApInt, EffectKind, Ir, Op, Registry, Type};
use opsmith_dialects::{arith, func, scf};

fn parsed(registry: &Registry, text: &str) -> (Ir, Op) {
    let mut ir = Ir::new(registry);
    let module = ir.parse(text).unwrap();
    (ir, module)
}

fn bundled() -> Registry {
    let mut registry = Registry::new();
    opsmith_dialects::register_all(&mut registry);
    registry
}

/// Dialects without their evaluators, so that only specs, interfaces and folders are left.
fn bare() -> Registry {
    let mut registry = Registry::new();
    func::register(&mut registry);
    scf::register(&mut registry);
    registry
}

fn numbers(mut state: u64) -> impl FnMut() -> u64 {
    move || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state ^ (state >> 29)).rotate_left(32)
    }
}

const SUM_OF_SQUARES: &str = "
    func.func @f(%n: i64) -> i64 {
      %zero = arith.constant 0 : i64
      %one = arith.constant 1 : i64
      %sum = scf.for %i = %zero to %n step %one iter_args(%total = %zero) -> i64 : i64 {
        %square = arith.muli %i, %i : i64
        %next = arith.addi %total, %square : i64
        scf.yield %next : i64
      }
      return %sum : i64
    }";

#[test]
fn a_folder_is_enough_and_its_constants_count_as_memory() {
    let run = |registry: &Registry, n: i64| {
        let (ir, module) = parsed(registry, SUM_OF_SQUARES);
        let mut interpreter = Interpreter::new(&ir).with_limits(Limits::new().memory(50_000));
        interpreter.call_named(module, "f", &[n.into()]).map_err(|error| error.kind())
    };
    assert_eq!(run(&bare(), 10), Ok(vec![285.into()]));
    assert_eq!(run(&bare(), 1000), Err(FaultKind::Limit));
    assert_eq!(run(&bundled(), 1000), Ok(vec![332_833_500.into()]));
}

#[test]
fn the_interfaces_of_control_flow_are_enough() {
    let (ir, module) = parsed(
        &bare(),
        "func.func @f(%flag: index, %a: f32, %b: f32) -> f32 {
           %x = scf.index_switch %flag -> f32 case 1 { scf.yield %b : f32 } default { scf.yield %a : f32 }
           %narrow = arith.index_cast %flag : index to i8
           cf.switch %narrow : i8, [default: ^end(%x : f32), 2: ^end(%b : f32)]
         ^end(%y: f32):
           return %y : f32
         }",
    );
    for (flag, expected) in [(0, 0.5_f32), (1, 1.5), (2, 1.5), (3, 0.5)] {
        let results = Interpreter::new(&ir).call_named(module, "f", &[flag.into(), 0.5_f32.into(), 1.5_f32.into()]);
        assert_eq!(results.unwrap(), [expected.into()]);
    }
}

#[test]
fn an_evaluator_agrees_with_the_folder_of_each_op() {
    let integers = "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui andi ori xori shli shrsi shrui \
                    maxsi maxui minsi minui mulsi_extended mului_extended";
    let floats = "addf subf mulf divf remf maximumf minimumf maxnumf minnumf";
    let mut draw = numbers(1);
    for (names, ty) in [(integers, "i8"), (integers, "vector<2xi100>"), (floats, "f32"), (floats, "tensor<2xbf16>")] {
        let ops: String = names.split(' ').map(|name| format!("arith.{name} %a, %b : {ty}\n")).collect();
        let text = format!("func.func @f(%a: {ty}, %b: {ty}) {{ {ops} return }}");
        let sides = [parsed(&bundled(), &text), parsed(&bare(), &text)];
        let [mut own, mut folding] = sides.each_ref().map(|(ir, _)| Interpreter::new(ir));
        let [ops, twins] = sides.each_ref().map(|(ir, module)| module.walk(ir).filter(|op| op.operands(ir).len() == 2));
        for (op, twin) in ops.zip(twins) {
            assert!(folding.runs_by_folding(twin) && !own.runs_by_folding(op));
            let (ty, mut compared) = (op.operands(own.ir())[0].ty(own.ir()), 0);
            for _ in 0..40 {
                let operands = [(); 2].map(|()| own.random(ty, &mut draw).unwrap());
                if let Ok(folded) = folding.run_op(twin, &operands) {
                    assert_eq!(own.run_op(op, &operands).unwrap(), folded, "{} of {operands:?}", op.name(own.ir()));
                    compared += 1;
                }
            }
            assert!(compared > 0, "{}", op.name(own.ir()));
        }
    }
}

#[test]
fn an_interpreter_can_run_again_after_a_fault() {
    let (ir, module) = parsed(
        &bundled(),
        "func.func @f(%x: i64) -> i64 {
           %y = call @g(%x) : (i64) -> i64
           return %y : i64
         }
         func.func @g(%x: i64) -> i64 {
           %y = arith.divui %x, %x : i64
           return %y : i64
         }",
    );
    let mut interpreter = Interpreter::new(&ir);
    let error = interpreter.call_named(module, "f", &[0.into()]).unwrap_err();
    assert_eq!((error.kind(), error.op().name(&ir)), (FaultKind::Undefined, "arith.divui"));
    assert_eq!(error.diagnostic().notes().len(), 1);
    for wrong in [&[][..], &[1.5_f64.into()], &[ApInt::zero(8).into()], &[1.into(), 2.into()]] {
        assert_eq!(interpreter.call_named(module, "f", wrong).unwrap_err().kind(), FaultKind::Unsupported);
    }
    assert_eq!(interpreter.call_named(module, "f", &[7.into()]).unwrap(), [1.into()]);
}

#[test]
fn accesses_and_output_are_recorded() {
    let (ir, module) = parsed(
        &bundled(),
        "func.func private @printNewline()
         func.func @f(%source: memref<2xf32, strided<[?], offset: 3>>) -> memref<2xf32> {
           %copy = memref.alloc() : memref<2xf32>
           memref.copy %source, %copy : memref<2xf32, strided<[?], offset: 3>> to memref<2xf32>
           memref.dealloc %source : memref<2xf32, strided<[?], offset: 3>>
           call @printNewline() : () -> ()
           return %copy : memref<2xf32>
         }",
    );
    let ty = ir.parse_type("memref<2xf32, strided<[?], offset: 3>>").unwrap();
    let mut interpreter = Interpreter::new(&ir).recording();
    let source = interpreter.random(ty, &mut numbers(2)).unwrap();
    let twin = Interpreter::new(&ir).random(ty, &mut numbers(2)).unwrap();
    assert_eq!(source, twin);
    let results = interpreter.call_named(module, "f", std::slice::from_ref(&source)).unwrap();
    assert_ne!(source, twin);
    assert_eq!(results, [twin]);
    let accesses: Vec<_> = interpreter.accesses().iter().map(|access| (access.kind, access.memory)).collect();
    assert_eq!(
        accesses,
        [(EffectKind::Allocate, 1), (EffectKind::Read, 0), (EffectKind::Write, 1), (EffectKind::Free, 0)]
    );
    assert_eq!(interpreter.printed(), "\n");
}

#[test]
fn anything_refines_poison_and_nans_are_alike() {
    let ir = Ir::new(&Registry::new());
    let poison = Interpreter::new(&ir).poison("a test needs it");
    let pair = |first: Datum, second: f32| Datum::from(Array::new(&[2], [first, second.into()]).unwrap());
    let (vague, precise) = (pair(poison.clone(), f32::NAN), pair(1.0_f32.into(), -f32::NAN));
    assert!(precise.refines(&vague) && !vague.refines(&precise));
    assert!(vague.refines(&poison) && !poison.refines(&vague));
    assert_ne!(pair(0.0_f32.into(), 0.0), pair(0.0_f32.into(), -0.0));
    assert_eq!(vague.to_string(), "[poison, NaN]");
}

#[test]
fn a_later_evaluator_wins_and_its_results_are_checked() {
    let mut registry = bundled();
    registry.add_evaluator(|_: arith::MulIOp, _| Step::elementwise(|[_, _]| Ok(true.into())));
    registry.add_evaluator(|_: arith::AddIOp, _| Step::fail(Fault::undefined("it is never reached")));
    let (ir, module) = parsed(&registry, SUM_OF_SQUARES);
    let error = Interpreter::new(&ir).call_named(module, "f", &[3.into()]).unwrap_err();
    assert_eq!(
        error.diagnostic().message(),
        "'arith.muli' op cannot be run: it expected a value of type 'i64', but got true"
    );
}

#[test]
fn a_type_joins_with_a_sampler() {
    let mut registry = Registry::new();
    registry.add_sampler(|_: opsmith::NoneType, _, draw| Some(Datum::custom(draw() % 2 == 0)));
    let ir = Ir::new(&registry);
    let mut interpreter = Interpreter::new(&ir);
    assert_eq!(interpreter.random(Type::NONE, &mut || 4).unwrap().downcast::<bool>().ok(), Some(&true));
    assert_ne!(interpreter.random(Type::NONE, &mut || 4), interpreter.random(Type::NONE, &mut || 5));
    assert_eq!(interpreter.random(ir.parse_type("tuple<>").unwrap(), &mut || 4), None);
}

#[test]
fn winograd_steps_compute_a_convolution() {
    for (fmr, m, r) in [("F_2_3", 2, 3), ("F_4_3", 4, 3), ("F_2_5", 2, 5)] {
        // Two tiles down, and across one tile or an axis that is left alone.
        for (m2, r2) in [(m, r), (1, 1)] {
            let (a, a2) = (m + r - 1, m2 + r2 - 1);
            let shapes = [format!("1x{}x{a2}x1", a + m), format!("1x{r}x{r2}x1"), format!("1x{}x{m2}x1", 2 * m)];
            let [image, filter, out] = shapes.each_ref().map(|shape| format!("tensor<{shape}xf64>"));
            let (u, v) = (format!("tensor<{a}x{a2}x1x1xf64>"), format!("tensor<{a}x{a2}x2x1x1x1xf64>"));
            let text = format!(
                r#"func.func @f(%image: {image}, %filter: {filter}) -> ({out}, {out}) {{
                     %out = arith.constant dense<1.0> : {out}
                     %u0 = tensor.empty() : {u}
                     %v0 = tensor.empty() : {v}
                     %u = linalg.winograd_filter_transform fmr({fmr}) ins(%filter : {filter}) outs(%u0 : {u}) -> {u}
                     %v = linalg.winograd_input_transform fmr({fmr}) ins(%image : {image}) outs(%v0 : {v}) -> {v}
                     %wide = tensor.collapse_shape %u [[0], [1, 2, 3]] : {u} into tensor<{a}x{a2}xf64>
                     %factors = linalg.broadcast ins(%wide : tensor<{a}x{a2}xf64>) outs(%v0 : {v}) dimensions = [2, 3, 4, 5]
                     %products = arith.mulf %factors, %v : {v}
                     %fast = linalg.winograd_output_transform fmr({fmr}) ins(%products : {v}) outs(%out : {out}) -> {out}
                     %plain = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : {image}, {filter}) outs(%out : {out}) -> {out}
                     return %fast, %plain : {out}, {out}
                   }}"#
            );
            let (ir, module) = parsed(&bundled(), &text);
            let mut draw = numbers(3);
            let arguments = [[1, a + m, a2, 1], [1, r, r2, 1]]
                .map(|shape| Array::new(&shape, (0..shape[1] * shape[2]).map(|_| (draw() % 9) as f64)).unwrap().into());
            let results = Interpreter::new(&ir).call_named(module, "f", &arguments).unwrap();
            let [fast, plain] =
                [0, 1].map(|at| results[at].array().unwrap().elements().iter().map(|it| it.float().unwrap().to_f64()));
            assert!(fast.zip(plain).all(|(a, b)| (a - b).abs() < 1e-9), "{fmr}: {} and {}", results[0], results[1]);
        }
    }
}
