// RUN: studio-opt %s | FileCheck %s
// RUN: studio-opt %s --mlir-print-op-generic | FileCheck %s --check-prefix=BODY

// CHECK: graph.shorten ins(%arg0, %arg0 : tensor<8x8xf32>, tensor<8x8xf32>) outs(%arg1 : tensor<8x8xf32>) -> tensor<8x8xf32>

// BODY:      ^bb0(%[[FIRST:.*]]: f32, %[[SECOND:.*]]: f32, %[[BEST:.*]]: f32):
// BODY-NEXT:   %[[SUM:.*]] = "arith.addf"(%[[FIRST]], %[[SECOND]])
// BODY-NEXT:   "arith.minimumf"(%[[BEST]], %[[SUM]])
func.func @step(%edges: tensor<8x8xf32>, %best: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = graph.shorten ins(%edges, %edges : tensor<8x8xf32>, tensor<8x8xf32>) outs(%best : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %0 : tensor<8x8xf32>
}
