// A named op whose body differs from its own is printed with that body, and every pass goes by it.
// RUN: opsmith-opt %s --canonicalize --cse | opsmith-opt | FileCheck %s
// RUN: opsmith-opt %s --linalg-generalize-named-ops | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @bodies
// GENERIC-LABEL: @bodies
func.func @bodies(%x: memref<3xf32>, %out: memref<3xf32>) {
  // CHECK-NOT: "linalg.
  // CHECK: linalg.sub ins
  // GENERIC: arith.subf %in, %in_0 : f32
  "linalg.sub"(%x, %x, %out) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %old: f32):
    %own = arith.subf %a, %b : f32
    linalg.yield %own : f32
  }) : (memref<3xf32>, memref<3xf32>, memref<3xf32>) -> ()
  // CHECK-NEXT: "linalg.sub"
  // CHECK: arith.subf %arg3, %arg2
  // GENERIC: arith.subf %in_0, %in : f32
  "linalg.sub"(%x, %x, %out) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %old: f32):
    %swapped = arith.subf %b, %a : f32
    linalg.yield %swapped : f32
  }) : (memref<3xf32>, memref<3xf32>, memref<3xf32>) -> ()
  // CHECK: "linalg.exp"
  // CHECK: math.exp %arg2 fastmath<afn>
  "linalg.exp"(%x, %out) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%a: f32, %old: f32):
    %rough = math.exp %a fastmath<afn> : f32
    linalg.yield %rough : f32
  }) : (memref<3xf32>, memref<3xf32>) -> ()
  // Hoisting its constant leaves this body the op's own.
  // CHECK: linalg.reciprocal ins
  linalg.reciprocal ins(%x : memref<3xf32>) outs(%out : memref<3xf32>)
  return
}

// CHECK-LABEL: @transposition_that_computes
// CHECK-NEXT: "linalg.transpose"
// CHECK: arith.negf
func.func @transposition_that_computes(%x: tensor<3xf32>) -> tensor<3xf32> {
  %y = "linalg.transpose"(%x, %x) <{permutation = array<i64: 0>}> ({
  ^bb0(%a: f32, %old: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated : f32
  }) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}
