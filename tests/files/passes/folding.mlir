// RUN: opsmith-opt %s --canonicalize --allow-unregistered-dialect | FileCheck %s
// RUN: opsmith-opt %s --canonicalize=top-down=false --allow-unregistered-dialect | FileCheck %s --check-prefix=UP

// CHECK-LABEL: @constants
// CHECK-NEXT: %0 = rw.const 7
// CHECK-NEXT: %1 = rw.add %arg0, %0
// CHECK-NEXT: rw.return(%1)
// UP-LABEL: @constants
// UP-NEXT: %0 = rw.const 7
rw.func @constants(%x: i32) -> i32 {
  %zero = rw.const 0
  %three = rw.const 3
  %four = rw.const 4
  %seven = rw.add %three, %four
  %same = rw.add %zero, %x
  %sum = rw.add %seven, %same
  rw.return(%sum)
}

// CHECK-LABEL: @traits
// CHECK-NEXT: %0 = rw.abs %arg0
// CHECK-NEXT: %1 = rw.cast %arg0 : i32 to i8
// CHECK-NEXT: rw.use %0, %arg0, %arg0, %arg0, %1 :
rw.func @traits(%x: i32) {
  %a = rw.abs %x
  %b = rw.abs %a
  %c = rw.not %x
  %d = rw.not %c
  %e = rw.max %x, %x
  %f = rw.cast %x : i32 to i32
  %g = rw.cast %x : i32 to i8
  rw.use %b, %d, %e, %f, %g : i32, i32, i32, i32, i8
  rw.return()
}

// A fold that changes a type, or that cannot be materialized, leaves nothing behind.
// CHECK-LABEL: @declined
// CHECK-NEXT: %0 = rw.widen %arg0
// CHECK-NEXT: %1:2 = rw.pair
// CHECK-NEXT: rw.use %0, %1#0, %1#1 :
rw.func @declined(%x: i32) {
  %a = rw.widen %x
  %b:2 = rw.pair
  rw.use %a, %b#0, %b#1 : i64, i32, i64
  rw.return()
}

// Constants gather at the start of the function, the later in front, but do not leave an unknown op.
// CHECK-LABEL: @gathered
// CHECK-NEXT: %0 = rw.const 2
// CHECK-NEXT: %1 = rw.const 1
// CHECK-NEXT: rw.loop {
// CHECK-NEXT: rw.use %1, %1, %0 :
// CHECK: "some.op"
// CHECK-NEXT: %2 = rw.const 1
rw.func @gathered() {
  %one = rw.const 1
  rw.loop {
    %again = rw.const 1
    %two = rw.const 2
    rw.use %one, %again, %two : i32, i32, i32
    rw.return()
  }
  "some.op"() ({
    %inner = rw.const 1
    "some.end"(%inner) : (i32) -> ()
  }) : () -> ()
  rw.return()
}

// CHECK-LABEL: @dead
// CHECK-NEXT: rw.touch %arg0 {writes}
// CHECK-NEXT: "some.op"
// CHECK-NEXT: rw.return
rw.func @dead(%cell: index) {
  %new = rw.new
  %read = rw.load %cell
  rw.touch %cell
  rw.touch %cell {writes}
  %unknown = "some.op"() : () -> i32
  rw.loop {
    %inner = rw.load %cell
    rw.return()
  }
  rw.return()
}

// CHECK-LABEL: @dead_argument
// CHECK-NEXT: rw.jump ^bb1(%arg0)
// CHECK-NEXT: ^bb1(%0: i32):
// CHECK-NEXT: rw.use %0
// CHECK-NEXT: rw.jump ^bb1(%0)
// CHECK-NEXT: }
rw.func @dead_argument(%x: i32) {
  rw.jump ^turn(%x, %x)
^turn(%count: i32, %kept: i32):
  %next = rw.add %count, %x
  rw.use %kept : i32
  rw.jump ^turn(%next, %kept)
^unreachable:
  rw.return()
}

// Merging the blocks of the loop, once it is cut off, would make `%next` its own operand.
// CHECK-LABEL: @cut_off
// CHECK-NEXT: rw.return
// CHECK-NEXT: }
rw.func @cut_off(%x: i32) {
  %never = rw.const 0
  rw.if %never, ^start, ^done
^head(%count: i32):
  rw.if %count, ^tail, ^done
^tail:
  %next = rw.neg %count
  rw.jump ^head(%next)
^start:
  rw.jump ^head(%x)
^done:
  rw.return()
}

// In a graph, ops may use each other in a ring. One that nothing else uses is erased.
// CHECK-LABEL: module @rings
// CHECK-NEXT: %0 = rw.not %1
// CHECK-NEXT: %1 = rw.not %0
// CHECK-NEXT: rw.use %1
// CHECK-NEXT: }
module @rings {
  %a = rw.not %b
  %b = rw.not %a
  rw.use %b : i32
  %c = rw.neg %c
}
