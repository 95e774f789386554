// RUN: opsmith-opt %s --resolve-ranked-shaped-type-result-dims | FileCheck %s

// CHECK: #map = affine_map<()[s0, s1] -> (s0 + s1 + 3)>
// CHECK: #map1 = affine_map<()[s0] -> (s0 + 5)>
// CHECK: #map2 = affine_map<()[s0] -> (s0 * 6)>
// CHECK: #map3 = affine_map<(d0)[s0] -> (d0 + s0)>

// CHECK-LABEL: @padded(
// CHECK-NEXT:  %c0 = arith.constant 0 : index
// CHECK-NEXT:  %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// CHECK-NEXT:  %0 = affine.apply #map()[%dim, %arg1]
// CHECK-NEXT:  return %0 : index
func.func @padded(%t: tensor<?xf32>, %n: index, %x: f32) -> index {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %t low[%n] high[3] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// CHECK-LABEL: @joined(
// CHECK-NEXT:  %c1 = arith.constant 1 : index
// CHECK-NEXT:  %c0 = arith.constant 0 : index
// CHECK-NEXT:  %dim = tensor.dim %arg0, %c0 : tensor<?x?xf32>
// CHECK-NEXT:  %0 = affine.apply #map1()[%dim]
// CHECK-NEXT:  %dim_0 = tensor.dim %arg0, %c1 : tensor<?x?xf32>
// CHECK-NEXT:  return %0, %dim_0 : index, index
func.func @joined(%a: tensor<?x?xf32>, %b: tensor<5x?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.concat dim(0) %a, %b : (tensor<?x?xf32>, tensor<5x?xf32>) -> tensor<?x?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?x?xf32>
  %2 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1, %2 : index, index
}

// CHECK-LABEL: @reshaped(
// CHECK-NEXT:  %c0 = arith.constant 0 : index
// CHECK-NEXT:  %dim = tensor.dim %arg0, %c0 : tensor<?x6xf32>
// CHECK-NEXT:  %0 = affine.apply #map2()[%dim]
// CHECK-NEXT:  return %0, %arg1 : index, index
func.func @reshaped(%t: tensor<?x6xf32>, %n: index, %x: f32) -> (index, index) {
  %c0 = arith.constant 0 : index
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  %0 = tensor.dim %flat, %c0 : tensor<?xf32>
  %pairs = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  %1 = tensor.dim %pairs, %c0 : tensor<?x2xf32>
  return %0, %1 : index, index
}

// CHECK-LABEL: @inserted(
// CHECK-NEXT:  %c0 = arith.constant 0 : index
// CHECK-NEXT:  %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// CHECK-NEXT:  return %arg1, %dim : index, index
func.func @inserted(%t: tensor<?xf32>, %n: index, %x: f32) -> (index, index) {
  %c0 = arith.constant 0 : index
  %part = tensor.splat %x[%n] : tensor<?xf32>
  %0 = tensor.dim %part, %c0 : tensor<?xf32>
  %updated = tensor.insert_slice %part into %t[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  %1 = tensor.dim %updated, %c0 : tensor<?xf32>
  return %0, %1 : index, index
}

// CHECK-LABEL: @in_affine_loop(
// CHECK-NEXT:  %c0 = arith.constant 0 : index
// CHECK-NEXT:  affine.for %arg3 = 0 to 4 {
// CHECK-NEXT:    %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// CHECK-NEXT:    %0 = affine.apply #map3(%arg3)[%dim]
// CHECK-NEXT:    memref.store %0, %arg2[] : memref<index>
// CHECK-NEXT:  }
// CHECK-NEXT:  return
func.func @in_affine_loop(%t: tensor<?xf32>, %x: f32, %m: memref<index>) {
  %c0 = arith.constant 0 : index
  affine.for %k = 0 to 4 {
    %0 = tensor.pad %t low[%k] high[0] {
    ^bb0(%i: index):
      tensor.yield %x : f32
    } : tensor<?xf32> to tensor<?xf32>
    %1 = tensor.dim %0, %c0 : tensor<?xf32>
    memref.store %1, %m[] : memref<index>
  }
  return
}
