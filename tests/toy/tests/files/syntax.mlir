// RUN: toy-opt %s | FileCheck %s
// RUN: toy-opt %s --mlir-print-op-generic | toy-opt | FileCheck %s

// CHECK-LABEL: func.func @every_op
// CHECK-NEXT: %0 = toy.constant dense<1.000000e+00> : tensor<2x3xf64>
// CHECK-NEXT: %1 = toy.add %0, %arg0 {note} : tensor<2x3xf64>
// CHECK-NEXT: %2 = toy.transpose %1 : tensor<2x3xf64> to tensor<3x2xf64>
// CHECK-NEXT: toy.print %1 : tensor<2x3xf64>
// CHECK-NEXT: toy.print %2 as "turned" : tensor<3x2xf64>
func.func @every_op(%x: tensor<2x3xf64>) {
  %ones = toy.constant dense<1.0> : tensor<2x3xf64>
  %sum = toy.add %ones, %x {note} : tensor<2x3xf64>
  %turned = toy.transpose %sum : tensor<2x3xf64> to tensor<3x2xf64>
  toy.print %sum : tensor<2x3xf64>
  toy.print %turned as "turned" : tensor<3x2xf64>
  return
}
