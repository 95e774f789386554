// RUN: opsmith-opt --foreign --load %S/port.td %s | FileCheck %s
// RUN: opsmith-opt --foreign --load %S/port.td %s --mlir-print-op-generic | opsmith-opt --foreign --load %S/port.td | FileCheck %s
// RUN: opsmith-opt --foreign --load %S/port.td %s | opsmith-opt --foreign --load %S/port.td --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC
// RUN: opsmith-opt --foreign --load %S/port.td %s 2>&1 | FileCheck %s --check-prefix=LEFT
// RUN: opsmith-opt --foreign --load %S/port.td %s --show-unenforced 2>&1 | FileCheck %s --check-prefix=LIST

// LEFT: note: 2 checks of `{{.*}}port.td` are not enforced, as they need code; --show-unenforced lists them
// LIST-NOT: note:
// LIST: not enforced: `custom<Nap>` in the format of `mill.rest`
// LIST: not enforced: the custom form of `mill.stop`
// LIST-NOT: not enforced

// CHECK-LABEL: @types
func.func @types(%a: i8, %s: !store.sack<2>, %t: tensor<2xf32>) {
  // CHECK-NEXT: mill.mix %arg0, %arg0 : i8
  %0 = mill.mix %a, %a : (i8, i8) -> i8
  // CHECK-NEXT: mill.sift %arg2, %arg0 : (tensor<2xf32>, i8) -> tensor<1xf32>
  %1 = mill.sift %t, %a : (tensor<2xf32>, i8) -> tensor<1xf32>
  // CHECK-NEXT: mill.fill %arg0, %arg1 : i8 into !store.sack<2> -> i8
  %2 = mill.fill %a, %s : i8 into !store.sack<2> -> i8
  // CHECK-NEXT: mill.take %arg2 : tensor<2xf32>
  // GENERIC: "mill.take"({{.*}}) : (tensor<2xf32>) -> f32
  %3 = mill.take %t : tensor<2xf32>
  // CHECK-NEXT: mill.pack %arg0, %3 : tuple<i8, f32>
  %4 = mill.pack %a, %3 : tuple<i8, f32>
  // CHECK-NEXT: mill.pack %arg0 : (i8) -> tuple<i8, f32>
  %5 = mill.pack %a : (i8) -> tuple<i8, f32>
  // CHECK-NEXT: mill.pair %arg0, %arg2 : i8, tensor<2xcomplex<f32>>
  %6 = mill.pair %a, %t : i8, tensor<2xcomplex<f32>>
  // CHECK-NEXT: mill.pair %arg0, %3 : (i8, f32) -> complex<f64>
  %7 = mill.pair %a, %3 : (i8, f32) -> complex<f64>
  return
}

