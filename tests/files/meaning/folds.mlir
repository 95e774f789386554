// Folds that hold for most operands are made only where they hold for these.
// RUN: opsmith-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @signalling_nan
// CHECK-NEXT: %[[QUIET:.*]] = arith.constant 0x7E01 : f16
// CHECK-NEXT: return %[[QUIET]], %[[QUIET]], %[[QUIET]], %[[QUIET]] :
func.func @signalling_nan() -> (f16, f16, f16, f16) {
  %nan = arith.constant 0x7C01 : f16
  %one = arith.constant 1.0 : f16
  %a = arith.minimumf %one, %nan : f16
  %b = arith.maxnumf %nan, %one : f16
  %c = arith.mulf %nan, %one : f16
  %d = math.floor %nan : f16
  return %a, %b, %c, %d : f16, f16, f16, f16
}

// The wider types lack the range, negative zero, the precision, and nothing.
// CHECK-LABEL: @there_and_back
// CHECK: %[[A:.*]] = arith.truncf %{{.*}} : f16 to f8E8M0FNU
// CHECK: %[[B:.*]] = arith.truncf %{{.*}} : f8E5M2FNUZ to f6E3M2FN
// CHECK: %[[C:.*]] = arith.truncf %{{.*}} : f8E5M2 to f6E2M3FN
// CHECK: return %[[A]], %[[B]], %[[C]], %arg1 :
func.func @there_and_back(%x: f8E8M0FNU, %y: f6E3M2FN, %z: f6E2M3FN) -> (f8E8M0FNU, f6E3M2FN, f6E2M3FN, f6E3M2FN) {
  %0 = arith.extf %x : f8E8M0FNU to f16
  %a = arith.truncf %0 : f16 to f8E8M0FNU
  %1 = arith.extf %y : f6E3M2FN to f8E5M2FNUZ
  %b = arith.truncf %1 : f8E5M2FNUZ to f6E3M2FN
  %2 = arith.extf %z : f6E2M3FN to f8E5M2
  %c = arith.truncf %2 : f8E5M2 to f6E2M3FN
  %3 = arith.extf %y : f6E3M2FN to f8E5M2
  %d = arith.truncf %3 : f8E5M2 to f6E3M2FN
  return %a, %b, %c, %d : f8E8M0FNU, f6E3M2FN, f6E2M3FN, f6E3M2FN
}

// One side may crop what the other adds, unless it is 0.
// CHECK-LABEL: @border_that_may_shift
// CHECK-NEXT: %[[SHIFTED:.*]] = tensor.pad %arg0 low[%arg1] high[%arg2]
// CHECK: return %[[SHIFTED]], %arg0 :
func.func @border_that_may_shift(%t: tensor<6xi8>, %m: index, %n: index, %x: i8) -> (tensor<6xi8>, tensor<6xi8>) {
  %a = tensor.pad %t low[%m] high[%n] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<6xi8> to tensor<6xi8>
  %b = tensor.pad %t low[0] high[%n] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<6xi8> to tensor<6xi8>
  return %a, %b : tensor<6xi8>, tensor<6xi8>
}

// CHECK-LABEL: @border_that_may_crop
// CHECK-COUNT-2: tensor.pad
func.func @border_that_may_crop(%t: tensor<?xi8>, %n: index, %x: i8) -> tensor<?xi8> {
  %a = tensor.pad %t low[%n] high[0] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<?xi8> to tensor<?xi8>
  %b = tensor.pad %a low[1] high[0] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<?xi8> to tensor<?xi8>
  return %b : tensor<?xi8>
}

// With no elements, their number does not give away the dynamic size.
// CHECK-LABEL: @reshape_of_nothing
// CHECK: %[[BACK:.*]] = memref.expand_shape
// CHECK-NEXT: return %[[BACK]], %arg1 :
func.func @reshape_of_nothing(%none: memref<0x?xi8>, %some: memref<3x?xi8>, %n: index) -> (memref<0x?xi8>, memref<3x?xi8>) {
  %0 = memref.collapse_shape %none [[0, 1]] : memref<0x?xi8> into memref<?xi8>
  %a = memref.expand_shape %0 [[0, 1]] output_shape [0, %n] : memref<?xi8> into memref<0x?xi8>
  %1 = memref.collapse_shape %some [[0, 1]] : memref<3x?xi8> into memref<?xi8>
  %b = memref.expand_shape %1 [[0, 1]] output_shape [3, %n] : memref<?xi8> into memref<3x?xi8>
  return %a, %b : memref<0x?xi8>, memref<3x?xi8>
}
