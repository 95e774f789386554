// RUN: opsmith-opt %s --convert-scf-to-cf --split-input-file --verify-diagnostics --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func.func @for
// CHECK-NEXT:    cf.br ^bb1(%arg0, %arg3 : i8, f32)
// CHECK-NEXT:  ^bb1(%[[I:.*]]: i8, %[[X:.*]]: f32):
// CHECK-NEXT:    %[[MORE:.*]] = arith.cmpi ult, %[[I]], %arg1
// CHECK-NEXT:    cf.cond_br %[[MORE]], ^bb2, ^bb3
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    %[[Y:.*]] = arith.negf %[[X]]
// CHECK-NEXT:    %[[NEXT:.*]] = arith.addi %[[I]], %arg2
// CHECK-NEXT:    cf.br ^bb1(%[[NEXT]], %[[Y]] : i8, f32)
// CHECK-NEXT:  ^bb3:
// CHECK-NEXT:    return %[[X]]
func.func @for(%low: i8, %high: i8, %step: i8, %first: f32) -> f32 {
  %last = scf.for unsigned %i = %low to %high step %step iter_args(%x = %first) -> f32 : i8 {
    %y = arith.negf %x : f32
    scf.yield %y : f32
  }
  return %last : f32
}

// CHECK-LABEL: func.func @if
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb4
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    cf.cond_br %arg0, ^bb2, ^bb3
// CHECK:       ^bb3:
// CHECK-NEXT:    cf.br ^bb5(%arg1 : f32)
// CHECK-NEXT:  ^bb4:
// CHECK-NEXT:    cf.br ^bb5(%arg2 : f32)
func.func @if(%c: i1, %a: f32, %b: f32) -> f32 {
  %chosen = scf.if %c -> f32 {
    scf.if %c {
      "ext.op"() : () -> ()
    }
    scf.yield %a : f32
  } else {
    scf.yield %b : f32
  }
  return %chosen : f32
}

// A body that only hands its values on needs no block.
// CHECK-LABEL: func.func @while
// CHECK:       ^bb1(%[[A:.*]]: f32, %[[B:.*]]: f32):
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1(%[[B]], %[[A]] : f32, f32), ^bb2
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    cf.br ^bb3(%[[B]], %[[A]] : f32, f32)
// CHECK-NEXT:  ^bb3(%[[C:.*]]: f32, %[[D:.*]]: f32):
// CHECK-NEXT:    cf.cond_br %arg0, ^bb4(%[[C]], %[[D]] : f32, f32), ^bb5
// CHECK-NEXT:  ^bb4(%[[E:.*]]: f32, %[[F:.*]]: f32):
// CHECK-NEXT:    cf.br ^bb3(%[[F]], %[[E]] : f32, f32)
// CHECK-NEXT:  ^bb5:
// CHECK-NEXT:    return %[[C]]
func.func @while(%c: i1, %x: f32, %y: f32) -> f32 {
  %0:2 = scf.while (%a = %x, %b = %y) : (f32, f32) -> (f32, f32) {
    scf.condition(%c) %b, %a : f32, f32
  } do {
  ^bb0(%a: f32, %b: f32):
    scf.yield %a, %b : f32, f32
  }
  %1:2 = scf.while (%a = %0#0, %b = %0#1) : (f32, f32) -> (f32, f32) {
    scf.condition(%c) %a, %b : f32, f32
  } do {
  ^bb0(%a: f32, %b: f32):
    scf.yield %b, %a : f32, f32
  }
  return %1#0 : f32
}

// The cases have the same low 32 bits.
// CHECK-LABEL: func.func @switch
// CHECK-NEXT:    %[[FLAG:.*]] = arith.index_cast %arg0 : index to i64
// CHECK-NEXT:    cf.switch %[[FLAG]] : i64, [
// CHECK-NEXT:      default: ^bb3,
// CHECK-NEXT:      1: ^bb1,
// CHECK-NEXT:      4294967297: ^bb2
func.func @switch(%n: index) {
  scf.index_switch %n case 1 { scf.yield } case 4294967297 { scf.yield } default { }
  return
}

// CHECK-LABEL: func.func @region
// CHECK-NEXT:    cf.br ^bb1
// CHECK:         cf.br ^bb4(%arg1 : f32)
// CHECK-NEXT:  ^bb3:
// CHECK-NEXT:    ub.unreachable
// CHECK-NEXT:  ^bb4(%[[X:.*]]: f32):
// CHECK-NEXT:    return %[[X]]
func.func @region(%c: i1, %x: f32) -> f32 {
  %y = scf.execute_region -> f32 {
    cf.cond_br %c, ^yes, ^no
  ^yes:
    scf.yield %x : f32
  ^no:
    ub.unreachable
  }
  return %y : f32
}

// CHECK-LABEL: func.func @parallel
// CHECK:       ^bb1(%[[I:.*]]: index, %[[OUTER:.*]]: index):
// CHECK:       ^bb3(%[[J:.*]]: index, %[[INNER:.*]]: index):
// CHECK:         %[[SUM:.*]] = arith.addi %[[INNER]], %[[I]]
// CHECK:         cf.br ^bb3(%{{.*}}, %[[SUM]] : index, index)
// CHECK:         cf.br ^bb1(%{{.*}}, %[[INNER]] : index, index)
// CHECK:       ^bb7(%[[K:.*]]: index):
// CHECK:         "ext.use"(%[[K]])
// CHECK:         return %[[OUTER]]
func.func @parallel(%low: index, %high: index, %step: index) -> index {
  %sum = scf.parallel (%i, %j) = (%low, %low) to (%high, %high) step (%step, %step) init (%low) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %c = arith.addi %a, %b : index
      scf.reduce.return %c : index
    }
  }
  scf.forall (%k) in (4) {
    "ext.use"(%k) : (index) -> ()
  }
  return %sum : index
}

// -----

func.func @refused(%c: i1, %t: tensor<4xf32>) {
  affine.for %i = 0 to 4 {
    // expected-error @+2 {{failed to legalize operation 'scf.if' that was explicitly marked illegal}}
    // expected-note @+1 {{the pattern 'lower_if' declined: the region of 'affine.for' around it must stay one block}}
    scf.if %c {
    }
  }
  // expected-error @+2 {{failed to legalize operation 'scf.forall'}}
  // expected-note @+1 {{it has shared tensors}}
  scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {}
  }
  return
}
