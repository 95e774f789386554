// RUN: opsmith-opt --allow-unregistered-dialect --mlir-print-debuginfo < %s | FileCheck %s
// RUN: opsmith-opt --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope < %s \
// RUN:   | FileCheck %s --check-prefix=LOCAL
%0 = "x.op"() ({
^entry(%a: i1, %b: i1 loc(#later)):
}) : () -> i1
"x.op"() : () -> () loc(#last)
#later = loc("b")
#last = loc("f.c":3:4)

// CHECK:      #loc2 = loc("<stdin>":5:8)
// CHECK-NEXT: #loc3 = loc("b")
// CHECK:      ^bb0(%arg0: i1 loc("<stdin>":5:8), %arg1: i1 loc("b")):
// CHECK-NEXT: }) : () -> i1 loc(#loc1)
// CHECK-NEXT: "x.op"() : () -> () loc(#loc4)
// CHECK-NEXT: } loc(#loc)
// CHECK-NEXT: #loc = loc("<stdin>":0:0)
// CHECK-NEXT: #loc1 = loc("<stdin>":4:6)
// CHECK-NEXT: #loc4 = loc("f.c":3:4)

// LOCAL-NOT: #loc
// LOCAL:     "x.op"() : () -> () loc("f.c":3:4)
// LOCAL-NOT: #loc
