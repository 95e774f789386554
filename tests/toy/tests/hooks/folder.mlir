// RUN: toy-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @folding
// CHECK-NEXT{LITERAL}: %0 = toy.constant dense<[[1.100000e+01, 1.200000e+01]]> : tensor<1x2xf64>
// CHECK-NEXT: return %0
func.func @folding() -> tensor<1x2xf64> {
  %a = toy.constant dense<[[1.0, 2.0]]> : tensor<1x2xf64>
  %b = toy.constant dense<10.0> : tensor<1x2xf64>
  %sum = toy.add %a, %b : tensor<1x2xf64>
  return %sum : tensor<1x2xf64>
}
