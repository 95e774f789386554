// RUN: opsmith-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{'memref.cast' op operand type 'memref<4xf32>' and result type 'memref<4xf32, strided<[2]>>' are cast incompatible}}
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<*xf32>) {
  // expected-error @below {{'memref.cast' op operand type 'memref<*xf32>' and result type 'memref<*xf32>' are cast incompatible}}
  %0 = memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{'memref.memory_space_cast' op operand type 'memref<4xf32>' and result type 'memref<?xf32, 1>' are cast incompatible}}
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{expected the number of 'sizes' to match the number of dynamic entries in 'static_sizes' (0 vs 1)}}
  %0 = "memref.subview"(%m) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: -9223372036854775808>, static_strides = array<i64: 1>}> : (memref<6xi8>) -> memref<?xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{expected mixed offsets rank to match mixed sizes rank (2 vs 1) so the rank of the result type is well-formed.}}
  %0 = memref.subview %m[0, 0] [2] [1] : memref<6xi8> to memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{expected mixed sizes rank to match mixed strides rank (1 vs 0) so the rank of the result type is well-formed.}}
  %0 = memref.subview %m[0] [2] [] : memref<6xi8> to memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{expected 1 offset values, got 2}}
  %0 = memref.subview %m[0, 0] [2, 1] [1, 1] : memref<6xi8> to memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{expected offsets to be non-negative, but got -1}}
  %0 = memref.subview %m[-1] [2] [1] : memref<6xi8> to memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{expected sizes to be non-negative, but got -2}}
  %0 = memref.subview %m[0] [-2] [1] : memref<6xi8> to memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{different memory spaces specified for base memref type 'memref<6xi8>' and subview memref type 'memref<2xi8, 1>'}}
  %0 = memref.subview %m[0] [2] [1] : memref<6xi8> to memref<2xi8, 1>
  return
}

// -----

func.func @f(%m: memref<6xi8, affine_map<(i) -> (i mod 2)>>) {
  // expected-error @below {{base type 'memref<6xi8, affine_map<(d0) -> (d0 mod 2)>>' is not strided}}
  %0 = memref.subview %m[0] [2] [1] : memref<6xi8, affine_map<(i) -> (i mod 2)>> to memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{expected result rank to be smaller or equal to the source rank, but got 'memref<2x1xi8>'}}
  %0 = memref.subview %m[0] [2] [1] : memref<6xi8> to memref<2x1xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{expected result type to be 'memref<2xi8, strided<[1]>>' or a rank-reduced version. (mismatch of result sizes), but got 'memref<3xi8>'}}
  %0 = memref.subview %m[0] [2] [1] : memref<6xi8> to memref<3xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{expected result element type to be 'i8', but got 'memref<2xi16>'}}
  %0 = memref.subview %m[0] [2] [1] : memref<6xi8> to memref<2xi16>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{expected result type to be 'memref<2xi8, strided<[1], offset: 1>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<2xi8>'}}
  %0 = memref.subview %m[1] [2] [1] : memref<6xi8> to memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<6x6xi8>) {
  // expected-error @below {{expected result type to be 'memref<1x2xi8, strided<[6, 1]>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<2xi8, strided<[6]>>'}}
  %0 = memref.subview %m[0, 0] [1, 2] [1, 1] : memref<6x6xi8> to memref<2xi8, strided<[6]>>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{offset 0 is out-of-bounds: 6 >= 6}}
  %0 = memref.subview %m[6] [1] [1] : memref<6xi8> to memref<1xi8, strided<[1], offset: 6>>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 6 >= 6}}
  %0 = memref.subview %m[0] [3] [3] : memref<6xi8> to memref<3xi8, strided<[3]>>
  return
}

// -----

// The last position does not fit 64 bits.
func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 18446744073709551616 >= 6}}
  %0 = memref.subview %m[0] [5] [4611686018427387904] : memref<6xi8> to memref<5xi8, strided<[4611686018427387904]>>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{different memory spaces specified for source type 'memref<6xi8>' and result memref type 'memref<6xi8, 1>'}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [6], strides: [1] : memref<6xi8> to memref<6xi8, 1>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{different element types specified for source type 'memref<6xi8>' and result memref type 'memref<6xi16>'}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [6], strides: [1] : memref<6xi8> to memref<6xi16>
  return
}

