// RUN: clock-opt %s --lower-clock | FileCheck %s

// CHECK-LABEL: func.func @earlier(%arg0: i64, %arg1: i64) -> i64
// CHECK:         %[[REST:.*]] = arith.subi %[[DIAL:.*]], %arg1
// CHECK-NEXT:    %[[BACK:.*]] = arith.remui %[[REST]], %[[DIAL]]
// CHECK-NEXT:    %[[SUM:.*]] = arith.addi %arg0, %[[BACK]]
// CHECK-NEXT:    %[[TWELVE:.*]] = arith.constant 12 : i64
// CHECK-NEXT:    %[[HOUR:.*]] = arith.remui %[[SUM]], %[[TWELVE]]
// CHECK-NEXT:    return %[[HOUR]] : i64
func.func @earlier(%hour: !clock.hour<12>, %by: !clock.hour<12>) -> !clock.hour<12> {
  %back = clock.mirror %by : !clock.hour<12>
  %sum = clock.add %hour, %back : !clock.hour<12>
  return %sum : !clock.hour<12>
}

// CHECK-LABEL: func.func @rewind(%arg0: index) -> index
// CHECK:         %[[END:.*]] = scf.for {{.*}} to %arg0 {{.*}} iter_args(%[[NOW:.*]] = %c5_i64) -> (i64) {
// CHECK-NEXT:      %[[NEXT:.*]] = func.call @earlier(%[[NOW]], %c5_i64) : (i64, i64) -> i64
// CHECK-NEXT:      scf.yield %[[NEXT]] : i64
// CHECK:         arith.index_cast %[[END]] : i64 to index
func.func @rewind(%times: index) -> index {
  %five = clock.constant 5 : !clock.hour<12>
  %end = clock.repeat %times from (%now = %five) : !clock.hour<12> {
    %next = func.call @earlier(%now, %five) : (!clock.hour<12>, !clock.hour<12>) -> !clock.hour<12>
    clock.next %next : !clock.hour<12>
  }
  %number = clock.read %end : !clock.hour<12>
  return %number : index
}
