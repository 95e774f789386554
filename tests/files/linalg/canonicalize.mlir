// RUN: opsmith-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @tensor_casts
// CHECK-NEXT: [[COPY:%.+]] = linalg.copy ins(%arg0 : tensor<4xf32>) outs(%arg0 : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: [[CAST:%.+]] = tensor.cast [[COPY]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: return [[CAST]]
func.func @tensor_casts(%x: tensor<4xf32>) -> tensor<?xf32> {
  %any = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %copy = linalg.copy ins(%any : tensor<?xf32>) outs(%any : tensor<?xf32>) -> tensor<?xf32>
  return %copy : tensor<?xf32>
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
