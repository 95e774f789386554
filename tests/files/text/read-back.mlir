// RUN: opsmith-opt %s --allow-unregistered-dialect --mlir-print-debuginfo \
// RUN:   | opsmith-opt --allow-unregistered-dialect | FileCheck %s

// The alias of a location is defined before the properties that use it.
// CHECK: "some.op"() <{at = loc("a.c":1:2)}>
"some.op"() <{at = loc("a.c":1:2)}> : () -> () loc("a.c":1:2)

// Bits beyond the width mean nothing.
// RUN: opsmith-opt %s --allow-unregistered-dialect | FileCheck %s --check-prefix=BITS
// BITS: dense<1> : tensor<2xi3>
"some.op"() {value = dense<"0x0109"> : tensor<2xi3>} : () -> ()
