// RUN: opsmith-opt %s --convert-linalg-to-loops | FileCheck %s
// RUN: opsmith-opt %s --linalg-generalize-named-ops | opsmith-opt --convert-linalg-to-loops | FileCheck %s

// CHECK-LABEL: @convolution
// CHECK: %[[LENGTH:.*]] = memref.dim %arg2, %c0
// CHECK-NEXT: scf.for %[[I:.*]] = %c0 to %[[LENGTH]] step %c1
// CHECK-NEXT: scf.for %[[K:.*]] = %c0 to %c3 step %c1
// CHECK-NEXT: %[[AT:.*]] = affine.apply #map(%[[I]], %[[K]])
// CHECK-NEXT: %[[SAMPLE:.*]] = memref.load %arg0[%[[AT]]]
// CHECK-NEXT: %[[TAP:.*]] = memref.load %arg1[%[[K]]]
// CHECK-NEXT: %[[SUM:.*]] = memref.load %arg2[%[[I]]]
// CHECK-NEXT: %[[TERM:.*]] = arith.mulf %[[SAMPLE]], %[[TAP]]
// CHECK-NEXT: %[[NEXT:.*]] = arith.addf %[[SUM]], %[[TERM]]
// CHECK-NEXT: memref.store %[[NEXT]], %arg2[%[[I]]]
func.func @convolution(%signal: memref<?xf32>, %taps: memref<3xf32>, %out: memref<?xf32>) {
  linalg.conv_1d ins(%signal, %taps : memref<?xf32>, memref<3xf32>) outs(%out : memref<?xf32>)
  return
}

// CHECK-LABEL: @no_loops
// CHECK-NEXT: memref.store %arg0, %arg1[]
func.func @no_loops(%x: i8, %cell: memref<i8>) {
  linalg.fill ins(%x : i8) outs(%cell : memref<i8>)
  return
}
