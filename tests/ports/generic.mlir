"builtin.module"() ({
  "func.func"() <{function_type = (tensor<i1>, tensor<2xf32>, tensor<?xf32>, !stablehlo.token) -> (), sym_name = "types"}> ({
  ^bb0(%arg23: tensor<i1>, %arg24: tensor<2xf32>, %arg25: tensor<?xf32>, %arg26: !stablehlo.token):
    %24 = "stablehlo.clamp"(%arg24, %arg24, %arg24) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %25 = "stablehlo.add"(%arg24, %arg25) : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
    %26 = "stablehlo.complex"(%arg24, %arg24) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xcomplex<f32>>
    %27 = "stablehlo.complex"(%arg24, %arg24) : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xcomplex<f32>>
    %28 = "stablehlo.select"(%arg23, %arg24, %arg24) : (tensor<i1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %29 = "stablehlo.select"(%arg23, %arg24, %arg25) : (tensor<i1>, tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
    %30 = "stablehlo.tuple"(%arg24, %arg26) : (tensor<2xf32>, !stablehlo.token) -> tuple<tensor<2xf32>, !stablehlo.token>
    %31 = "stablehlo.tuple"() : () -> tuple<>
    %32 = "stablehlo.after_all"(%arg26, %arg26) : (!stablehlo.token, !stablehlo.token) -> !stablehlo.token
    %33:2 = "stablehlo.optimization_barrier"(%arg24, %arg26) {a} : (tensor<2xf32>, !stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
    "stablehlo.optimization_barrier"() : () -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4x4xf32>, tensor<i32>, tensor<f32>) -> (), sym_name = "attributes"}> ({
  ^bb0(%arg20: tensor<4x4xf32>, %arg21: tensor<i32>, %arg22: tensor<f32>):
    %14 = "stablehlo.constant"() <{value = dense<[1, 2]> : tensor<2xi8>}> {note = 1 : i8} : () -> tensor<2xi8>
    %15 = "stablehlo.slice"(%arg20) <{limit_indices = array<i64: 4, 3>, start_indices = array<i64: 0, 1>, strides = array<i64: 2, 1>}> : (tensor<4x4xf32>) -> tensor<2x2xf32>
    %16 = "stablehlo.slice"(%arg22) <{limit_indices = array<i64>, start_indices = array<i64>, strides = array<i64>}> : (tensor<f32>) -> tensor<f32>
    %17 = "stablehlo.dynamic_slice"(%arg20, %arg21, %arg21) <{slice_sizes = array<i64: 1, 2>}> : (tensor<4x4xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
    %18 = "stablehlo.dynamic_slice"(%arg22) <{slice_sizes = array<i64>}> : (tensor<f32>) -> tensor<f32>
    %19 = "stablehlo.concatenate"(%arg20, %arg20) <{dimension = 1 : i64}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x8xf32>
    %20 = "stablehlo.reduce_precision"(%arg20) <{exponent_bits = 5 : i32, mantissa_bits = 0 : i32}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %21 = "stablehlo.custom_call"(%arg20) <{call_target_name = "a b", output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %22 = "stablehlo.exponential"(%arg20) <{result_accuracy = #stablehlo.result_accuracy<atol = 1.000000e-05, rtol = 2.500000e-01, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %23 = "stablehlo.cholesky"(%arg20) <{lower = true}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4x4xf32>, tensor<1x8x8x1xf32>, tensor<3x3x1x1xf32>) -> (), sym_name = "products"}> ({
  ^bb0(%arg17: tensor<4x4xf32>, %arg18: tensor<1x8x8x1xf32>, %arg19: tensor<3x3x1x1xf32>):
    %7 = "stablehlo.dot"(%arg17, %arg17) <{precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision DEFAULT>]}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %8 = "stablehlo.dot_general"(%arg17, %arg17) <{dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0]>, precision_config = []}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4x4xf32>
    %9 = "stablehlo.dot_general"(%arg17, %arg17) <{algorithm = #stablehlo.dot_algorithm<lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false>, dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %10 = "stablehlo.dot_general"(%arg17, %arg17) <{algorithm = #stablehlo.dot_algorithm<lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false>, dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %11 = "stablehlo.convolution"(%arg18, %arg19) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>, feature_group_count = 1 : i64}> : (tensor<1x8x8x1xf32>, tensor<3x3x1x1xf32>) -> tensor<1x6x6x1xf32>
    %12 = "stablehlo.convolution"(%arg18, %arg19) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 1, 0, f]x[0, 1, o, i]->[f, b, 0, 1]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 1, 1>, padding = dense<[[1, 0], [-1, 2]]> : tensor<2x2xi64>, rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: false, true>, window_strides = array<i64: 2, 2>}> : (tensor<1x8x8x1xf32>, tensor<3x3x1x1xf32>) -> tensor<1x1x4x4xf32>
    %13 = "stablehlo.convolution"(%arg17, %arg17) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, f]x[i, o]->[b, f]>, feature_group_count = 1 : i64, padding = dense<> : tensor<0x2xi64>, window_reversal = array<i1>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4xf32>, tensor<f32>, tensor<i1>) -> (), sym_name = "regions"}> ({
  ^bb0(%arg0: tensor<4xf32>, %arg1: tensor<f32>, %arg2: tensor<i1>):
    %0 = "stablehlo.reduce"(%arg0, %arg1) <{dimensions = array<i64: 0>}> ({
    ^bb0(%arg15: tensor<f32>, %arg16: tensor<f32>):
      %6 = "stablehlo.maximum"(%arg15, %arg16) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      "stablehlo.return"(%6) : (tensor<f32>) -> ()
    }) {a} : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce"(%arg0, %arg1) <{dimensions = array<i64: 0>}> ({
    ^bb0(%arg13: tensor<f32>, %arg14: tensor<f32>):
      %5 = "stablehlo.subtract"(%arg13, %arg14) : (tensor<f32>, tensor<f32>) -> tensor<f32>
      "stablehlo.return"(%5) : (tensor<f32>) -> ()
    }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
    %2:2 = "stablehlo.reduce"(%arg0, %arg0, %arg1, %arg1) <{dimensions = array<i64: 0>}> ({
    ^bb0(%arg9: tensor<f32>, %arg10: tensor<f32>, %arg11: tensor<f32>, %arg12: tensor<f32>):
      "stablehlo.return"(%arg11, %arg10) : (tensor<f32>, tensor<f32>) -> ()
    }) : (tensor<4xf32>, tensor<4xf32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
    %3:2 = "stablehlo.while"(%arg0, %arg2) ({
    ^bb0(%arg7: tensor<4xf32>, %arg8: tensor<i1>):
      "stablehlo.return"(%arg8) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg3: tensor<4xf32>, %arg4: tensor<i1>):
      %4 = "stablehlo.while"(%arg3) ({
      ^bb0(%arg6: tensor<4xf32>):
        "stablehlo.return"(%arg4) : (tensor<i1>) -> ()
      }, {
      ^bb0(%arg5: tensor<4xf32>):
        "stablehlo.return"(%arg5) : (tensor<4xf32>) -> ()
      }) : (tensor<4xf32>) -> tensor<4xf32>
      "stablehlo.return"(%4, %arg4) : (tensor<4xf32>, tensor<i1>) -> ()
    }) {a} : (tensor<4xf32>, tensor<i1>) -> (tensor<4xf32>, tensor<i1>)
    "stablehlo.while"() ({
      "stablehlo.return"(%arg2) : (tensor<i1>) -> ()
    }, {
      "stablehlo.return"() : () -> ()
    }) : () -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
