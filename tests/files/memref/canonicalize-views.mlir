// RUN: opsmith-opt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @cast_there_and_back(
// CHECK-NEXT: return %arg0 : memref<4xi8>
func.func @cast_there_and_back(%m: memref<4xi8>) -> memref<4xi8> {
  %0 = memref.cast %m : memref<4xi8> to memref<?xi8>
  %1 = memref.cast %0 : memref<?xi8> to memref<4xi8>
  return %1 : memref<4xi8>
}

// CHECK-LABEL: func.func @casts_that_disagree(
// CHECK-NEXT: %cast = memref.cast %arg0 : memref<4xi8> to memref<?xi8>
// CHECK-NEXT: %cast_0 = memref.cast %cast : memref<?xi8> to memref<5xi8>
// CHECK-NEXT: return %cast_0 : memref<5xi8>
func.func @casts_that_disagree(%m: memref<4xi8>) -> memref<5xi8> {
  %0 = memref.cast %m : memref<4xi8> to memref<?xi8>
  %1 = memref.cast %0 : memref<?xi8> to memref<5xi8>
  return %1 : memref<5xi8>
}

// CHECK-LABEL: func.func @memory_spaces(
// CHECK-NEXT: %memspacecast = memref.memory_space_cast %arg0 : memref<i8, 1> to memref<i8, 3>
// CHECK-NEXT: return %memspacecast : memref<i8, 3>
func.func @memory_spaces(%m: memref<i8, 1>) -> memref<i8, 3> {
  %0 = memref.memory_space_cast %m : memref<i8, 1> to memref<i8, 2>
  %1 = memref.memory_space_cast %0 : memref<i8, 2> to memref<i8, 3>
  return %1 : memref<i8, 3>
}

// CHECK-LABEL: func.func @subview_constants(
// CHECK-NEXT: %subview = memref.subview %arg0[2, 1] [1, 2] [1, 2] : memref<8x8xi8> to memref<2xi8, strided<[2], offset: 17>>
// CHECK-NEXT: %cast = memref.cast %subview : memref<2xi8, strided<[2], offset: 17>> to memref<?xi8, strided<[?], offset: ?>>
// CHECK-NEXT: return %cast : memref<?xi8, strided<[?], offset: ?>>
func.func @subview_constants(%m: memref<8x8xi8>) -> memref<?xi8, strided<[?], offset: ?>> {
  %c = arith.constant 2 : index
  %0 = memref.subview %m[%c, 1] [1, %c] [1, %c] : memref<8x8xi8> to memref<?xi8, strided<[?], offset: ?>>
  return %0 : memref<?xi8, strided<[?], offset: ?>>
}

// The last unit dimension is the one that is dropped.
// CHECK-LABEL: func.func @subview_keeps_its_row(
// CHECK-NEXT: %subview = memref.subview %arg0[0, 0, 0] [1, 7, 1] [1, 1, 1] : memref<?x?x?xi8> to memref<1x7xi8, strided<[?, ?]>>
// CHECK-NEXT: %cast = memref.cast %subview : memref<1x7xi8, strided<[?, ?]>> to memref<1x?xi8, strided<[?, ?]>>
// CHECK-NEXT: return %cast : memref<1x?xi8, strided<[?, ?]>>
func.func @subview_keeps_its_row(%m: memref<?x?x?xi8>) -> memref<1x?xi8, strided<[?, ?]>> {
  %c = arith.constant 7 : index
  %0 = memref.subview %m[0, 0, 0] [1, %c, 1] [1, 1, 1] : memref<?x?x?xi8> to memref<1x?xi8, strided<[?, ?]>>
  return %0 : memref<1x?xi8, strided<[?, ?]>>
}

// CHECK-LABEL: func.func @subview_with_equal_strides(
// CHECK-NEXT: %subview = memref.subview %arg0[0, 0, 0] [1, 7, 1] [1, 1, 1] : memref<?x?x?xi8, strided<[?, ?, ?]>> to memref<1x7xi8, strided<[?, ?]>>
// CHECK-NEXT: %cast = memref.cast %subview : memref<1x7xi8, strided<[?, ?]>> to memref<1x?xi8, strided<[?, ?]>>
// CHECK-NEXT: return %cast : memref<1x?xi8, strided<[?, ?]>>
func.func @subview_with_equal_strides(%m: memref<?x?x?xi8, strided<[?, ?, ?]>>, %n: index) -> memref<1x?xi8, strided<[?, ?]>> {
  %c = arith.constant 7 : index
  %0 = memref.subview %m[0, 0, 0] [1, %c, 1] [1, 1, 1] : memref<?x?x?xi8, strided<[?, ?, ?]>> to memref<1x?xi8, strided<[?, ?]>>
  return %0 : memref<1x?xi8, strided<[?, ?]>>
}

