// RUN: opsmith-opt %s --allow-unregistered-dialect | FileCheck %s

// MLIR cannot read a second mention of a result group among subscripts.
func.func @grouped(%m: memref<4x4xf32>) {
  %at:2 = "ext.position"() : () -> (index, index)
  // CHECK: affine.load %arg0[%0#1, 0]
  %x = affine.load %m[%at#1, 0] : memref<4x4xf32>
  // CHECK-NEXT: "affine.store"(%1, %arg0, %0#1, %0#0)
  affine.store %x, %m[%at#1, %at#0] : memref<4x4xf32>
  return
}