// CHECK-LABEL: @attributes
// CHECK-SAME: {a = #mill.order<[1, ?, b, 0]>, b = #mill<"order" rest(0) batch(0)>, c = #mill.sieve<layers = 2>}
func.func @attributes() attributes {
    a = #mill.order<[1, ?, b, 0]>, b = #mill<"order" rest(0) batch(0)>, c = #mill.sieve<layers = 2, holes = []>} {
  // CHECK-NEXT: mill.set @top holes [1, 2] times 3, w4h0 [0:8:2, 1:3](speeds = [fast, slow], gaps = {{\[\[}}0, 1], [-2, 3]])
  // GENERIC: "mill.set"() <{gaps = dense<{{\[\[}}0, 1], [-2, 3]]> : tensor<2x2xi64>, height = 0 : i32, limits = array<i64: 8, 3>,
  // GENERIC-SAME: sieve = #mill.sieve<holes = [1, 2], layers = 3>, speeds = [#mill<speed fast>, #mill<speed slow>],
  // GENERIC-SAME: starts = array<i64: 0, 1>, stone = "top", strides = array<i64: 2, 1>, width = 4 : i32}>
  mill.set @top holes [1, 2] times 3, w4h0 [0:8:2, 1:3:1] (gaps = [[0, 1], [-2, 3]], speeds = [fast, #mill<speed slow>])
  // CHECK-NEXT: mill.set @"a b" holes [], w1h1 []()
  mill.set @"a b" holes [], w1h1 [] ()
  // What the syntax cannot hold is printed in the generic form.
  // CHECK-NEXT: "mill.set"() <{height = -1 : i32
  "mill.set"() <{stone = "s", sieve = #mill.sieve<>, width = 1 : i32, height = -1 : i32,
                 starts = array<i64>, limits = array<i64>, strides = array<i64>}> : () -> ()
  // CHECK-NEXT: "mill.set"() <{height = 1 : i32, limits = array<i64: 1>
  "mill.set"() <{stone = "s", sieve = #mill.sieve<>, width = 1 : i32, height = 1 : i32,
                 starts = array<i64>, limits = array<i64: 1>, strides = array<i64>}> : () -> ()
  // CHECK-NEXT: "mill.set"() <{gaps = dense<0> : tensor<4xi64>
  "mill.set"() <{stone = "s", sieve = #mill.sieve<>, width = 1 : i32, height = 1 : i32, gaps = dense<0> : tensor<4xi64>,
                 starts = array<i64>, limits = array<i64>, strides = array<i64>}> : () -> ()
  return
}

// CHECK-LABEL: @regions
func.func @regions(%t: tensor<2xf32>, %a: i8) {
  // CHECK-NEXT: mill.turn (%arg2 = %arg1) : i8 {
  // CHECK-NEXT:   yield %arg2 : i8
  // CHECK-NEXT: } do {
  // CHECK-NEXT:   %0 = mix %arg2, %arg2 : i8
  // CHECK-NEXT: }
  mill.turn (%x = %a) : i8 { yield %x : i8 } do { %0 = mix %x, %x : i8 }
  // CHECK-NEXT: "mill.turn"
  "mill.turn"(%a) ({ ^bb0(%x: i8): mill.yield }, { ^bb0(%y: i16): mill.yield }) : (i8) -> ()
  // CHECK: "mill.turn"
  "mill.turn"(%a) ({ ^bb0(%x: i16): mill.yield }, { ^bb0(%y: i16): mill.yield }) : (i8) -> ()
  // CHECK: mill.grind (%arg0 seed: %arg1) by mill.mix : tensor<2xf32>, i8{{$}}
  // GENERIC: "mill.grind"
  // GENERIC-NEXT: ^bb0(%[[A:.*]]: tensor<f32>, %[[B:.*]]: tensor<f32>):
  // GENERIC-NEXT: %[[C:.*]] = "mill.mix"(%[[A]], %[[B]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  // GENERIC-NEXT: "mill.yield"(%[[C]])
  mill.grind (%t seed: %a) by mill.mix : tensor<2xf32>, i8
  // The name would not say that the operands are swapped.
  // CHECK-NEXT: mill.grind (%arg0 seed: %arg1) : tensor<2xf32>, i8
  // CHECK-NEXT: with(%arg2: tensor<f32>, %arg3: tensor<f32>) {
  mill.grind (%t seed: %a) : tensor<2xf32>, i8 with(%x: tensor<f32>, %y: tensor<f32>) {
    %0 = mill.mix %y, %x : tensor<f32>
    mill.yield %0 : tensor<f32>
  }
  // CHECK: mill.grind (%arg0 seed: %arg1), (%arg1 seed: %arg1) : tensor<2xf32>, i8, i8, i8
  // CHECK-NEXT: with(%arg2: i1, %arg4: i2) (%arg3: i3, %arg5: i4) {
  // GENERIC: ^bb0(%{{.*}}: i1, %{{.*}}: i3, %{{.*}}: i2, %{{.*}}: i4):
  mill.grind (%t seed: %a), (%a seed: %a) : tensor<2xf32>, i8, i8, i8 with(%w: i1, %x: i2) (%y: i3, %z: i4) { mill.yield }
  return
}