// CHECK-LABEL: func.func @subview_out_of_bounds_stays(
// CHECK-NEXT: %c9 = arith.constant 9 : index
// CHECK-NEXT: %subview = memref.subview %arg0[0] [%c9] [1] : memref<8xi8> to memref<?xi8, strided<[1]>>
// CHECK-NEXT: return %subview : memref<?xi8, strided<[1]>>
func.func @subview_out_of_bounds_stays(%m: memref<8xi8>) -> memref<?xi8, strided<[1]>> {
  %c = arith.constant 9 : index
  %0 = memref.subview %m[0] [%c] [1] : memref<8xi8> to memref<?xi8, strided<[1]>>
  return %0 : memref<?xi8, strided<[1]>>
}

// CHECK-LABEL: func.func @subview_of_cast(
// CHECK-NEXT: %subview = memref.subview %arg0[1, 1] [2, 2] [1, 1] : memref<8x8xi8> to memref<2x2xi8, strided<[8, 1], offset: 9>>
// CHECK-NEXT: %cast = memref.cast %subview : memref<2x2xi8, strided<[8, 1], offset: 9>> to memref<2x2xi8, strided<[?, 1], offset: ?>>
// CHECK-NEXT: return %cast : memref<2x2xi8, strided<[?, 1], offset: ?>>
func.func @subview_of_cast(%m: memref<8x8xi8>) -> memref<2x2xi8, strided<[?, 1], offset: ?>> {
  %0 = memref.cast %m : memref<8x8xi8> to memref<?x?xi8>
  %1 = memref.subview %0[1, 1] [2, 2] [1, 1] : memref<?x?xi8> to memref<2x2xi8, strided<[?, 1], offset: ?>>
  return %1 : memref<2x2xi8, strided<[?, 1], offset: ?>>
}

// CHECK-LABEL: func.func @whole_subview(
// CHECK-NEXT: %cast = memref.cast %arg0 : memref<8xi8> to memref<8xi8, strided<[1]>>
// CHECK-NEXT: return %cast : memref<8xi8, strided<[1]>>
func.func @whole_subview(%m: memref<8xi8>) -> memref<8xi8, strided<[1]>> {
  %0 = memref.subview %m[0] [8] [1] : memref<8xi8> to memref<8xi8, strided<[1]>>
  return %0 : memref<8xi8, strided<[1]>>
}

// CHECK-LABEL: func.func @repeated_subview(
// CHECK-NEXT: %subview = memref.subview %arg0[0] [%arg1] [1] : memref<8xi8> to memref<?xi8>
// CHECK-NEXT: return %subview : memref<?xi8>
func.func @repeated_subview(%m: memref<8xi8>, %n: index) -> memref<?xi8> {
  %0 = memref.subview %m[0] [%n] [1] : memref<8xi8> to memref<?xi8>
  %1 = memref.subview %0[0] [%n] [1] : memref<?xi8> to memref<?xi8>
  return %1 : memref<?xi8>
}

// CHECK-LABEL: func.func @reinterpreted_twice(
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [3], strides: [1] : memref<8xi8> to memref<3xi8, strided<[1]>>
// CHECK-NEXT: %cast = memref.cast %reinterpret_cast : memref<3xi8, strided<[1]>> to memref<?xi8>
// CHECK-NEXT: return %cast : memref<?xi8>
func.func @reinterpreted_twice(%m: memref<8xi8>) -> memref<?xi8> {
  %c = arith.constant 3 : index
  %0 = memref.reinterpret_cast %m to offset: [2], sizes: [2], strides: [2] : memref<8xi8> to memref<2xi8, strided<[2], offset: 2>>
  %1 = memref.reinterpret_cast %0 to offset: [0], sizes: [%c], strides: [1] : memref<2xi8, strided<[2], offset: 2>> to memref<?xi8>
  return %1 : memref<?xi8>
}

