// RUN: opsmith-opt %s | FileCheck %s
// RUN: opsmith-opt %s --mlir-print-op-generic | opsmith-opt | FileCheck %s

// CHECK: syntax.func private @declared(i1 {x.a}, f32) -> (i8 {x.b = 1 : i64}) attributes {x.c}
syntax.func private @declared(i1 {x.a}, f32) -> (i8 {x.b = 1}) attributes {x.c}
// CHECK-NEXT: syntax.func @"higher order"() -> (() -> ()){{$}}
syntax.func @"higher order"() -> (() -> ())

// CHECK-NEXT: syntax.func @defined(%arg0: index {x.a}, %arg1: index) -> index {
syntax.func @defined(%i: index {x.a}, %n: index) -> (index) {
  // CHECK-NEXT: index[%arg0 + symbol(%arg1) * 2, %arg0 floordiv 4] {x.d}
  syntax.index[%i + 2 * symbol(%n), %i floordiv 4] {x.d}
  // The prefix is left out only directly inside the function.
  // CHECK-NEXT: let (%arg2 = %arg0) -> index {
  // CHECK-NEXT:   syntax.index[%arg2]
  // CHECK-NEXT: } {x.e}
  let (%j = %i) -> index { syntax.index[%j] } {x.e}
  // CHECK-NEXT: island {
  // CHECK-NEXT:   %1 = builtin.unrealized_conversion_cast to i1
  // CHECK-NEXT: }
  island { %i = builtin.unrealized_conversion_cast to i1 }
  // CHECK-NEXT: jump ^bb1(%arg1 : index)
  jump ^exit(%n : index)
// CHECK-NEXT: ^bb1(%0: index):  // pred: ^bb0
^exit(%r: index):
  // CHECK-NEXT: yield %0 : index
  yield %r : index
}
