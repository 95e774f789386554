// RUN: opsmith-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'memref.alloc' op symbol operand count does not equal memref symbol count: expected 2, got 0}}
  %0 = memref.alloc() : memref<4xf32, strided<[?], offset: ?>>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{'memref.alloca' op symbol operand count does not equal memref symbol count: expected 0, got 1}}
  %0 = memref.alloca()[%i] : memref<4xf32>
  return
}

// -----

// expected-error @below {{'memref.alloca' op requires an ancestor op with AutomaticAllocationScope trait}}
%0 = memref.alloca() : memref<f32>

// -----

func.func @f(%m: memref<4xf32, strided<[2]>>) {
  // expected-error @below {{unsupported layout for source memref type 'memref<4xf32, strided<[2]>>'}}
  %0 = memref.realloc %m : memref<4xf32, strided<[2]>> to memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{unsupported layout for result memref type 'memref<8xf32, strided<[2]>>'}}
  %0 = memref.realloc %m : memref<4xf32> to memref<8xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{different memory spaces specified for source memref type 'memref<4xf32>' and result memref type 'memref<8xf32, 1>'}}
  %0 = memref.realloc %m : memref<4xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{different element types specified for source memref type 'memref<4xf32>' and result memref type 'memref<8xi32>'}}
  %0 = memref.realloc %m : memref<4xf32> to memref<8xi32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{missing dimension operand for result type 'memref<?xf32>'}}
  %0 = memref.realloc %m : memref<4xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{unnecessary dimension operand for result type 'memref<8xf32>'}}
  %0 = memref.realloc %m(%i) : memref<4xf32> to memref<8xf32>
  return
}

// -----

// expected-error @below {{custom op 'memref.global' type should be static shaped memref, but got 'memref<?xf32>'}}
memref.global @g : memref<?xf32>

// -----

// expected-error @below {{custom op 'memref.global' initial value should be a unit or elements attribute}}
memref.global @g : memref<2xf32> = "text"

// -----

// expected-error @below {{'memref.global' op type should be static shaped memref, but got 'memref<?xf32>'}}
"memref.global"() <{sym_name = "g", type = memref<?xf32>}> : () -> ()

// -----

// expected-error @below {{'memref.global' op initial value should be a unit or elements attribute, but got 1.000000e+00 : f32}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = 1.0 : f32}> : () -> ()

// -----

// expected-error @below {{'memref.global' op initial value should be a tensor, but got 'vector<2xf32>'}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1.0> : vector<2xf32>}> : () -> ()

// -----

// expected-error @below {{'memref.global' op initial value element expected to be of type 'f32', but was of type 'i8'}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1> : tensor<2xi8>}> : () -> ()

// -----

// expected-error @below {{'memref.global' op initial value shape expected to be that of 'memref<2xf32>' but was that of 'tensor<3x1xf32>'}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1.0> : tensor<3x1xf32>}> : () -> ()

// -----

// expected-error @below {{'memref.get_global' op 'absent' does not reference a valid global memref}}
%0 = memref.get_global @absent : memref<f32>

// -----

memref.global @g : memref<2xf32>
// expected-error @below {{'memref.get_global' op result type 'memref<3xf32>' does not match type 'memref<2xf32>' of the global memref @g}}
%0 = memref.get_global @g : memref<3xf32>

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{'memref.load' op incorrect number of indices for load, expected 1 but got 0}}
  %0 = memref.load %m[] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %x: f32) {
  // expected-error @below {{'memref.store' op store index operand count not equal to memref rank}}
  memref.store %x, %m[] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{'memref.prefetch' op too few indices}}
  memref.prefetch %m[], read, locality<0>, data : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @below {{custom op 'memref.prefetch' expected 'write' or 'read'}}
  memref.prefetch %m[], peek, locality<0>, data : memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @below {{custom op 'memref.prefetch' expected 'data' or 'instr'}}
  memref.prefetch %m[], read, locality<0>, code : memref<f32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %x: f32) {
  // expected-error @below {{'memref.atomic_rmw' op expects the number of subscripts to be equal to memref rank}}
  %0 = memref.atomic_rmw addf %x, %m[] : (f32, memref<4xf32>) -> f32
  return
}

// -----

