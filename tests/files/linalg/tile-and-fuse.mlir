// RUN: opsmith-opt %s --linalg-tile-and-fuse=tile-sizes=2,3 --mlir-print-local-scope | FileCheck %s

// The loops start from the fill's own destination, and the last tile of the columns is smaller.
// CHECK-LABEL: @fill_and_matmul_on_tensors
// CHECK-NOT: linalg.
// CHECK: scf.for %[[I:.*]] = %c0 to %c8 step %c2 iter_args(%{{.*}} = %arg2)
// CHECK-NEXT: scf.for %[[J:.*]] = %c0 to %c10 step %c3 iter_args(%[[ALL:.*]] = %
// CHECK-NEXT: %[[WIDTH:.*]] = affine.min affine_map<(d0) -> (3, -d0 + 10)>(%[[J]])
// CHECK: %[[TILE:.*]] = tensor.extract_slice %[[ALL]][%[[I]], %[[J]]] [2, %[[WIDTH]]]
// CHECK-NEXT: %[[ZEROS:.*]] = linalg.fill ins(%arg3 : f32) outs(%[[TILE]] : tensor<2x?xf32>)
// CHECK-NEXT: %[[PRODUCT:.*]] = linalg.matmul {{.*}} outs(%[[ZEROS]] : tensor<2x?xf32>)
// CHECK-NEXT: tensor.insert_slice %[[PRODUCT]] into %[[ALL]][%[[I]], %[[J]]] [2, %[[WIDTH]]]
func.func @fill_and_matmul_on_tensors(%a: tensor<8x?xf32>, %b: tensor<?x10xf32>, %c: tensor<8x10xf32>, %zero: f32) -> tensor<8x10xf32> {
  %zeros = linalg.fill ins(%zero : f32) outs(%c : tensor<8x10xf32>) -> tensor<8x10xf32>
  %product = linalg.matmul ins(%a, %b : tensor<8x?xf32>, tensor<?x10xf32>) outs(%zeros : tensor<8x10xf32>) -> tensor<8x10xf32>
  return %product : tensor<8x10xf32>
}

// CHECK-LABEL: @fill_and_matmul_on_buffers
// CHECK-NOT: linalg.
// CHECK: scf.for %[[I:.*]] = %c0 to %c4 step %c2
// CHECK-NEXT: scf.for %[[J:.*]] = %c0 to %c6 step %c3
// CHECK-NEXT: %[[TILE:.*]] = memref.subview %arg2[%[[I]], %[[J]]] [2, 3]
// CHECK-NEXT: linalg.fill ins(%arg3 : f32) outs(%[[TILE]]
// CHECK-NEXT: memref.subview %arg0[%[[I]], 0] [2, 5]
// CHECK-NEXT: memref.subview %arg1[0, %[[J]]] [5, 3]
// CHECK-NEXT: memref.subview %arg2[%[[I]], %[[J]]] [2, 3]
// CHECK-NEXT: linalg.matmul
// CHECK-NOT: scf.for
func.func @fill_and_matmul_on_buffers(%a: memref<4x5xf32>, %b: memref<5x6xf32>, %c: memref<4x6xf32> {llvm.noalias}, %zero: f32) {
  linalg.fill ins(%zero : f32) outs(%c : memref<4x6xf32>)
  linalg.matmul ins(%a, %b : memref<4x5xf32>, memref<5x6xf32>) outs(%c : memref<4x6xf32>)
  return
}

// The copy overwrites tiles of %a that later tiles of the transposition would still read, so each gets its own loops.
// CHECK-LABEL: @write_after_read
// CHECK: scf.for
// CHECK: linalg.transpose
// CHECK: scf.for
// CHECK: linalg.copy
func.func @write_after_read(%a: memref<6x6xf32>, %turned: memref<6x6xf32> {llvm.noalias}) {
  linalg.transpose ins(%a : memref<6x6xf32>) outs(%turned : memref<6x6xf32>) permutation = [1, 0]
  linalg.copy ins(%turned : memref<6x6xf32>) outs(%a : memref<6x6xf32>)
  return
}

// CHECK-LABEL: @read_between
// CHECK: linalg.fill
// CHECK: memref.load
// CHECK: linalg.copy
func.func @read_between(%a: memref<4xf32> {llvm.noalias}, %b: memref<4xf32>, %x: f32, %i: index) -> f32 {
  linalg.fill ins(%x : f32) outs(%a : memref<4xf32>)
  %view = memref.cast %a : memref<4xf32> to memref<?xf32>
  %seen = memref.load %view[%i] : memref<?xf32>
  linalg.copy ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return %seen : f32
}

// Each element of the result is in several tiles, so the fill cannot join them.
// CHECK-LABEL: @tiled_reduction
// CHECK: linalg.fill
// CHECK: scf.for
// CHECK: linalg.matvec
func.func @tiled_reduction(%a: tensor<4x6xf32>, %x: tensor<6xf32>, %y: tensor<4xf32>, %zero: f32) -> tensor<4xf32> {
  %zeros = linalg.fill ins(%zero : f32) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  %product = linalg.matvec ins(%a, %x : tensor<4x6xf32>, tensor<6xf32>) outs(%zeros : tensor<4xf32>) -> tensor<4xf32>
  return %product : tensor<4xf32>
}

// Two windows of three taps, two apart, cover five elements.
// CHECK-LABEL: @window_and_index
// CHECK: scf.for %[[I:.*]] = %c0 to %c4 step %c2
// CHECK-NEXT: scf.for %[[K:.*]] = %c0 to %c3 step %c3
// CHECK-NEXT: %[[START:.*]] = affine.apply affine_map<(d0, d1) -> (d0 * 2 + d1)>(%[[I]], %[[K]])
// CHECK-NEXT: memref.subview %arg0[%[[START]]] [5] [1]
// CHECK: %[[LOCAL:.*]] = linalg.index 0
// CHECK-NEXT: %[[GLOBAL:.*]] = affine.apply {{.*}}%[[LOCAL]]
// CHECK-NEXT: arith.muli %in, %[[GLOBAL]]
func.func @window_and_index(%signal: memref<9xindex>, %taps: memref<3xindex>, %out: memref<4xindex> {llvm.noalias}) {
  linalg.generic {
    indexing_maps = [affine_map<(i, k) -> (i * 2 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%signal, %taps : memref<9xindex>, memref<3xindex>) outs(%out : memref<4xindex>) {
  ^bb0(%sample: index, %tap: index, %sum: index):
    %i = linalg.index 0 : index
    %term = arith.muli %sample, %i : index
    %next = arith.addi %sum, %term : index
    linalg.yield %next : index
  }
  return
}

// CHECK-LABEL: @wrapping_subscript
// CHECK-NEXT: linalg.generic
func.func @wrapping_subscript(%ring: memref<3xf32>, %out: memref<8xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 3)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%ring : memref<3xf32>) outs(%out : memref<8xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  }
  return
}
