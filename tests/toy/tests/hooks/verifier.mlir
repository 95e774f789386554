// RUN: toy-opt %s --verify-diagnostics

func.func @verifier(%x: tensor<2x3xf64>) {
  // expected-error @below {{'toy.transpose' op must give 'tensor<3x2xf64>'}}
  %turned = toy.transpose %x : tensor<2x3xf64> to tensor<2x3xf64>
  return
}
