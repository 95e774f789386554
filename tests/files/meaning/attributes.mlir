// An op that is rebuilt keeps its discardable attributes, and ops are not merged if that would lose one.
// RUN: opsmith-opt %s --canonicalize | FileCheck %s
// RUN: opsmith-opt %s --linalg-generalize-named-ops | FileCheck %s --check-prefix=GENERIC
// RUN: opsmith-opt %s --linalg-tile-and-fuse=tile-sizes=2 | FileCheck %s --check-prefix=TILED

func.func private @work(index)

// CHECK-LABEL: @nested_conditionals
// CHECK: arith.select
// CHECK: } {note.outer}
// CHECK-NEXT: scf.if %arg1 {
// CHECK-NEXT: scf.if %arg0 {
// CHECK: } {note.inner}
func.func @nested_conditionals(%c: i1, %d: i1, %n: index) {
  scf.if %c { scf.if %d { func.call @work(%n) : (index) -> () } } {note.outer}
  scf.if %d { scf.if %c { func.call @work(%n) : (index) -> () } {note.inner} }
  return
}

// CHECK-LABEL: @conditionals_in_a_row
// CHECK: } {note.turn = 1 : i64}
// CHECK-NEXT: scf.if
// CHECK-NEXT: call
// CHECK-NEXT: call
// CHECK-NEXT: } {note.turn = 2 : i64}
func.func @conditionals_in_a_row(%c: i1, %n: index) {
  scf.if %c { func.call @work(%n) : (index) -> () } {note.turn = 1}
  scf.if %c { func.call @work(%n) : (index) -> () } {note.turn = 2}
  scf.if %c { func.call @work(%n) : (index) -> () } {note.turn = 2}
  return
}

// CHECK-LABEL: @rebuilt
// CHECK: memref.alloc() {note.alloc} : memref<4xi8>
// CHECK: tensor.extract_slice %arg0[4] [4] [1] {note.slice}
// CHECK: arith.addi %arg1, %c8 {note.sum}
// CHECK: affine.apply {{.*}} {note.least}
// CHECK: call @work(%arg1) {note.call}
// CHECK: scf.for
// CHECK: } {note.loop}
func.func @rebuilt(%t: tensor<?xi8>, %n: index) -> (memref<?xi8>, tensor<?xi8>, index, index) {
  %four = arith.constant 4 : index
  %buffer = memref.alloc(%four) {note.alloc} : memref<?xi8>
  %slice = tensor.extract_slice %t[%four] [%four] [1] {note.slice} : tensor<?xi8> to tensor<?xi8>
  %part = arith.addi %n, %four : index
  %sum = arith.addi %part, %four {note.sum} : index
  %least = affine.min affine_map<()[s] -> (s * 3, s * 3)>()[%n] {note.least}
  %work = func.constant @work : (index) -> ()
  func.call_indirect %work(%n) {note.call} : (index) -> ()
  %unused = scf.for %i = %four to %n step %four iter_args(%same = %n) -> index {
    func.call @work(%i) : (index) -> ()
    scf.yield %same : index
  } {note.loop}
  return %buffer, %slice, %sum, %least : memref<?xi8>, tensor<?xi8>, index, index
}

// CHECK-LABEL: @switch
// CHECK: cf.switch
// CHECK-NOT: 1:
// CHECK: ] {note.switch}
func.func @switch(%flag: i32, %n: index) {
  cf.switch %flag : i32, [default: ^done, 1: ^done, 2: ^busy] {note.switch}
^busy:
  call @work(%n) : (index) -> ()
  return
^done:
  return
}

// GENERIC-LABEL: @structured
// GENERIC: linalg.generic {{.*}} attrs = {note.first}
// GENERIC: linalg.generic {{.*}} attrs = {note.second}
// TILED-LABEL: @structured
// TILED: scf.for
// TILED: linalg.fill {note.first}
// TILED: linalg.negf {note.second}
func.func @structured(%x: f32, %t: tensor<4xf32>) -> tensor<4xf32> {
  %a = linalg.fill {note.first} ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %b = linalg.negf {note.second} ins(%a : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %b : tensor<4xf32>
}
