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

// An affine loop takes no other effects, and no other loop takes affine ops.
// CHECK-LABEL: func.func @mixed
// CHECK: affine.for
// CHECK-NEXT: call @plain_store
// CHECK: scf.for
// CHECK-NEXT: call @clear
// CHECK-NEXT: memref.store
func.func @mixed(%m: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    func.call @plain_store(%m, %i, %x) : (memref<?xf32>, index, f32) -> ()
  }
  %zero = arith.constant 0 : index
  scf.for %i = %zero to %n step %n {
    func.call @clear(%m, %n) : (memref<?xf32>, index) -> ()
    func.call @plain_store(%m, %i, %x) : (memref<?xf32>, index, f32) -> ()
  }
  return
}
func.func @plain_store(%m: memref<?xf32>, %i: index, %x: f32) {
  memref.store %x, %m[%i] : memref<?xf32>
  return
}
