// These verify, but would go out of bounds if they ran. Tiling keeps them valid.
// RUN: opsmith-opt %s --split-input-file --linalg-tile-and-fuse=tile-sizes=2 | FileCheck %s

// CHECK-LABEL: @empty_operand
// CHECK-NEXT: linalg.exp
func.func @empty_operand(%a: memref<?x?xf32>, %b: memref<?x0xf32>) {
  linalg.exp ins(%a : memref<?x?xf32>) outs(%b : memref<?x0xf32>)
  return
}

// -----

// CHECK-LABEL: @contradiction
// CHECK-NOT: scf.for
// CHECK: return
func.func @contradiction(%b: memref<?x4xf32>) {
  %n = arith.constant 6 : index
  %a = memref.alloc(%n) : memref<?x8xf32>
  linalg.exp ins(%a : memref<?x8xf32>) outs(%b : memref<?x4xf32>)
  return
}

// -----

// CHECK-LABEL: @negative_size
// CHECK: scf.for
// CHECK: memref.subview %arg0[%{{.+}}] [%{{.+}}] [1]
// CHECK: linalg.conv_1d
func.func @negative_size(%image: memref<?xf32>, %out: memref<4xf32>) {
  %n = arith.constant -5 : index
  %filter = memref.alloc(%n) : memref<?xf32>
  linalg.conv_1d ins(%image, %filter : memref<?xf32>, memref<?xf32>) outs(%out : memref<4xf32>)
  return
}

// -----

// CHECK-LABEL: @slice_past_the_producer
// CHECK: scf.for
// CHECK: tensor.extract_slice %arg1[%c5] [%c4] [1] : tensor<2xf32> to tensor<?xf32>
func.func @slice_past_the_producer(%a: tensor<?xf32>, %b: tensor<2xf32>, %m: tensor<4x4xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %sum = linalg.add ins(%a, %b : tensor<?xf32>, tensor<2xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %part = tensor.extract_slice %sum[5] [4] [1] : tensor<?xf32> to tensor<4xf32>
  %r = linalg.matvec ins(%m, %part : tensor<4x4xf32>, tensor<4xf32>) outs(%o : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
