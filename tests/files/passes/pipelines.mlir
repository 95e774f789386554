// RUN: opsmith-opt %s --pass-pipeline='builtin.module(rw.func(canonicalize{max-iterations=2}, cse))' | FileCheck %s
// RUN: opsmith-opt %s --cse -rw-lower --cse --mlir-print-ir-after-all --mlir-timing 2>&1 | FileCheck %s --check-prefix=REPORT
// RUN: not opsmith-opt %s --pass-pipeline='rw.func(cse)' 2>&1 | FileCheck %s --check-prefix=ANCHOR
// RUN: not opsmith-opt %s --pass-pipeline='any(rw.const(cse))' 2>&1 | FileCheck %s --check-prefix=OPEN

// CHECK: rw.const 1
// CHECK-NEXT: rw.func @direct
// CHECK-NEXT: rw.return
// CHECK: rw.func @deeper
// CHECK-NEXT: rw.const 3

// REPORT: IR Dump After CSE (cse)
// REPORT: IR Dump After rw-lower (rw-lower)
// REPORT: IR Dump After CSE (cse)
// REPORT: Execution time report
// REPORT: %)  Parser
// REPORT-NEXT: %)  cse
// REPORT-NEXT: %)  rw-lower
// REPORT-NEXT: %)  cse
// REPORT-NEXT: %)  Verifier

// ANCHOR: error: can't run 'rw.func' pass manager on 'builtin.module' op
// OPEN: error: 'rw.const' op trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'
%one = rw.const 1
rw.func @direct() {
  %two = rw.const 2
  rw.return()
}
module {
  rw.func @deeper() {
    %three = rw.const 3
    rw.return()
  }
}
