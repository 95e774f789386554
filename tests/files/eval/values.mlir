// RUN: opsmith-opt %s --run --split-input-file 2>&1 | FileCheck %s

// What mlir-runner cannot show: poison, and the ops that MLIR does not lower.

// CHECK: returned [poison, -2, -128], [-56, poison, poison], [poison, 2, poison], [poison, -1, 1]
func.func @main() -> (vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>) {
  %a = arith.constant dense<[100, -1, -64]> : vector<3xi8>
  %one = arith.constant dense<1> : vector<3xi8>
  %b = arith.constant dense<[3, 8, 5]> : vector<3xi8>
  %c = arith.constant dense<[1, 2, 8]> : vector<3xi8>
  %wide = arith.constant dense<[128, -1, 1]> : vector<3xi16>
  %0 = arith.shli %a, %one overflow<nsw> : vector<3xi8>
  %1 = arith.shli %a, %one overflow<nuw> : vector<3xi8>
  %2 = arith.shrui %b, %c exact : vector<3xi8>
  %3 = arith.trunci %wide overflow<nsw> : vector<3xi16> to vector<3xi8>
  return %0, %1, %2, %3 : vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>
}

// -----

// CHECK: returned [127, poison, poison], [255.0, 256.0, poison], [true, true, false], [5.0, 5.0, NaN]
func.func @main() -> (tensor<3xi8>, tensor<3xf32>, tensor<3xi1>, tensor<3xf32>) {
  %a = arith.constant dense<[127.5, 128.0, 0x7FC00000]> : tensor<3xf32>
  %low = arith.constant dense<1.0> : tensor<3xf32>
  %high = arith.constant dense<5.0> : tensor<3xf32>
  %0 = arith.fptosi %a : tensor<3xf32> to tensor<3xi8>
  %1 = arith.addf %a, %a fastmath<nnan> : tensor<3xf32>
  %2 = math.isnormal %a : tensor<3xf32>
  %3 = math.clampf %a to [%low, %high] : tensor<3xf32>
  return %0, %1, %2, %3 : tensor<3xi8>, tensor<3xf32>, tensor<3xi1>, tensor<3xf32>
}

// -----

// The neighbours of 2049 are 2048 and 2050, and the greatest finite `f16` is 65504.
// CHECK: returned [2048.0, -2048.0, inf], [2048.0, -2050.0, 65504.0], [2050.0, -2048.0, inf], [2048.0, -2048.0, 65504.0], [2050.0, -2050.0, inf]
!half = vector<3xf16>
func.func @main() -> (!half, !half, !half, !half, !half) {
  %a = arith.constant dense<[2049.0, -2049.0, 70000.0]> : vector<3xf32>
  %0 = arith.truncf %a to_nearest_even : vector<3xf32> to !half
  %1 = arith.truncf %a downward : vector<3xf32> to !half
  %2 = arith.truncf %a upward : vector<3xf32> to !half
  %3 = arith.truncf %a toward_zero : vector<3xf32> to !half
  %4 = arith.truncf %a to_nearest_away : vector<3xf32> to !half
  return %0, %1, %2, %3, %4 : !half, !half, !half, !half, !half
}

// -----

// The product is 1 + 2^-11 + 2^-24, which is a tie that only the tiny addend breaks.
// CHECK: returned 1065357313, 12.0, 3.0, -8.0
func.func @main() -> (i32, f32, f4E2M1FN, f64) {
  %a = arith.constant 0x3F800800 : f32
  %tiny = arith.constant 1.0e-30 : f32
  %fused = math.fma %a, %a, %tiny : f32
  %bits = arith.bitcast %fused : f32 to i32
  %three = arith.constant 3.0 : f4E2M1FN
  %four = arith.constant 4.0 : f8E8M0FNU
  %wide = arith.scaling_extf %three, %four : f4E2M1FN, f8E8M0FNU to f32
  %back = arith.scaling_truncf %wide, %four : f32, f8E8M0FNU to f4E2M1FN
  %base = arith.constant -2.0 : f64
  %power = arith.constant 3 : i8
  %cube = math.fpowi %base, %power : f64, i8
  return %bits, %wide, %back, %cube : i32, f32, f4E2M1FN, f64
}

