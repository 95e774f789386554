// RUN: opsmith-opt %s --allow-unregistered-dialect | FileCheck %s
// RUN: opsmith-opt %s --allow-unregistered-dialect --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// Sibling regions reuse numbers. The generic form does not, and numbers the last region first.

// CHECK:   ^bb0(%arg0: i1):
// CHECK:     %1 = "x.first"
// CHECK:   ^bb0(%arg0: i1):
// CHECK:     %1 = "x.second"
// CHECK:   %0 = "x.after"
// GENERIC: ^bb0(%arg1: i1):
// GENERIC:   %2 = "x.first"
// GENERIC: ^bb0(%arg0: i1):
// GENERIC:   %1 = "x.second"
// GENERIC: %0 = "x.after"
"x.both"() ({
^entry(%a: i1):
  %v = "x.first"() : () -> i1
}, {
^entry(%a: i1):
  %v = "x.second"() : () -> i1
}) : () -> ()
%v = "x.after"() : () -> i1
