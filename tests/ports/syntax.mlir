// Each syntax that the port of StableHLO gives. `generic.mlir` is what the StableHLO in jaxlib 0.10.2 makes of it, and
// `.ci/conformance` compares the two.
func.func @types(%p: tensor<i1>, %x: tensor<2xf32>, %d: tensor<?xf32>, %t: !stablehlo.token) {
  %0 = stablehlo.clamp %x, %x, %x : tensor<2xf32>
  %1 = stablehlo.add %x, %d : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
  %2 = stablehlo.complex %x, %x : tensor<2xcomplex<f32>>
  %3 = stablehlo.complex %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xcomplex<f32>>
  %4 = stablehlo.select %p, %x, %x : tensor<i1>, tensor<2xf32>
  %5 = stablehlo.select %p, %x, %d : (tensor<i1>, tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
  %6 = stablehlo.tuple %x, %t : tuple<tensor<2xf32>, !stablehlo.token>
  %7 = stablehlo.tuple : tuple<>
  %8 = stablehlo.after_all %t, %t : !stablehlo.token
  %9:2 = stablehlo.optimization_barrier {a} %x, %t : tensor<2xf32>, !stablehlo.token
  stablehlo.optimization_barrier ()
  return
}

func.func @attributes(%x: tensor<4x4xf32>, %i: tensor<i32>, %s: tensor<f32>) {
  %0 = stablehlo.constant {note = 1 : i8} dense<[1, 2]> : tensor<2xi8>
  %1 = stablehlo.slice %x [0:4:2, 1:3] : (tensor<4x4xf32>) -> tensor<2x2xf32>
  %2 = stablehlo.slice %s [] : (tensor<f32>) -> tensor<f32>
  %3 = stablehlo.dynamic_slice %x, %i, %i, sizes = [1, 2] : (tensor<4x4xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
  %4 = stablehlo.dynamic_slice %s, sizes = [] : (tensor<f32>) -> tensor<f32>
  %5 = stablehlo.concatenate %x, %x, dim = 1 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x8xf32>
  %6 = stablehlo.reduce_precision %x, format = e5m0 : tensor<4x4xf32>
  %7 = stablehlo.custom_call @"a b"(%x) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %8 = stablehlo.exponential %x {result_accuracy = #stablehlo.result_accuracy<atol = 1.0e-5, rtol = 0.25, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<4x4xf32>
  %9 = stablehlo.cholesky %x, lower = true : tensor<4x4xf32>
  return
}

func.func @products(%x: tensor<4x4xf32>, %image: tensor<1x8x8x1xf32>, %kernel: tensor<3x3x1x1xf32>) {
  %0 = stablehlo.dot %x, %x, precision = [HIGH, DEFAULT] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = stablehlo.dot_general %x, %x, batching_dims = [0] x [0], contracting_dims = [] x [], precision = [] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4x4xf32>
  %2 = stablehlo.dot_general %x, %x, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = stablehlo.dot_general %x, %x, contracting_dims = [1] x [0], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %4 = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x8x1xf32>, tensor<3x3x1x1xf32>) -> tensor<1x6x6x1xf32>
  %5 = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 1, 0, f]x[0, 1, o, i]->[f, b, 0, 1], window = {stride = [2, 2], pad = [[1, 0], [-1, 2]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x8x1xf32>, tensor<3x3x1x1xf32>) -> tensor<1x1x4x4xf32>
  %6 = stablehlo.convolution(%x, %x) dim_numbers = [b, f]x[i, o]->[b, f], window = {pad = [], reverse = []} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

func.func @regions(%x: tensor<4xf32>, %s: tensor<f32>, %p: tensor<i1>) {
  %0 = stablehlo.reduce(%x init: %s) applies stablehlo.maximum across dimensions = [0] {a} : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  %1 = stablehlo.reduce(%x init: %s) across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
   reducer(%a: tensor<f32>, %b: tensor<f32>) {
    %c = stablehlo.subtract %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }
  %2:2 = stablehlo.reduce(%x init: %s), (%x init: %s) across dimensions = [0] : (tensor<4xf32>, tensor<4xf32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
   reducer(%a: tensor<f32>, %b: tensor<f32>) (%c: tensor<f32>, %d: tensor<f32>) {
    stablehlo.return %b, %c : tensor<f32>, tensor<f32>
  }
  %3:2 = stablehlo.while(%a = %x, %go = %p) : tensor<4xf32>, tensor<i1> attributes {a}
  cond {
    stablehlo.return %go : tensor<i1>
  } do {
    %b = stablehlo.while(%c = %a) : tensor<4xf32>
    cond {
      stablehlo.return %go : tensor<i1>
    } do {
      stablehlo.return %c : tensor<4xf32>
    }
    stablehlo.return %b, %go : tensor<4xf32>, tensor<i1>
  }
  stablehlo.while()
  cond {
    stablehlo.return %p : tensor<i1>
  } do {
    stablehlo.return
  }
  return
}
