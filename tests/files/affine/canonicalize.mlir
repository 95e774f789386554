// RUN: opsmith-opt %s --allow-unregistered-dialect --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @chains
func.func @chains(%n: index) {
  %five = arith.constant 5 : index
  %base = affine.apply affine_map<(n, k) -> (n * 2 + k)>(%n, %five)
  affine.for %i = 0 to %n {
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    // CHECK: affine.apply affine_map<(d0)[s0] -> (d0 * 3 + s0 * 2 + 8)>(%arg1)[%arg0]
    %at = affine.apply affine_map<(i, b) -> (i * 3 + b)>(%next, %base)
    %back = affine.apply affine_map<(i) -> (i - 1)>(%next)
    // CHECK-NEXT: "some.use"(%0, %arg1)
    "some.use"(%at, %back) : (index, index) -> ()
  }
  return
}

// CHECK-LABEL: @no_value
func.func @no_value() -> (index, index) {
  %zero = arith.constant 0 : index
  %most = arith.constant 9223372036854775807 : index
  // CHECK-NEXT: ub.poison : index
  %0 = affine.apply affine_map<()[s] -> (7 floordiv s)>()[%zero]
  // CHECK-NEXT: affine.apply affine_map<() -> (9223372036854775807 + 1)>()
  %1 = affine.apply affine_map<(i) -> (i + 1)>(%most)
  return %0, %1 : index, index
}

// CHECK-LABEL: @extremes
func.func @extremes(%a: index, %b: index) -> (index, index, index) {
  %two = arith.constant 2 : index
  // CHECK-NEXT: %c6 = arith.constant 6 : index
  %0 = affine.max affine_map<(i) -> (i * 3, 4)>(%two)
  %inner = affine.min affine_map<(i) -> (i, 16)>(%a)
  // CHECK-NEXT: affine.min affine_map<()[s0, s1] -> (16, s1 + 1, s0)>()[%arg0, %arg1]
  %1 = affine.min affine_map<(i, j) -> (i, j + 1, 16)>(%inner, %b)
  // CHECK-NEXT: affine.apply affine_map<()[s0] -> (s0 * 2)>()[%arg0]
  %2 = affine.max affine_map<(i, j) -> (i + j, i * 2)>(%a, %a)
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: @ranges
func.func @ranges(%m: memref<?x?x?xf32>, %x: f32) {
  affine.for %tile = 0 to 64 step 8 {
    // CHECK: affine.for %arg3 = 0 to 8 {
    affine.for %i = 0 to min affine_map<(t) -> (8, 64 - t)>(%tile) {
      // CHECK-NEXT: affine.store %arg1, %arg0[%arg2 floordiv 8, %arg3, 0]
      affine.store %x, %m[(%tile + %i) floordiv 8, (%tile + %i) mod 8, %tile mod 4] : memref<?x?x?xf32>
    }
  }
  return
}

// CHECK-LABEL: @idle_loops
func.func @idle_loops(%a: f32, %b: f32, %n: index) -> (f32, f32, f32, f32, f32) {
  %never = affine.for %i = 4 to 4 iter_args(%x = %a) -> f32 {
    %y = "some.op"() : () -> f32
    affine.yield %y : f32
  }
  %kept = affine.for %i = 0 to %n iter_args(%x = %a) -> f32 {
    affine.yield %x : f32
  }
  %set = affine.for %i = 0 to 4 iter_args(%x = %a) -> f32 {
    affine.yield %b : f32
  }
  // CHECK-NEXT: %0 = affine.for %arg3 = 0 to %arg2
  %maybe = affine.for %i = 0 to %n iter_args(%x = %a) -> f32 {
    affine.yield %b : f32
  }
  // CHECK: %1:2 = affine.for %arg3 = 0 to 2
  %swapped:2 = affine.for %i = 0 to 2 iter_args(%x = %a, %y = %b) -> (f32, f32) {
    affine.yield %y, %x : f32, f32
  }
  // CHECK: return %arg0, %arg0, %arg1, %0, %1#0
  return %never, %kept, %set, %maybe, %swapped#0 : f32, f32, f32, f32, f32
}

// CHECK-LABEL: @conditions
func.func @conditions(%n: index) {
  %three = arith.constant 3 : index
  // CHECK-NEXT: "some.other"
  affine.if affine_set<(i) : (i >= 4)>(%three) {
    "some.first"() : () -> ()
  } else {
    "some.other"() : () -> ()
  }
  %half = affine.apply affine_map<(i) -> (i floordiv 2)>(%n)
  // CHECK-NEXT: affine.if affine_set<()[s0] : (s0 floordiv 2 - 3 == 0)>()[%arg0] {
  // CHECK-NEXT: "some.op"
  // CHECK-NEXT: }
  // CHECK-NEXT: return
  affine.if affine_set<(i, j) : (i == j)>(%half, %three) {
    "some.op"() : () -> ()
  } else {
  }
  return
}

// CHECK-LABEL: @constant_digits
func.func @constant_digits() -> (index, index, index) {
  %index = arith.constant -7 : index
  %five = arith.constant 5 : index
  %0:2 = affine.delinearize_index %index into (%five) : index, index
  %1 = affine.linearize_index [%five, %index] by (9, 4) : index
  // CHECK: return %c-2, %c3, %c13
  return %0#0, %0#1, %1 : index, index, index
}

// CHECK-LABEL: @zero_basis_stays_dynamic
func.func @zero_basis_stays_dynamic(%i: index) -> index {
  %zero = arith.constant 0 : index
  // CHECK: affine.delinearize_index %arg0 into (%c0) : index, index
  %0:2 = affine.delinearize_index %i into (%zero) : index, index
  return %0#1 : index
}

// CHECK-LABEL: @digits_cancel
func.func @digits_cancel(%a: index, %b: index, %n: index) -> (index, index, index, index, index) {
  %0:3 = affine.delinearize_index %a into (4, %n, 8) : index, index, index
  %same = affine.linearize_index [%0#0, %0#1, %0#2] by (4, %n, 8) : index
  %1 = affine.linearize_index disjoint [%a, %b] by (6, 8) : index
  // CHECK: %0:2 = affine.delinearize_index %arg0 into (2, 3)
  %2:4 = affine.delinearize_index %1 into (2, 1, 3, 8) : index, index, index, index
  // CHECK-NEXT: return %arg0, %0#0, %c0, %0#1, %arg1
  return %same, %2#0, %2#1, %2#2, %2#3 : index, index, index, index, index
}
