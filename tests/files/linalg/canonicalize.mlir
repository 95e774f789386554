// RUN: opsmith-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @tensor_casts
// CHECK-NEXT: [[EXP:%.+]] = linalg.exp ins(%arg0 : tensor<4xf32>) outs(%arg0 : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: [[CAST:%.+]] = tensor.cast [[EXP]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: return [[CAST]]
func.func @tensor_casts(%x: tensor<4xf32>) -> tensor<?xf32> {
  %any = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %exp = linalg.exp ins(%any : tensor<?xf32>) outs(%any : tensor<?xf32>) -> tensor<?xf32>
  return %exp : tensor<?xf32>
}

// CHECK-LABEL: @buffer_cast
// CHECK-NEXT: linalg.fill ins(%arg0 : f32) outs(%arg1 : memref<4xf32>)
func.func @buffer_cast(%x: f32, %m: memref<4xf32>) {
  %any = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%any : memref<?xf32>)
  return
}

// CHECK-LABEL: @casts_that_keep_the_op_valid
// CHECK: linalg.copy ins(%{{.+}} : memref<?xf32>) outs(%arg1 : memref<5xf32>)
// CHECK: linalg.transpose ins(%{{.+}} : memref<?xf32>) outs(%arg2 : memref<?xf32>)
func.func @casts_that_keep_the_op_valid(%four: memref<4xf32>, %five: memref<5xf32>, %unknown: memref<?xf32>) {
  %any = memref.cast %four : memref<4xf32> to memref<?xf32>
  linalg.copy ins(%any : memref<?xf32>) outs(%five : memref<5xf32>)
  linalg.transpose ins(%any : memref<?xf32>) outs(%unknown : memref<?xf32>) permutation = [0]
  return
}

// CHECK-LABEL: @index_of_one_turn
// CHECK: [[ZERO:%.+]] = arith.constant 0 : index
// CHECK: linalg.yield [[ZERO]]
func.func @index_of_one_turn(%m: memref<1x8xindex>) {
  linalg.map outs(%m : memref<1x8xindex>) (%old: index) {
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

// CHECK-LABEL: @sizes_spread
// CHECK-NEXT: [[B:%.+]] = tensor.cast %arg1 : tensor<?x5xf32> to tensor<3x5xf32>
// CHECK-NEXT: [[C:%.+]] = tensor.cast %arg2 : tensor<?x?xf32> to tensor<?x5xf32>
// CHECK-NEXT: [[P:%.+]] = linalg.matmul {mark} ins(%arg0, [[B]] : {{.*}}) outs([[C]] : tensor<?x5xf32>)
// CHECK-NEXT: tensor.cast [[P]] : tensor<?x5xf32> to tensor<?x?xf32>
func.func @sizes_spread(%a: tensor<?x3xf32>, %b: tensor<?x5xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %p = linalg.matmul {mark} ins(%a, %b : tensor<?x3xf32>, tensor<?x5xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %p : tensor<?x?xf32>
}

// CHECK-LABEL: @sizes_conflict
// CHECK-NEXT: linalg.add ins(%arg0, %arg1 : tensor<?xf32>, tensor<3xf32>) outs(%arg2 : tensor<4xf32>)
func.func @sizes_conflict(%a: tensor<?xf32>, %b: tensor<3xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %sum = linalg.add ins(%a, %b : tensor<?xf32>, tensor<3xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return %sum : tensor<4xf32>
}

// A transpose compares its shapes exactly, so both operands change at once.
// CHECK-LABEL: @cast_of_result
// CHECK-NEXT: [[INIT:%.+]] = tensor.cast %arg1 : tensor<?x?xf32> to tensor<2x7xf32>
// CHECK-NEXT: [[X:%.+]] = tensor.cast %arg0 : tensor<?x?xf32> to tensor<7x2xf32>
// CHECK-NEXT: [[T:%.+]] = linalg.transpose ins([[X]] : tensor<7x2xf32>) outs([[INIT]] : tensor<2x7xf32>)
// CHECK-NEXT: return [[T]]
func.func @cast_of_result(%x: tensor<?x?xf32>, %init: tensor<?x?xf32>) -> tensor<2x7xf32> {
  %t = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%init : tensor<?x?xf32>) permutation = [1, 0]
  %known = tensor.cast %t : tensor<?x?xf32> to tensor<2x7xf32>
  return %known : tensor<2x7xf32>
}

// CHECK-LABEL: @cast_that_may_not_run
// CHECK-NEXT: linalg.exp {{.*}} -> tensor<?xf32>
// CHECK-NEXT: cf.assert
// CHECK-NEXT: tensor.cast
func.func @cast_that_may_not_run(%x: tensor<?xf32>, %has_four: i1) -> tensor<4xf32> {
  %exp = linalg.exp ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  cf.assert %has_four, "wrong size"
  %known = tensor.cast %exp : tensor<?xf32> to tensor<4xf32>
  return %known : tensor<4xf32>
}

// CHECK-LABEL: @cast_that_breaks_the_window
// CHECK-NEXT: linalg.conv_1d {{.*}} outs(%arg2 : tensor<?xf32>)
// CHECK-NEXT: tensor.cast
func.func @cast_that_breaks_the_window(%x: tensor<4xf32>, %k: tensor<2xf32>, %y: tensor<?xf32>) -> tensor<9xf32> {
  %c = linalg.conv_1d ins(%x, %k : tensor<4xf32>, tensor<2xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  %known = tensor.cast %c : tensor<?xf32> to tensor<9xf32>
  return %known : tensor<9xf32>
}

// CHECK-LABEL: @softmax_of_casts
// CHECK-NEXT: linalg.softmax dimension(0) ins(%arg0 : tensor<4xf32>) outs(%arg0 : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: tensor.cast
func.func @softmax_of_casts(%x: tensor<4xf32>) -> tensor<?xf32> {
  %any = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %odds = linalg.softmax dimension(0) ins(%any : tensor<?xf32>) outs(%any : tensor<?xf32>) -> tensor<?xf32>
  return %odds : tensor<?xf32>
}

// CHECK-LABEL: @empty_buffer
// CHECK-NEXT: return
func.func @empty_buffer(%x: f32, %m: memref<3x0xf32>) {
  linalg.fill ins(%x : f32) outs(%m : memref<3x0xf32>)
  return
}
