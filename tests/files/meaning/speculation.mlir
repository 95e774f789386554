// An op that is undefined for some operands leaves a loop only where it is known not to be, as the loop may not run.
// RUN: opsmith-opt %s --loop-invariant-code-motion --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @integers
// CHECK: floordiv 4
// CHECK-NEXT: affine.delinearize_index %arg1 into (3, 5)
// CHECK-NEXT: math.ipowi %arg2, %c2
// CHECK-NEXT: scf.for
// CHECK-NEXT: affine.apply {{.*}} mod s1
// CHECK-NEXT: affine.min {{.*}} ceildiv s1
// CHECK-NEXT: affine.delinearize_index %arg1 into (%arg0)
// CHECK-NEXT: math.ipowi %c0_i32, %arg2
// CHECK-NEXT: affine.if
// CHECK: affine.for
func.func @integers(%n: index, %x: index, %k: i32) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  scf.for %i = %c1 to %n step %c1 {
    affine.apply affine_map<()[x, n] -> (x mod n)>()[%x, %n]
    affine.apply affine_map<()[x] -> (x floordiv 4)>()[%x]
    affine.min affine_map<()[x, n] -> (8, x ceildiv n)>()[%x, %n]
    affine.delinearize_index %x into (%n) : index, index
    affine.delinearize_index %x into (3, 5) : index, index
    math.ipowi %zero, %k : i32
    math.ipowi %k, %two : i32
    affine.if affine_set<()[x, n] : (x mod n == 0)>()[%x, %n] {}
    affine.for %j = 0 to affine_map<()[x, n] -> (x floordiv n)>()[%x, %n] {}
  }
  return
}

// CHECK-LABEL: @tensors
// CHECK: tensor.extract %arg1[%c1]
// CHECK-NEXT: tensor.extract_slice %arg1[1] [3] [1]
// CHECK-NEXT: tensor.cast %arg1
// CHECK-NEXT: linalg.abs
// CHECK-NEXT: scf.for
// CHECK-NEXT: tensor.extract %arg1[%arg0]
// CHECK-NEXT: tensor.insert
// CHECK-NEXT: tensor.extract_slice %arg1[%arg0] [3] [1]
// CHECK-NEXT: tensor.cast %arg2
// CHECK-NEXT: tensor.empty
// CHECK-NEXT: tensor.expand_shape
// CHECK-NEXT: arith.addf
// CHECK-NEXT: linalg.exp
func.func @tensors(%n: index, %four: tensor<4xf32>, %some: tensor<?xf32>, %more: tensor<?xf32>, %x: f32) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    tensor.extract %four[%n] : tensor<4xf32>
    tensor.extract %four[%c1] : tensor<4xf32>
    tensor.insert %x into %some[%c1] : tensor<?xf32>
    tensor.extract_slice %four[%n] [3] [1] : tensor<4xf32> to tensor<3xf32>
    tensor.extract_slice %four[1] [3] [1] : tensor<4xf32> to tensor<3xf32>
    tensor.cast %some : tensor<?xf32> to tensor<4xf32>
    tensor.cast %four : tensor<4xf32> to tensor<?xf32>
    tensor.empty(%n) : tensor<?xf32>
    tensor.expand_shape %some [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
    arith.addf %some, %more : tensor<?xf32>
    linalg.exp ins(%some : tensor<?xf32>) outs(%more : tensor<?xf32>) -> tensor<?xf32>
    linalg.abs ins(%four : tensor<4xf32>) outs(%four : tensor<4xf32>) -> tensor<4xf32>
  }
  return
}

// CHECK-LABEL: @buffers
// CHECK: memref.subview %arg1[%arg0]
// CHECK-NEXT: scf.for
// CHECK-NEXT: memref.cast
// CHECK-NEXT: memref.assume_alignment
// CHECK-NEXT: memref.distinct_objects
// CHECK-NEXT: memref.reshape
func.func @buffers(%n: index, %a: memref<4xi8>, %b: memref<4xi8>, %shape: memref<2xindex>, %any: memref<*xi8>) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    memref.subview %a[%n] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: ?>>
    memref.cast %any : memref<*xi8> to memref<4xi8>
    memref.assume_alignment %a, 64 : memref<4xi8>
    memref.distinct_objects %a, %b : memref<4xi8>, memref<4xi8>
    memref.reshape %a(%shape) : (memref<4xi8>, memref<2xindex>) -> memref<?x?xi8>
  }
  return
}
