// RUN: opsmith-opt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @constant_size(
// CHECK-NEXT: %alloc = memref.alloc(%arg0) {alignment = 16 : i64} : memref<3x?xf32>
// CHECK-NEXT: %cast = memref.cast %alloc : memref<3x?xf32> to memref<?x?xf32>
// CHECK-NEXT: return %cast : memref<?x?xf32>
func.func @constant_size(%n: index) -> memref<?x?xf32> {
  %c = arith.constant 3 : index
  %0 = memref.alloc(%c, %n) {alignment = 16} : memref<?x?xf32>
  return %0 : memref<?x?xf32>
}

// CHECK-LABEL: func.func @negative_size_stays(
// CHECK-NEXT: %c-3 = arith.constant -3 : index
// CHECK-NEXT: %alloca = memref.alloca(%c-3) : memref<?xf32>
// CHECK-NEXT: return %alloca : memref<?xf32>
func.func @negative_size_stays() -> memref<?xf32> {
  %c = arith.constant -3 : index
  %0 = memref.alloca(%c) : memref<?xf32>
  return %0 : memref<?xf32>
}

// CHECK-LABEL: func.func @never_read(
// CHECK-NEXT: return
func.func @never_read(%x: f32) {
  %0 = memref.alloc() : memref<f32>
  memref.store %x, %0[] : memref<f32>
  memref.dealloc %0 : memref<f32>
  return
}

// CHECK-LABEL: func.func @stored_elsewhere(
// CHECK-NEXT: %alloc = memref.alloc() : memref<f32>
// CHECK-NEXT: memref.store %alloc, %arg0[] : memref<memref<f32>>
// CHECK-NEXT: return
func.func @stored_elsewhere(%box: memref<memref<f32>>) {
  %0 = memref.alloc() : memref<f32>
  memref.store %0, %box[] : memref<memref<f32>>
  return
}

// The old buffer is still freed.
// CHECK-LABEL: func.func @realloc_never_read(
// CHECK-NEXT: memref.dealloc %arg0 : memref<2xf32>
// CHECK-NEXT: return
func.func @realloc_never_read(%m: memref<2xf32>) {
  %0 = memref.realloc %m : memref<2xf32> to memref<4xf32>
  memref.dealloc %0 : memref<4xf32>
  return
}

// CHECK-LABEL: func.func @access_through_cast(
// CHECK-NEXT: %0 = memref.load %arg0[%arg1] : memref<4xf32>
// CHECK-NEXT: memref.store %0, %arg0[%arg1] : memref<4xf32>
// CHECK-NEXT: %1 = memref.atomic_rmw addf %0, %arg0[%arg1] : (f32, memref<4xf32>) -> f32
// CHECK-NEXT: memref.prefetch %arg0[%arg1], read, locality<0>, data : memref<4xf32>
// CHECK-NEXT: memref.dma_start %arg0[%arg1], %arg0[%arg1], %arg1, %arg0[%arg1] : memref<4xf32>, memref<4xf32>, memref<4xf32>
// CHECK-NEXT: memref.dma_wait %arg0[%arg1], %arg1 : memref<4xf32>
// CHECK-NEXT: memref.dealloc %arg0 : memref<4xf32>
// CHECK-NEXT: return
func.func @access_through_cast(%m: memref<4xf32>, %i: index) {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.load %0[%i] : memref<?xf32>
  memref.store %1, %0[%i] : memref<?xf32>
  %2 = memref.atomic_rmw addf %1, %0[%i] : (f32, memref<?xf32>) -> f32
  memref.prefetch %0[%i], read, locality<0>, data : memref<?xf32>
  memref.dma_start %0[%i], %0[%i], %i, %0[%i] : memref<?xf32>, memref<?xf32>, memref<?xf32>
  memref.dma_wait %0[%i], %i : memref<?xf32>
  memref.dealloc %0 : memref<?xf32>
  return
}

// CHECK-LABEL: func.func @stored_cast_stays(
// CHECK-NEXT: %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
// CHECK-NEXT: memref.store %cast, %arg1[] : memref<memref<?xf32>>
// CHECK-NEXT: return
func.func @stored_cast_stays(%m: memref<4xf32>, %box: memref<memref<?xf32>>) {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  memref.store %0, %box[] : memref<memref<?xf32>>
  return
}

// CHECK-LABEL: func.func @copy_through_cast(
// CHECK-NEXT: memref.copy %arg0, %arg1 : memref<4xf32> to memref<?xf32>
// CHECK-NEXT: return
func.func @copy_through_cast(%a: memref<4xf32>, %b: memref<?xf32>) {
  %0 = memref.cast %a : memref<4xf32> to memref<?xf32>
  memref.copy %0, %b : memref<?xf32> to memref<?xf32>
  return
}

// CHECK-LABEL: func.func @copy_of_unequal_sizes(
// CHECK-NEXT: %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
// CHECK-NEXT: memref.copy %cast, %arg1 : memref<?xf32> to memref<5xf32>
// CHECK-NEXT: return
func.func @copy_of_unequal_sizes(%a: memref<4xf32>, %b: memref<5xf32>) {
  %0 = memref.cast %a : memref<4xf32> to memref<?xf32>
  memref.copy %0, %b : memref<?xf32> to memref<5xf32>
  return
}

// CHECK-LABEL: func.func @idle_copies(
// CHECK-NEXT: return
func.func @idle_copies(%a: memref<0xf32>, %b: memref<?xf32>) {
  memref.copy %a, %b : memref<0xf32> to memref<?xf32>
  memref.copy %b, %b : memref<?xf32> to memref<?xf32>
  return
}