// CHECK-LABEL: func.func @put_together_again(
// CHECK-NEXT: return %arg0 : memref<?xi8>
func.func @put_together_again(%m: memref<?xi8>) -> memref<?xi8> {
  %0:4 = memref.extract_strided_metadata %m : memref<?xi8> -> memref<i8>, index, index, index
  %1 = memref.reinterpret_cast %0#0 to offset: [0], sizes: [%0#2], strides: [1] : memref<i8> to memref<?xi8>
  return %1 : memref<?xi8>
}

// The stride that is given need not be the source's.
// CHECK-LABEL: func.func @reinterpreted_stride_stays(
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [4], strides: [3] : memref<4xi8, strided<[?]>> to memref<4xi8, strided<[?]>>
// CHECK-NEXT: return %reinterpret_cast : memref<4xi8, strided<[?]>>
func.func @reinterpreted_stride_stays(%m: memref<4xi8, strided<[?]>>) -> memref<4xi8, strided<[?]>> {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [3] : memref<4xi8, strided<[?]>> to memref<4xi8, strided<[?]>>
  return %0 : memref<4xi8, strided<[?]>>
}

// CHECK-LABEL: func.func @transposed_twice(
// CHECK-NEXT: %transpose = memref.transpose %arg0 (d0, d1, d2) -> (d1, d0, d2) : memref<2x3x4xi8> to memref<3x2x4xi8, strided<[4, 12, 1]>>
// CHECK-NEXT: return %transpose : memref<3x2x4xi8, strided<[4, 12, 1]>>
func.func @transposed_twice(%m: memref<2x3x4xi8>) -> memref<3x2x4xi8, strided<[4, 12, 1]>> {
  %0 = memref.transpose %m (i, j, k) -> (k, i, j) : memref<2x3x4xi8> to memref<4x2x3xi8, strided<[1, 12, 4]>>
  %1 = memref.transpose %0 (i, j, k) -> (k, j, i) : memref<4x2x3xi8, strided<[1, 12, 4]>> to memref<3x2x4xi8, strided<[4, 12, 1]>>
  return %1 : memref<3x2x4xi8, strided<[4, 12, 1]>>
}

// CHECK-LABEL: func.func @view_constants(
// CHECK-NEXT: %view = memref.view %arg0[%arg1][] : memref<64xi8> to memref<3xf32>
// CHECK-NEXT: %cast = memref.cast %view : memref<3xf32> to memref<?xf32>
// CHECK-NEXT: return %cast : memref<?xf32>
func.func @view_constants(%m: memref<64xi8>, %i: index) -> memref<?xf32> {
  %c = arith.constant 3 : index
  %0 = memref.cast %m : memref<64xi8> to memref<?xi8>
  %1 = memref.view %0[%i][%c] : memref<?xi8> to memref<?xf32>
  return %1 : memref<?xf32>
}

// CHECK-LABEL: func.func @view_of_same_type(
// CHECK-NEXT: %view = memref.view %arg0[%arg1][] : memref<8xi8> to memref<8xi8>
// CHECK-NEXT: return %arg0, %view : memref<8xi8>, memref<8xi8>
func.func @view_of_same_type(%m: memref<8xi8>, %i: index) -> (memref<8xi8>, memref<8xi8>) {
  %c = arith.constant 0 : index
  %0 = memref.view %m[%c][] : memref<8xi8> to memref<8xi8>
  %1 = memref.view %m[%i][] : memref<8xi8> to memref<8xi8>
  return %0, %1 : memref<8xi8>, memref<8xi8>
}

// CHECK-LABEL: func.func @collapsed_twice(
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 {{\[}}[0, 1, 2]] : memref<2x3x4xi8> into memref<24xi8>
// CHECK-NEXT: return %collapse_shape : memref<24xi8>
func.func @collapsed_twice(%m: memref<2x3x4xi8>) -> memref<24xi8> {
  %0 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xi8> into memref<6x4xi8>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<6x4xi8> into memref<24xi8>
  return %1 : memref<24xi8>
}