func.func @f(%m: memref<f32>, %x: f32) {
  // expected-error @below {{'memref.atomic_rmw' op with kind 'xori' expects an integer type}}
  %0 = memref.atomic_rmw xori %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @f(%m: memref<i8>, %x: i8) {
  // expected-error @below {{'memref.atomic_rmw' op with kind 'mulf' expects a floating-point type}}
  %0 = memref.atomic_rmw mulf %x, %m[] : (i8, memref<i8>) -> i8
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @below {{'memref.generic_atomic_rmw' op expected single number of entry block arguments}}
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  }
  return
}

// -----

func.func @f(%m: memref<f32>, %x: f32) {
  // expected-error @below {{'memref.generic_atomic_rmw' op expected block argument of the same type result type}}
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: i8):
    memref.atomic_yield %x : f32
  }
  return
}

// -----

func.func @f(%m: memref<f32>) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    // expected-error @below {{body of 'memref.generic_atomic_rmw' should contain only operations with no side effects}}
    %1 = memref.load %m[] : memref<f32>
    memref.atomic_yield %1 : f32
  }
  return
}

// -----

func.func @f(%m: memref<f32>, %x: i8) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    // expected-error @below {{'memref.atomic_yield' op types mismatch between yield op: 'i8' and its parent: 'f32'}}
    memref.atomic_yield %x : i8
  }
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @below {{'memref.dma_start' op expected at least 4 operands}}
  "memref.dma_start"(%m, %m) : (memref<f32>, memref<f32>) -> ()
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index) {
  // expected-error @below {{'memref.dma_start' op expected source to be of memref type}}
  memref.dma_start %i[], %m[], %i, %m[] : index, memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>, %t: memref<2xi32>, %i: index) {
  // expected-error @below {{'memref.dma_start' op expected at least 5 operands}}
  memref.dma_start %m[], %m[], %i, %t[] : memref<f32>, memref<f32>, memref<2xi32>
  return
}

// -----

func.func @f(%m: memref<f32>, %t: memref<2xi32>, %i: index) {
  // expected-error @below {{'memref.dma_start' op incorrect number of operands}}
  memref.dma_start %m[], %m[], %i, %t[%i, %i] : memref<f32>, memref<f32>, memref<2xi32>
  return
}

// -----

func.func @f(%m: memref<f32>, %t: memref<2xf32>, %i: index) {
  // expected-error @below {{'memref.dma_start' op expected source indices to be of index type}}
  memref.dma_start %t[], %m[], %i, %m[%i] : memref<2xf32>, memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @below {{'memref.dma_start' op expected num elements to be of index type}}
  "memref.dma_start"(%m, %m, %m, %m) : (memref<f32>, memref<f32>, memref<f32>, memref<f32>) -> ()
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index) {
  // expected-error @below {{'memref.dma_start' op expected stride and num elements per stride to be of type index}}
  "memref.dma_start"(%m, %m, %i, %m, %i, %m) : (memref<f32>, memref<f32>, index, memref<f32>, index, memref<f32>) -> ()
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index) {
  // expected-error @below {{custom op 'memref.dma_start' expected two stride related operands}}
  memref.dma_start %m[], %m[], %i, %m[], %i : memref<f32>, memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>, %i: index) {
  // expected-error @below {{custom op 'memref.dma_start' fewer/more types expected}}
  memref.dma_start %m[], %m[], %i, %m[] : memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%t: memref<2xi32>, %i: index) {
  // expected-error @below {{'memref.dma_wait' op expected tagIndices to have the same number of elements as the tagMemRef rank, expected 1, but got 0}}
  memref.dma_wait %t[], %i : memref<2xi32>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @below {{'memref.assume_alignment' op alignment must be power of 2}}
  %0 = memref.assume_alignment %m, 12 : memref<f32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{'memref.distinct_objects' op expected at least one operand}}
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @f(%m: memref<2xf32>) {
  // expected-error @below {{'memref.distinct_objects' op operand types and result types must match}}
  %0 = "memref.distinct_objects"(%m) : (memref<2xf32>) -> memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>) {
  // expected-error @below {{'memref.extract_strided_metadata' op inferred type(s) 'memref<f32>', 'index', 'index', 'index' are incompatible with return type(s) of operation 'memref<f32>', 'index'}}
  %0:2 = memref.extract_strided_metadata %m : memref<2xf32> -> memref<f32>, index
  return
}
