// RUN: opsmith-opt %s --loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: @the_first_turn_divides
// CHECK-NEXT:    arith.divsi
// CHECK-NEXT:    affine.for
func.func @the_first_turn_divides(%a: i32, %b: i32, %m: memref<i32>) {
  affine.for %i = 0 to 3 {
    %q = arith.divsi %a, %b : i32
    memref.store %q, %m[] : memref<i32>
  }
  return
}

// CHECK-LABEL: @any_step_gives_a_first_turn
// CHECK:         arith.divsi
// CHECK-NEXT:    scf.for
func.func @any_step_gives_a_first_turn(%a: i32, %b: i32, %step: index, %m: memref<i32>) {
  %from = arith.constant 2 : index
  %to = arith.constant 9 : index
  scf.for %i = %from to %to step %step {
    %q = arith.divsi %a, %b : i32
    memref.store %q, %m[] : memref<i32>
  }
  return
}

// CHECK-LABEL: @a_condition_is_always_computed
// CHECK-NEXT:    arith.divsi
// CHECK-NEXT:    scf.while
// CHECK:         } do {
// CHECK-NEXT:      arith.divui
func.func @a_condition_is_always_computed(%a: i32, %b: i32, %m: memref<i32>) {
  scf.while (%x = %a) : (i32) -> () {
    %q = arith.divsi %a, %b : i32
    %c = arith.cmpi ne, %q, %x : i32
    scf.condition(%c)
  } do {
    %r = arith.divui %a, %b : i32
    scf.yield %r : i32
  }
  return
}

// CHECK-LABEL: @the_outer_loop_may_not_run
// CHECK-NEXT:    affine.for
// CHECK-NEXT:      arith.divsi
// CHECK-NEXT:      affine.for
func.func @the_outer_loop_may_not_run(%a: i32, %b: i32, %n: index, %m: memref<i32>) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 3 {
      %q = arith.divsi %a, %b : i32
      memref.store %q, %m[] : memref<i32>
    }
  }
  return
}

// CHECK-LABEL: @something_comes_first
// CHECK:         cf.assert
// CHECK-NEXT:    arith.divsi
// CHECK:         scf.condition
// CHECK:         arith.divui
// CHECK:         affine.for %{{.*}} = 3 to 3
// CHECK-NEXT:    arith.remsi
func.func @something_comes_first(%a: i32, %b: i32, %c: i1, %m: memref<i32>) {
  affine.for %i = 0 to 3 {
    cf.assert %c, "no divisor"
    %q = arith.divsi %a, %b : i32
    memref.store %q, %m[] : memref<i32>
  }
  affine.for %i = 0 to 3 {
    scf.while (%j = %i) : (index) -> () {
      scf.condition(%c)
    } do {
      scf.yield %i : index
    }
    %q = arith.divui %a, %b : i32
    memref.store %q, %m[] : memref<i32>
  }
  affine.for %i = 3 to 3 {
    %q = arith.remsi %a, %b : i32
    memref.store %q, %m[] : memref<i32>
  }
  return
}
