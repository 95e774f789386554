// The generic passes know toy's ops only from their traits and hooks.
// RUN: toy-opt %s --canonicalize | FileCheck %s --check-prefix=CANON
// RUN: toy-opt %s --cse | FileCheck %s --check-prefix=CSE
// RUN: toy-opt %s --inline | FileCheck %s --check-prefix=INLINE

// CANON-LABEL: func.func @folding
// CANON-NEXT{LITERAL}: %0 = toy.constant dense<[[1.100000e+01, 1.200000e+01]]> : tensor<1x2xf64>
// CANON-NEXT: return %0
func.func @folding() -> tensor<1x2xf64> {
  %a = toy.constant dense<[[1.0, 2.0]]> : tensor<1x2xf64>
  %b = toy.constant dense<10.0> : tensor<1x2xf64>
  %sum = toy.add %a, %b : tensor<1x2xf64>
  return %sum : tensor<1x2xf64>
}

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

// INLINE-NOT: @double
// INLINE-LABEL: func.func @inlining
// INLINE-NEXT: %0 = toy.add %arg0, %arg0
// INLINE-NEXT: toy.print %0
// INLINE-NEXT: return %0
func.func private @double(%x: tensor<2x2xf64>) -> tensor<2x2xf64> {
  %sum = toy.add %x, %x : tensor<2x2xf64>
  toy.print %sum : tensor<2x2xf64>
  return %sum : tensor<2x2xf64>
}
func.func @inlining(%x: tensor<2x2xf64>) -> tensor<2x2xf64> {
  %0 = call @double(%x) : (tensor<2x2xf64>) -> tensor<2x2xf64>
  return %0 : tensor<2x2xf64>
}
