// RUN: opsmith-opt %s --reconcile-unrealized-casts --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func.func @chains
// CHECK-NEXT: %1:2 = builtin.unrealized_conversion_cast %arg0
// CHECK-NEXT: %2 = builtin.unrealized_conversion_cast %1#1, %1#0
// CHECK-NEXT: return %arg0, %2
func.func @chains(%x: i64) -> (i64, i64) {
  %halves:2 = builtin.unrealized_conversion_cast %x : i64 to i32, i32
  %float = builtin.unrealized_conversion_cast %halves#0, %halves#1 : i32, i32 to f64
  %back = builtin.unrealized_conversion_cast %float : f64 to i64
  %swapped = builtin.unrealized_conversion_cast %halves#1, %halves#0 : i32, i32 to i64
  return %back, %swapped : i64, i64
}

// Of two cycles, the used one stays.
// CHECK-NEXT: }
// CHECK-NEXT: %0 = unrealized_conversion_cast %0 : i1 to i1
// CHECK-NEXT: "some.use"(%0)
%a = builtin.unrealized_conversion_cast %b : i8 to i16
%b = builtin.unrealized_conversion_cast %a : i16 to i8
%c = builtin.unrealized_conversion_cast %c : i1 to i1
"some.use"(%c) : (i1) -> ()
