// RUN: opsmith-opt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s
// RUN: opsmith-opt %s --allow-unregistered-dialect --mlir-print-op-generic | opsmith-opt --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @indices
func.func @indices(%a: index, %b: index) {
  // CHECK-NEXT: affine.apply affine_map<(d0)[s0] -> (d0 * 8 + s0)>(%arg0)[%arg1] {note}
  %0 = affine.apply affine_map<(i)[s] -> (s + 8 * i)>(%a)[%b] {note}
  // CHECK-NEXT: affine.min affine_map<() -> (1, 2)>()
  %1 = affine.min affine_map<() -> (1, 2)>()[]
  // CHECK-NEXT: affine.max affine_map<(d0) -> (d0, 0)>(%arg1)
  %2 = affine.max affine_map<(i) -> (i, 0)>(%b)
  // CHECK-NEXT: %3:3 = affine.delinearize_index %arg0 into (%arg1, 5) : index, index, index
  %3:3 = affine.delinearize_index %a into (%b, 5) : index, index, index
  // CHECK-NEXT: affine.linearize_index [%arg0, %arg1] by (5) : index
  %4 = affine.linearize_index [%a, %b] by (5) : index
  // CHECK-NEXT: affine.linearize_index disjoint [%arg0, %arg1] by (%arg1, 5) : index
  %5 = affine.linearize_index disjoint [%a, %b] by (%b, 5) : index
  return
}

// CHECK-LABEL: @control
func.func @control(%n: index, %x: f32) {
  // CHECK-NEXT: affine.for %arg2 = -3 to %arg0 {
  affine.for %i = -3 to min affine_map<()[s] -> (s)>()[%n] step 1 {
    // CHECK-NEXT: affine.for %arg3 = max affine_map<(d0) -> (d0, 1)>(%arg2) to 9 step 2 iter_args(%arg4 = %arg1) -> (f32) {
    // CHECK-NEXT: affine.yield %arg4 : f32
    // CHECK-NEXT: } {note}
    %0 = affine.for %j = max affine_map<(i) -> (i, 1)>(%i) to 9 step 2 iter_args(%y = %x) -> f32 {
      affine.yield %y : f32
    } {note}
    // CHECK-NEXT: affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%arg2)[%arg0] {
    // CHECK-NEXT: } else {
    // CHECK-NEXT: }
    affine.if affine_set<(i)[n] : (i >= n)>(%i)[%n] {
      affine.yield
    } else {
    }
    // CHECK-NEXT: affine.parallel (%arg3, %arg4) = (max(%arg2, 0), %arg2) to (8, min(symbol(%arg0), 4)) step (1, 2) reduce ("mulf") -> (f32) {
    %1 = affine.parallel (%j, %k) = (max(%i, 0), max(%i)) to (8, min(symbol(%n), 4)) step (1, 2) reduce ("mulf") -> f32 {
      affine.yield %x : f32
    }
  }
  return
}

// CHECK-LABEL: @memory
func.func @memory(%m: memref<8x?xf32>, %tag: memref<i32>, %n: index) {
  // CHECK-NEXT: %0 = affine.load %arg0[%arg2 mod 8, %arg2 + 1] {note} : memref<8x?xf32>
  %0 = affine.load %m[%n mod 8, 1 + %n] {note} : memref<8x?xf32>
  // CHECK-NEXT: affine.store %0, %arg0[0, symbol(%arg2)] : memref<8x?xf32>
  affine.store %0, %m[0, symbol(%n)] : memref<8x?xf32>
  // CHECK-NEXT: %1 = affine.vector_load %arg0[1, 2] : memref<8x?xf32>, vector<2xf32>
  %1 = affine.vector_load %m[1, 2] : memref<8x?xf32>, vector<2xf32>
  // CHECK-NEXT: affine.vector_store %1, %arg0[3, 4] : memref<8x?xf32>, vector<2xf32>
  affine.vector_store %1, %m[3, 4] : memref<8x?xf32>, vector<2xf32>
  // CHECK-NEXT: affine.prefetch %arg0[5, %arg2], write, locality<2>, instr : memref<8x?xf32>
  affine.prefetch %m[5, %n], write, locality<2>, instr : memref<8x?xf32>
  // CHECK-NEXT: affine.dma_start %arg0[0, %arg2], %arg0[1, 0], %arg1[], %arg2, %arg2, %arg2 : memref<8x?xf32>, memref<8x?xf32>, memref<i32>
  affine.dma_start %m[0, %n], %m[1, 0], %tag[], %n, %n, %n : memref<8x?xf32>, memref<8x?xf32>, memref<i32>
  // CHECK-NEXT: affine.dma_wait %arg1[], %arg2 : memref<i32>
  affine.dma_wait %tag[], %n : memref<i32>
  // The custom form has no room for an attribute.
  // CHECK-NEXT: "affine.dma_wait"(%arg1, %arg2) {note, tag_map = affine_map<() -> ()>}
  "affine.dma_wait"(%tag, %n) {note, tag_map = affine_map<() -> ()>} : (memref<i32>, index) -> ()
  return
}
