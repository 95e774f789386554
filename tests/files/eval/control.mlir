// RUN: opsmith-opt %s --run | FileCheck %s

// Branches, loops and calls. The expected output is that of mlir-runner.

func.func private @printI64(i64)
func.func private @printNewline()
func.func @show(%x: i64) {
  call @printI64(%x) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}
func.func @show_index(%x: index) {
  %0 = arith.index_cast %x : index to i64
  call @show(%0) : (i64) -> ()
  return
}

func.func @fibonacci(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %is_small = arith.cmpi sle, %n, %one : i64
  %r = scf.if %is_small -> i64 {
    scf.yield %n : i64
  } else {
    %m = arith.subi %n, %one : i64
    %k = arith.subi %m, %one : i64
    %a = func.call @fibonacci(%m) : (i64) -> i64
    %b = func.call @fibonacci(%k) : (i64) -> i64
    %sum = arith.addi %a, %b : i64
    scf.yield %sum : i64
  }
  return %r : i64
}
func.func @one_block_twice(%c: i1, %flag: i32, %a: i64, %b: i64) {
  cf.cond_br %c, ^next(%a : i64), ^next(%b : i64)
^next(%x: i64):
  call @show(%x) : (i64) -> ()
  cf.switch %flag : i32, [default: ^last(%a : i64), 1: ^last(%b : i64), 2: ^last(%x : i64)]
^last(%y: i64):
  call @show(%y) : (i64) -> ()
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %ten = arith.constant 10 : i64
  %two = arith.constant 2 : i64
  %f = func.constant @fibonacci : (i64) -> i64
  %fibonacci = func.call_indirect %f(%ten) : (i64) -> i64
  call @show(%fibonacci) : (i64) -> ()

  %true = arith.constant true
  %false = arith.constant false
  %first = arith.constant 1 : i32
  %other = arith.constant 9 : i32
  call @one_block_twice(%true, %first, %ten, %two) : (i1, i32, i64, i64) -> ()
  call @one_block_twice(%false, %other, %ten, %two) : (i1, i32, i64, i64) -> ()

  // The carried values change places, and one is the counter itself.
  %swapped:3 = scf.for %i = %c0 to %c7 step %c3 iter_args(%a = %ten, %b = %two, %last = %c1) -> (i64, i64, index) {
    func.call @show_index(%last) : (index) -> ()
    scf.yield %b, %a, %i : i64, i64, index
  }
  call @show(%swapped#0) : (i64) -> ()
  call @show_index(%swapped#2) : (index) -> ()

  %low = arith.constant 100 : i8
  %high = arith.constant 200 : i8
  %step = arith.constant 50 : i8
  scf.for unsigned %i = %low to %high step %step : i8 {
    %wide = arith.extui %i : i8 to i64
    func.call @show(%wide) : (i64) -> ()
  }
  scf.for %i = %low to %high step %step : i8 {
    func.call @show(%ten) : (i64) -> ()
  }

  affine.for %i = max affine_map<()[s] -> (1, s)>()[%c3] to min affine_map<()[s] -> (s, 6)>()[%c7] step 2 {
    %r = affine.if affine_set<(i) : (i - 5 == 0, i >= 0)>(%i) -> i64 {
      affine.yield %ten : i64
    } else {
      affine.yield %two : i64
    }
    func.call @show(%r) : (i64) -> ()
  }

  %sum = scf.parallel (%i, %j) = (%c0, %c1) to (%c3, %c7) step (%c1, %c3) init (%c7) -> index {
    %p = arith.muli %i, %j : index
    scf.reduce(%p : index) {
    ^bb0(%a: index, %b: index):
      %s = arith.addi %a, %b : index
      scf.reduce.return %s : index
    }
  }
  call @show_index(%sum) : (index) -> ()
  %reduced:2 = affine.parallel (%i, %j) = (1, max(0, 2)) to (3, min(9, 5)) step (1, 2) reduce ("addi", "muli") -> (i64, i64) {
    %k = affine.apply affine_map<(i, j) -> (i * 10 + j)>(%i, %j)
    %x = arith.index_cast %k : index to i64
    affine.yield %x, %x : i64, i64
  }
  call @show(%reduced#0) : (i64) -> ()
  call @show(%reduced#1) : (i64) -> ()

  %linear = affine.linearize_index disjoint [%c1, %c3, %c1] by (%c7, 2) : index
  %digits:3 = affine.delinearize_index %linear into (2, %c3) : index, index, index
  %least = affine.min affine_map<(a, b, c) -> (a * 100 + b * 10 + c, 999)>(%digits#0, %digits#1, %digits#2)
  call @show_index(%least) : (index) -> ()
  return
}

// CHECK:      55
// CHECK-NEXT: 10
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: 10
// CHECK-NEXT: 1
// CHECK-NEXT: 0
// CHECK-NEXT: 3
// CHECK-NEXT: 2
// CHECK-NEXT: 6
// CHECK-NEXT: 100
// CHECK-NEXT: 150
// CHECK-NEXT: 2
// CHECK-NEXT: 10
// CHECK-NEXT: 22
// CHECK-NEXT: 72
// CHECK-NEXT: 88704
// CHECK-NEXT: 310
