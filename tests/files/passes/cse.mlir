// RUN: opsmith-opt %s --cse --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: @operands
// CHECK: rw.return(%0, %0, %1, %2, %3)
rw.func @operands(%x: i32, %y: i32) {
  %unused = rw.neg %x
  %a = rw.add %x, %y
  %b = rw.add %y, %x
  %c = rw.add %x, %y {marked}
  %d = rw.sub %x, %y
  %e = rw.sub %y, %x
  rw.return(%a, %b, %c, %d, %e)
}

// CHECK-LABEL: @reads
// CHECK: rw.use %1, %1, %2, %3, %0, %4 :
rw.func @reads(%cell: index) {
  %first = rw.new
  %a = rw.load %cell
  rw.touch %cell
  %b = rw.load %cell
  rw.loop {
    rw.store %a, %cell
    rw.return()
  }
  %c = rw.load %cell
  "some.op"() : () -> ()
  %d = rw.load %cell
  %second = rw.new
  rw.use %a, %b, %c, %d, %first, %second : i32, i32, i32, i32, index, index
  rw.return()
}

// CHECK-LABEL: @regions
// CHECK: rw.return(%0, %0, %1)
rw.func @regions(%x: i32, %y: i32) {
  %a = rw.scope {
    %n = rw.neg %x
    %s = rw.add %n, %y
    rw.return(%s)
  }
  %b = rw.scope {
    %n = rw.neg %x
    %s = rw.add %y, %n
    rw.return(%s)
  }
  %c = rw.scope {
    %n = rw.neg %x
    %s = rw.add %n, %x
    rw.return(%s)
  }
  rw.return(%a, %b, %c)
}

// CHECK-LABEL: @dominance
// CHECK-NEXT: %0 = rw.neg %arg0
// CHECK: ^bb1:
// CHECK-NEXT: %1 = rw.abs %0
// CHECK: ^bb2:
// CHECK-NEXT: %2 = rw.abs %0
// CHECK-NEXT: "some.op"
// CHECK-NEXT: %3 = rw.neg %arg0
rw.func @dominance(%x: i32) {
  %a = rw.neg %x
  rw.if %a, ^left, ^right
^left:
  %b = rw.neg %x
  %c = rw.abs %b
  rw.return(%c)
^right:
  %d = rw.abs %a
  "some.op"() ({
    %e = rw.neg %x
    "some.end"(%e) : (i32) -> ()
  }) : () -> ()
  rw.return(%d)
}
