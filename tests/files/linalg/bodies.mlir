// RUN: opsmith-opt %s --mlir-print-op-generic --mlir-print-local-scope | FileCheck %s

func.func @f(%i: memref<1x7x1xi8>, %w: memref<2xi8>, %o: memref<1x3x1xi32>, %b: memref<4xi1>, %s: memref<i1>, %h: memref<4xf16>) {
  // CHECK: "linalg.pooling_nwc_max_unsigned"
  // CHECK-NEXT: ^bb0([[X:%.+]]: i8, %{{.+}}: i8, [[OUT:%.+]]: i32):
  // CHECK-NEXT: [[WIDE:%.+]] = "arith.extui"([[X]]) : (i8) -> i32
  // CHECK-NEXT: "arith.maxui"([[OUT]], [[WIDE]])
  // CHECK: linalg.memoized_indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d3)>,
  linalg.pooling_nwc_max_unsigned {strides = dense<2> : tensor<1xi64>} ins(%i, %w : memref<1x7x1xi8>, memref<2xi8>) outs(%o : memref<1x3x1xi32>)
  // CHECK: "linalg.dot"
  // CHECK: "arith.andi"
  // CHECK-NEXT: "arith.ori"
  linalg.dot ins(%b, %b : memref<4xi1>, memref<4xi1>) outs(%s : memref<i1>)
  // CHECK: "linalg.copy"
  // CHECK: "arith.fptosi"(%{{.+}}) : (f16) -> i1
  linalg.copy ins(%h : memref<4xf16>) outs(%b : memref<4xi1>)
  return
}
