// RUN: studio-opt %s | FileCheck %s
// RUN: studio-opt %s --mlir-print-op-generic | FileCheck %s --check-prefix=BODY
// RUN: studio-opt %s --linalg-tile-and-fuse=tile-sizes=2,4 --canonicalize | FileCheck %s --check-prefix=TILED

// CHECK: graph.shorten ins(%arg0, %arg0 : tensor<8x8xf32>, tensor<8x8xf32>) outs(%arg1 : tensor<8x8xf32>) -> tensor<8x8xf32>

// BODY:      ^bb0(%[[FIRST:.*]]: f32, %[[SECOND:.*]]: f32, %[[BEST:.*]]: f32):
// BODY-NEXT:   %[[SUM:.*]] = "arith.addf"(%[[FIRST]], %[[SECOND]])
// BODY-NEXT:   "arith.minimumf"(%[[BEST]], %[[SUM]])

// TILED:      scf.for %[[FROM:[a-z0-9]*]] = %c0 to %c8 step %c2
// TILED:        scf.for %[[TO:[a-z0-9]*]] = %c0 to %c8 step %c4
// TILED-DAG:      %[[ROWS:.*]] = tensor.extract_slice %arg0[%[[FROM]], 0] [2, 8] [1, 1]
// TILED-DAG:      %[[COLUMNS:.*]] = tensor.extract_slice %arg0[0, %[[TO]]] [8, 4] [1, 1]
// TILED:          %[[TILE:.*]] = graph.shorten ins(%[[ROWS]], %[[COLUMNS]] : tensor<2x8xf32>, tensor<8x4xf32>)
// TILED-NEXT:     tensor.insert_slice %[[TILE]] into %{{.*}}[%[[FROM]], %[[TO]]] [2, 4] [1, 1]
func.func @step(%edges: tensor<8x8xf32>, %best: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = graph.shorten ins(%edges, %edges : tensor<8x8xf32>, tensor<8x8xf32>) outs(%best : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %0 : tensor<8x8xf32>
}
