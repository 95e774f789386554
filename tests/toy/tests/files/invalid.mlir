// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @declared_constraint(%x: tensor<4xf64>) {
  // expected-error @below {{'toy.add' op operand #0 must be 2D tensor of 64-bit float values, but got 'tensor<4xf64>'}}
  %sum = toy.add %x, %x : tensor<4xf64>
  return
}

// -----

func.func @verifier(%x: tensor<2x3xf64>) {
  // expected-error @below {{'toy.transpose' op must give 'tensor<3x2xf64>'}}
  %turned = toy.transpose %x : tensor<2x3xf64> to tensor<2x3xf64>
  return
}
