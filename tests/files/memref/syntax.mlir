// RUN: opsmith-opt %s --allow-unregistered-dialect | FileCheck %s
// RUN: opsmith-opt %s --allow-unregistered-dialect --mlir-print-op-generic | opsmith-opt --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]> {alignment = 8 : i64}
// CHECK-NEXT: memref.global @arena : memref<64xi8> = uninitialized
// CHECK-NEXT: memref.global @elsewhere : memref<f32>
memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]> {alignment = 8}
memref.global @arena : memref<64xi8> = uninitialized
memref.global @elsewhere : memref<f32>

// CHECK-LABEL: func.func @scopes(
// CHECK-NEXT: %0 = memref.alloca_scope  -> (f32) {
// CHECK-NEXT: %alloca = memref.alloca() : memref<f32>
// CHECK-NEXT: %1 = memref.load %alloca[] {nontemporal = true} : memref<f32>
// CHECK-NEXT: memref.alloca_scope.return %1 : f32
// CHECK-NEXT: }
// CHECK-NEXT: memref.alloca_scope  {
// CHECK-NEXT: } {note}
// CHECK-NEXT: return
func.func @scopes() {
  %x = memref.alloca_scope -> f32 {
    %a = memref.alloca() : memref<f32>
    %x = memref.load %a[] {nontemporal = true} : memref<f32>
    memref.alloca_scope.return %x : f32
  }
  memref.alloca_scope {
  } {note}
  return
}

// CHECK-LABEL: func.func @accesses(
// CHECK-NEXT: memref.store %arg3, %arg0[%arg2] : memref<4xf32>
// CHECK-NEXT: memref.prefetch %arg0[%arg2], write, locality<2>, instr : memref<4xf32>
// CHECK-NEXT: %0 = memref.atomic_rmw maximumf %arg3, %arg0[%arg2] : (f32, memref<4xf32>) -> f32
// CHECK-NEXT: %1 = memref.generic_atomic_rmw %arg0[%arg2] : memref<4xf32> {
// CHECK-NEXT: ^bb0(%arg4: f32):
// CHECK-NEXT: memref.atomic_yield %arg3 : f32
// CHECK-NEXT: } {note}
// CHECK-NEXT: memref.dma_start %arg0[%arg2], %arg0[%arg2], %arg2, %arg1[] : memref<4xf32>, memref<4xf32>, memref<i32>
// CHECK-NEXT: memref.dma_start %arg0[%arg2], %arg0[%arg2], %arg2, %arg1[], %arg2, %arg2 : memref<4xf32>, memref<4xf32>, memref<i32>
// CHECK-NEXT: memref.dma_wait %arg1[], %arg2 : memref<i32>
// CHECK-NEXT: return
func.func @accesses(%m: memref<4xf32>, %t: memref<i32>, %i: index, %x: f32) {
  memref.store %x, %m[%i] {nontemporal = false} : memref<4xf32>
  memref.prefetch %m[%i], write, locality<2>, instr : memref<4xf32>
  %0 = memref.atomic_rmw maximumf %x, %m[%i] : (f32, memref<4xf32>) -> f32
  %1 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %x : f32
  } {note}
  memref.dma_start %m[%i], %m[%i], %i, %t[] : memref<4xf32>, memref<4xf32>, memref<i32>
  memref.dma_start %m[%i], %m[%i], %i, %t[], %i, %i : memref<4xf32>, memref<4xf32>, memref<i32>
  memref.dma_wait %t[], %i : memref<i32>
  return
}

// CHECK-LABEL: func.func @attributes_in_written_syntax(
// CHECK-NEXT: memref.prefetch %arg0[], read, locality<0>, data {note} : memref<f32>
// CHECK-NEXT: memref.dma_start %arg0[], %arg0[], %arg1, %arg0[] {note} : memref<f32>, memref<f32>, memref<f32>
// CHECK-NEXT: return
func.func @attributes_in_written_syntax(%m: memref<f32>, %i: index) {
  memref.prefetch %m[], read, locality<0>, data {note} : memref<f32>
  memref.dma_start %m[], %m[], %i, %m[] {note} : memref<f32>, memref<f32>, memref<f32>
  return
}

