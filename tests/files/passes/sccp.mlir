// RUN: opsmith-opt %s --sccp --split-input-file --allow-unregistered-dialect | FileCheck %s

// The back edge passes the same constant only if the dead block is ignored.
// CHECK-LABEL: func.func @optimistic
// CHECK: return %c1_i32
func.func @optimistic(%again: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^loop(%one : i32)
^loop(%x: i32):
  %same = arith.cmpi eq, %x, %one : i32
  cf.cond_br %same, ^next(%x : i32), ^dead
^dead:
  %more = arith.addi %x, %one : i32
  cf.br ^next(%more : i32)
^next(%y: i32):
  cf.cond_br %again, ^loop(%y : i32), ^end
^end:
  return %y : i32
}

// CHECK-LABEL: func.func @regions
// CHECK: %[[LOOP:.*]]:2 = scf.for
// CHECK: return %c2, %[[LOOP]]#1, %c1
func.func @regions(%n: index) -> (index, index, index) {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %loop:2 = scf.for %i = %one to %n step %one iter_args(%kept = %two, %sum = %two) -> (index, index) {
    %same = arith.muli %kept, %one : index
    %more = arith.addi %sum, %i : index
    scf.yield %same, %more : index, index
  }
  %no = arith.cmpi ne, %loop#0, %two : index
  %chosen = scf.if %no -> index { scf.yield %n : index } else { scf.yield %one : index }
  return %loop#0, %loop#1, %chosen : index, index, index
}

// What a reduction starts from is not its result.
// CHECK-LABEL: func.func @reductions
// CHECK: return %0, %1
func.func @reductions() -> (index, i8) {
  %one = arith.constant 1 : index
  %nine = arith.constant 9 : index
  %0 = scf.parallel (%i) = (%one) to (%nine) step (%one) init (%one) -> index {
    scf.reduce(%one : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  %1 = affine.parallel (%i) = (0) to (4) reduce ("addi") -> i8 {
    %each = arith.constant 1 : i8
    affine.yield %each : i8
  }
  return %0, %1 : index, i8
}

// CHECK-LABEL: func.func @shared
// CHECK: into %arg2
// CHECK: return %0
func.func @shared(%part: tensor<1xi8>) -> tensor<2xi8> {
  %zeros = arith.constant dense<0> : tensor<2xi8>
  %0 = scf.forall (%i) in (2) shared_outs(%out = %zeros) -> tensor<2xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xi8> into tensor<2xi8>
    }
  }
  return %0 : tensor<2xi8>
}

// A fold in place is undone.
// CHECK-LABEL: func.func @unchanged
// CHECK: arith.addi %c1_i8, %arg0
func.func @unchanged(%x: i8) -> i8 {
  %one = arith.constant 1 : i8
  %0 = arith.addi %one, %x : i8
  return %0 : i8
}

// -----

// CHECK-LABEL: func.func private @only_called
// CHECK: return %c2_i8
func.func private @only_called(%x: i8) -> i8 {
  %0 = arith.addi %x, %x : i8
  return %0 : i8
}
// CHECK-LABEL: func.func private @escapes
// CHECK-NEXT: return %arg0
func.func private @escapes(%x: i8) -> i8 { return %x : i8 }
// CHECK-LABEL: func.func @public
// CHECK-NEXT: return %arg0
func.func @public(%x: i8) -> i8 { return %x : i8 }
// CHECK-LABEL: func.func private @in_a_structured_op
// CHECK-NEXT: return %arg0
func.func private @in_a_structured_op(%x: i8) -> i8 { return %x : i8 }
// CHECK-LABEL: func.func private @leaves_otherwise
func.func private @leaves_otherwise(%x: i8) -> i8 {
  "some.branch"()[^end] : () -> ()
^end:
  return %x : i8
}
// CHECK-LABEL: func.func @main
// CHECK: return %c2_i8, %{{[0-9]}}
func.func @main(%buffer: memref<4xi8>) -> (i8, i8) {
  %one = arith.constant 1 : i8
  %0 = call @only_called(%one) : (i8) -> i8
  %1 = call @escapes(%one) {also = [@escapes]} : (i8) -> i8
  %2 = call @public(%one) : (i8) -> i8
  %3 = call @in_a_structured_op(%one) : (i8) -> i8
  %4 = call @leaves_otherwise(%one) : (i8) -> i8
  linalg.map ins(%buffer : memref<4xi8>) outs(%buffer : memref<4xi8>) (%x: i8, %old: i8) {
    %y = func.call @in_a_structured_op(%x) : (i8) -> i8
    linalg.yield %y : i8
  }
  return %0, %4 : i8, i8
}

// -----

// A call in a cycle of a graph region still counts.
// CHECK-LABEL: func.func private @in_a_cycle
// CHECK-NEXT: return %arg0
func.func private @in_a_cycle(%x: i8) -> i8 { return %x : i8 }
%one = arith.constant 1 : i8
%first = func.call @in_a_cycle(%one) : (i8) -> i8
%a = func.call @in_a_cycle(%b) : (i8) -> i8
%b = arith.addi %a, %one : i8
