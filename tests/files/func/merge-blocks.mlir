// RUN: opsmith-opt %s --canonicalize=region-simplify=aggressive | FileCheck %s

func.func private @note(i8)

// CHECK-LABEL: @equal_arms
// CHECK-NEXT: call @note(%arg1)
// CHECK-NEXT: return
func.func @equal_arms(%c: i1, %x: i8) {
  cf.cond_br %c, ^left, ^right(%x : i8)
^left:
  call @note(%x) : (i8) -> ()
  return
^right(%same: i8):
  call @note(%same) : (i8) -> ()
  return
}

// CHECK-LABEL: @different_arms
// CHECK: call @note(%arg1)
// CHECK: call @note(%arg2)
func.func @different_arms(%c: i1, %x: i8, %y: i8) {
  cf.cond_br %c, ^left, ^right
^left:
  call @note(%x) : (i8) -> ()
  return
^right:
  call @note(%y) : (i8) -> ()
  return
}
