// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @declared_constraint(%x: tensor<4xf64>) {
  // expected-error @below {{'toy.add' op operand #0 must be 2D tensor of 64-bit float values, but got 'tensor<4xf64>'}}
  %sum = toy.add %x, %x : tensor<4xf64>
  return
}

// -----

func.func @declared_trait(%x: tensor<2x2xf64>, %y: tensor<2x3xf64>) {
  // expected-error @below {{'toy.add' op requires the same type for all operands and results}}
  %sum = "toy.add"(%x, %y) : (tensor<2x2xf64>, tensor<2x3xf64>) -> tensor<2x2xf64>
  return
}

// -----

func.func @missing_attribute() {
  // expected-error @below {{'toy.constant' op requires attribute 'value'}}
  %none = "toy.constant"() : () -> tensor<2x2xf64>
  return
}

// -----

func.func @wrong_syntax(%x: tensor<2x3xf64>) {
  // expected-error @below {{expected 'to'}}
  %turned = toy.transpose %x : tensor<2x3xf64> into tensor<3x2xf64>
  return
}
