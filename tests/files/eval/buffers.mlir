// RUN: opsmith-opt %s --run | FileCheck %s

// Buffers and their views. The expected output is that of mlir-runner.

func.func private @printI64(i64)
func.func private @printNewline()
func.func @show(%x: i64) {
  call @printI64(%x) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}
func.func @show_index(%x: index) {
  %0 = arith.index_cast %x : index to i64
  call @show(%0) : (i64) -> ()
  return
}
func.func private @printMemrefI32(memref<*xi32>)
memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>
memref.global "private" constant @shape : memref<2xindex> = dense<[2, 6]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %big = arith.constant 0x01020304 : i32
  %grid = memref.get_global @grid : memref<3x4xi32>
  %column = memref.subview %grid[0, %c1] [3, 1] [1, 1] : memref<3x4xi32> to memref<3xi32, strided<[4], offset: ?>>
  %column_ = memref.cast %column : memref<3xi32, strided<[4], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%column_) : (memref<*xi32>) -> ()
  %turned = memref.transpose %grid (i, j) -> (j, i) : memref<3x4xi32> to memref<4x3xi32, strided<[1, 4]>>
  %copy = memref.alloc(%c4) : memref<?x3xi32>
  memref.copy %turned, %copy : memref<4x3xi32, strided<[1, 4]>> to memref<?x3xi32>
  %flat = memref.collapse_shape %copy [[0, 1]] : memref<?x3xi32> into memref<?xi32>
  %flat_ = memref.cast %flat : memref<?xi32> to memref<*xi32>
  call @printMemrefI32(%flat_) : (memref<*xi32>) -> ()
  %split = memref.expand_shape %grid [[0], [1, 2]] output_shape [3, 2, 2] : memref<3x4xi32> into memref<3x2x2xi32>
  %split_ = memref.cast %split : memref<3x2x2xi32> to memref<*xi32>
  call @printMemrefI32(%split_) : (memref<*xi32>) -> ()
  %shape = memref.get_global @shape : memref<2xindex>
  %wide = memref.reshape %grid(%shape) : (memref<3x4xi32>, memref<2xindex>) -> memref<?x?xi32>
  %wide_ = memref.cast %wide : memref<?x?xi32> to memref<*xi32>
  call @printMemrefI32(%wide_) : (memref<*xi32>) -> ()
  %base, %offset, %size, %stride = memref.extract_strided_metadata %column
      : memref<3xi32, strided<[4], offset: ?>> -> memref<i32>, index, index, index
  %diagonal = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [5]
      : memref<i32> to memref<?xi32, strided<[5], offset: ?>>
  %diagonal_ = memref.cast %diagonal : memref<?xi32, strided<[5], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%diagonal_) : (memref<*xi32>) -> ()

  %bytes = memref.alloca() : memref<12xi8>
  %words = memref.view %bytes[%c4][] : memref<12xi8> to memref<2xi32>
  memref.store %big, %words[%c0] : memref<2xi32>
  %byte = affine.load %bytes[5] : memref<12xi8>
  %byte_ = arith.extsi %byte : i8 to i64
  call @show(%byte_) : (i64) -> ()

  %old = memref.atomic_rmw maxs %big, %grid[%c0, %c1] : (i32, memref<3x4xi32>) -> i32
  %seen = memref.generic_atomic_rmw %grid[%c0, %c2] : memref<3x4xi32> {
  ^bb0(%x: i32):
    %y = arith.addi %x, %x : i32
    memref.atomic_yield %y : i32
  }
  affine.store %old, %grid[1, 0] : memref<3x4xi32>
  affine.store %seen, %grid[1, 1] : memref<3x4xi32>
  %lanes = affine.vector_load %grid[0, 1] : memref<3x4xi32>, vector<2xi32>
  %doubled = arith.addi %lanes, %lanes : vector<2xi32>
  affine.vector_store %doubled, %grid[2, 2] : memref<3x4xi32>, vector<2xi32>
  %again = memref.get_global @grid : memref<3x4xi32>
  %again_ = memref.cast %again : memref<3x4xi32> to memref<*xi32>
  call @printMemrefI32(%again_) : (memref<*xi32>) -> ()
  %rows = memref.dim %copy, %c0 : memref<?x3xi32>
  %rank = memref.rank %split_ : memref<*xi32>
  call @show_index(%rows) : (index) -> ()
  call @show_index(%rank) : (index) -> ()
  memref.dealloc %copy : memref<?x3xi32>
  return
}

// CHECK:      Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 1 offset = 1 sizes = [3] strides = [4] data =
// CHECK-NEXT: [1,  5,  9]
// CHECK-NEXT: sizes = [12]
// CHECK-NEXT: [0,  4,  8,  1,  5,  9,  2,  6,  10,  3,  7,  11]
// CHECK-NEXT: sizes = [3, 2, 2]
// CHECK-NEXT: {{\[\[\[}}0,    1],
// CHECK-NEXT:   [2,    3]],
// CHECK-NEXT:  {{\[\[}}4,    5],
// CHECK-NEXT:   [6,    7]],
// CHECK-NEXT:  {{\[\[}}8,    9],
// CHECK-NEXT:   [10,    11]]]
// CHECK-NEXT: sizes = [2, 6]
// CHECK-NEXT: {{\[\[}}0,   1,   2,   3,   4,   5],
// CHECK-NEXT:  [6,   7,   8,   9,   10,   11]]
// CHECK-NEXT: Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 1 offset = 1 sizes = [3] strides = [5] data =
// CHECK-NEXT: [1,  6,  11]
// CHECK-NEXT: 3
// CHECK-NEXT: sizes = [3, 4]
// CHECK-NEXT: {{\[\[}}0,   16909060,   4,   3],
// CHECK-NEXT:  [1,   2,   6,   7],
// CHECK-NEXT:  [8,   9,   33818120,   8]]
// CHECK-NEXT: 4
// CHECK-NEXT: 3