// -----

// A counter that would wrap has passed its bound.
// CHECK: returned 120
func.func @main() -> i8 {
  %low = arith.constant 100 : i8
  %high = arith.constant 127 : i8
  %step = arith.constant 20 : i8
  %last = scf.for %i = %low to %high step %step iter_args(%x = %step) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %last : i8
}

// -----

// CHECK: returned {{\[\[}}5, 6], [1, 2]], {{\[\[}}1, 2], [0, 7], [5, 6]]
func.func @main() -> (tensor<2x2xi32>, tensor<3x2xi32>) {
  %table = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %places = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %blank = arith.constant sparse<[[1, 1]], [7]> : tensor<3x2xi32>
  %rows = tensor.gather %table[%places] gather_dims([0]) : (tensor<3x2xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>
  %back = tensor.scatter %rows into %blank[%places] scatter_dims([0]) unique
      : (tensor<2x2xi32>, tensor<3x2xi32>, tensor<2x1xindex>) -> tensor<3x2xi32>
  return %rows, %back : tensor<2x2xi32>, tensor<3x2xi32>
}

// -----

// CHECK: returned {{\[\[\[}}1, 2], [4, 5]], {{\[\[}}3, 0], [6, 0]]], {{\[\[}}1, 2, 3], [4, 5, 6]], {{\[\[}}0.5, 0.5], [0.0, 1.0]]
func.func @main() -> (tensor<2x2x2xi32>, tensor<2x3xi32>, tensor<2x2xf32>) {
  %matrix = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %zero = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<2x2x2xi32>
  %tiles = linalg.pack %matrix padding_value(%zero : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %empty : tensor<2x3xi32> -> tensor<2x2x2xi32>
  %blank = tensor.empty() : tensor<2x3xi32>
  %back = linalg.unpack %tiles outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %blank : tensor<2x2x2xi32> -> tensor<2x3xi32>
  %scores = arith.constant dense<[[500.0, 500.0], [-500.0, 3.0]]> : tensor<2x2xf32>
  %odds = linalg.softmax dimension(1) ins(%scores : tensor<2x2xf32>) outs(%scores : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %tiles, %back, %odds : tensor<2x2x2xi32>, tensor<2x3xi32>, tensor<2x2xf32>
}

// -----

// CHECK: returned [2, 3, 6, 7, uninitialised]
memref.global @far : memref<8xi32> = dense<[1, 2, 3, 4, 5, 6, 7, 8]>
func.func @main() -> memref<5xi32, 1> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %far = memref.get_global @far : memref<8xi32>
  %near = memref.alloc() : memref<5xi32, 1>
  %tag = memref.alloc() : memref<1xi32>
  memref.dma_start %far[%c1], %near[%c0], %c4, %tag[%c0], %c4, %c2 : memref<8xi32>, memref<5xi32, 1>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  return %near : memref<5xi32, 1>
}

// -----

// A loop without turns does not use its step.
// CHECK: returned 5, poison, 2
func.func @main() -> (index, index, index) {
  %table = arith.constant dense<[2, 5]> : memref<2xindex>
  %two = affine.load %table[0] : memref<2xindex>
  %five = affine.load %table[1] : memref<2xindex>
  %zero = arith.subi %two, %two : index
  scf.parallel (%i, %j) = (%two, %five) to (%five, %two) step (%zero, %two) {
  }
  %same = scf.for %i = %five to %two step %zero iter_args(%x = %five) -> index {
    scf.yield %i : index
  }
  %digits:2 = affine.delinearize_index %five into (%two, %two) : index, index
  return %same, %digits#0, %two : index, index, index
}
