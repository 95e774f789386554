// RUN: opsmith-opt %s --canonicalize | FileCheck %s
// RUN: opsmith-opt %s --canonicalize --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=LOC
// RUN: opsmith-opt %s --rw-lower | FileCheck %s --check-prefix=LOWER

// CHECK-LABEL: @names
// CHECK-NEXT: %0 = rw.const 0
// CHECK-NEXT: %1 = rw.sub %arg0, %arg1
// CHECK-NEXT: rw.return(%arg0, %0, %1, %arg1)
// LOWER-LABEL: @names
// LOWER-NEXT: %0 = rw.neg %arg0
// LOWER-NEXT: %1 = rw.neg %0
rw.func @names(%x: i32, %y: i32) {
  %a = rw.neg %x
  %b = rw.neg %a
  %c = rw.sub %x, %x
  %d = rw.sub %x, %y
  %e = rw.sub %y, %c
  rw.return(%b, %c, %d, %e)
}

// CHECK-LABEL: @either
// CHECK-NEXT: %0 = rw.max %arg0, %arg1
// CHECK-NEXT: %1 = rw.min %0, %arg2
// CHECK-NEXT: rw.return(%arg0, %arg1, %arg0, %arg1, %1)
rw.func @either(%x: i32, %y: i32, %z: i32) {
  %m = rw.max %x, %y
  %a = rw.min %x, %m
  %b = rw.min %y, %m
  %c = rw.min %m, %x
  %d = rw.min %m, %y
  %e = rw.min %m, %z
  rw.return(%a, %b, %c, %d, %e)
}

// CHECK-LABEL: @constraints
// CHECK-NEXT: %0 = rw.sub %arg1, %arg0
// CHECK-NEXT: %1 = rw.sub %arg0, %arg1
// CHECK-NEXT: %2 = rw.neg %1
// CHECK-NEXT: rw.return(%0, %1, %2)
// LOC-LABEL: @constraints
// LOC-NEXT: rw.sub %arg1, %arg0 loc("flipped"("here":1:2))
rw.func @constraints(%x: i32, %y: i32) {
  %once = rw.sub %x, %y loc("here":1:2)
  %a = rw.neg %once
  %twice = rw.sub %x, %y
  %b = rw.neg %twice
  rw.return(%a, %twice, %b)
}

// CHECK-LABEL: @attributes
// CHECK-NEXT: %0 = rw.abs %arg0
// CHECK-NEXT: %1 = rw.shift %0 up 3 {note = "kept"}
// CHECK-NEXT: %2 = rw.shift %arg0 up 0{{$}}
// CHECK-NEXT: rw.return(%1, %2)
rw.func @attributes(%x: i32) {
  %a = rw.shift %x up 1
  %b = rw.shift %a up 2 {note = "kept"}
  %c = rw.shift %x down 0 {note = "dropped"}
  rw.return(%b, %c)
}

// The sum is too great, which Rust finds after `rw.abs` is built; the ways differ; the inner one has a note.
// CHECK-LABEL: @attributes_decline
// CHECK-NEXT: %0 = rw.shift %arg0 up 20
// CHECK-NEXT: %1 = rw.shift %0 up 20
// CHECK-NEXT: %2 = rw.shift %1 down 1 {note = "n"}
// CHECK-NEXT: %3 = rw.shift %2 down 1
// CHECK-NEXT: rw.return(%3)
rw.func @attributes_decline(%x: i32) {
  %a = rw.shift %x up 20
  %b = rw.shift %a up 20
  %c = rw.shift %b down 1 {note = "n"}
  %d = rw.shift %c down 1
  rw.return(%d)
}

// CHECK-LABEL: @lists
// CHECK-NEXT: %0 = rw.sum(%arg0, %arg1, %arg0)
// CHECK-NEXT: rw.return(%0)
rw.func @lists(%x: i32, %y: i32) {
  %a = rw.sum(%x)
  %b = rw.sum(%a, %y)
  %c = rw.sum(%b, %x)
  rw.return(%c)
}

// CHECK-LABEL: @results
// CHECK-NEXT: %0 = rw.min %arg0, %arg1
// CHECK-NEXT: %1:2 = rw.sort %arg1, %arg0
// CHECK-NEXT: %2 = rw.abs %1#0
// CHECK-NEXT: %3 = rw.max %arg1, %arg0
// CHECK-NEXT: %4 = rw.abs %3
// CHECK-NEXT: rw.return(%arg0, %arg0, %0, %2, %4, %1#1)
rw.func @results(%x: i32, %y: i32) {
  %a:2 = rw.sort %x, %x
  %b:2 = rw.sort %x, %y
  %c:2 = rw.sort %y, %x
  %d = rw.abs %c#0
  %e = rw.abs %c#1
  rw.return(%a#0, %a#1, %b#0, %d, %e, %c#1)
}

// CHECK-LABEL: @types
// CHECK-NEXT: %0 = rw.cast %arg0 : f32 to f64
// CHECK-NEXT: %1 = rw.cast %0 : f64 to i8
// CHECK-NEXT: %2 = rw.trip %arg1 : i8 to i16
// CHECK-NEXT: rw.use %1, %arg1, %2 :
rw.func @types(%x: f32, %y: i8) {
  %a = rw.trip %x : f32 to i8
  %b = rw.trip %y : i8 to i8
  %c = rw.trip %y : i8 to i16
  rw.use %a, %b, %c : i8, i8, i16
  rw.return()
}

// CHECK-LABEL: @rust
// CHECK-NEXT: %0 = rw.const -6
// CHECK-NEXT: rw.return(%0)
rw.func @rust() {
  %five = rw.const 5
  %a = rw.not %five
  rw.return(%a)
}

// The pattern that matches more ops wins, unless another has an added benefit.
// CHECK-LABEL: @benefits
// CHECK: rw.sub
// LOWER-LABEL: @benefits
// LOWER-NEXT: %0 = rw.neg %arg1
// LOWER-NEXT: %1 = rw.add %arg0, %0
// LOWER-NEXT: %2 = rw.add %arg0, %arg1
// LOWER-NEXT: %3 = rw.not %arg0
// LOWER-NEXT: rw.return(%1, %2, %3)
rw.func @benefits(%x: i32, %y: i32) {
  %negated = rw.neg %y
  %absolute = rw.abs %x
  %a = rw.sub %x, %y
  %b = rw.sub %x, %negated
  %c = rw.sub %absolute, %negated
  rw.return(%a, %b, %c)
}

// A new op copies the regions of the matched one, unless it then fails its verifier.
// CHECK-LABEL: @regions
// CHECK-NEXT: [[NEW:%.+]] = rw.each %arg0 : i32 {
// CHECK-NEXT: ^bb0([[X:%.+]]: i32):
// CHECK-NEXT: rw.use [[X]]
// CHECK: [[OLD:%.+]] = rw.each %arg1 : i8
// CHECK: rw.not [[OLD]]
rw.func @regions(%x: i32, %y: i8) {
  %fits = rw.each %x : i32 { ^bb0(%a: i32): rw.use %a : i32 }
  %a = rw.not %fits
  %other = rw.each %y : i8 { ^bb0(%b: i8): rw.use %b : i8 }
  %b = rw.not %other
  rw.return(%a, %b)
}
