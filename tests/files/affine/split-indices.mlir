// RUN: opsmith-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @put_together
// CHECK-NEXT: affine.apply affine_map<()[s0] -> (s0 floordiv 5 + 7)>()[%arg0]
// CHECK-NEXT: return
func.func @put_together(%x: index) -> index {
  %a, %b, %c = affine.delinearize_index %x into (3, 6) : index, index, index
  %half = affine.apply affine_map<()[a, b, c] -> ((c + a * 18 + b * 6) floordiv 5 + 7)>()[%a, %b, %c]
  return %half : index
}

// CHECK-LABEL: @subscript
// CHECK-NEXT: affine.for [[I:%.+]] = 0 to 12
// CHECK-NEXT: affine.store %arg1, %arg0[[[I]] + 1]
func.func @subscript(%m: memref<?xi8>, %v: i8) {
  affine.for %i = 0 to 12 {
    %a, %b = affine.delinearize_index %i into (4) : index, index
    affine.store %v, %m[%a * 4 + %b + 1] : memref<?xi8>
  }
  return
}

// CHECK-LABEL: @not_the_whole
// CHECK-NEXT: affine.delinearize_index
// CHECK-NEXT: (s0 * 6 + s1)>()[%0#1, %0#2]
// CHECK-NEXT: (s0 * 12 + s1 * 6 + s2)>()[%0#0, %0#1, %0#2]
func.func @not_the_whole(%x: index) -> (index, index) {
  %a, %b, %c = affine.delinearize_index %x into (3, 6) : index, index, index
  %part = affine.apply affine_map<()[b, c] -> (b * 6 + c)>()[%b, %c]
  %other = affine.apply affine_map<()[a, b, c] -> (a * 12 + b * 6 + c)>()[%a, %b, %c]
  return %part, %other : index, index
}

// CHECK-LABEL: @other_users
// CHECK-NEXT: %0:2 = affine.delinearize_index %arg0 into (5, 18)
// CHECK-NEXT: %1:2 = affine.delinearize_index %0#1 into (3, 6)
// CHECK-NEXT: %2 = affine.linearize_index [%arg1, %0#1] by (2, 18)
// CHECK-NEXT: return %2, %0#0, %1#1
func.func @other_users(%x: index, %y: index) -> (index, index, index) {
  %a, %b, %c = affine.delinearize_index %x into (5, 3, 6) : index, index, index
  %joined = affine.linearize_index [%y, %b, %c] by (2, 3, 6) : index
  return %joined, %a, %c : index, index, index
}

// Only `disjoint` bounds the first digit, and only for its own op.
// CHECK-LABEL: @promised_bound
// CHECK-NEXT: %0:3 = affine.delinearize_index %arg0 into (3, 6)
// CHECK-NEXT: %1:2 = affine.delinearize_index %arg0 into (15, 6)
// CHECK-NEXT: affine.linearize_index disjoint [%arg1, %1#0] by (2, 15)
// CHECK-NEXT: affine.linearize_index [%arg1, %0#0, %0#1] by (2, 5, 3)
func.func @promised_bound(%x: index, %y: index) -> (index, index) {
  %a, %b, %c = affine.delinearize_index %x into (3, 6) : index, index, index
  %promised = affine.linearize_index disjoint [%y, %a, %b] by (2, 5, 3) : index
  %plain = affine.linearize_index [%y, %a, %b] by (2, 5, 3) : index
  return %promised, %plain : index, index
}
