// RUN: opsmith-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{operand count and affine map dimension and symbol count must match}}
  "affine.apply"() <{map = affine_map<(i) -> (i)>}> : () -> index
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{mapping must produce one value}}
  affine.apply affine_map<() -> (1, 2)>()
  return
}

// -----

func.func @f(%m: memref<4xindex>) {
  affine.for %i = 0 to 4 {
    %j = affine.apply affine_map<()[s] -> (s * s)>()[%i]
    // expected-error @+1 {{operand cannot be used as a dimension id}}
    affine.store %j, %m[%j] : memref<4xindex>
  }
  return
}

// -----

// expected-error @+1 {{expected step to be a positive integer, got 0}}
affine.for %i = 0 to 4 step 0 {}

// -----

// expected-error @+1 {{expected step to be a positive integer, got -2}}
"affine.for"() <{lowerBoundMap = affine_map<() -> (4)>, upperBoundMap = affine_map<() -> (0)>, step = -2 : index,
                 operandSegmentSizes = array<i32: 0, 0, 0>}> ({
^bb0(%i: index):
  affine.yield
}) : () -> ()

// -----

// expected-error @+1 {{expected step to be a positive integer, got -9223372036854775808}}
affine.parallel (%i, %j) = (0, 0) to (4, 4) step (1, -9223372036854775807 - 1) {}

// -----

func.func @f() {
  // expected-error @+1 {{symbol operand count and affine map symbol count must match}}
  affine.apply affine_map<()[s] -> (s)>()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{affine map expect at least one result}}
  affine.max affine_map<() -> ()>()
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{should return an index for each basis element and up to one extra index}}
    affine.delinearize_index %i into (2, 3) : index
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{no basis element may be statically non-positive}}
    affine.delinearize_index %i into (0) : index
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{should be passed a basis element for each index except possibly the first}}
    affine.linearize_index [%i, %i] by () : index
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{mismatch between dynamic and static basis}}
    "affine.delinearize_index"(%i, %i) <{static_basis = array<i64: 2>}> : (index, index) -> index
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{operand cannot be used as a symbol}}
    affine.for %j = 0 to %i {}
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %j = arith.addi %i, %i : index
    // expected-error @+1 {{operand cannot be used as a dimension id}}
    affine.load %m[%j] : memref<4xf32>
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{requires 'min' prefix}}
  affine.for %j = 0 to affine_map<() -> (1, 2)>() {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected step to be a positive integer, got -1}}
  affine.for %j = 0 to 4 step -1 {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected lower bound map to have at least one result}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> ()>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({ ^bb0(%j: index): affine.yield }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expects 1 operands for 'lowerBound', but got 0}}
  "affine.for"() <{lowerBoundMap = affine_map<(i) -> (i)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({ ^bb0(%j: index): affine.yield }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected body to have a single index argument for the induction variable}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({ ^bb0(%j: i32): affine.yield }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{and upper bound (2), and the number of steps (1) must all match}}
  affine.parallel (%j) = (0) to (1, 2) {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected lower bounds map to have 2 results}}
  "affine.parallel"() <{lowerBoundsGroups = dense<2> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>, reductions = [], steps = [1]}> ({ ^bb0(%j: index): affine.yield }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{a reduction must be specified for each output}}
  "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>, reductions = [0], steps = [1]}> ({ ^bb0(%j: index): affine.yield }) : () -> ()
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{result type cannot match reduction attribute}}
  affine.parallel (%j) = (0) to (1) reduce ("addi") -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{steps must be constant integers}}
    affine.parallel (%j) = (0) to (1) step (%i) {}
  }
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{operand count and condition integer set dimension and symbol count must match}}
    "affine.if"(%i) <{condition = affine_set<() : ()>}> ({ affine.yield }, {}) : (index) -> ()
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expects parent op to be one of 'affine.for, affine.if, affine.parallel'}}
  "some.op"() ({ affine.yield }) : () -> ()
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{parent of yield must have same number of results as the yield operands}}
  affine.parallel () = () to () { affine.yield %x : f32 }
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{types mismatch between yield op and its parent}}
  affine.parallel () = () to () reduce ("addi") -> i8 { affine.yield %x : f32 }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{affine map num results must equal memref rank}}
  affine.load %m[] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expects as many subscripts as affine map inputs}}
  "affine.load"(%m) <{map = affine_map<(i) -> (i)>}> : (memref<4xf32>) -> f32
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{result type must match element type of memref}}
  "affine.load"(%m) <{map = affine_map<() -> (0)>}> : (memref<4xf32>) -> i8
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{value to store must have the same type as memref element type}}
    "affine.store"(%i, %m) <{map = affine_map<() -> (0)>}> : (index, memref<4xf32>) -> ()
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{requires memref and vector types of the same elemental type}}
  affine.vector_load %m[0] : memref<4xf32>, vector<2xi8>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expected 'data' or 'instr'}}
  affine.prefetch %m[0], read, locality<0>, code : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %j = arith.addi %i, %i : index
    // expected-error @+1 {{index must be a valid dimension or symbol identifier}}
    affine.dma_wait %m[%j], %i : memref<4xf32>
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{incorrect number of operands}}
    affine.dma_start %m[0], %m[1], %m[2], %i, %i : memref<4xf32>, memref<4xf32>, memref<4xf32>
  }
  return
}

// -----

func.func @f(%x: f32) {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{expected DMA tag to be of memref type}}
    affine.dma_wait %x[], %i : f32
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{requires an affine map attribute 'tag_map'}}
    "affine.dma_wait"(%m, %i) : (memref<4xf32>, index) -> ()
  }
  return
}

// -----

func.func @bound_from_the_body() {
  // expected-error @below {{use of undeclared SSA value name}}
  affine.for %i = 0 to %late {
    %late = arith.constant 1 : index
  }
  return
}
