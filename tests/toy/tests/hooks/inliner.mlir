// RUN: toy-opt %s --inline | FileCheck %s

// CHECK-NOT: @double
// CHECK-LABEL: func.func @inlining
// CHECK-NEXT: %0 = toy.add %arg0, %arg0
// CHECK-NEXT: toy.print %0
// CHECK-NEXT: return %0
func.func private @double(%x: tensor<2x2xf64>) -> tensor<2x2xf64> {
  %sum = toy.add %x, %x : tensor<2x2xf64>
  toy.print %sum : tensor<2x2xf64>
  return %sum : tensor<2x2xf64>
}
func.func @inlining(%x: tensor<2x2xf64>) -> tensor<2x2xf64> {
  %0 = call @double(%x) : (tensor<2x2xf64>) -> tensor<2x2xf64>
  return %0 : tensor<2x2xf64>
}