// CHECK-LABEL: func.func @expanded_twice(
// CHECK-NEXT: %expand_shape = memref.expand_shape %arg0 {{\[}}[0, 1, 2]] output_shape [2, 3, 4] : memref<24xi8> into memref<2x3x4xi8>
// CHECK-NEXT: return %expand_shape : memref<2x3x4xi8>
func.func @expanded_twice(%m: memref<24xi8>) -> memref<2x3x4xi8> {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [6, 4] : memref<24xi8> into memref<6x4xi8>
  %1 = memref.expand_shape %0 [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xi8> into memref<2x3x4xi8>
  return %1 : memref<2x3x4xi8>
}

// CHECK-LABEL: func.func @expansion_undone(
// CHECK-NEXT: return %arg0 : memref<?xi8>
func.func @expansion_undone(%m: memref<?xi8>, %n: index) -> memref<?xi8> {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [%n, 4] : memref<?xi8> into memref<?x4xi8>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<?x4xi8> into memref<?xi8>
  return %1 : memref<?xi8>
}

// CHECK-LABEL: func.func @expansion_partly_undone(
// CHECK-NEXT: %c4 = arith.constant 4 : index
// CHECK-NEXT: %0 = arith.muli %arg1, %c4 : index
// CHECK-NEXT: %expand_shape = memref.expand_shape %arg0 {{\[}}[0, 1]] output_shape [%0, 5] : memref<?xi8> into memref<?x5xi8>
// CHECK-NEXT: return %expand_shape : memref<?x5xi8>
func.func @expansion_partly_undone(%m: memref<?xi8>, %n: index) -> memref<?x5xi8> {
  %0 = memref.expand_shape %m [[0, 1, 2]] output_shape [%n, 4, 5] : memref<?xi8> into memref<?x4x5xi8>
  %1 = memref.collapse_shape %0 [[0, 1], [2]] : memref<?x4x5xi8> into memref<?x5xi8>
  return %1 : memref<?x5xi8>
}

// CHECK-LABEL: func.func @collapse_partly_undone(
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 {{\[}}[0, 1, 2], [3]] : memref<2x?x3x4xi8> into memref<?x4xi8>
// CHECK-NEXT: return %collapse_shape : memref<?x4xi8>
func.func @collapse_partly_undone(%m: memref<2x?x3x4xi8>, %n: index) -> memref<?x4xi8> {
  %0 = memref.collapse_shape %m [[0, 1, 2, 3]] : memref<2x?x3x4xi8> into memref<?xi8>
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [%n, 4] : memref<?xi8> into memref<?x4xi8>
  return %1 : memref<?x4xi8>
}

// Two dynamic sizes may be split in another way.
// CHECK-LABEL: func.func @split_anew(
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 {{\[}}[0, 1]] : memref<?x?xi8> into memref<?xi8>
// CHECK-NEXT: %expand_shape = memref.expand_shape %collapse_shape {{\[}}[0, 1]] output_shape [%arg1, %arg2] : memref<?xi8> into memref<?x?xi8>
// CHECK-NEXT: return %expand_shape : memref<?x?xi8>
func.func @split_anew(%m: memref<?x?xi8>, %a: index, %b: index) -> memref<?x?xi8> {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<?x?xi8> into memref<?xi8>
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [%a, %b] : memref<?xi8> into memref<?x?xi8>
  return %1 : memref<?x?xi8>
}

// CHECK-LABEL: func.func @collapse_of_cast(
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 {{\[}}[0, 1]] : memref<2x3xi8> into memref<6xi8>
// CHECK-NEXT: %cast = memref.cast %collapse_shape : memref<6xi8> to memref<?xi8>
// CHECK-NEXT: return %cast : memref<?xi8>
func.func @collapse_of_cast(%m: memref<2x3xi8>) -> memref<?xi8> {
  %0 = memref.cast %m : memref<2x3xi8> to memref<?x3xi8>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<?x3xi8> into memref<?xi8>
  return %1 : memref<?xi8>
}

// CHECK-LABEL: func.func @expansion_of_cast(
// CHECK-NEXT: %expand_shape = memref.expand_shape %arg0 {{\[}}[0, 1]] output_shape [2, 3] : memref<6xi8> into memref<2x3xi8>
// CHECK-NEXT: %cast = memref.cast %expand_shape : memref<2x3xi8> to memref<?x3xi8>
// CHECK-NEXT: return %cast : memref<?x3xi8>
func.func @expansion_of_cast(%m: memref<6xi8>) -> memref<?x3xi8> {
  %c = arith.constant 2 : index
  %0 = memref.cast %m : memref<6xi8> to memref<?xi8>
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [%c, 3] : memref<?xi8> into memref<?x3xi8>
  return %1 : memref<?x3xi8>
}
