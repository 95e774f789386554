// RUN: opsmith-opt %s --run | FileCheck %s

// Tensors, and structured ops on them. The expected output is that of mlir-runner.

func.func private @printMemrefI32(tensor<*xi32>)
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %nine = arith.constant 9 : i32
  %grid = tensor.generate %c3 {
  ^bb0(%i: index, %j: index):
    %k = affine.apply affine_map<(i, j) -> (i * 10 + j)>(%i, %j)
    %x = arith.index_cast %k : index to i32
    tensor.yield %x : i32
  } : tensor<2x?xi32>

  // Each turn reads the tensor that the loop started with, which the updates must leave alone.
  %reversed = scf.for %j = %c0 to %c3 step %c1 iter_args(%t = %grid) -> tensor<2x?xi32> {
    %from = affine.apply affine_map<(j) -> (2 - j)>(%j)
    %column = tensor.extract_slice %grid[0, %from] [2, 1] [1, 1] : tensor<2x?xi32> to tensor<2xi32>
    %u = tensor.insert_slice %column into %t[0, %j] [2, 1] [1, 1] : tensor<2xi32> into tensor<2x?xi32>
    scf.yield %u : tensor<2x?xi32>
  }
  %changed = tensor.insert %nine into %reversed[%c0, %c0] : tensor<2x?xi32>
  %joined = tensor.concat dim(0) %grid, %reversed, %changed
      : (tensor<2x?xi32>, tensor<2x?xi32>, tensor<2x?xi32>) -> tensor<6x?xi32>
  %joined_ = tensor.cast %joined : tensor<6x?xi32> to tensor<*xi32>
  call @printMemrefI32(%joined_) : (tensor<*xi32>) -> ()
  %padded = tensor.pad %grid low[0, %c1] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %nine : i32
  } : tensor<2x?xi32> to tensor<3x?xi32>
  %flat = tensor.collapse_shape %padded [[0, 1]] : tensor<3x?xi32> into tensor<?xi32>
  %pairs = tensor.expand_shape %flat [[0, 1]] output_shape [%c3, 4] : tensor<?xi32> into tensor<?x4xi32>
  %pairs_ = tensor.cast %pairs : tensor<?x4xi32> to tensor<*xi32>
  call @printMemrefI32(%pairs_) : (tensor<*xi32>) -> ()

  %corner = tensor.extract %grid[%c1, %c1] : tensor<2x?xi32>
  %list = tensor.from_elements %nine, %corner : tensor<2xi32>
  %empty = tensor.empty() : tensor<3x2xi32>
  %rows = scf.forall (%i) in (3) shared_outs(%out = %empty) -> tensor<3x2xi32> {
    %x = arith.index_cast %i : index to i32
    %factor = tensor.splat %x : tensor<2xi32>
    %row = linalg.mul ins(%list, %factor : tensor<2xi32>, tensor<2xi32>) outs(%factor : tensor<2xi32>) -> tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<3x2xi32>
    }
  }
  %ones = arith.constant dense<1> : tensor<2x2xi32>
  %product = linalg.matmul ins(%grid, %rows : tensor<2x?xi32>, tensor<3x2xi32>) outs(%ones : tensor<2x2xi32>) -> tensor<2x2xi32>
  %product_ = tensor.cast %product : tensor<2x2xi32> to tensor<*xi32>
  call @printMemrefI32(%product_) : (tensor<*xi32>) -> ()
  %sums = linalg.reduce { arith.addi } ins(%rows : tensor<3x2xi32>) outs(%list : tensor<2xi32>) dimensions = [0]
  %sums_ = tensor.cast %sums : tensor<2xi32> to tensor<*xi32>
  call @printMemrefI32(%sums_) : (tensor<*xi32>) -> ()
  return
}

// CHECK:      sizes = [6, 3]
// CHECK-NEXT: {{\[\[}}0,   1,   2],
// CHECK-NEXT:  [10,   11,   12],
// CHECK-NEXT:  [2,   1,   0],
// CHECK-NEXT:  [12,   11,   10],
// CHECK-NEXT:  [9,   1,   0],
// CHECK-NEXT:  [12,   11,   10]]
// CHECK-NEXT: sizes = [3, 4]
// CHECK-NEXT: {{\[\[}}9,   0,   1,   2],
// CHECK-NEXT:  [9,   10,   11,   12],
// CHECK-NEXT:  [9,   9,   9,   9]]
// CHECK-NEXT: sizes = [2, 2]
// CHECK-NEXT: {{\[\[}}46,   56],
// CHECK-NEXT:  [316,   386]]
// CHECK-NEXT: sizes = [2]
// CHECK-NEXT: [36,  44]
