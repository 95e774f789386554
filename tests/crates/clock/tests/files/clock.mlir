// RUN: clock-opt %s --canonicalize --loop-invariant-code-motion --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @nine_to_five
// CHECK-NEXT:    %[[TWO:.*]] = clock.constant 2 : !clock.hour<12>
// CHECK-NEXT:    return %[[TWO]]
func.func @nine_to_five() -> !clock.hour<12> {
  %nine = clock.constant 9 : !clock.hour<12>
  %five = clock.constant 5 : !clock.hour<12>
  %sum = clock.add %nine, %five : !clock.hour<12>
  return %sum : !clock.hour<12>
}

// CHECK-LABEL: func.func @mirrors
// CHECK-NEXT:    %[[SUM:.*]] = clock.add %arg0, %arg1
// CHECK-NEXT:    %[[MIRRORED:.*]] = clock.mirror %[[SUM]]
// CHECK-NEXT:    return %[[MIRRORED]]
func.func @mirrors(%a: !clock.hour<12>, %b: !clock.hour<12>) -> !clock.hour<12> {
  %0 = clock.mirror %a : !clock.hour<12>
  %1 = clock.mirror %b : !clock.hour<12>
  %sum = clock.add %0, %1 : !clock.hour<12>
  return %sum : !clock.hour<12>
}

// CHECK-LABEL: func.func @backwards
// CHECK-NEXT:    clock.mirror
// CHECK-NEXT:    clock.repeat %arg0 from (%[[NOW:.*]] = %arg1) : !clock.hour<12> {
// CHECK-NEXT:      clock.add %[[NOW]]
func.func @backwards(%times: index, %start: !clock.hour<12>, %step: !clock.hour<12>) -> !clock.hour<12> {
  %end = clock.repeat %times from (%now = %start) : !clock.hour<12> {
    %back = clock.mirror %step : !clock.hour<12>
    %next = clock.add %now, %back : !clock.hour<12>
    clock.next %next : !clock.hour<12>
  }
  return %end : !clock.hour<12>
}

// -----

// expected-error @below {{'clock.constant' op shows 13 on a dial of 12 hours}}
%late = clock.constant 13 : !clock.hour<12>
