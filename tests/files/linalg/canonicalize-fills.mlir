// RUN: opsmith-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @rearranged
// CHECK-NEXT: [[FLAT:%.+]] = tensor.collapse_shape %arg1
// CHECK-NEXT: [[A:%.+]] = linalg.fill {mark} ins(%arg0 : i8) outs([[FLAT]] : tensor<12xi8>)
// CHECK-NEXT: [[DEEP:%.+]] = tensor.expand_shape %arg1
// CHECK-NEXT: [[B:%.+]] = linalg.fill {mark} ins(%arg0 : i8) outs([[DEEP]] : tensor<2x2x3xi8>)
// CHECK-NEXT: [[C:%.+]] = linalg.fill {mark} ins(%arg0 : i8) outs(%arg2 : tensor<6x2xi8>)
// CHECK-NEXT: [[D:%.+]] = linalg.fill {mark} ins(%arg0 : i8) outs(%arg3 : tensor<2x6xi8>)
// CHECK-NEXT: return %arg0, [[A]], [[B]], [[C]], [[D]]
func.func @rearranged(%v: i8, %x: tensor<2x6xi8>, %y: tensor<6x2xi8>, %z: tensor<2x6xi8>, %i: index)
    -> (i8, tensor<12xi8>, tensor<2x2x3xi8>, tensor<6x2xi8>, tensor<2x6xi8>) {
  %full = linalg.fill {mark} ins(%v : i8) outs(%x : tensor<2x6xi8>) -> tensor<2x6xi8>
  %one = tensor.extract %full[%i, %i] : tensor<2x6xi8>
  %flat = tensor.collapse_shape %full [[0, 1]] : tensor<2x6xi8> into tensor<12xi8>
  %deep = tensor.expand_shape %full [[0], [1, 2]] output_shape [2, 2, 3] : tensor<2x6xi8> into tensor<2x2x3xi8>
  %turned = linalg.transpose ins(%full : tensor<2x6xi8>) outs(%y : tensor<6x2xi8>) permutation = [1, 0]
  %copied = linalg.copy ins(%full : tensor<2x6xi8>) outs(%z : tensor<2x6xi8>) -> tensor<2x6xi8>
  return %one, %flat, %deep, %turned, %copied : i8, tensor<12xi8>, tensor<2x2x3xi8>, tensor<6x2xi8>, tensor<2x6xi8>
}

// CHECK-LABEL: @fill_with_another_body
// CHECK: tensor.extract
func.func @fill_with_another_body(%v: i8, %x: tensor<2xi8>, %i: index) -> i8 {
  %sums = "linalg.fill"(%v, %x) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%a: i8, %b: i8):
    %sum = arith.addi %a, %b : i8
    linalg.yield %sum : i8
  }) : (i8, tensor<2xi8>) -> tensor<2xi8>
  %one = tensor.extract %sums[%i] : tensor<2xi8>
  return %one : i8
}

// CHECK-LABEL: @copies_that_convert
// CHECK-NEXT: [[FULL:%.+]] = linalg.fill
// CHECK-NEXT: linalg.copy ins([[FULL]] : tensor<2xi8>) outs(%arg2 : tensor<2xi16>)
// CHECK-NEXT: linalg.copy ins(%arg2 : tensor<2xi16>) outs(%arg1 : tensor<2xi8>)
// CHECK-NEXT: linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg3 : tensor<2xi4>) outs(%arg1 : tensor<2xi8>)
func.func @copies_that_convert(%v: i8, %x: tensor<2xi8>, %wide: tensor<2xi16>, %narrow: tensor<2xi4>)
    -> (tensor<2xi16>, tensor<2xi8>, tensor<2xi8>) {
  %full = linalg.fill ins(%v : i8) outs(%x : tensor<2xi8>) -> tensor<2xi8>
  %from = linalg.copy ins(%full : tensor<2xi8>) outs(%wide : tensor<2xi16>) -> tensor<2xi16>
  %over = linalg.copy ins(%wide : tensor<2xi16>) outs(%full : tensor<2xi8>) -> tensor<2xi8>
  %unsigned = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%narrow : tensor<2xi4>) outs(%full : tensor<2xi8>) -> tensor<2xi8>
  return %from, %over, %unsigned : tensor<2xi16>, tensor<2xi8>, tensor<2xi8>
}

// CHECK-LABEL: @padded
// CHECK: [[SIZE:%.+]] = affine.apply #{{.+}}()[%arg3]
// CHECK-NEXT: [[EMPTY:%.+]] = tensor.empty([[SIZE]]) : tensor<?xi8>
// CHECK-NEXT: linalg.fill ins(%arg0 : i8) outs([[EMPTY]] : tensor<?xi8>)
// CHECK-NEXT: tensor.pad
// CHECK: tensor.yield %arg1
func.func @padded(%v: i8, %other: i8, %x: tensor<5xi8>, %n: index) -> (tensor<?xi8>, tensor<?xi8>) {
  %full = linalg.fill ins(%v : i8) outs(%x : tensor<5xi8>) -> tensor<5xi8>
  %alike = tensor.pad %full low[1] high[%n] { ^bb0(%i: index): tensor.yield %v : i8 } : tensor<5xi8> to tensor<?xi8>
  %framed = tensor.pad %full low[1] high[%n] { ^bb0(%i: index): tensor.yield %other : i8 } : tensor<5xi8> to tensor<?xi8>
  return %alike, %framed : tensor<?xi8>, tensor<?xi8>
}

