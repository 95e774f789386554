// RUN: opsmith-opt %s --inline --split-input-file --allow-unregistered-dialect | FileCheck %s

// CHECK: module {
// CHECK-NEXT: rw.func @simplified
// CHECK-NEXT: %0 = rw.const 12
// CHECK-NEXT: rw.return(%0)
// CHECK-NEXT: }
// CHECK-NEXT: }
rw.func @simplified() -> i32 {
  %three = rw.const 3
  %y = rw.call @quadruple(%three)
  rw.return(%y)
}
rw.func private @quadruple(%x: i32) -> i32 {
  %a = rw.call @double(%x)
  %b = rw.call @double(%a)
  rw.return(%b)
}
rw.func private @double(%x: i32) -> i32 {
  %y = rw.add %x, %x
  rw.return(%y)
}
rw.func private @never_called() {
  rw.return()
}

// -----

// CHECK-LABEL: @branches
// CHECK-NEXT: rw.if %arg0, ^bb1, ^bb2
// CHECK: ^bb3(%1: i32):
// CHECK-NEXT: rw.loop {
// CHECK-NEXT: rw.call @choose(%1)
// CHECK: "some.op"
// CHECK-NEXT: rw.call @choose(%1)
// CHECK: rw.call @choose(%1) {keep}
// CHECK: rw.func private @choose
rw.func @branches(%x: i32) -> i32 {
  %y = rw.call @choose(%x)
  rw.loop {
    %0 = rw.call @choose(%y)
    rw.return()
  }
  "some.op"() ({
    %0 = rw.call @choose(%y)
  }, {
  }) : () -> ()
  %z = rw.call @choose(%y) {keep}
  rw.return(%z)
}
rw.func private @choose(%x: i32) -> i32 {
  rw.if %x, ^yes, ^no
^yes:
  %n = rw.neg %x
  rw.return(%n)
^no:
  rw.return(%x)
}

// -----

// CHECK-LABEL: @recursion
// CHECK-NEXT: rw.call @itself
// CHECK-NEXT: rw.call @even
// CHECK-NEXT: rw.call @other_types
// CHECK-NEXT: rw.call @unknown_op
rw.func @recursion(%x: i32) {
  %0 = rw.call @itself(%x)
  %1 = rw.call @even(%x)
  %2 = rw.call @other_types(%x)
  %3 = rw.call @unknown_op(%x)
  rw.return()
}
rw.func private @itself(%x: i32) -> i32 {
  %y = rw.call @itself(%x)
  rw.return(%y)
}
rw.func private @even(%x: i32) -> i32 {
  %y = rw.call @odd(%x)
  rw.return(%y)
}
rw.func private @odd(%x: i32) -> i32 {
  %y = rw.call @even(%x)
  rw.return(%y)
}
rw.func private @other_types(%x: i8) -> i32 {
  %y = rw.cast %x : i8 to i32
  rw.return(%y)
}
rw.func private @unknown_op(%x: i32) -> i32 {
  "some.op"() : () -> ()
  rw.return(%x)
}

// -----

// CHECK-LABEL: @stack
// CHECK-NEXT: rw.stack
// CHECK: rw.loop {
// CHECK-NEXT: rw.call @scratch
// CHECK-NEXT: rw.scope {
// CHECK-NEXT: rw.stack
// CHECK: ^bb1:
// CHECK-NEXT: rw.call @scratch
rw.func @stack(%x: i32) {
  %once = rw.call @scratch(%x)
  rw.loop {
    %each_turn = rw.call @scratch(%x)
    %freed = rw.scope {
      %0 = rw.call @scratch(%x)
      rw.return(%0)
    }
    rw.return()
  }
  rw.jump ^again()
^again:
  %each_jump = rw.call @scratch(%x)
  rw.jump ^again()
}
rw.func private @scratch(%x: i32) -> i32 {
  %cell = rw.stack
  rw.use %cell : index
  rw.return(%x)
}

// -----

// An op that holds only at the top of an affine scope is not moved below it.
// CHECK-LABEL: @scopes
// CHECK-NEXT: rw.top
// CHECK-NEXT: rw.loop {
// CHECK-NEXT: rw.call @at_top
// CHECK-NEXT: rw.return
rw.func @scopes(%x: i32) {
  %0 = rw.call @at_top(%x)
  rw.loop {
    %1 = rw.call @at_top(%x)
    rw.return()
  }
  rw.return()
}
rw.func private @at_top(%x: i32) -> i32 {
  rw.top
  rw.return(%x)
}

// -----

// The dialect converts to any type but `i8`. A conversion that was built for a call which then stays is not left behind.
// CHECK-LABEL: @converting
// CHECK-NEXT: %0 = rw.cast %arg0 : i32 to i64
// CHECK-NEXT: %1 = rw.cast %0 : i64 to i32
// CHECK-NEXT: %2 = rw.call @partly(%1, %1)
rw.func @converting(%x: i32) {
  %0 = rw.call @wide(%x)
  %1 = rw.call @partly(%0, %0)
  rw.return()
}
func.func private @wide(%x: i64) -> i64 {
  return %x : i64
}
rw.func private @partly(%x: i64, %y: i8) -> i32 {
  %0 = rw.const 1
  rw.return(%0)
}