// -----

func.func @f(%m: memref<6xi8>, %i: index) {
  // expected-error @below {{expected result type with size = dynamic instead of 6 in dim = 0}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%i], strides: [1] : memref<6xi8> to memref<6xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{expected result type with offset = 2 instead of 0}}
  %0 = memref.reinterpret_cast %m to offset: [2], sizes: [4], strides: [1] : memref<6xi8> to memref<4xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{expected result type with stride = 2 instead of 1 in dim = 0}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [2] : memref<6xi8> to memref<3xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{'memref.collapse_shape' op has source rank 1 and result rank 2. This is not a collapse (1 < 2).}}
  %0 = memref.collapse_shape %m [[0], [1]] : memref<6xi8> into memref<2x3xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8>) {
  // expected-error @below {{'memref.collapse_shape' op invalid number of reassociation groups: found 2, expected 1}}
  %0 = memref.collapse_shape %m [[0], [1]] : memref<2x3xi8> into memref<6xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8>) {
  // expected-error @below {{'memref.collapse_shape' op reassociation indices must be contiguous}}
  %0 = memref.collapse_shape %m [[1, 0]] : memref<2x3xi8> into memref<6xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8>) {
  // expected-error @below {{'memref.collapse_shape' op reassociation index 2 is out of bounds}}
  %0 = memref.collapse_shape %m [[0, 1, 2]] : memref<2x3xi8> into memref<6xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8>) {
  // expected-error @below {{'memref.collapse_shape' op collapsed dim (0) must be dynamic if and only if reassociation group is dynamic}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xi8> into memref<?xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8>) {
  // expected-error @below {{'memref.collapse_shape' op collapsed dim size (5) must equal reassociation group size (6)}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xi8> into memref<5xi8>
  return
}

// -----

func.func @f(%m: memref<4294967296x4294967296xi8>) {
  // expected-error @below {{'memref.collapse_shape' op collapsed dim size (0) must equal reassociation group size (too large)}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4294967296x4294967296xi8> into memref<0xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8>) {
  // expected-error @below {{'memref.collapse_shape' op rank 0 memrefs can only be extended/collapsed with/from ones}}
  %0 = memref.collapse_shape %m [] : memref<2x3xi8> into memref<i8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8>) {
  // expected-error @below {{'memref.collapse_shape' op expanded rank (2) inconsistent with number of reassociation indices (1)}}
  %0 = memref.collapse_shape %m [[0]] : memref<2x3xi8> into memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8, strided<[8, 1]>>) {
  // expected-error @below {{'memref.collapse_shape' op invalid source layout map or collapsing non-contiguous dims}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xi8, strided<[8, 1]>> into memref<6xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8, strided<[6, 2]>>) {
  // expected-error @below {{'memref.collapse_shape' op expected collapsed type to be 'memref<6xi8, strided<[2]>>' but found 'memref<6xi8>'}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xi8, strided<[6, 2]>> into memref<6xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8>) {
  // expected-error @below {{'memref.expand_shape' op has source rank 2 and result rank 1. This is not an expansion (2 > 1).}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [6] : memref<2x3xi8> into memref<6xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8, strided<[2]>>) {
  // expected-error @below {{'memref.expand_shape' op expected expanded type to be 'memref<2x3xi8, strided<[6, 2]>>' but found 'memref<2x3xi8>'}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xi8, strided<[2]>> into memref<2x3xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{'memref.expand_shape' op expected number of static shape bounds to be equal to the output rank (2) but found 1 inputs instead}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2] : memref<6xi8> into memref<2x3xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>, %i: index) {
  // expected-error @below {{'memref.expand_shape' op mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has 0 dynamic dims while output_shape has 1 values}}
  %0 = "memref.expand_shape"(%m, %i) <{reassociation = [[0, 1]], static_output_shape = array<i64: 2, 3>}> : (memref<6xi8>, index) -> memref<2x3xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>) {
  // expected-error @below {{'memref.expand_shape' op invalid output shape provided at pos 0}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [3, 2] : memref<6xi8> into memref<2x3xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>, %s: memref<1xi32>) {
  // expected-error @below {{'memref.reshape' op element types of source and destination memref types should be the same}}
  %0 = memref.reshape %m(%s) : (memref<6xi8>, memref<1xi32>) -> memref<?xi16>
  return
}

