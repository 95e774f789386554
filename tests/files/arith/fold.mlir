// RUN: opsmith-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @rounding
// CHECK: return %c-3_i8, %c-4_i8, %c-3_i8, %c-1_i8, %c125_i8
func.func @rounding() -> (i8, i8, i8, i8, i8) {
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %0 = arith.divsi %a, %b : i8
  %1 = arith.floordivsi %a, %b : i8
  %2 = arith.ceildivsi %a, %b : i8
  %3 = arith.remsi %a, %b : i8
  %4 = arith.ceildivui %a, %b : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}

// CHECK-LABEL: @undefined_stays
// CHECK: arith.divsi %c-128_i8, %c-1_i8
// CHECK-NEXT: arith.remui %c-128_i8, %c0_i8
// CHECK-NEXT: arith.shli %c-128_i8, %c-1_i8
func.func @undefined_stays() -> (i8, i8, i8) {
  %least = arith.constant -128 : i8
  %minus_one = arith.constant -1 : i8
  %zero = arith.constant 0 : i8
  %0 = arith.divsi %least, %minus_one : i8
  %1 = arith.remui %least, %zero : i8
  %2 = arith.shli %least, %minus_one : i8
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @identities
// CHECK: return %arg0, %arg1, %c0_i32, %true, %arg1
func.func @identities(%a: i32, %b: i32) -> (i32, i32, i32, i1, i32) {
  %difference = arith.subi %a, %b : i32
  %0 = arith.addi %difference, %b : i32
  %mixed = arith.xori %a, %b : i32
  %1 = arith.xori %a, %mixed : i32
  %2 = arith.subi %a, %a : i32
  %3 = arith.cmpi sle, %a, %a : i32
  %same = arith.cmpi eq, %a, %b : i32
  %4 = arith.select %same, %a, %b : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i1, i32
}

// CHECK-LABEL: @elements
// CHECK-DAG: arith.constant dense<[1.500000e+00, -2.000000e+00]> : tensor<2xf32>
// CHECK-DAG: arith.constant dense<[true, false]> : tensor<2xi1>
// CHECK-DAG: arith.constant dense<2> : tensor<1000000000xi64>
func.func @elements() -> (tensor<2xf32>, tensor<2xi1>, tensor<1000000000xi64>) {
  %a = arith.constant dense<[3.0, -4.0]> : tensor<2xf32>
  %half = arith.constant dense<0.5> : tensor<2xf32>
  %0 = arith.mulf %a, %half : tensor<2xf32>
  %1 = arith.cmpf ogt, %a, %half : tensor<2xf32>
  %ones = arith.constant dense<1> : tensor<1000000000xi64>
  %2 = arith.addi %ones, %ones : tensor<1000000000xi64>
  return %0, %1, %2 : tensor<2xf32>, tensor<2xi1>, tensor<1000000000xi64>
}

// Adding +0 would turn -0 into +0.
// CHECK-LABEL: @signed_zeros
// CHECK: %[[SUM:.*]] = arith.addf %arg0
// CHECK-NEXT: return %[[SUM]], %arg0
func.func @signed_zeros(%x: f32) -> (f32, f32) {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %0 = arith.addf %x, %plus : f32
  %1 = arith.addf %x, %minus : f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @conversions
// CHECK-DAG: %[[BITS:.*]] = arith.constant 1036831949 : i32
// CHECK-DAG: %[[BIG:.*]] = arith.constant 2.550000e+02 : f16
// CHECK: %[[INEXACT:.*]] = arith.truncf
// CHECK-NEXT: return %[[BITS]], %[[BIG]], %[[INEXACT]], %arg0
func.func @conversions(%x: i8) -> (i32, f16, f16, i8) {
  %tenth = arith.constant 0.1 : f32
  %ones = arith.constant -1 : i8
  %0 = arith.bitcast %tenth : f32 to i32
  %1 = arith.uitofp %ones : i8 to f16
  %2 = arith.truncf %tenth : f32 to f16
  %wide = arith.extsi %x : i8 to i64
  %3 = arith.trunci %wide : i64 to i8
  return %0, %1, %2, %3 : i32, f16, f16, i8
}

// CHECK-LABEL: @poison_spreads
// CHECK-NEXT: %[[POISON:.*]] = ub.poison : i32
// CHECK-NEXT: return %[[POISON]], %arg0
func.func @poison_spreads(%x: i32, %c: i1) -> (i32, i32) {
  %poison = ub.poison : i32
  %0 = arith.muli %x, %poison : i32
  %1 = arith.select %c, %poison, %x : i32
  return %0, %1 : i32, i32
}
