// RUN: opsmith-opt %s --loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: @nest
// CHECK-NEXT: %0 = rw.const 2
// CHECK-NEXT: %1 = rw.div %arg0, %0
// CHECK-NEXT: %2 = rw.scope {
// CHECK: rw.loop {
// CHECK-NEXT: %3 = rw.load %arg1
// CHECK-NEXT: %4 = rw.add %3, %2
// CHECK-NEXT: rw.loop {
// CHECK-NEXT: %5 = rw.div %0, %arg0
// CHECK-NEXT: rw.use %4, %5 :
rw.func @nest(%x: i32, %cell: index) {
  rw.loop {
    %read = rw.load %cell
    rw.loop {
      %two = rw.const 2
      %half = rw.div %x, %two
      %risky = rw.div %two, %x
      %scoped = rw.scope {
        %n = rw.neg %half
        rw.return(%n)
      }
      %sum = rw.add %read, %scoped
      rw.use %sum, %risky : i32, i32
      rw.return()
    }
    rw.return()
  }
  rw.return()
}