// CHECK-LABEL: @packed
// CHECK: linalg.fill ins(%arg0 : i8) outs(%arg3 : tensor<2x3xi8>)
// CHECK-NEXT: linalg.pack {{.*}} padding_value(%arg1 : i8)
func.func @packed(%v: i8, %other: i8, %x: tensor<5xi8>, %a: tensor<2x3xi8>, %b: tensor<2x3xi8>) -> (tensor<2x3xi8>, tensor<2x3xi8>) {
  %full = linalg.fill ins(%v : i8) outs(%x : tensor<5xi8>) -> tensor<5xi8>
  %alike = linalg.pack %full padding_value(%v : i8) inner_dims_pos = [0] inner_tiles = [3] into %a : tensor<5xi8> -> tensor<2x3xi8>
  %mixed = linalg.pack %full padding_value(%other : i8) inner_dims_pos = [0] inner_tiles = [3] into %b : tensor<5xi8> -> tensor<2x3xi8>
  return %alike, %mixed : tensor<2x3xi8>, tensor<2x3xi8>
}

// CHECK-LABEL: @joined
// CHECK: [[BOTH:%.+]] = tensor.concat dim(0) %arg2, %arg3
// CHECK-NEXT: linalg.fill ins(%arg0 : i8) outs([[BOTH]] : tensor<5xi8>)
// CHECK-NEXT: tensor.concat dim(0) %0, %1
func.func @joined(%v: i8, %other: i8, %x: tensor<2xi8>, %y: tensor<3xi8>) -> (tensor<5xi8>, tensor<5xi8>) {
  %a = linalg.fill ins(%v : i8) outs(%x : tensor<2xi8>) -> tensor<2xi8>
  %b = linalg.fill ins(%v : i8) outs(%y : tensor<3xi8>) -> tensor<3xi8>
  %c = linalg.fill ins(%other : i8) outs(%y : tensor<3xi8>) -> tensor<3xi8>
  %alike = tensor.concat dim(0) %a, %b : (tensor<2xi8>, tensor<3xi8>) -> tensor<5xi8>
  %mixed = tensor.concat dim(0) %a, %c : (tensor<2xi8>, tensor<3xi8>) -> tensor<5xi8>
  return %alike, %mixed : tensor<5xi8>, tensor<5xi8>
}

// The border goes only where it falls on the fill, with unit strides, and where the amounts cannot crop.
// CHECK-LABEL: @border_in_a_fill
// CHECK: [[BEGUN:%.+]] = tensor.insert_slice %arg2 into %0[0] [2] [1]
// CHECK-NEXT: tensor.insert_slice %arg2 into [[BEGUN]][3] [2] [1]
// CHECK-NEXT: tensor.insert_slice %padded into [[BEGUN]][1] [4] [1]
// CHECK-NEXT: tensor.insert_slice %padded into %0[0] [4] [2]
// CHECK-NEXT: tensor.insert_slice %padded_0 into %0[0] [4] [1]
func.func @border_in_a_fill(%v: i8, %x: tensor<9xi8>, %part: tensor<2xi8>, %n: index)
    -> (tensor<9xi8>, tensor<9xi8>, tensor<9xi8>, tensor<9xi8>) {
  %full = linalg.fill ins(%v : i8) outs(%x : tensor<9xi8>) -> tensor<9xi8>
  %framed = tensor.pad %part low[1] high[1] { ^bb0(%i: index): tensor.yield %v : i8 } : tensor<2xi8> to tensor<4xi8>
  %shifted = tensor.pad %part low[%n] high[%n] { ^bb0(%i: index): tensor.yield %v : i8 } : tensor<2xi8> to tensor<4xi8>
  %begun = tensor.insert_slice %part into %full[0] [2] [1] : tensor<2xi8> into tensor<9xi8>
  %apart = tensor.insert_slice %framed into %begun[2] [4] [1] : tensor<4xi8> into tensor<9xi8>
  %overlapping = tensor.insert_slice %framed into %begun[1] [4] [1] : tensor<4xi8> into tensor<9xi8>
  %strided = tensor.insert_slice %framed into %full[0] [4] [2] : tensor<4xi8> into tensor<9xi8>
  %unknown = tensor.insert_slice %shifted into %full[0] [4] [1] : tensor<4xi8> into tensor<9xi8>
  return %apart, %overlapping, %strided, %unknown : tensor<9xi8>, tensor<9xi8>, tensor<9xi8>, tensor<9xi8>
}
