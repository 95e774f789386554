// RUN: opsmith-opt %s --allow-unregistered-dialect --resolve-ranked-shaped-type-result-dims | FileCheck %s

// CHECK-LABEL: func.func @expansion(
// CHECK-NEXT: return %arg1 : index
func.func @expansion(%m: memref<?xi8>, %n: index) -> index {
  %c = arith.constant 1 : index
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, %n] : memref<?xi8> into memref<2x?xi8>
  %1 = memref.dim %0, %c : memref<2x?xi8>
  return %1 : index
}

// CHECK-LABEL: func.func @promise(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %dim = memref.dim %arg0, %c0 : memref<?xi8>
// CHECK-NEXT: return %dim : index
func.func @promise(%m: memref<?xi8>) -> index {
  %c = arith.constant 0 : index
  %0 = memref.assume_alignment %m, 8 : memref<?xi8>
  %1 = memref.dim %0, %c : memref<?xi8>
  return %1 : index
}
