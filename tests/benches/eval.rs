//! How many steps the interpreter takes in a second. A step is an op, or an element that one makes or visits.

use std::time::Instant;

use opsmith::eval::{Datum, Interpreter};
use opsmith::{Ir, Registry};

/// The fastest of this many runs counts.
const RUNS: usize = 5;

/// A name, a size, and a function `@f` of that size.
const PROGRAMS: &[(&str, i64, &str)] = &[
    (
        "integer loop",
        500_000,
        "func.func @f(%n: i64) -> i64 {
           %zero = arith.constant 0 : i64
           %one = arith.constant 1 : i64
           %factor = arith.constant 6364136223846793005 : i64
           %shift = arith.constant 29 : i64
           %r = scf.for %i = %zero to %n step %one iter_args(%x = %one) -> i64 : i64 {
             %0 = arith.muli %x, %factor : i64
             %1 = arith.addi %0, %i : i64
             %2 = arith.shrui %1, %shift : i64
             %3 = arith.xori %1, %2 : i64
             %4 = arith.cmpi slt, %3, %zero : i64
             %5 = arith.select %4, %1, %3 : i64
             scf.yield %5 : i64
           }
           return %r : i64
         }",
    ),
    (
        "recursive calls",
        26,
        "func.func @f(%n: i64) -> i64 {
           %one = arith.constant 1 : i64
           %is_small = arith.cmpi sle, %n, %one : i64
           cf.cond_br %is_small, ^done(%n : i64), ^split
         ^split:
           %m = arith.subi %n, %one : i64
           %k = arith.subi %m, %one : i64
           %a = call @f(%m) : (i64) -> i64
           %b = call @f(%k) : (i64) -> i64
           %sum = arith.addi %a, %b : i64
           cf.br ^done(%sum : i64)
         ^done(%r: i64):
           return %r : i64
         }",
    ),
    (
        "affine f32 matmul",
        80,
        "func.func @f(%n: index) {
           %half = arith.constant 0.5 : f32
           %a = memref.alloc(%n, %n) : memref<?x?xf32>
           %c = memref.alloc(%n, %n) : memref<?x?xf32>
           linalg.fill ins(%half : f32) outs(%a : memref<?x?xf32>)
           linalg.fill ins(%half : f32) outs(%c : memref<?x?xf32>)
           affine.for %i = 0 to %n {
             affine.for %j = 0 to %n {
               affine.for %k = 0 to %n {
                 %x = affine.load %a[%i, %k] : memref<?x?xf32>
                 %y = affine.load %a[%k, %j] : memref<?x?xf32>
                 %z = affine.load %c[%i, %j] : memref<?x?xf32>
                 %product = arith.mulf %x, %y : f32
                 %sum = arith.addf %z, %product : f32
                 affine.store %sum, %c[%i, %j] : memref<?x?xf32>
               }
             }
           }
           return
         }",
    ),
    (
        "linalg f32 matmul",
        100,
        "!matrix = tensor<?x?xf32>
         func.func @f(%n: index) -> !matrix {
           %half = arith.constant 0.5 : f32
           %a = tensor.splat %half[%n, %n] : !matrix
           %c = linalg.matmul ins(%a, %a : !matrix, !matrix) outs(%a : !matrix) -> !matrix
           return %c : !matrix
         }",
    ),
];

fn main() {
    let (mut bundled, mut bare) = (Registry::new(), Registry::new());
    opsmith_dialects::register_all(&mut bundled);
    opsmith_dialects::linalg::register(&mut bare);
    println!("{:<26} {:>9} {:>16}", "program", "steps", "million a second");
    for &(name, size, text) in PROGRAMS {
        measure(&bundled, name, size, text);
    }
    // Without evaluators, the arithmetic runs through its folders.
    measure(&bare, "integer loop, by folders", 20_000, PROGRAMS[0].2);
}

fn measure(registry: &Registry, name: &str, size: i64, text: &str) {
    let run = || {
        let mut ir = Ir::new(registry);
        let module = ir.parse(text).expect("the program is valid");
        let (mut interpreter, start) = (Interpreter::new(&ir), Instant::now());
        interpreter.call_named(module, "f", &[Datum::from(size)]).expect("the program runs");
        (start.elapsed(), interpreter.steps())
    };
    let (time, steps) = std::iter::repeat_with(run).take(RUNS).min().expect("there is a run");
    println!("{name:<26} {steps:>9} {:>16.1}", steps as f64 / time.as_secs_f64() / 1e6);
}
