// RUN: opsmith-opt %s | opsmith-opt | FileCheck %s
// RUN: test-op cf.switch %s

// The custom form would read the cases back as a vector.
// CHECK: "cf.switch"(%arg0)[^bb1, ^bb1] {{.*}} case_values = dense<2> : tensor<1xi32>
func.func @cases_in_a_tensor(%flag: i32) {
  "cf.switch"(%flag)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<2> : tensor<1xi32>,
                                   operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}