// -----

func.func @f(%m: memref<6xi8, strided<[2]>>, %s: memref<1xi32>) {
  // expected-error @below {{'memref.reshape' op source memref type should have identity affine map}}
  %0 = memref.reshape %m(%s) : (memref<6xi8, strided<[2]>>, memref<1xi32>) -> memref<?xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>, %s: memref<1xi32>) {
  // expected-error @below {{'memref.reshape' op result memref type should have identity affine map}}
  %0 = memref.reshape %m(%s) : (memref<6xi8>, memref<1xi32>) -> memref<?xi8, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<6xi8>, %s: memref<?xi32>) {
  // expected-error @below {{'memref.reshape' op cannot use shape operand with dynamic length to reshape to statically-ranked memref type}}
  %0 = memref.reshape %m(%s) : (memref<6xi8>, memref<?xi32>) -> memref<?xi8>
  return
}

// -----

func.func @f(%m: memref<6xi8>, %s: memref<2xi32>) {
  // expected-error @below {{'memref.reshape' op length of shape operand differs from the result's memref rank}}
  %0 = memref.reshape %m(%s) : (memref<6xi8>, memref<2xi32>) -> memref<?xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8>) {
  // expected-error @below {{'memref.transpose' op expected a permutation map}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<2x3xi8> to memref<2x3xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8>) {
  // expected-error @below {{'memref.transpose' op expected a permutation map of same rank as the input}}
  %0 = memref.transpose %m (i) -> (i) : memref<2x3xi8> to memref<2x3xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8>) {
  // expected-error @below {{'memref.transpose' op result type 'memref<3x2xi8>' is not equivalent to the canonical transposed input type 'memref<3x2xi8, affine_map<(d0, d1) -> (d0 + d1 * 3)>>'}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x3xi8> to memref<3x2xi8>
  return
}

// -----

func.func @f(%m: memref<i8, strided<[], offset: 3>>) {
  // expected-error @below {{'memref.transpose' op result type 'memref<i8>' is not equivalent to the canonical transposed input type 'memref<i8, strided<[], offset: 3>>'}}
  %0 = memref.transpose %m () -> () : memref<i8, strided<[], offset: 3>> to memref<i8>
  return
}

// -----

func.func @f(%m: memref<6xi8, strided<[2]>>, %i: index) {
  // expected-error @below {{unsupported map for base memref type 'memref<6xi8, strided<[2]>>'}}
  %0 = memref.view %m[%i][] : memref<6xi8, strided<[2]>> to memref<f32>
  return
}

// -----

func.func @f(%m: memref<6xi8>, %i: index) {
  // expected-error @below {{unsupported map for result memref type 'memref<2xi8, strided<[2]>>'}}
  %0 = memref.view %m[%i][] : memref<6xi8> to memref<2xi8, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<6xi8>, %i: index) {
  // expected-error @below {{different memory spaces specified for base memref type 'memref<6xi8>' and view memref type 'memref<f32, 1>'}}
  %0 = memref.view %m[%i][] : memref<6xi8> to memref<f32, 1>
  return
}

// -----

func.func @f(%m: memref<6xi8>, %i: index) {
  // expected-error @below {{'memref.view' op incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = memref.view %m[%i][%i] : memref<6xi8> to memref<f32>
  return
}

// -----

func.func @transposed_vector_has_a_stride(%a: memref<4xf32>) {
  // expected-error @below {{is not equivalent to the canonical transposed input type 'memref<4xf32, strided<[1]>>'}}
  %0 = memref.transpose %a (i) -> (i) : memref<4xf32> to memref<4xf32>
  return
}
