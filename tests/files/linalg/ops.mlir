// RUN: opsmith-opt %s --mlir-print-local-scope | FileCheck %s
// RUN: opsmith-opt %s --mlir-print-op-generic | opsmith-opt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @named
func.func @named(%a: tensor<2x3xi8>, %b: tensor<3x3xi8>, %c: tensor<2x3xf32>, %m: memref<2x3xf32>, %x: f32) {
  // CHECK-NEXT: linalg.matmul {cast = #linalg.type_fn<cast_unsigned>, late} ins(%arg0, %arg1 : tensor<2x3xi8>, tensor<3x3xi8>) outs(%arg2 : tensor<2x3xf32>) -> tensor<2x3xf32>
  %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<2x3xi8>, tensor<3x3xi8>) outs(%c : tensor<2x3xf32>) {late} -> tensor<2x3xf32>
  // CHECK-NEXT: linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>] ins(
  %1 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<2x3xi8>, tensor<3x3xi8>) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  // CHECK-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%arg2 : tensor<2x3xf32>) outs(%arg2 : tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>]
      ins(%c : tensor<2x3xf32>) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  // CHECK-NEXT: linalg.fill ins(%arg4 : f32) outs(%arg3 : memref<2x3xf32>)
  linalg.fill ins(%x : f32) outs(%m : memref<2x3xf32>)
  return
}

// CHECK-LABEL: @bodies
func.func @bodies(%m: tensor<2x3xf32>, %v: tensor<2xf32>) {
  // CHECK-NEXT: %mapped = linalg.map { arith.subf } ins(%arg1, %arg1 : tensor<2xf32>, tensor<2xf32>) outs(%arg1 : tensor<2xf32>)
  %0 = linalg.map ins(%v, %v : tensor<2xf32>, tensor<2xf32>) outs(%v : tensor<2xf32>) (%x: f32, %y: f32, %old: f32) {
    %d = arith.subf %x, %y : f32
    linalg.yield %d : f32
  }
  // CHECK-NEXT: %reduced = linalg.reduce ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2xf32>) dimensions = [1]
  // CHECK-NEXT: (%in: f32, %init: f32) {
  // CHECK-NEXT: arith.subf %in, %init : f32
  %1 = linalg.reduce ins(%m : tensor<2x3xf32>) outs(%v : tensor<2xf32>) dimensions = [1] (%x: f32, %sum: f32) {
    %d = arith.subf %x, %sum : f32
    linalg.yield %d : f32
  }
  // CHECK: linalg.generic {doc = "d", indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%arg1 : tensor<2xf32>) attrs = {extra} {
  // CHECK-NEXT: ^bb0(%out: f32):
  %2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"], doc = "d", extra} outs(%v : tensor<2xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  } -> tensor<2xf32>
  return
}
