// RUN: opsmith-opt --load %S/mini.td --allow-unregistered-dialect %s | FileCheck %s
// RUN: opsmith-opt --load %S/mini.td --allow-unregistered-dialect %s --mlir-print-op-generic | opsmith-opt --load %S/mini.td --allow-unregistered-dialect | FileCheck %s

// CHECK: mini.func private @twice(i32) -> i32
mini.func private @twice(i32) -> i32

// CHECK-LABEL: mini.func @sum(%arg0: memref<8x?xi32>, %arg1: index) -> i32 {
mini.func @sum(%buffer: memref<8x?xi32>, %count: index) -> i32 {
  // CHECK-NEXT: %0 = constant 0 : index
  %start = constant 0 : index
  // CHECK-NEXT: %1 = constant 0 : i32
  %zero = constant 0 : i32
  // CHECK-NEXT: %2 = for %arg2 = %0 to %arg1 by 2 with (%arg3 = %1) -> i32 {
  %total = for %i = %start to %count by 2 with (%sum = %zero) -> (i32) {
    // CHECK-NEXT: = mini.load cached %arg0[%arg2 mod 8, symbol(%arg1) - 1] : memref<8x?xi32>
    %x = mini.load cached %buffer[%i mod 8, symbol(%count) - 1] : memref<8x?xi32>
    // CHECK-NEXT: = mini.add %arg3, %{{.*}} : i32
    %next = mini.add %sum, %x : (i32, i32) -> i32
    mini.yield %next : i32
  }
  // CHECK:      for %arg2 = %0 to %arg1 {
  // CHECK-NEXT:   mini.store %2, %arg0[3, %arg2] : memref<8x?xi32>
  // CHECK-NEXT: }
  for %i = %start to %count by 1 {
    mini.store %total, %buffer[3, %i] : memref<8x?xi32>
    mini.yield
  }
  // CHECK-NEXT: %3 = while (%arg2 = %1) : (i32) -> i32 {
  %power = while (%n = %zero) : (i32) -> i32 {
    // CHECK-NEXT: = mini.less %arg2, %2 : (i32, i32) -> i1
    %more = mini.less %n, %total : (i32, i32) -> i1
    mini.continue_if %more with %n : i32
  // CHECK: } do(%arg2) {
  } do(%n) {
    %next = mini.call @twice(%n) : (i32) -> i32
    mini.yield %next : i32
  }
  return %power : i32
}

// What the custom form cannot say is printed in the generic form.
// CHECK-LABEL: mini.func @zip
mini.func @zip(%x: i32) {
  // CHECK-NEXT: zip(%arg0) : i32
  %0 = "mini.zip"(%x) : (i32) -> i32
  // CHECK-NEXT: "mini.zip"(%arg0) : (i32) -> i64
  %1 = "mini.zip"(%x) : (i32) -> i64
  return
}
