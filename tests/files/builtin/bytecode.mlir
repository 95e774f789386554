// RUN: opsmith-opt %s --allow-unregistered-dialect --emit-bytecode \
// RUN:   | opsmith-opt --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// Bytecode goes through a pipe, and keeps the locations that text leaves out by default.

// CHECK: "x.op"() <{kept = dense<[1, 255]> : tensor<2xui8>}> : () -> () loc("source.c":3:4)
"x.op"() <{kept = dense<[1, 255]> : tensor<2xui8>}> : () -> () loc("source.c":3:4)
