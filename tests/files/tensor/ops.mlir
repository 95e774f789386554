// RUN: opsmith-opt %s | FileCheck %s
// RUN: opsmith-opt %s --mlir-print-op-generic | opsmith-opt | FileCheck %s

// CHECK-LABEL: @shapes(
// CHECK-NEXT:  %cast = tensor.cast %arg0 {note} : tensor<4x?xf32> to tensor<*xf32>
// CHECK-NEXT:  %0 = tensor.bitcast %arg0 : tensor<4x?xf32> to tensor<?x2xsi32>
// CHECK-NEXT:  %dim = tensor.dim {note} %cast, %arg1 : tensor<*xf32>
// CHECK-NEXT:  %rank = tensor.rank %cast : tensor<*xf32>
// CHECK-NEXT:  return
func.func @shapes(%t: tensor<4x?xf32>, %i: index) {
  %0 = tensor.cast %t {note} : tensor<4x?xf32> to tensor<*xf32>
  %1 = tensor.bitcast %t : tensor<4x?xf32> to tensor<?x2xsi32>
  %2 = tensor.dim {note} %0, %i : tensor<*xf32>
  %3 = tensor.rank %0 : tensor<*xf32>
  return
}

// CHECK-LABEL: @making(
// CHECK-NEXT:  %0 = tensor.empty(%arg1) : tensor<2x?xf32, "packed">
// CHECK-NEXT:  %splat = tensor.splat %arg0 : tensor<3xf32>
// CHECK-NEXT:  %splat_0 = tensor.splat %arg0[%arg1, %arg1] : tensor<?x?xf32>
// CHECK-NEXT:  %from_elements = tensor.from_elements %arg0, %arg0 {note} : tensor<2x1xf32>
// CHECK-NEXT:  %from_elements_1 = tensor.from_elements  : tensor<0xf32>
// CHECK-NEXT:  %concat = tensor.concat dim(1) %from_elements, %splat_0 : (tensor<2x1xf32>, tensor<?x?xf32>) -> tensor<?x7xf32>
// CHECK-NEXT:  %generated = tensor.generate %arg1 {
// CHECK-NEXT:  ^bb0(%arg2: index):
// CHECK-NEXT:    tensor.yield %arg0 : f32
// CHECK-NEXT:  } : tensor<?xf32>
// CHECK-NEXT:  %padded = tensor.pad %splat nofold low[%arg1] high[2] {
// CHECK-NEXT:  ^bb0(%arg2: index):
// CHECK-NEXT:    tensor.yield %arg0 : f32
// CHECK-NEXT:  } {note} : tensor<3xf32> to tensor<8xf32>
// CHECK-NEXT:  return
func.func @making(%x: f32, %n: index) {
  %0 = tensor.empty(%n) : tensor<2x?xf32, "packed">
  %1 = tensor.splat %x : tensor<3xf32>
  %2 = tensor.splat %x[%n, %n] : tensor<?x?xf32>
  %3 = tensor.from_elements %x, %x {note} : tensor<2x1xf32>
  %4 = tensor.from_elements : tensor<0xf32>
  %5 = tensor.concat dim(1) %3, %2 : (tensor<2x1xf32>, tensor<?x?xf32>) -> tensor<?x7xf32>
  %6 = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %7 = tensor.pad %1 nofold low[%n] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } {note} : tensor<3xf32> to tensor<8xf32>
  return
}

// CHECK-LABEL: @elements(
// CHECK-NEXT:  %extracted = tensor.extract %arg0[%arg1, %arg1] : tensor<9x7xi8>
// CHECK-NEXT:  %inserted = tensor.insert %extracted into %arg0[%arg1, %arg1] : tensor<9x7xi8>
// CHECK-NEXT:  %gather = tensor.gather %arg0[%arg2] gather_dims([1]) : (tensor<9x7xi8>, tensor<?x1xi16>) -> tensor<?x9x1xi8>
// CHECK-NEXT:  %scatter = tensor.scatter %gather into %arg0[%arg2] scatter_dims([1]) unique : (tensor<?x9x1xi8>, tensor<9x7xi8>, tensor<?x1xi16>) -> tensor<9x7xi8>
// CHECK-NEXT:  return
func.func @elements(%t: tensor<9x7xi8>, %i: index, %at: tensor<?x1xi16>) {
  %0 = tensor.extract %t[%i, %i] : tensor<9x7xi8>
  %1 = tensor.insert %0 into %t[%i, %i] : tensor<9x7xi8>
  %2 = tensor.gather %t[%at] gather_dims([1]) : (tensor<9x7xi8>, tensor<?x1xi16>) -> tensor<?x9x1xi8>
  %3 = tensor.scatter %2 into %t[%at] scatter_dims([1]) unique
      : (tensor<?x9x1xi8>, tensor<9x7xi8>, tensor<?x1xi16>) -> tensor<9x7xi8>
  return
}

// CHECK-LABEL: @reshapes(
// CHECK-NEXT:  %collapsed = tensor.collapse_shape %arg0 {{\[}}[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
// CHECK-NEXT:  %expanded = tensor.expand_shape %arg0 {{\[}}[0], [1, 2]] output_shape [%arg2, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
// CHECK-NEXT:  %expanded_0 = tensor.expand_shape %arg1 [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
// CHECK-NEXT:  %reshape = tensor.reshape %arg0(%arg3) : (tensor<?x6xf32>, tensor<?xi32>) -> tensor<*xf32>
// CHECK-NEXT:  return
func.func @reshapes(%t: tensor<?x6xf32>, %one: tensor<f32>, %n: index, %s: tensor<?xi32>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  %2 = tensor.expand_shape %one [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  %3 = tensor.reshape %t(%s) : (tensor<?x6xf32>, tensor<?xi32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @slices(
// CHECK-NEXT:  %extracted_slice = tensor.extract_slice %arg0[3, %arg1] [1, %arg1] [1, 2] : tensor<8x?xf32> to tensor<?xf32>
// CHECK-NEXT:  %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0, 0] [%arg1, 1] [%arg1, 1] : tensor<?xf32> into tensor<8x?xf32>
// CHECK-NEXT:  return
func.func @slices(%t: tensor<8x?xf32>, %i: index) {
  %0 = tensor.extract_slice %t[3, %i] [1, %i] [1, 2] : tensor<8x?xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %t[0, 0] [%i, 1] [%i, 1] : tensor<?xf32> into tensor<8x?xf32>
  return
}
