// RUN: opsmith-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @never_taken
// CHECK-NEXT: return
func.func @never_taken(%c: i1) {
  cf.cond_br %c, ^never, ^done
^never:
  ub.unreachable
^done:
  return
}

// The call need not return.
// CHECK-LABEL: @ends_the_program
// CHECK-NEXT: cf.cond_br
func.func @ends_the_program(%c: i1) {
  cf.cond_br %c, ^done, ^fail
^fail:
  call @abort() : () -> ()
  ub.unreachable
^done:
  return
}
func.func private @abort()
