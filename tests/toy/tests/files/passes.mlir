// The generic passes know toy's ops only from their traits and patterns.
// RUN: toy-opt %s --canonicalize | FileCheck %s --check-prefix=CANON
// RUN: toy-opt %s --cse | FileCheck %s --check-prefix=CSE

// CANON-LABEL: func.func @dead_code
// CANON-NEXT: toy.print %arg0 as "kept"
// CANON-NEXT: return
func.func @dead_code(%x: tensor<2x3xf64>) {
  %sum = toy.add %x, %x : tensor<2x3xf64>
  %turned = toy.transpose %sum : tensor<2x3xf64> to tensor<3x2xf64>
  toy.print %x as "kept" : tensor<2x3xf64>
  return
}

// CANON-LABEL: func.func @pattern
// CANON-NEXT: return %arg0
func.func @pattern(%x: tensor<2x3xf64>) -> tensor<2x3xf64> {
  %once = toy.transpose %x : tensor<2x3xf64> to tensor<3x2xf64>
  %twice = toy.transpose %once : tensor<3x2xf64> to tensor<2x3xf64>
  return %twice : tensor<2x3xf64>
}

// The sums are merged since `toy.add` is commutative. The prints stay since they have an effect.
// CSE-LABEL: func.func @common
// CSE-NEXT: %0 = toy.add %arg0, %arg1
// CSE-NEXT: toy.print %0
// CSE-NEXT: toy.print %0
// CSE-NEXT: return
func.func @common(%x: tensor<2x2xf64>, %y: tensor<2x2xf64>) {
  %a = toy.add %x, %y : tensor<2x2xf64>
  %b = toy.add %y, %x : tensor<2x2xf64>
  toy.print %a : tensor<2x2xf64>
  toy.print %b : tensor<2x2xf64>
  return
}
