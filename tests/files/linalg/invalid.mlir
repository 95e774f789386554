// RUN: opsmith-opt %s --split-input-file --verify-diagnostics

func.func @f(%v: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{expected to have pure tensor or buffer semantics}}
  linalg.copy ins(%t : tensor<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @below {{expected the number of indexing_map (2) to be equal to the number of input/output operands (1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%a: f32): linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @below {{unexpected symbols in indexing_map #0}}
  linalg.generic {indexing_maps = [affine_map<(i)[s] -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%a: f32): linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%v: memref<4xf32>, %m: memref<4x2xf32>) {
  // expected-error @below {{expected operand #0 rank (2) to match the result rank of indexing_map (1)}}
  linalg.copy ins(%m : memref<4x2xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @below {{invalid indexing maps are non-invertible: ((d0, d1) -> (d0))}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]} outs(%v : memref<4xf32>) { ^bb0(%a: f32): linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @below {{expected indexing_map #0 to have 2 dim(s) to match the number of loops}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel", "parallel"]} outs(%v : memref<4xf32>) { ^bb0(%a: f32): linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @below {{unexpected result less than 0 at expression #0 in (d0) -> (d0 - 1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%v : memref<4xf32>) outs(%v : memref<4xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%v: memref<4xf32>, %m: memref<4x2xf32>) {
  // expected-error @below {{inferred input/output operand #1 has shape's dimension #0 to be 2, but found 4}}
  linalg.matvec ins(%m, %v : memref<4x2xf32>, memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @below {{inferred input/output operand #0 has shape's dimension #0 to be greater than or equal to 7, but found 4}}
  linalg.conv_1d ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @below {{expected as many non-induction variable region arguments as the number of input/output operands}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%v: memref<4xf32>, %x: f32) {
  // expected-error @below {{expected type of bb argument #0 ('i8') to match element or self type of the corresponding operand ('f32')}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%a: i8): linalg.yield %x : f32 }
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @below {{expected number of yield values (0) to match the number of inits / outs operands of the enclosing LinalgOp (1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%a: f32): linalg.yield  }
  return
}

// -----

func.func @f(%v: memref<4xf32>, %i: i32) {
  // expected-error @below {{type of yield operand 1 ('i32') doesn't match the element type of the enclosing linalg.generic op ('f32')}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%a: f32): linalg.yield %i : i32 }
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected parent op with LinalgOp interface}}
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @below {{expected dim (1) to be lower than the number of loops (1) of the enclosing LinalgOp}}
  linalg.map outs(%v : memref<4xf32>) (%a: f32) { %0 = linalg.index 1 : index linalg.yield %a : f32 }
  return
}

// -----

func.func @f() {
  // expected-error @below {{unexpected iterator_type (window)}}
  linalg.generic {indexing_maps = [], iterator_types = ["window"]} {}
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{attribute 'linalg.tile' not supported by the linalg dialect}}
  %0 = arith.negf %x {linalg.tile} : f32
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @below {{ods-gen generated region expects 3 args, got 2}}
  linalg.add ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %i: i32) {
  // expected-error @below {{expects allComplex, allFloatingPoint, or allInteger, got 'f32' and 'i32'}}
  linalg.add ins(%v, %i : memref<4xf32>, i32) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %i: i32) {
  // expected-error @below {{unsupported non numeric type}}
  linalg.exp ins(%i : i32) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @below {{unsupported operation: unsigned div not on uint}}
  linalg.div_unsigned ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @below {{expected op with scalar input}}
  linalg.fill ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %i: i32) {
  // expected-error @below {{expected fill value type ('i32') to match output element type ('f32')}}
  linalg.fill ins(%i : i32) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%c: memref<2x2x2xf32>) {
  // expected-error @below {{unexpected loop dimension for convolution op}}
  linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>} ins(%c, %c : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%c : memref<2x2x2xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %z: memref<f32>) {
  // expected-error @below {{expected add/mul op in the body}}
  "linalg.dot"(%v, %v, %z) <{operandSegmentSizes = array<i32: 2, 1>}> ({ ^bb0(%a: f32, %b: f32, %sum: f32): linalg.yield %sum : f32 }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}

// -----

func.func @f(%q: memref<2x2xf32>) {
  // expected-error @below {{Unexpected dim expression in map result.}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%q, %q : memref<2x2xf32>, memref<2x2xf32>) outs(%q : memref<2x2xf32>)
  return
}

// -----

func.func @f(%q: memref<2x2xf32>) {
  // expected-error @below {{Invalid broadcast requested, should be (d2).}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%q, %q : memref<2x2xf32>, memref<2x2xf32>) outs(%q : memref<2x2xf32>)
  return
}

// -----

func.func @f(%q: memref<2x2xf32>) {
  // expected-error @below {{Invalid batch dimension expression.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%q, %q : memref<2x2xf32>, memref<2x2xf32>) outs(%q : memref<2x2xf32>)
  return
}

// -----

func.func @f(%q: memref<2x2xf32>) {
  // expected-error @below {{Invalid broadcast requested.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%q, %q : memref<2x2xf32>, memref<2x2xf32>) outs(%q : memref<2x2xf32>)
  return
}

// -----

func.func @f(%q: memref<2x2xf32>) {
  // expected-error @below {{expects 2 dims, but got (3).}}
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%q, %q : memref<2x2xf32>, memref<2x2xf32>) outs(%q : memref<2x2xf32>)
  return
}

// -----

func.func @f(%q: memref<2x2xf32>) {
  // expected-error @below {{iteration space dim at index 2 is neither a contracting dim nor of parallel iteration type}}
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%q, %q : memref<2x2xf32>, memref<2x2xf32>) outs(%q : memref<2x2xf32>)
  return
}

// -----

func.func @f(%q: memref<2x2xf32>) {
  // expected-error @below {{'indexing_maps' do not specify a contracting dimension}}
  linalg.contract indexing_maps = [affine_map<(m, n) -> (m, n)>, affine_map<(m, n) -> (m, n)>, affine_map<(m, n) -> (m, n)>] ins(%q, %q : memref<2x2xf32>, memref<2x2xf32>) outs(%q : memref<2x2xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @below {{expects number of operands to match the arity of mapper, but got: 2 and 1}}
  linalg.map ins(%v : memref<4xf32>) outs(%v : memref<4xf32>) (%a: f32) { linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%v: memref<4xf32>, %m: memref<4x2xf32>) {
  // expected-error @below {{expected shape of input (4, 2) to match shape of output (4)}}
  linalg.map { math.exp } ins(%m : memref<4x2xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%v: memref<4xf32>, %m: memref<4x2xf32>) {
  // expected-error @below {{dimensions for reduction should be in the range [0, 1].}}
  linalg.reduce { arith.addf } ins(%m : memref<4x2xf32>) outs(%v : memref<4xf32>) dimensions = [2]
  return
}

// -----

func.func @f(%v: memref<4xf32>, %m: memref<4x2xf32>) {
  // expected-error @below {{init dimensions [4] doesn't match input dimensions after reduction [2]}}
  linalg.reduce { arith.addf } ins(%m : memref<4x2xf32>) outs(%v : memref<4xf32>) dimensions = [0]
  return
}

// -----

func.func @f() {
  // expected-error @below {{expects as many outputs as inputs, and at least one}}
  linalg.reduce dimensions = [] () { linalg.yield }
  return
}

// -----

func.func @f(%m: memref<4x2xf32>) {
  // expected-error @below {{permutation is not valid}}
  linalg.transpose ins(%m : memref<4x2xf32>) outs(%m : memref<4x2xf32>) permutation = [1, 1]
  return
}

// -----

func.func @f(%m: memref<4x2xf32>) {
  // expected-error @below {{dim(result, 0) = 4 doesn't match dim(input, permutation[0]) = 2}}
  linalg.transpose ins(%m : memref<4x2xf32>) outs(%m : memref<4x2xf32>) permutation = [1, 0]
  return
}

// -----

func.func @f(%v: memref<4xf32>, %m: memref<4x2xf32>) {
  // expected-error @below {{input dim 0 should match init dim 1. input: 4, init: 2}}
  linalg.broadcast ins(%v : memref<4xf32>) outs(%m : memref<4x2xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%m: memref<4x2xf32>, %z: memref<f32>) {
  // expected-error @below {{dimensions should not contain duplicates}}
  linalg.broadcast ins(%z : memref<f32>) outs(%m : memref<4x2xf32>) dimensions = [1, 1]
  return
}

// -----

func.func @f(%v: memref<4xf32>) {
  // expected-error @below {{incorrect dimension specified}}
  linalg.softmax dimension(1) ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @f(%s: tensor<8xf32>, %d: tensor<4x0xf32>, %i: i32) {
  // expected-error @below {{invalid zero tile factor}}
  %0 = linalg.pack %s inner_dims_pos = [0] inner_tiles = [0] into %d : tensor<8xf32> -> tensor<4x0xf32>
  return
}

// -----

func.func @f(%s: tensor<8xf32>, %d: tensor<4x2xf32>, %i: i32) {
  // expected-error @below {{invalid inner_dims_pos vector}}
  %0 = linalg.pack %s inner_dims_pos = [1] inner_tiles = [2] into %d : tensor<8xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%s: tensor<8xf32>, %d: tensor<4x2xf32>, %i: i32) {
  // expected-error @below {{mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type}}
  %0 = linalg.pack %s inner_dims_pos = [0] inner_tiles = [-2] into %d : tensor<8xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%s: tensor<3x2xf32>, %d: tensor<8xf32>, %i: i32) {
  // expected-error @below {{expected 'tensor<4x2xf32>' for the packed domain value, got 'tensor<3x2xf32>'}}
  %0 = linalg.unpack %s inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<3x2xf32> -> tensor<8xf32>
  return
}

// -----

func.func @f(%s: tensor<7xf32>, %d: tensor<4x2xf32>, %i: i32) {
  // expected-error @below {{Only full tiles are supported when padding_value is not set}}
  %0 = linalg.pack %s inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<7xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%s: tensor<7xf32>, %d: tensor<4x2xf32>, %i: i32) {
  // expected-error @below {{expected padding_value has 'f32' but got: 'i32'}}
  %0 = linalg.pack %s padding_value(%i : i32) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<7xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @f(%s: tensor<1x2x3x1xf32>, %d: tensor<4x4x1x1xf32>) {
  // expected-error @below {{expect filter height either equals to r or 1}}
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%s : tensor<1x2x3x1xf32>) outs(%d : tensor<4x4x1x1xf32>) -> tensor<4x4x1x1xf32>
  return
}

// -----

func.func @f(%s: tensor<1x6x6x1xf32>, %d: tensor<4x4x2x3x1x1xf32>) {
  // expected-error @below {{the output shape is not expected}}
  %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%s : tensor<1x6x6x1xf32>) outs(%d : tensor<4x4x2x3x1x1xf32>) -> tensor<4x4x2x3x1x1xf32>
  return
}

// -----

func.func @f(%s: tensor<4x5x1x1x1x1xf32>, %d: tensor<1x2x2x1xf32>) {
  // expected-error @below {{expect input width equals to input tile size}}
  %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%s : tensor<4x5x1x1x1x1xf32>) outs(%d : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  return
}

// -----

func.func @f(%x: f32, %any: tensor<*xf32>) {
  // expected-error @below {{expected that operand #0 is a ranked tensor or a ranked memref}}
  linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%any : tensor<*xf32>) {
  ^bb0(%old: f32):
    linalg.yield %x : f32
  }
  return
}
