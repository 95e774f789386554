// RUN: opsmith-opt %s --split-input-file --verify-diagnostics

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'tensor.cast' op operand type 'tensor<4xf32>' and result type 'tensor<5xf32>' are cast incompatible}}
  %0 = tensor.cast %t : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'tensor.cast' op operand type 'tensor<4xf32>' and result type 'tensor<*xi32>' are cast incompatible}}
  %0 = tensor.cast %t : tensor<4xf32> to tensor<*xi32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'tensor.bitcast' op operand type 'tensor<4xf32>' and result type 'tensor<4xi16>' are cast incompatible}}
  %0 = tensor.bitcast %t : tensor<4xf32> to tensor<4xi16>
  return
}

// -----

func.func @f(%t: tensor<f32>, %i: index) {
  // expected-error @+1 {{'tensor.dim' op operand #0 must be non-0-ranked or unranked tensor, but got 'tensor<f32>'}}
  %0 = tensor.dim %t, %i : tensor<f32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'tensor.empty' op incorrect number of dynamic sizes, has 1, expected 2}}
  %0 = tensor.empty(%i) : tensor<?x?xf32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'tensor.splat' op incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.splat %i : tensor<?xindex>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'tensor.splat' op failed to verify that operand type matches element type of result}}
  %0 = "tensor.splat"(%i) : (index) -> tensor<2xf32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'tensor.generate' op incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = tensor.generate %i {
  ^bb0(%j: index):
    tensor.yield %j : index
  } : tensor<3xindex>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{all body arguments must be index}}
  %0 = tensor.generate {
  ^bb0(%j: i32):
    tensor.yield %j : i32
  } : tensor<3xi32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must have one body argument per input dimension}}
  %0 = tensor.generate {
  ^bb0(%j: index):
    tensor.yield %j : index
  } : tensor<3x3xindex>
  return
}

// -----

func.func @f() {
  %0 = tensor.generate {
  ^bb0(%j: index):
    // expected-error @+1 {{'tensor.generate' op body must be terminated with a `yield` operation of the tensor element type}}
    tensor.yield %j : index
  } : tensor<3xi64>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{custom op 'tensor.from_elements' number of operands and types do not match: got 2 operands and 3 types}}
  %0 = tensor.from_elements %i, %i : tensor<3xindex>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{custom op 'tensor.from_elements' 'result' must be statically shaped tensor of any type values, but got 'tensor<?xindex>'}}
  %0 = tensor.from_elements %i : tensor<?xindex>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'tensor.from_elements' op failed to verify that operand types match result element type}}
  %0 = "tensor.from_elements"(%i) : (index) -> tensor<1xi64>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'tensor.concat' op requires at least one input}}
  %0 = tensor.concat dim(0) : () -> tensor<0xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @+1 {{'tensor.concat' op rank of concatenated inputs must match result rank}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<12xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{'tensor.concat' op inputs and result element type must match}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf64>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{'tensor.concat' op concatenation dim must be less than the tensor rank}}
  %0 = tensor.concat dim(1) %t, %t : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{'tensor.concat' op concatenation dim must be less than the tensor rank}}
  %0 = tensor.concat dim(-1) %t, %t : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>, %u: tensor<2x4xf32>) {
  // expected-error @+1 {{'tensor.concat' op static concatenation size mismatch along non-concatenated dimension 1}}
  %0 = tensor.concat dim(0) %t, %u : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x?xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{'tensor.concat' op result type 'tensor<5xf32>'does not match inferred shape 'tensor<4xf32>' static sizes}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<2x2xf32>, %i: index) {
  // expected-error @+1 {{'tensor.extract' op incorrect number of indices for extract_element}}
  %0 = tensor.extract %t[%i] : tensor<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<2xindex>, %i: index) {
  // expected-error @+1 {{'tensor.insert' op incorrect number of indices}}
  %0 = tensor.insert %i into %t[%i, %i] : tensor<2xindex>
  return
}

// -----

func.func @f(%t: tensor<9x7xf32>, %at: tensor<5x1xindex>) {
  // expected-error @+1 {{'tensor.gather' op gather_dims must be non-empty}}
  %0 = tensor.gather %t[%at] gather_dims([]) : (tensor<9x7xf32>, tensor<5x1xindex>) -> tensor<5x7xf32>
  return
}

// -----

func.func @f(%t: tensor<9x7xf32>, %at: tensor<5x3xindex>) {
  // expected-error @+1 {{'tensor.gather' op gather_dims overflow source rank}}
  %0 = tensor.gather %t[%at] gather_dims([0, 1, 2]) : (tensor<9x7xf32>, tensor<5x3xindex>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<9x7xf32>, %at: tensor<5x2xindex>) {
  // expected-error @+1 {{'tensor.gather' op gather_dims length must match the size of last dimension of indices}}
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<9x7xf32>, tensor<5x2xindex>) -> tensor<5x7xf32>
  return
}

// -----

