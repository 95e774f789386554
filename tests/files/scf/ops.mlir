// RUN: opsmith-opt %s | FileCheck %s
// RUN: opsmith-opt %s --mlir-print-op-generic | opsmith-opt | FileCheck %s

// CHECK-LABEL: func.func @counting(%arg0: index, %arg1: i8, %arg2: f32) {
// CHECK-NEXT:    scf.for unsigned %arg3 = %arg1 to %arg1 step %arg1  : i8 {
// CHECK-NEXT:    } {x.a}
// CHECK-NEXT:    %0:2 = scf.for %arg3 = %arg0 to %arg0 step %arg0 iter_args(%arg4 = %arg2, %arg5 = %arg1) -> (f32, i8) {
// CHECK-NEXT:      scf.yield %arg4, %arg5 : f32, i8
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @counting(%n: index, %b: i8, %x: f32) {
  scf.for unsigned %i = %b to %b step %b : i8 { scf.yield } {x.a}
  %r:2 = scf.for %i = %n to %n step %n iter_args(%p = %x, %q = %b) -> (f32, i8) { scf.yield %p, %q : f32, i8 }
  return
}

// CHECK-LABEL: func.func @looping(%arg0: i1, %arg1: f32) {
// CHECK-NEXT:    %0 = scf.while (%arg2 = %arg0) : (i1) -> f32 {
// CHECK-NEXT:      scf.condition(%arg2) %arg1 : f32
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%arg2: f32):
// CHECK-NEXT:      scf.yield %arg0 : i1
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.while : () -> () {
// CHECK-NEXT:      scf.condition(%arg0)
// CHECK-NEXT:    } do {
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    } attributes {x.a}
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @looping(%c: i1, %x: f32) {
  %r = scf.while (%p = %c) : (i1) -> f32 { scf.condition(%p) %x : f32 } do { ^body(%q: f32): scf.yield %c : i1 }
  scf.while : () -> () { scf.condition(%c) } do { scf.yield } attributes {x.a}
  return
}

// CHECK-LABEL: func.func @choosing(%arg0: i1, %arg1: index) {
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:    } else {
// CHECK-NEXT:    } {x.a}
// CHECK-NEXT:    %0 = scf.if %arg0 -> (index) {
// CHECK-NEXT:      scf.yield %arg1 : index
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %arg1 : index
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.index_switch %arg1 {x.a}
// CHECK-NEXT:    case -2 {
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    case 7 {
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    default {
// CHECK-NEXT:    }
// CHECK-NEXT:    %1 = scf.index_switch %arg1 -> i1
// CHECK-NEXT:    default {
// CHECK-NEXT:      scf.yield %arg0 : i1
// CHECK-NEXT:    }
// CHECK-NEXT:    %2 = scf.execute_region -> i1 no_inline {
// CHECK-NEXT:      cf.br ^bb1
// CHECK-NEXT:    ^bb1:  // pred: ^bb0
// CHECK-NEXT:      scf.yield %arg0 : i1
// CHECK-NEXT:    } {x.a}
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @choosing(%c: i1, %n: index) {
  scf.if %c {}
  scf.if %c {} else {} {x.a}
  %r = scf.if %c -> index { scf.yield %n : index } else { scf.yield %n : index }
  scf.index_switch %n {x.a} case -2 { scf.yield } case 7 { scf.yield } default {}
  %s = scf.index_switch %n -> i1 default { scf.yield %c : i1 }
  %t = scf.execute_region -> i1 no_inline { cf.br ^end ^end: scf.yield %c : i1 } {x.a}
  return
}

// CHECK-LABEL: func.func @spreading(%arg0: index, %arg1: f32, %arg2: tensor<?xf32>) {
// CHECK-NEXT:    scf.parallel (%arg3, %arg4) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) {
// CHECK-NEXT:      scf.reduce
// CHECK-NEXT:    } {x.a}
// CHECK-NEXT:    %0 = scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) init (%arg1) -> f32 {
// CHECK-NEXT:      scf.reduce(%arg1 : f32) {
// CHECK-NEXT:      ^bb0(%arg4: f32, %arg5: f32):
// CHECK-NEXT:        scf.reduce.return %arg5 : f32
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.forall (%arg3, %arg4) in (%arg0, 4) {
// CHECK-NEXT:    } {mapping = []}
// CHECK-NEXT:    %1 = scf.forall (%arg3) = (%arg0) to (8) step (2) shared_outs(%arg4 = %arg2) -> (tensor<?xf32>) {
// CHECK-NEXT:      scf.forall.in_parallel {
// CHECK-NEXT:      }
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @spreading(%n: index, %x: f32, %t: tensor<?xf32>) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {} {x.a}
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) { ^join(%a: f32, %b: f32): scf.reduce.return %b : f32 }
  }
  scf.forall (%i, %j) = (0, 0) to (%n, 4) step (1, 1) {} {mapping = []}
  %s = scf.forall (%i) = (%n) to (8) step (2) shared_outs(%o = %t) -> tensor<?xf32> {}
  return
}
