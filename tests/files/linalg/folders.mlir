// Generalizing runs the folders and no canonicalization pattern, so it shows which of the two does what.
// RUN: opsmith-opt %s --linalg-generalize-named-ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,FOLD
// RUN: opsmith-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,CANON

// CHECK-LABEL: @subscripts
// FOLD: affine.load %arg0[%0]
// CANON: affine.load %arg0[symbol(%arg1) + 7]
func.func @subscripts(%buffer: memref<?xi8>, %i: index) -> i8 {
  %next = affine.apply affine_map<()[s0] -> (s0 + 7)>()[%i]
  %byte = affine.load %buffer[%next] : memref<?xi8>
  return %byte : i8
}

// CHECK-LABEL: @least_of_one
// FOLD-NEXT: affine.min
// CANON-NEXT: return %arg0
func.func @least_of_one(%i: index) -> index {
  %least = affine.min affine_map<(d0) -> (d0)>(%i)
  return %least : index
}

// CHECK-LABEL: @division_by_zero
// CHECK-NEXT: %0 = ub.poison : index
// CHECK-NEXT: return %0
func.func @division_by_zero() -> index {
  %three = arith.constant 3 : index
  %ratio = affine.apply affine_map<()[s0] -> (9 floordiv (s0 - 3) + 1)>()[%three]
  return %ratio : index
}

// CHECK-LABEL: @partly_known_metadata
// CHECK-NEXT: %c6 = arith.constant 6 : index
// CHECK-NEXT: memref.extract_strided_metadata %arg0
// CHECK-NEXT: return %sizes#0, %c6
func.func @partly_known_metadata(%any: memref<?x?xi8>) -> (index, index) {
  %rows = memref.cast %any : memref<?x?xi8> to memref<?x6xi8>
  %parts:6 = memref.extract_strided_metadata %rows : memref<?x6xi8> -> memref<i8>, index, index, index, index, index
  return %parts#2, %parts#3 : index, index
}

// CHECK-LABEL: @sizes
// FOLD: return %dim, %dim_0, %arg1
// CANON-NEXT: return %arg1, %arg1, %arg1
func.func @sizes(%matrix: tensor<?x?xi8>, %n: index) -> (index, index, index) {
  %zero = arith.constant 0 : index
  %empty = tensor.empty(%n) : tensor<?xi8>
  %column = tensor.extract_slice %matrix[0, 2] [%n, 1] [1, 1] : tensor<?x?xi8> to tensor<?xi8>
  %strip = tensor.extract_slice %matrix[0, 2] [%n, 3] [1, 1] : tensor<?x?xi8> to tensor<?x3xi8>
  %a = tensor.dim %empty, %zero : tensor<?xi8>
  %b = tensor.dim %column, %zero : tensor<?xi8>
  %c = tensor.dim %strip, %zero : tensor<?x3xi8>
  return %a, %b, %c : index, index, index
}

// CHECK-LABEL: @slice_written_in_two_ways
// FOLD: return %inserted_slice
// CANON-NEXT: return %arg0
func.func @slice_written_in_two_ways(%row: tensor<9xi8>) -> tensor<9xi8> {
  %two = arith.constant 2 : index
  %part = tensor.extract_slice %row[%two] [3] [1] : tensor<9xi8> to tensor<3xi8>
  %same = tensor.insert_slice %part into %row[2] [3] [1] : tensor<3xi8> into tensor<9xi8>
  return %same : tensor<9xi8>
}

// CHECK-LABEL: @nothing_moves
// CHECK-NEXT: return %arg0
func.func @nothing_moves(%x: tensor<2x5xi8>, %init: tensor<2x5xi8>) -> tensor<2x5xi8> {
  %alone = tensor.concat dim(0) %x : (tensor<2x5xi8>) -> tensor<2x5xi8>
  %same = linalg.transpose ins(%alone : tensor<2x5xi8>) outs(%init : tensor<2x5xi8>) permutation = [0, 1]
  return %same : tensor<2x5xi8>
}

// CHECK-LABEL: @tiles_of_a_splat
// CHECK-DAG: %[[TILES:.*]] = arith.constant dense<7> : tensor<2x3xi8>
// CHECK-DAG: %[[ROW:.*]] = arith.constant dense<7> : tensor<5xi8>
// CHECK: %pack = linalg.pack %[[ROW]] padding_value(%arg2 : i8)
// CHECK-NEXT: return %[[TILES]], %pack, %[[ROW]]
func.func @tiles_of_a_splat(%tiles: tensor<2x3xi8>, %row: tensor<5xi8>, %other: i8)
    -> (tensor<2x3xi8>, tensor<2x3xi8>, tensor<5xi8>) {
  %seven = arith.constant 7 : i8
  %sevens = arith.constant dense<7> : tensor<5xi8>
  %alike = linalg.pack %sevens padding_value(%seven : i8) inner_dims_pos = [0] inner_tiles = [3]
      into %tiles : tensor<5xi8> -> tensor<2x3xi8>
  %mixed = linalg.pack %sevens padding_value(%other : i8) inner_dims_pos = [0] inner_tiles = [3]
      into %tiles : tensor<5xi8> -> tensor<2x3xi8>
  %back = linalg.unpack %alike inner_dims_pos = [0] inner_tiles = [3] into %row : tensor<2x3xi8> -> tensor<5xi8>
  return %alike, %mixed, %back : tensor<2x3xi8>, tensor<2x3xi8>, tensor<5xi8>
}
