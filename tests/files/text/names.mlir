// RUN: opsmith-opt %s --split-input-file --allow-unregistered-dialect | FileCheck %s
// RUN: opsmith-opt %s --split-input-file --allow-unregistered-dialect \
// RUN:   | opsmith-opt --split-input-file --allow-unregistered-dialect | FileCheck %s

// CHECK:      %head, %tail:2 = "syntax.split"
// CHECK-NEXT: %head_0 = "syntax.split"
// CHECK-NEXT: %quotient, %remainder = "syntax.div"
// CHECK-NEXT: "x.use"(%head, %tail#1, %remainder)
%a:3 = "syntax.split"() : () -> (i1, i1, i1)
%b = "syntax.split"() : () -> i1
%c:2 = "syntax.div"() : () -> (i1, i1)
"x.use"(%a#0, %a#2, %c#1) : (i1, i1, i1) -> ()

// -----

// CHECK:      %a_b, %_1st, %_2Bx, %v_0, %v, %v_1 = "syntax.named"
// CHECK-NEXT: %1:2, %mid:2, %0 = "syntax.named"
%a:6 = "syntax.named"() {results = ["a b", "1st", "+x", "v_0", "v", "v"]} : () -> (i1, i1, i1, i1, i1, i1)
%b:5 = "syntax.named"() {results = [0, 0, "mid", 0, ""]} : () -> (i1, i1, i1, i1, i1)

// -----

// A name is taken in nested regions and free again in sibling ones. It may collide with that of an argument.
// CHECK:      %arg1 = "syntax.named"
// CHECK-NEXT: ^entry(%v: i1, %arg0: i1, %arg1_0: i1):
// CHECK-NEXT:   %arg0_1, %v_2 = "syntax.named"
// CHECK-NEXT:   "x.jump"()[^bb1, ^bb2]
// CHECK-NEXT: ^bb1:  // pred: ^entry
// CHECK:      ^bb2:  // pred: ^entry
// CHECK:      ^entry(%v: i1):
%a = "syntax.named"() ({
^a(%x: i1, %y: i1, %z: i1):
  %b:2 = "syntax.named"() {results = ["arg0", "v"]} : () -> (i1, i1)
  "x.jump"()[^b, ^c] : () -> ()
^b:
  "x.end"() : () -> ()
^c:
  "x.end"() : () -> ()
}, {
^a(%x: i1):
  "x.end"() : () -> ()
}) {results = ["arg1"], arguments = ["v"], blocks = ["entry", "entry", "bb1", "entry"]} : () -> i1
