// Fusion neither repeats work that a tile shares nor trusts buffers to be distinct.
// RUN: opsmith-opt %s --linalg-tile-and-fuse=tile-sizes=2,2 | FileCheck %s

!t = tensor<4x4xf32>
!m = memref<4x4xf32>

// CHECK-LABEL: @shared_producer
// CHECK-COUNT-2: scf.for
// CHECK: %[[ROOT:.*]] = linalg.sqrt
// CHECK-NOT: linalg.sqrt
// CHECK: %[[LOG:.*]] = linalg.log ins(%[[ROOT]] :
// CHECK-NOT: linalg.sqrt
// CHECK: linalg.mul ins(%[[LOG]], %[[ROOT]] :
func.func @shared_producer(%x: !t, %into: !t) -> !t {
  %root = linalg.sqrt ins(%x : !t) outs(%into : !t) -> !t
  %log = linalg.log ins(%root : !t) outs(%into : !t) -> !t
  %both = linalg.mul ins(%log, %root : !t, !t) outs(%into : !t) -> !t
  return %both : !t
}

// The buffers may even overlap within one op, so its elements also keep their order: a tile is part of one row.
// CHECK-LABEL: @arguments_may_alias
// CHECK: scf.for
// CHECK: linalg.exp ins(%{{.*}} : memref<1x2xf32
// CHECK: scf.for
// CHECK: linalg.abs
func.func @arguments_may_alias(%a: !m, %b: !m, %c: !m) {
  linalg.exp ins(%a : !m) outs(%b : !m)
  linalg.abs ins(%b : !m) outs(%c : !m)
  return
}

// CHECK-LABEL: @arguments_say_that_they_do_not
// CHECK: linalg.exp ins(%{{.*}} : memref<2x2xf32
// CHECK-NOT: scf.for
// CHECK: linalg.abs
func.func @arguments_say_that_they_do_not(%a: !m, %b: !m {llvm.noalias}, %c: !m {llvm.noalias}) {
  linalg.exp ins(%a : !m) outs(%b : !m)
  linalg.abs ins(%b : !m) outs(%c : !m)
  return
}

// CHECK-LABEL: @an_op_says_that_they_do_not
// CHECK: linalg.exp ins(%{{.*}} : memref<2x2xf32
// CHECK-NOT: scf.for
// CHECK: linalg.abs
func.func @an_op_says_that_they_do_not(%x: !m, %y: !m, %z: !m) {
  %a, %b, %c = memref.distinct_objects %x, %y, %z : !m, !m, !m
  linalg.exp ins(%a : !m) outs(%b : !m)
  linalg.abs ins(%b : !m) outs(%c : !m)
  return
}

// A sum of floats depends on the order of its terms.
// CHECK-LABEL: @terms_keep_their_order
// CHECK: linalg.reduce {{.*}} : tensor<1x2xf32>)
func.func @terms_keep_their_order(%x: !t, %start: tensor<f32>) -> tensor<f32> {
  %sum = linalg.reduce { arith.addf } ins(%x : !t) outs(%start : tensor<f32>) dimensions = [0, 1]
  return %sum : tensor<f32>
}
