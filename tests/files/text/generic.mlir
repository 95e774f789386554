// RUN: opsmith-opt %s --allow-unregistered-dialect --split-input-file | FileCheck %s

// CHECK:      module {
// CHECK-NEXT:   %0:4 = "x.make"() <[1, "p"]> {a, "b c" = 2 : i64} : () -> (i1, i2, i3, i4)
// CHECK-NEXT:   "x.use"(%0#0, %0#2, %0#3, %1) : (i1, i3, i4, f32) -> ()
// CHECK-NEXT:   %1 = "x.late"() : () -> f32
%one, %pair:2, %007 = "x.make"() <[1, "p"]> {"b c" = 2, a} : () -> (i1, i2, i3, i4)
"x.use"(%one#0, %pair#1, %007, %7) : (i1, i3, i4, f32) -> ()
%7 = "x.late"() : () -> f32

// -----

// CHECK:      "x.cfg"() ({
// CHECK-NEXT: ^bb0(%arg0: i1):
// CHECK-NEXT:   "x.switch"()[^bb2, ^bb1, ^bb2] : () -> ()
// CHECK-NEXT: ^bb1:  // pred: ^bb0
// CHECK-NEXT:   "x.jump"()[^bb2] : () -> ()
// CHECK-NEXT: ^bb2(%0: i8):  // 3 preds: ^bb0, ^bb0, ^bb1
// CHECK-NEXT:   "x.end"() : () -> ()
// CHECK-NEXT: ^bb3:  // no predecessors
// CHECK-NEXT:   "x.end"() : () -> ()
// CHECK-NEXT: }, {
// CHECK-NEXT: }, {
// CHECK-NEXT: ^bb0:
// CHECK-NEXT: }) : () -> ()
"x.cfg"() ({
^start(%c: i1):
  "x.switch"()[^join, ^side, ^join] : () -> ()
^side:
  "x.jump"()[^join] : () -> ()
^join(%v: i8):
  "x.end"() : () -> ()
^dead:
  "x.end"() : () -> ()
}, {}, {^start:}) : () -> ()

// -----

// Regions come first in the numbering of aliases, and the properties of an unregistered op ask for none.
// CHECK:      #map = affine_map<() -> (1)>
// CHECK-NEXT: #map1 = affine_map<() -> (2)>
// CHECK-NEXT: module {
// CHECK-NEXT:   "x.outer"() <[#map1, affine_map<() -> (3)>]> ({
"x.outer"() <[affine_map<() -> (2)>, affine_map<() -> (3)>]> ({
  "x.inner"() {m = affine_map<() -> (1)>} : () -> ()
}) {m = affine_map<() -> (2)>} : () -> ()
