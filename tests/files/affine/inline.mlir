// RUN: opsmith-opt %s --inline | FileCheck %s

func.func @clear(%m: memref<?xf32>, %n: index) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to %n {
    affine.store %zero, %m[%i] : memref<?xf32>
  }
  return
}

// The bound must stay a symbol, which an induction variable is not.
// CHECK-LABEL: func @caller
// CHECK: affine.for %[[I:.*]] = 0 to 4 {
// CHECK-NEXT: affine.for %{{.*}} = 0 to %arg1 {
// CHECK: call @clear(%arg0, %[[I]])
func.func @caller(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    func.call @clear(%m, %n) : (memref<?xf32>, index) -> ()
    func.call @clear(%m, %i) : (memref<?xf32>, index) -> ()
  }
  return
}