func.func @f(%t: tensor<9x7xf32>, %at: tensor<5x1xindex>) {
  // expected-error @+1 {{'tensor.gather' op gather_dims value must be non-negative}}
  %0 = tensor.gather %t[%at] gather_dims([-1]) : (tensor<9x7xf32>, tensor<5x1xindex>) -> tensor<5x7xf32>
  return
}

// -----

func.func @f(%t: tensor<9x7xf32>, %at: tensor<5x1xindex>) {
  // expected-error @+1 {{'tensor.gather' op gather_dims value must be smaller than source rank}}
  %0 = tensor.gather %t[%at] gather_dims([2]) : (tensor<9x7xf32>, tensor<5x1xindex>) -> tensor<5x7xf32>
  return
}

// -----

func.func @f(%t: tensor<9x7xf32>, %at: tensor<5x2xindex>) {
  // expected-error @+1 {{'tensor.gather' op gather_dims values must be strictly increasing}}
  %0 = tensor.gather %t[%at] gather_dims([1, 0]) : (tensor<9x7xf32>, tensor<5x2xindex>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<9x7xf32>, %at: tensor<5x1xindex>) {
  // expected-error @+1 {{'tensor.gather' op result type mismatch: expected 'tensor<5x9x1xf32>' or its rank-reduced variant 'tensor<5x9xf32>' (got: 'tensor<5x7xf32>')}}
  %0 = tensor.gather %t[%at] gather_dims([1]) : (tensor<9x7xf32>, tensor<5x1xindex>) -> tensor<5x7xf32>
  return
}

// -----

func.func @f(%t: tensor<9x7xf32>, %at: tensor<5x1xindex>) {
  // expected-error @+1 {{'tensor.scatter' op scatter_dims value must be smaller than dest rank}}
  %0 = tensor.scatter %t into %t[%at] scatter_dims([2]) unique
      : (tensor<9x7xf32>, tensor<9x7xf32>, tensor<5x1xindex>) -> tensor<9x7xf32>
  return
}

// -----

func.func @f(%t: tensor<9x7xf32>, %at: tensor<5x1xindex>) {
  // expected-error @+1 {{'tensor.scatter' op requires 'unique' attribute to be set}}
  %0 = tensor.scatter %t into %t[%at] scatter_dims([0])
      : (tensor<9x7xf32>, tensor<9x7xf32>, tensor<5x1xindex>) -> tensor<9x7xf32>
  return
}

// -----

func.func @f(%t: tensor<9x7xf32>, %at: tensor<5x1xindex>) {
  // expected-error @+1 {{'tensor.scatter' op source type mismatch: expected 'tensor<5x1x7xf32>' or its rank-reduced variant 'tensor<5x7xf32>' (got: 'tensor<9x7xf32>')}}
  %0 = tensor.scatter %t into %t[%at] scatter_dims([0]) unique
      : (tensor<9x7xf32>, tensor<9x7xf32>, tensor<5x1xindex>) -> tensor<9x7xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>, %s: tensor<2xi32>) {
  // expected-error @+1 {{'tensor.reshape' op element types of source and destination tensor types should be the same}}
  %0 = tensor.reshape %t(%s) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xi32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>, %s: tensor<2xi32>) {
  // expected-error @+1 {{'tensor.reshape' op source and destination tensor should have the same number of elements}}
  %0 = tensor.reshape %t(%s) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>, %s: tensor<?xi32>) {
  // expected-error @+1 {{'tensor.reshape' op cannot use shape operand with dynamic length to reshape to statically-ranked tensor type}}
  %0 = tensor.reshape %t(%s) : (tensor<6xf32>, tensor<?xi32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%t: tensor<*xf32>, %s: tensor<3xi32>) {
  // expected-error @+1 {{'tensor.reshape' op length of shape operand differs from the result's tensor rank}}
  %0 = tensor.reshape %t(%s) : (tensor<*xf32>, tensor<3xi32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>) {
  // expected-error @+1 {{'tensor.collapse_shape' op expected the expanded type, 'tensor<6xf32>' to have a higher (or same) rank than the collapsed type, 'tensor<2x3xf32>'.}}
  %0 = tensor.collapse_shape %t [[0], [1]] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @+1 {{'tensor.collapse_shape' op expected collapsed rank (1) to equal the number of reassociation maps (2).}}
  %0 = tensor.collapse_shape %t [[0], [1]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3x4xf32>) {
  // expected-error @+1 {{'tensor.collapse_shape' op expected reassociation map #0 to have size equal to the expanded rank (3), but it is  2.}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3x4xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3x4xf32>) {
  // expected-error @+1 {{'tensor.collapse_shape' op expected reassociation map #0 to be valid and contiguous.}}
  %0 = tensor.collapse_shape %t [[0, 2], [1]] : tensor<2x3x4xf32> into tensor<8x3xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @+1 {{'tensor.collapse_shape' op reassociation indices must not be empty}}
  %0 = tensor.collapse_shape %t [[0, 1], []] : tensor<2x3xf32> into tensor<6x1xf32>
  return
}

// -----

func.func @f(%t: tensor<2x?xf32>) {
  // expected-error @+1 {{'tensor.collapse_shape' op expected dimension 0 of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x?xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @+1 {{'tensor.collapse_shape' op expected dimension 0 of collapsed type to be static value of 6}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @+1 {{'tensor.collapse_shape' op expected collapsed type to be 'tensor<6xf32>', but got 'tensor<6xi32>'}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<6xi32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @+1 {{'tensor.collapse_shape' op expected reassociation map #0 to have size equal to the expanded rank (2), but it is  0.}}
  %0 = tensor.collapse_shape %t [[-1, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @+1 {{'tensor.collapse_shape' op expected reassociation map #0 to have size equal to the expanded rank (2), but it is  4294967295.}}
  %0 = tensor.collapse_shape %t [[-2, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<*xf32>) {
  // expected-error @+1 {{'tensor.collapse_shape' op expected the source and the result to be ranked}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<*xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>) {
  // expected-error @+1 {{'tensor.expand_shape' op expected number of static shape dims to be equal to the output rank (2) but found 1 inputs instead}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [6] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>) {
  // expected-error @+1 {{'tensor.expand_shape' op expected dimension 0 of collapsed type to be static value of 8}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [2, 4] : tensor<6xf32> into tensor<2x4xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>, %i: index) {
  // expected-error @+1 {{'tensor.expand_shape' op mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has 0 dynamic dims while output_shape has 1 values}}
  %0 = "tensor.expand_shape"(%t, %i) <{reassociation = [[0, 1]], static_output_shape = array<i64: 2, 3>}>
      : (tensor<6xf32>, index) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @+1 {{expected rank to be smaller or equal to the other rank.}}
  %0 = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<1x4xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @+1 {{expected type to be 'tensor<4xf32>' or a rank-reduced version. (size mismatch)}}
  %0 = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @+1 {{expected element type to be 'f32'}}
  %0 = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<4xi32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @+1 {{offset 0 is out-of-bounds: 8 >= 8}}
  %0 = tensor.extract_slice %t[8] [1] [1] : tensor<8xf32> to tensor<1xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @+1 {{slice along dimension 0 runs out-of-bounds: 8 >= 8}}
  %0 = tensor.extract_slice %t[2] [4] [2] : tensor<8xf32> to tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @+1 {{expected 1 offset values, got 2}}
  %0 = tensor.extract_slice %t[0, 0] [4, 1] [1, 1] : tensor<8xf32> to tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>, %part: tensor<4xf32>) {
  // expected-error @+1 {{expected type to be 'tensor<3xf32>' or a rank-reduced version. (size mismatch)}}
  %0 = tensor.insert_slice %part into %t[0] [3] [1] : tensor<4xf32> into tensor<8xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>, %part: tensor<4xf32>) {
  // expected-error @+1 {{slice along dimension 0 runs out-of-bounds: 8 >= 8}}
  %0 = tensor.insert_slice %part into %t[5] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>, %part: tensor<4xf32>) {
  // expected-error @+1 {{expected InParallelOpInterface parent, got:}}
  tensor.parallel_insert_slice %part into %t[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %zero: f32) {
  // expected-error @+1 {{failed to infer expectedType from sourceType 'tensor<4xf32>', specified resultType is 'tensor<6xf32>'}}
  %0 = tensor.pad %t low[1, 1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %zero: f32) {
  // expected-error @+1 {{specified type 'tensor<?xf32>' does not match the inferred type 'tensor<6xf32>'}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %zero: f32) {
  // expected-error @+1 {{specified type 'tensor<4xf32>' does not match the inferred type 'tensor<-4xf32>'}}
  %0 = tensor.pad %t low[-9] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %zero: f32) {
  // expected-error @+1 {{expected the block to have 1 arguments}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %zero: f32) {
  // expected-error @+1 {{all body arguments must be index}}
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: i64):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %zero: f32) {
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    // expected-error @+1 {{'tensor.pad' op expected yield type to match shape element type}}
    tensor.yield %i : index
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %zero: f32, %n: index) {
  // expected-error @+1 {{'tensor.pad' op expected 0 dynamic 'low' values, got 1}}
  %0 = "tensor.pad"(%t, %n) <{operandSegmentSizes = array<i32: 1, 1, 0>,
      static_low = array<i64: 1>, static_high = array<i64: 1>}> ({
  ^bb0(%i: index):
    tensor.yield %zero : f32
  }) : (tensor<4xf32>, index) -> tensor<6xf32>
  return
}

// -----

func.func @pad_overflows(%a: tensor<1xi8>, %x: i8) {
  // expected-error @below {{specified type 'tensor<1xi8>' does not match the inferred type 'tensor<-9223372036854775807xi8>'}}
  %0 = tensor.pad %a low[9223372036854775807] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<1xi8> to tensor<1xi8>
  return
}
