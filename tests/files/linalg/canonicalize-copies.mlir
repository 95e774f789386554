// RUN: opsmith-opt %s --canonicalize | FileCheck %s

#same = affine_map<(i) -> (i)>
#diagonal = affine_map<(i) -> (i, i)>

// CHECK-LABEL: @generic_that_copies
// CHECK-NEXT: [[KNOWN:%.+]] = tensor.cast %arg0 : tensor<?xi8> to tensor<6xi8>
// CHECK-NEXT: return [[KNOWN]], %arg1
func.func @generic_that_copies(%x: tensor<?xi8>, %y: tensor<6xi8>) -> (tensor<6xi8>, tensor<6xi8>) {
  %r:2 = linalg.generic {indexing_maps = [#same, #same, #same], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi8>) outs(%y, %y : tensor<6xi8>, tensor<6xi8>) {
  ^bb0(%a: i8, %b: i8, %c: i8):
    linalg.yield %a, %b : i8, i8
  } -> (tensor<6xi8>, tensor<6xi8>)
  return %r#0, %r#1 : tensor<6xi8>, tensor<6xi8>
}

// CHECK-LABEL: @generic_that_copies_the_diagonal
// CHECK-NEXT: [[R:%.+]] = linalg.generic
// CHECK: return [[R]]
func.func @generic_that_copies_the_diagonal(%x: tensor<3x3xi8>, %y: tensor<3x3xi8>) -> tensor<3x3xi8> {
  %r = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]}
      ins(%x : tensor<3x3xi8>) outs(%y : tensor<3x3xi8>) {
  ^bb0(%a: i8, %b: i8):
    linalg.yield %a : i8
  } -> tensor<3x3xi8>
  return %r : tensor<3x3xi8>
}

// CHECK-LABEL: @copies
// CHECK-NEXT: linalg.copy ins(%arg0 : memref<2xi8>) outs(%arg1 : memref<2xi8>)
// CHECK-NEXT: [[COPY:%.+]] = linalg.copy ins(%arg2 : tensor<2xi8>) outs(%arg3 : tensor<2xi8>)
// CHECK-NEXT: return %arg2, [[COPY]]
func.func @copies(%m: memref<2xi8>, %n: memref<2xi8>, %x: tensor<2xi8>, %y: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>) {
  linalg.copy ins(%m : memref<2xi8>) outs(%m : memref<2xi8>)
  linalg.copy ins(%m : memref<2xi8>) outs(%n : memref<2xi8>)
  %onto_itself = linalg.copy ins(%x : tensor<2xi8>) outs(%x : tensor<2xi8>) -> tensor<2xi8>
  %elsewhere = linalg.copy ins(%x : tensor<2xi8>) outs(%y : tensor<2xi8>) -> tensor<2xi8>
  return %onto_itself, %elsewhere : tensor<2xi8>, tensor<2xi8>
}

// CHECK-LABEL: @two_transposes
// CHECK-NEXT: linalg.transpose ins(%arg0 : tensor<2x3x4xi8>) outs(%arg2 : tensor<3x4x2xi8>) permutation = [1, 2, 0] {mark}
// CHECK-NEXT: return
func.func @two_transposes(%x: tensor<2x3x4xi8>, %a: tensor<3x2x4xi8>, %b: tensor<3x4x2xi8>) -> tensor<3x4x2xi8> {
  %t = linalg.transpose ins(%x : tensor<2x3x4xi8>) outs(%a : tensor<3x2x4xi8>) permutation = [1, 0, 2]
  %u = linalg.transpose ins(%t : tensor<3x2x4xi8>) outs(%b : tensor<3x4x2xi8>) permutation = [0, 2, 1] {mark}
  return %u : tensor<3x4x2xi8>
}

// The first has another body, and the second a mark that the third lacks.
// CHECK-LABEL: @transposes_that_stay
// CHECK-COUNT-3: linalg.transpose
func.func @transposes_that_stay(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %t = "linalg.transpose"(%x, %x) <{permutation = array<i64: 1, 0>}> ({
  ^bb0(%a: f32, %b: f32):
    %minus = arith.negf %a : f32
    linalg.yield %minus : f32
  }) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %u = linalg.transpose ins(%t : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) permutation = [1, 0] {mark}
  %v = linalg.transpose ins(%u : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) permutation = [1, 0]
  return %v : tensor<2x2xf32>
}

// CHECK-LABEL: @broadcasts
// CHECK-NEXT: linalg.broadcast ins(%arg0 : tensor<3xi8>) outs(%arg2 : tensor<2x3x4xi8>) dimensions = [0, 2]
// CHECK-NEXT: return %{{.+}}, %arg0
func.func @broadcasts(%x: tensor<3xi8>, %a: tensor<3x4xi8>, %b: tensor<2x3x4xi8>, %c: tensor<3xi8>) -> (tensor<2x3x4xi8>, tensor<3xi8>) {
  %r = linalg.broadcast ins(%x : tensor<3xi8>) outs(%a : tensor<3x4xi8>) dimensions = [1]
  %s = linalg.broadcast ins(%r : tensor<3x4xi8>) outs(%b : tensor<2x3x4xi8>) dimensions = [0]
  %same = linalg.broadcast ins(%x : tensor<3xi8>) outs(%c : tensor<3xi8>) dimensions = []
  return %s, %same : tensor<2x3x4xi8>, tensor<3xi8>
}

// CHECK-LABEL: @broadcast_of_a_buffer
// CHECK-NEXT: linalg.broadcast
func.func @broadcast_of_a_buffer(%m: memref<3xi8>, %n: memref<3xi8>) {
  linalg.broadcast ins(%m : memref<3xi8>) outs(%n : memref<3xi8>) dimensions = []
  return
}

// CHECK-LABEL: @transpose_of_broadcast
// CHECK: [[SIZE:%.+]] = tensor.dim %arg0, %c0
// CHECK-NEXT: [[EMPTY:%.+]] = tensor.empty([[SIZE]]) : tensor<3x?xi8>
// CHECK-NEXT: [[T:%.+]] = linalg.transpose ins(%arg0 : tensor<?x3xi8>) outs([[EMPTY]] : tensor<3x?xi8>) permutation = [1, 0]
// CHECK-NEXT: linalg.broadcast ins([[T]] : tensor<3x?xi8>) outs(%arg2 : tensor<3x?x5xi8>) dimensions = [2]
func.func @transpose_of_broadcast(%x: tensor<?x3xi8>, %a: tensor<?x5x3xi8>, %b: tensor<3x?x5xi8>) -> tensor<3x?x5xi8> {
  %r = linalg.broadcast ins(%x : tensor<?x3xi8>) outs(%a : tensor<?x5x3xi8>) dimensions = [1]
  %t = linalg.transpose ins(%r : tensor<?x5x3xi8>) outs(%b : tensor<3x?x5xi8>) permutation = [2, 0, 1]
  return %t : tensor<3x?x5xi8>
}
