// RUN: opsmith-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @casts_that_cancel(
// CHECK-NEXT:  return %arg0 : tensor<4xf32>
func.func @casts_that_cancel(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<*xf32>
  %1 = tensor.cast %0 : tensor<*xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @casts_that_contradict_stay(
// CHECK-NEXT:  %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:  %cast_0 = tensor.cast %cast : tensor<?xf32> to tensor<5xf32>
// CHECK-NEXT:  return %cast_0 : tensor<5xf32>
func.func @casts_that_contradict_stay(%t: tensor<4xf32>) -> tensor<5xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<5xf32>
  return %1 : tensor<5xf32>
}

// CHECK-LABEL: @bitcasts(
// CHECK-NEXT:  %0 = tensor.bitcast %arg0 : tensor<4xf32> to tensor<?xi32>
// CHECK-NEXT:  %1 = tensor.bitcast %arg0 : tensor<4xf32> to tensor<4xui32>
// CHECK-NEXT:  %2 = tensor.bitcast %0 : tensor<?xi32> to tensor<5xui32>
// CHECK-NEXT:  return %1, %2 : tensor<4xui32>, tensor<5xui32>
func.func @bitcasts(%t: tensor<4xf32>) -> (tensor<4xui32>, tensor<5xui32>) {
  %0 = tensor.bitcast %t : tensor<4xf32> to tensor<?xi32>
  %1 = tensor.bitcast %0 : tensor<?xi32> to tensor<4xui32>
  %2 = tensor.bitcast %0 : tensor<?xi32> to tensor<5xui32>
  return %1, %2 : tensor<4xui32>, tensor<5xui32>
}

// CHECK-LABEL: @dims(
// CHECK-NEXT:  %c2 = arith.constant 2 : index
// CHECK-NEXT:  %c1 = arith.constant 1 : index
// CHECK-NEXT:  %c4 = arith.constant 4 : index
// CHECK-NEXT:  %extracted_slice = tensor.extract_slice %arg0[0, 0] [1, %arg1] [1, 1] : tensor<4x?xf32> to tensor<?xf32>
// CHECK-NEXT:  %dim = tensor.dim %arg0, %c1 : tensor<4x?xf32>
// CHECK-NEXT:  %dim_0 = tensor.dim %extracted_slice, %c1 : tensor<?xf32>
// CHECK-NEXT:  return %c4, %arg1, %dim, %dim_0, %c2 : index, index, index, index, index
func.func @dims(%t: tensor<4x?xf32>, %n: index, %x: f32) -> (index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %unranked = tensor.cast %t : tensor<4x?xf32> to tensor<*xf32>
  %0 = tensor.dim %unranked, %c0 : tensor<*xf32>
  %row = tensor.extract_slice %t[0, 0] [1, %n] [1, 1] : tensor<4x?xf32> to tensor<?xf32>
  %1 = tensor.dim %row, %c0 : tensor<?xf32>
  %updated = tensor.insert %x into %t[%n, %n] : tensor<4x?xf32>
  %2 = tensor.dim %updated, %c1 : tensor<4x?xf32>
  %beyond = tensor.dim %row, %c1 : tensor<?xf32>
  %3 = tensor.rank %t : tensor<4x?xf32>
  return %0, %1, %2, %beyond, %3 : index, index, index, index, index
}

// CHECK-LABEL: @dim_of_reshape(
// CHECK-NEXT:  %extracted = tensor.extract %arg1[%arg2] : tensor<?xi32>
// CHECK-NEXT:  %0 = arith.index_cast %extracted : i32 to index
// CHECK-NEXT:  return %0 : index
func.func @dim_of_reshape(%t: tensor<*xf32>, %s: tensor<?xi32>, %i: index) -> index {
  %0 = tensor.reshape %t(%s) : (tensor<*xf32>, tensor<?xi32>) -> tensor<*xf32>
  %1 = tensor.dim %0, %i : tensor<*xf32>
  return %1 : index
}

// CHECK-LABEL: @empty_sizes(
// CHECK-NEXT:  %c-5 = arith.constant -5 : index
// CHECK-NEXT:  %0 = tensor.empty(%c-5) : tensor<5x?xf32>
// CHECK-NEXT:  %cast = tensor.cast %0 : tensor<5x?xf32> to tensor<?x?xf32>
// CHECK-NEXT:  %1 = tensor.empty() : tensor<3xf32>
// CHECK-NEXT:  return %cast, %1 : tensor<?x?xf32>, tensor<3xf32>
func.func @empty_sizes(%n: index) -> (tensor<?x?xf32>, tensor<3xf32>) {
  %five = arith.constant 5 : index
  %negative = arith.constant -5 : index
  %0 = tensor.empty(%five, %negative) : tensor<?x?xf32>
  %1 = tensor.empty(%n) : tensor<?xf32>
  %2 = tensor.cast %1 : tensor<?xf32> to tensor<3xf32>
  return %0, %2 : tensor<?x?xf32>, tensor<3xf32>
}

// CHECK-LABEL: @constants(
// CHECK-NEXT:  %cst = arith.constant dense<[7, 9]> : tensor<2xi8>
// CHECK-NEXT:  %cst_0 = arith.constant dense<9> : tensor<3xi8>
// CHECK-NEXT:  %cst_1 = arith.constant dense<9> : tensor<2xi8>
// CHECK-NEXT:  return %cst, %cst_0, %cst_1 : tensor<2xi8>, tensor<3xi8>, tensor<2xi8>
func.func @constants(%at: tensor<3x1xindex>) -> (tensor<2xi8>, tensor<3xi8>, tensor<2xi8>) {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i8
  %nine = arith.constant 9 : i8
  %listed = tensor.from_elements %seven, %nine : tensor<2xi8>
  %second = tensor.extract %listed[%c1] : tensor<2xi8>
  %nines = tensor.splat %second : tensor<6xi8>
  %same = tensor.insert %nine into %nines[%c1] : tensor<6xi8>
  %0 = tensor.gather %same[%at] gather_dims([0]) : (tensor<6xi8>, tensor<3x1xindex>) -> tensor<3xi8>
  %1 = tensor.extract_slice %same[1] [2] [2] : tensor<6xi8> to tensor<2xi8>
  return %listed, %0, %1 : tensor<2xi8>, tensor<3xi8>, tensor<2xi8>
}

// CHECK-LABEL: @index_out_of_bounds_stays(
// CHECK-NEXT:  %c0 = arith.constant 0 : index
// CHECK-NEXT:  %c1 = arith.constant 1 : index
// CHECK-NEXT:  %from_elements = tensor.from_elements %arg0, %arg1 : tensor<2x1xf32>
// CHECK-NEXT:  %extracted = tensor.extract %from_elements[%c0, %c1] : tensor<2x1xf32>
// CHECK-NEXT:  return %arg1, %extracted : f32, f32
func.func @index_out_of_bounds_stays(%a: f32, %b: f32) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tensor.from_elements %a, %b : tensor<2x1xf32>
  %0 = tensor.extract %t[%c1, %c0] : tensor<2x1xf32>
  %1 = tensor.extract %t[%c0, %c1] : tensor<2x1xf32>
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @generated_element(
// CHECK-NEXT:  %generated = tensor.generate  {
// CHECK-NEXT:  ^bb0(%arg3: index):
// CHECK-NEXT:    %1 = memref.load %arg2[%arg3] : memref<?xindex>
// CHECK-NEXT:    tensor.yield %1 : index
// CHECK-NEXT:  } : tensor<4xindex>
// CHECK-NEXT:  memref.store %arg0, %arg2[%arg1] : memref<?xindex>
// CHECK-NEXT:  %0 = arith.muli %arg1, %arg1 : index
// CHECK-NEXT:  %extracted = tensor.extract %generated[%arg1] : tensor<4xindex>
// CHECK-NEXT:  return %0, %extracted : index, index
func.func @generated_element(%n: index, %at: index, %m: memref<?xindex>) -> (index, index) {
  %squares = tensor.generate %n {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %four = arith.constant 4 : index
  %loaded = tensor.generate %four {
  ^bb0(%i: index):
    %old = memref.load %m[%i] : memref<?xindex>
    tensor.yield %old : index
  } : tensor<?xindex>
  memref.store %n, %m[%at] : memref<?xindex>
  %0 = tensor.extract %squares[%at] : tensor<?xindex>
  %1 = tensor.extract %loaded[%at] : tensor<?xindex>
  return %0, %1 : index, index
}

// CHECK-LABEL: @concat_shares_sizes(
// CHECK-NEXT:  %cast = tensor.cast %arg0 : tensor<2x?xf32> to tensor<2x5xf32>
// CHECK-NEXT:  %concat = tensor.concat dim(0) %cast, %arg1 : (tensor<2x5xf32>, tensor<3x5xf32>) -> tensor<5x5xf32>
// CHECK-NEXT:  %cast_0 = tensor.cast %concat : tensor<5x5xf32> to tensor<?x?xf32>
// CHECK-NEXT:  return %cast_0 : tensor<?x?xf32>
func.func @concat_shares_sizes(%a: tensor<2x?xf32>, %b: tensor<3x5xf32>) -> tensor<?x?xf32> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x?xf32>, tensor<3x5xf32>) -> tensor<?x?xf32>
  %1 = tensor.concat dim(1) %0 : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: @slice_keeps_its_dimensions(
// CHECK-NEXT:  %extracted_slice = tensor.extract_slice %arg0[6, 0, 0] [1, 6, 1] [1, 1, 1] : tensor<9x9x9xf32> to tensor<1x6xf32>
// CHECK-NEXT:  %cast = tensor.cast %extracted_slice : tensor<1x6xf32> to tensor<1x?xf32>
// CHECK-NEXT:  return %cast : tensor<1x?xf32>
func.func @slice_keeps_its_dimensions(%t: tensor<9x9x9xf32>) -> tensor<1x?xf32> {
  %c6 = arith.constant 6 : index
  %0 = tensor.extract_slice %t[%c6, 0, 0] [1, %c6, 1] [1, 1, 1] : tensor<9x9x9xf32> to tensor<1x?xf32>
  return %0 : tensor<1x?xf32>
}

// CHECK-LABEL: @slice_out_of_bounds_stays(
// CHECK-NEXT:  %c3 = arith.constant 3 : index
// CHECK-NEXT:  %extracted_slice = tensor.extract_slice %arg0[%c3] [2] [1] : tensor<4xf32> to tensor<2xf32>
// CHECK-NEXT:  %cast = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:  %extracted_slice_0 = tensor.extract_slice %cast[0] [6] [1] : tensor<?xf32> to tensor<6xf32>
// CHECK-NEXT:  %extracted_slice_1 = tensor.extract_slice %arg0[0] [%arg1] [1] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT:  %cast_2 = tensor.cast %extracted_slice_1 : tensor<?xf32> to tensor<7xf32>
// CHECK-NEXT:  return %extracted_slice, %extracted_slice_0, %cast_2 : tensor<2xf32>, tensor<6xf32>, tensor<7xf32>
func.func @slice_out_of_bounds_stays(%t: tensor<4xf32>, %n: index) -> (tensor<2xf32>, tensor<6xf32>, tensor<7xf32>) {
  %c3 = arith.constant 3 : index
  %0 = tensor.extract_slice %t[%c3] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.extract_slice %vague[0] [6] [1] : tensor<?xf32> to tensor<6xf32>
  %some = tensor.extract_slice %t[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.cast %some : tensor<?xf32> to tensor<7xf32>
  return %0, %1, %2 : tensor<2xf32>, tensor<6xf32>, tensor<7xf32>
}

// CHECK-LABEL: @slices_that_cancel(
// CHECK-NEXT:  %inserted_slice = tensor.insert_slice %arg1 into %arg0[4] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT:  return %inserted_slice, %arg1 : tensor<8xf32>, tensor<2xf32>
func.func @slices_that_cancel(%t: tensor<8xf32>, %p: tensor<2xf32>, %i: index) -> (tensor<8xf32>, tensor<2xf32>) {
  %part = tensor.extract_slice %t[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %same = tensor.insert_slice %part into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %whole = tensor.extract_slice %same[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
  %first = tensor.insert_slice %part into %whole[4] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %second = tensor.insert_slice %p into %first[4] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %back = tensor.extract_slice %second[4] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %second, %back : tensor<8xf32>, tensor<2xf32>
}

// CHECK-LABEL: @insertion_between_casts(
// CHECK-NEXT:  %inserted_slice = tensor.insert_slice %arg1 into %arg0[0, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<8x8xf32>
// CHECK-NEXT:  %cast = tensor.cast %inserted_slice : tensor<8x8xf32> to tensor<?x?xf32>
// CHECK-NEXT:  return %cast : tensor<?x?xf32>
func.func @insertion_between_casts(%t: tensor<8x8xf32>, %p: tensor<3xf32>, %n: index) -> tensor<?x?xf32> {
  %dest = tensor.cast %t : tensor<8x8xf32> to tensor<?x?xf32>
  %source = tensor.cast %p : tensor<3xf32> to tensor<?xf32>
  %0 = tensor.insert_slice %source into %dest[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @reshapes_compose(
// CHECK-NEXT:  %collapsed = tensor.collapse_shape %arg0 {{\[}}[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
// CHECK-NEXT:  %splat = tensor.splat %arg1 : tensor<4xf32>
// CHECK-NEXT:  return %arg0, %collapsed, %splat : tensor<2x3x4xf32>, tensor<6x4xf32>, tensor<4xf32>
func.func @reshapes_compose(%t: tensor<2x3x4xf32>, %x: f32) -> (tensor<2x3x4xf32>, tensor<6x4xf32>, tensor<4xf32>) {
  %rows = tensor.collapse_shape %t [[0], [1, 2]] : tensor<2x3x4xf32> into tensor<2x12xf32>
  %flat = tensor.collapse_shape %rows [[0, 1]] : tensor<2x12xf32> into tensor<24xf32>
  %0 = tensor.expand_shape %flat [[0, 1, 2]] output_shape [2, 3, 4] : tensor<24xf32> into tensor<2x3x4xf32>
  %1 = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  %square = tensor.splat %x : tensor<2x2xf32>
  %2 = tensor.collapse_shape %square [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  return %0, %1, %2 : tensor<2x3x4xf32>, tensor<6x4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @other_dynamic_sizes_stay(
// CHECK-NEXT:  %collapsed = tensor.collapse_shape %arg0 {{\[}}[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
// CHECK-NEXT:  %expanded = tensor.expand_shape %collapsed {{\[}}[0, 1]] output_shape [%arg1, %arg1] : tensor<?xf32> into tensor<?x?xf32>
// CHECK-NEXT:  return %expanded : tensor<?x?xf32>
func.func @other_dynamic_sizes_stay(%t: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %0 = tensor.expand_shape %flat [[0, 1]] output_shape [%n, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @reshapes_after_casts(
// CHECK-NEXT:  %collapsed = tensor.collapse_shape %arg0 {{\[}}[0, 1]] : tensor<6x2xf32> into tensor<12xf32>
// CHECK-NEXT:  %cast = tensor.cast %collapsed : tensor<12xf32> to tensor<?xf32>
// CHECK-NEXT:  %expanded = tensor.expand_shape %arg0 {{\[}}[0, 1], [2]] output_shape [2, 3, 2] : tensor<6x2xf32> into tensor<2x3x2xf32>
// CHECK-NEXT:  %cast_0 = tensor.cast %expanded : tensor<2x3x2xf32> to tensor<?x3x2xf32>
// CHECK-NEXT:  return %cast, %cast_0 : tensor<?xf32>, tensor<?x3x2xf32>
func.func @reshapes_after_casts(%t: tensor<6x2xf32>) -> (tensor<?xf32>, tensor<?x3x2xf32>) {
  %c2 = arith.constant 2 : index
  %vague = tensor.cast %t : tensor<6x2xf32> to tensor<?x2xf32>
  %0 = tensor.collapse_shape %vague [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %vague [[0, 1], [2]] output_shape [%c2, 3, 2] : tensor<?x2xf32> into tensor<?x3x2xf32>
  return %0, %1 : tensor<?xf32>, tensor<?x3x2xf32>
}

// CHECK-LABEL: @borders_merge(
// CHECK-NEXT:  %padded = tensor.pad %arg0 low[3] high[3] {
// CHECK-NEXT:  ^bb0(%arg2: index):
// CHECK-NEXT:    tensor.yield %arg1 : f32
// CHECK-NEXT:  } : tensor<4xf32> to tensor<10xf32>
// CHECK-NEXT:  %cast = tensor.cast %padded : tensor<10xf32> to tensor<?xf32>
// CHECK-NEXT:  return %cast : tensor<?xf32>
func.func @borders_merge(%t: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.pad %t low[%c2] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[1] high[3] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @shifting_border_stays(
// CHECK-NEXT:  %padded = tensor.pad %arg0 low[1] high[-1] {
// CHECK-NEXT:  ^bb0(%arg2: index):
// CHECK-NEXT:    tensor.yield %arg1 : f32
// CHECK-NEXT:  } : tensor<4xf32> to tensor<4xf32>
// CHECK-NEXT:  return %padded : tensor<4xf32>
func.func @shifting_border_stays(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %0 = tensor.pad %t low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  %1 = tensor.pad %0 low[1] high[-1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @split_and_joined(
// CHECK-NEXT:  %c5 = arith.constant 5 : index
// CHECK-NEXT:  %0 = arith.muli %arg1, %c5 : index
// CHECK-NEXT:  %expanded = tensor.expand_shape %arg0 {{\[}}[0, 1]] output_shape [%0, 6] : tensor<?xf32> into tensor<?x6xf32>
// CHECK-NEXT:  return %expanded : tensor<?x6xf32>
func.func @split_and_joined(%t: tensor<?xf32>, %n: index) -> tensor<?x6xf32> {
  %0 = tensor.expand_shape %t [[0, 1, 2, 3]] output_shape [%n, 5, 2, 3] : tensor<?xf32> into tensor<?x5x2x3xf32>
  %1 = tensor.collapse_shape %0 [[0, 1], [2, 3]] : tensor<?x5x2x3xf32> into tensor<?x6xf32>
  return %1 : tensor<?x6xf32>
}

// CHECK-LABEL: @reshape_to_own_sizes(
// CHECK-NEXT:  return %arg0 : tensor<?x3xf32>
func.func @reshape_to_own_sizes(%t: tensor<?x3xf32>, %s: tensor<1xi8>) -> tensor<?x3xf32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %rows = tensor.dim %t, %c0 : tensor<?x3xf32>
  %sizes = tensor.from_elements %rows, %c3 : tensor<2xindex>
  %0 = tensor.reshape %t(%s) : (tensor<?x3xf32>, tensor<1xi8>) -> tensor<?xf32>
  %1 = tensor.reshape %0(%sizes) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// CHECK-LABEL: @no_dense_constant(
// CHECK-NEXT:  %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT:  %0 = ub.poison : i8
// CHECK-NEXT:  %cst = arith.constant dense<1> : vector<2xi8>
// CHECK-NEXT:  %splat = tensor.splat %c1_i8[%arg0] : tensor<?xi8>
// CHECK-NEXT:  %from_elements = tensor.from_elements %0 : tensor<1xi8>
// CHECK-NEXT:  %splat_0 = tensor.splat %cst : tensor<2xvector<2xi8>>
// CHECK-NEXT:  return %splat, %from_elements, %splat_0 : tensor<?xi8>, tensor<1xi8>, tensor<2xvector<2xi8>>
func.func @no_dense_constant(%n: index) -> (tensor<?xi8>, tensor<1xi8>, tensor<2xvector<2xi8>>) {
  %one = arith.constant 1 : i8
  %poison = ub.poison : i8
  %pair = arith.constant dense<1> : vector<2xi8>
  %0 = tensor.splat %one[%n] : tensor<?xi8>
  %1 = tensor.from_elements %poison : tensor<1xi8>
  %2 = tensor.splat %pair : tensor<2xvector<2xi8>>
  return %0, %1, %2 : tensor<?xi8>, tensor<1xi8>, tensor<2xvector<2xi8>>
}

// CHECK-LABEL: @element_before_index_cast(
// CHECK-NEXT:  %extracted = tensor.extract %arg0[%arg1] : tensor<4xi32>
// CHECK-NEXT:  %0 = arith.index_cast %extracted : i32 to index
// CHECK-NEXT:  return %0 : index
func.func @element_before_index_cast(%t: tensor<4xi32>, %i: index) -> index {
  %0 = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  %1 = tensor.extract %0[%i] : tensor<4xindex>
  return %1 : index
}

// CHECK-LABEL: @sparse_elements
// CHECK-DAG: [[LISTED:%.+]] = arith.constant 9 : i8
// CHECK-DAG: [[ZERO:%.+]] = arith.constant 0 : i8
// CHECK: return [[LISTED]], [[ZERO]]
func.func @sparse_elements() -> (i8, i8) {
  %t = arith.constant sparse<[[0, 0], [1, 2]], [4, 9]> : tensor<3x3xi8>
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %listed = tensor.extract %t[%one, %two] : tensor<3x3xi8>
  %other = tensor.extract %t[%two, %one] : tensor<3x3xi8>
  return %listed, %other : i8, i8
}

// The second slice of `%shifted` starts within the padded rows, so it stays.
// CHECK-LABEL: @pads_across_a_slice
// CHECK: [[ROWS:%.+]] = tensor.pad
// CHECK: [[BOTH:%.+]] = tensor.extract_slice %arg0[5, 2] [%arg1, 3] [1, 1]
// CHECK-NEXT: tensor.pad [[BOTH]] low[0, 0] high[%arg2, 1]
// CHECK: tensor.extract_slice [[ROWS]][1, 2]
func.func @pads_across_a_slice(%t: tensor<9x9xi8>, %n: index, %rest: index, %v: i8) -> (tensor<4x4xi8>, tensor<3x4xi8>) {
  %some_rows = tensor.extract_slice %t[5, 0] [%n, 9] [1, 1] : tensor<9x9xi8> to tensor<?x9xi8>
  %rows = tensor.pad %some_rows low[0, 0] high[%rest, 0] { ^bb0(%i: index, %j: index): tensor.yield %v : i8 }
      : tensor<?x9xi8> to tensor<4x9xi8>
  %columns = tensor.extract_slice %rows[0, 2] [4, 3] [1, 1] : tensor<4x9xi8> to tensor<4x3xi8>
  %tile = tensor.pad %columns low[0, 0] high[0, 1] { ^bb0(%i: index, %j: index): tensor.yield %v : i8 }
      : tensor<4x3xi8> to tensor<4x4xi8>
  %lower = tensor.extract_slice %rows[1, 2] [3, 3] [1, 1] : tensor<4x9xi8> to tensor<3x3xi8>
  %shifted = tensor.pad %lower low[0, 0] high[0, 1] { ^bb0(%i: index, %j: index): tensor.yield %v : i8 }
      : tensor<3x3xi8> to tensor<3x4xi8>
  return %tile, %shifted : tensor<4x4xi8>, tensor<3x4xi8>
}
