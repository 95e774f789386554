// RUN: opsmith-opt %s | opsmith-opt | FileCheck %s

// A terminator that would be left out is printed if it has attributes.
func.func @f(%c: i1, %n: index) {
  // CHECK: scf.yield {a.for}
  scf.for %i = %n to %n step %n {
    scf.yield {a.for}
  }
  // CHECK: scf.yield {a.if}
  scf.if %c {
    scf.yield {a.if}
  }
  // CHECK: scf.forall.in_parallel {
  // CHECK-NEXT: } {a.forall}
  scf.forall (%i) in (4) {
    scf.forall.in_parallel {
    } {a.forall}
  }
  // CHECK: affine.yield {a.affine}
  affine.for %i = 0 to 4 {
    affine.yield {a.affine}
  }
  return
}

// So is one whose own block has arguments.
func.func @g() {
  // CHECK: scf.forall.in_parallel {
  // CHECK-NEXT: ^bb0(%{{.*}}: index):
  scf.forall (%i) in (4) {
    scf.forall.in_parallel {
    ^bb0(%unused: index):
    }
  }
  return
}
