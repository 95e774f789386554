// RUN: opsmith-opt %s --canonicalize | FileCheck %s
// RUN: opsmith-opt %s --canonicalize=max-num-rewrites=3 | FileCheck %s --check-prefix=THREE
// RUN: opsmith-opt %s --canonicalize=test-convergence --verify-diagnostics

// CHECK: rw.p{{[io]}}ng()
// THREE: rw.pong()
// expected-error @below {{canonicalization did not converge}}
module {
  rw.ping()
}
