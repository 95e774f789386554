// The bundled patterns in a conversion that also changes types.
// RUN: opsmith-opt %s --cv-convert="to-branches full" | FileCheck %s
// RUN: not opsmith-opt %s --cv-convert=retype=absent 2>&1 | FileCheck %s --check-prefix=ABSENT

// ABSENT: error: the conversion names the dialect 'absent', which is not registered

// CHECK-LABEL: func.func @nest(%arg0: i1, %arg1: i64, %arg2: i64) -> i64
// CHECK:         cf.br ^bb1(%c0, %arg1, %arg2 : index, i64, i64)
// CHECK-NEXT:  ^bb1(%{{.*}}: index, %[[A:.*]]: i64, %[[B:.*]]: i64):
// CHECK:         cf.br ^[[JOIN:.*]](%[[B]], %[[A]] : i64, i64)
// CHECK:         cf.br ^[[JOIN]](%[[A]], %[[B]] : i64, i64)
// CHECK-NEXT:  ^[[JOIN]](%[[C:.*]]: i64, %[[D:.*]]: i64):
// CHECK:         cf.br ^bb1(%{{.*}}, %[[C]], %[[D]] : index, i64, i64)
// CHECK:         return %[[A]] : i64
func.func @nest(%c: i1, %p: !cv.pair, %t: !cv.token) -> !cv.num {
  %end = affine.for %i = 0 to 8 iter_args(%q = %p) -> !cv.pair {
    %next = scf.if %c -> !cv.pair {
      %u, %swapped = cv.swap %q, %t
      scf.yield %swapped : !cv.pair
    } else {
      scf.yield %q : !cv.pair
    }
    affine.yield %next : !cv.pair
  }
  %first = cv.first %end
  return %first : !cv.num
}