// CHECK-LABEL: func.func @views(
// CHECK-NEXT: %cast = memref.cast %arg0 : memref<4x6xi8> to memref<*xi8>
// CHECK-NEXT: %memspacecast = memref.memory_space_cast %arg0 : memref<4x6xi8> to memref<4x6xi8, 2>
// CHECK-NEXT: %subview = memref.subview %arg0[%arg2, 5] [1, 3] [1, -2] : memref<4x6xi8> to memref<3xi8, strided<[-2], offset: ?>>
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %cast to offset: [%arg2], sizes: [2], strides: [3] : memref<*xi8> to memref<2xi8, strided<[3], offset: ?>>
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 {{\[}}[0, 1]] : memref<4x6xi8> into memref<24xi8>
// CHECK-NEXT: %expand_shape = memref.expand_shape %subview {{\[}}[0, 1]] output_shape [1, 3] : memref<3xi8, strided<[-2], offset: ?>> into memref<1x3xi8, strided<[-6, -2], offset: ?>>
// CHECK-NEXT: %reshape = memref.reshape %arg0(%arg1) : (memref<4x6xi8>, memref<1xindex>) -> memref<?xi8>
// CHECK-NEXT: %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<4x6xi8> to memref<6x4xi8, strided<[1, 6]>>
// CHECK-NEXT: %view = memref.view %collapse_shape[%arg2][%arg2] : memref<24xi8> to memref<?xf32>
// CHECK-NEXT: return
func.func @views(%m: memref<4x6xi8>, %s: memref<1xindex>, %i: index) {
  %0 = memref.cast %m : memref<4x6xi8> to memref<*xi8>
  %1 = memref.memory_space_cast %m : memref<4x6xi8> to memref<4x6xi8, 2>
  %2 = memref.subview %m[%i, 5] [1, 3] [1, -2] : memref<4x6xi8> to memref<3xi8, strided<[-2], offset: ?>>
  %3 = memref.reinterpret_cast %0 to offset: [%i], sizes: [2], strides: [3] : memref<*xi8> to memref<2xi8, strided<[3], offset: ?>>
  %4 = memref.collapse_shape %m [[0, 1]] : memref<4x6xi8> into memref<24xi8>
  %5 = memref.expand_shape %2 [[0, 1]] output_shape [1, 3] : memref<3xi8, strided<[-2], offset: ?>> into memref<1x3xi8, strided<[-6, -2], offset: ?>>
  %6 = memref.reshape %m(%s) : (memref<4x6xi8>, memref<1xindex>) -> memref<?xi8>
  %7 = memref.transpose %m (i, j) -> (j, i) : memref<4x6xi8> to memref<6x4xi8, strided<[1, 6]>>
  %8 = memref.view %4[%i][%i] : memref<24xi8> to memref<?xf32>
  return
}

// CHECK-LABEL: func.func @queries(
// CHECK-NEXT: %dim = memref.dim {note} %arg0, %arg1 : memref<4x?xi8>
// CHECK-NEXT: %0 = memref.rank %arg0 : memref<4x?xi8>
// CHECK-NEXT: %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<4x?xi8> -> memref<i8>, index, index, index, index, index
// CHECK-NEXT: %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<4x?xi8> -> index
// CHECK-NEXT: %assume_align = memref.assume_alignment %arg0, 64 : memref<4x?xi8>
// CHECK-NEXT: %1:2 = memref.distinct_objects %arg0, %assume_align : memref<4x?xi8>, memref<4x?xi8>
// CHECK-NEXT: return
func.func @queries(%m: memref<4x?xi8>, %i: index) {
  %0 = memref.dim {note} %m, %i : memref<4x?xi8>
  %1 = memref.rank %m : memref<4x?xi8>
  %2:6 = memref.extract_strided_metadata %m : memref<4x?xi8> -> memref<i8>, index, index, index, index, index
  %3 = memref.extract_aligned_pointer_as_index %m : memref<4x?xi8> -> index
  %4 = memref.assume_alignment %m, 64 : memref<4x?xi8>
  %5:2 = memref.distinct_objects %m, %4 : memref<4x?xi8>, memref<4x?xi8>
  return
}