// CHECK-LABEL: func.func @scope_without_allocation(
// CHECK-NEXT: %0 = memref.load %arg0[] : memref<f32>
// CHECK-NEXT: "some.use"(%0) : (f32) -> ()
// CHECK-NEXT: return
func.func @scope_without_allocation(%m: memref<f32>) {
  %0 = memref.alloca_scope -> f32 {
    %1 = memref.load %m[] : memref<f32>
    memref.alloca_scope.return %1 : f32
  }
  "some.use"(%0) : (f32) -> ()
  return
}

// CHECK-LABEL: func.func @scope_that_frees_early(
// CHECK-NEXT: memref.alloca_scope  {
// CHECK-NEXT: %alloca = memref.alloca() : memref<f32>
// CHECK-NEXT: "some.use"(%alloca) : (memref<f32>) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: "some.call"() : () -> ()
// CHECK-NEXT: return
func.func @scope_that_frees_early() {
  memref.alloca_scope {
    %0 = memref.alloca() : memref<f32>
    "some.use"(%0) : (memref<f32>) -> ()
  }
  "some.call"() : () -> ()
  return
}

// CHECK-LABEL: func.func @scope_at_the_end(
// CHECK-NEXT: %alloca = memref.alloca() : memref<f32>
// CHECK-NEXT: "some.use"(%alloca) : (memref<f32>) -> ()
// CHECK-NEXT: return
func.func @scope_at_the_end() {
  memref.alloca_scope {
    %0 = memref.alloca() : memref<f32>
    "some.use"(%0) : (memref<f32>) -> ()
  }
  return
}

// CHECK-LABEL: func.func @sizes(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: return %c2, %arg2, %arg1, %c3 : index, index, index, index
func.func @sizes(%m: memref<2x?x?xi8>, %n: index, %k: index) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc(%n, %k) : memref<?x?xi8>
  %s = memref.subview %m[0, 0, 0] [1, %n, %k] [1, 1, 1] : memref<2x?x?xi8> to memref<?x?xi8, strided<[?, 1]>>
  %0 = memref.dim %m, %c0 : memref<2x?x?xi8>
  %1 = memref.dim %a, %c1 : memref<?x?xi8>
  %2 = memref.dim %s, %c0 : memref<?x?xi8, strided<[?, 1]>>
  %3 = memref.rank %m : memref<2x?x?xi8>
  return %0, %1, %2, %3 : index, index, index, index
}

// CHECK-LABEL: func.func @size_out_of_range(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %dim = memref.dim %arg0, %c1 : memref<2xi8>
// CHECK-NEXT: return %dim : index
func.func @size_out_of_range(%m: memref<2xi8>) -> index {
  %c = arith.constant 1 : index
  %0 = memref.dim %m, %c : memref<2xi8>
  return %0 : index
}

// CHECK-LABEL: func.func @size_through_casts(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %cast = memref.cast %arg0 : memref<2xi8> to memref<*xi8>
// CHECK-NEXT: %dim = memref.dim %cast, %c0 : memref<*xi8>
// CHECK-NEXT: return %c2, %dim : index, index
func.func @size_through_casts(%m: memref<2xi8>) -> (index, index) {
  %c = arith.constant 0 : index
  %a = memref.cast %m : memref<2xi8> to memref<?xi8>
  %b = memref.cast %m : memref<2xi8> to memref<*xi8>
  %0 = memref.dim %a, %c : memref<?xi8>
  %1 = memref.dim %b, %c : memref<*xi8>
  return %0, %1 : index, index
}

// The size is read before the shape is overwritten.
// CHECK-LABEL: func.func @size_of_reshape(
// CHECK-NEXT: %0 = memref.load %arg1[%arg2] : memref<?xi32>
// CHECK-NEXT: %1 = arith.index_cast %0 : i32 to index
// CHECK-NEXT: memref.store %arg3, %arg1[%arg2] : memref<?xi32>
// CHECK-NEXT: return %1 : index
func.func @size_of_reshape(%m: memref<?xi8>, %s: memref<?xi32>, %i: index, %x: i32) -> index {
  %0 = memref.reshape %m(%s) : (memref<?xi8>, memref<?xi32>) -> memref<*xi8>
  memref.store %x, %s[%i] : memref<?xi32>
  %1 = memref.dim %0, %i : memref<*xi8>
  return %1 : index
}

// CHECK-LABEL: func.func @metadata(
// CHECK-NEXT: %c7 = arith.constant 7 : index
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<?xi8, strided<[2], offset: ?>> -> memref<i8>, index, index, index
// CHECK-NEXT: return %offset, %c7, %c2 : index, index, index
func.func @metadata(%m: memref<?xi8, strided<[2], offset: ?>>) -> (index, index, index) {
  %c = memref.cast %m : memref<?xi8, strided<[2], offset: ?>> to memref<7xi8, strided<[?], offset: ?>>
  %0:4 = memref.extract_strided_metadata %c : memref<7xi8, strided<[?], offset: ?>> -> memref<i8>, index, index, index
  return %0#1, %0#2, %0#3 : index, index, index
}

// CHECK-LABEL: func.func @repeated_promise(
// CHECK-NEXT: %assume_align = memref.assume_alignment %arg0, 8 : memref<i8>
// CHECK-NEXT: return %assume_align : memref<i8>
func.func @repeated_promise(%m: memref<i8>) -> memref<i8> {
  %0 = memref.assume_alignment %m, 8 : memref<i8>
  %1 = memref.assume_alignment %0, 8 : memref<i8>
  return %1 : memref<i8>
}
