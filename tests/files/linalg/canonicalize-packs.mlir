// RUN: opsmith-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @there_and_back
// CHECK-NEXT: return %arg0, %arg1
func.func @there_and_back(%x: tensor<6xi8>, %tiles: tensor<2x3xi8>, %y: tensor<6xi8>, %v: i8) -> (tensor<6xi8>, tensor<2x3xi8>) {
  %p = linalg.pack %x padding_value(%v : i8) inner_dims_pos = [0] inner_tiles = [3] into %tiles : tensor<6xi8> -> tensor<2x3xi8>
  %same = linalg.unpack %p outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [3] into %y : tensor<2x3xi8> -> tensor<6xi8>
  %u = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [3] into %y : tensor<2x3xi8> -> tensor<6xi8>
  %again = linalg.pack %u inner_dims_pos = [0] inner_tiles = [3] into %p : tensor<6xi8> -> tensor<2x3xi8>
  return %same, %again : tensor<6xi8>, tensor<2x3xi8>
}

// CHECK-LABEL: @padding_replaces_what_was_dropped
// CHECK-NEXT: linalg.unpack
// CHECK-NEXT: linalg.pack {{.*}} padding_value
func.func @padding_replaces_what_was_dropped(%tiles: tensor<2x3xi8>, %y: tensor<5xi8>, %v: i8) -> tensor<2x3xi8> {
  %u = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [3] into %y : tensor<2x3xi8> -> tensor<5xi8>
  %p = linalg.pack %u padding_value(%v : i8) inner_dims_pos = [0] inner_tiles = [3] into %tiles : tensor<5xi8> -> tensor<2x3xi8>
  return %p : tensor<2x3xi8>
}

// CHECK-LABEL: @another_order
// CHECK-NEXT: linalg.pack
// CHECK-NEXT: linalg.unpack
func.func @another_order(%x: tensor<2x6xi8>, %tiles: tensor<2x2x3xi8>) -> tensor<2x6xi8> {
  %p = linalg.pack %x inner_dims_pos = [1] inner_tiles = [3] into %tiles : tensor<2x6xi8> -> tensor<2x2x3xi8>
  %u = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [3] into %x : tensor<2x2x3xi8> -> tensor<2x6xi8>
  return %u : tensor<2x6xi8>
}

// CHECK-LABEL: @destination_may_be_shorter
// CHECK: [[CUT:%.+]] = linalg.unpack {{.*}} into %arg2
// CHECK-NEXT: return %arg0, [[CUT]]
func.func @destination_may_be_shorter(%x: tensor<?xi8>, %tiles: tensor<?x3xi8>, %y: tensor<?xi8>) -> (tensor<?xi8>, tensor<?xi8>) {
  %zero = arith.constant 0 : index
  %size = tensor.dim %x, %zero : tensor<?xi8>
  %empty = tensor.empty(%size) : tensor<?xi8>
  %p = linalg.pack %x inner_dims_pos = [0] inner_tiles = [3] into %tiles : tensor<?xi8> -> tensor<?x3xi8>
  %whole = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [3] into %empty : tensor<?x3xi8> -> tensor<?xi8>
  %cut = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [3] into %y : tensor<?x3xi8> -> tensor<?xi8>
  return %whole, %cut : tensor<?xi8>, tensor<?xi8>
}

// CHECK-LABEL: @sizes_without_tiles
// CHECK-NEXT: [[X:%.+]] = tensor.cast %arg0 : tensor<5x?x?xi8> to tensor<5x7x?xi8>
// CHECK-NEXT: [[DEST:%.+]] = tensor.cast %arg1 : tensor<2x?x7x4xi8> to tensor<2x5x7x4xi8>
// CHECK-NEXT: [[P:%.+]] = linalg.pack [[X]] {{.*}} into [[DEST]] {mark}
// CHECK-NEXT: tensor.cast [[P]] : tensor<2x5x7x4xi8> to tensor<2x?x7x4xi8>
func.func @sizes_without_tiles(%x: tensor<5x?x?xi8>, %tiles: tensor<2x?x7x4xi8>) -> tensor<2x?x7x4xi8> {
  %p = linalg.pack %x outer_dims_perm = [2, 0, 1] inner_dims_pos = [2] inner_tiles = [4] into %tiles {mark}
      : tensor<5x?x?xi8> -> tensor<2x?x7x4xi8>
  return %p : tensor<2x?x7x4xi8>
}

// Five elements fill no tiles of three, so the pack would be invalid without its cast.
// CHECK-LABEL: @casts
// CHECK: linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [3] into %arg1 : tensor<2x3xi8> -> tensor<5xi8>
// CHECK: linalg.pack {{.*}} : tensor<?xi8> -> tensor<2x3xi8>
func.func @casts(%tiles: tensor<2x3xi8>, %x: tensor<5xi8>, %n: index) -> (tensor<5xi8>, tensor<2x3xi8>) {
  %any_tiles = tensor.cast %tiles : tensor<2x3xi8> to tensor<?x?xi8>
  %u = linalg.unpack %any_tiles inner_dims_pos = [0] inner_tiles = [%n] into %x : tensor<?x?xi8> -> tensor<5xi8>
  %any = tensor.cast %x : tensor<5xi8> to tensor<?xi8>
  %p = linalg.pack %any inner_dims_pos = [0] inner_tiles = [3] into %tiles : tensor<?xi8> -> tensor<2x3xi8>
  return %u, %p : tensor<5xi8>, tensor<2x3xi8>
}

// CHECK-LABEL: @overwritten_destination
// CHECK-NEXT: linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [3] into %arg1 :
func.func @overwritten_destination(%tiles: tensor<2x3xf32>, %x: tensor<6xf32>) -> tensor<6xf32> {
  %exp = linalg.exp ins(%x : tensor<6xf32>) outs(%x : tensor<6xf32>) -> tensor<6xf32>
  %u = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [3] into %exp : tensor<2x3xf32> -> tensor<6xf32>
  return %u : tensor<6xf32>
}

// Only the first slice keeps every row and a part of every tile.
// CHECK-LABEL: @sliced
// CHECK-NEXT: [[DEST:%.+]] = tensor.extract_slice %arg1[0, 0] [4, 4] [1, 1]
// CHECK-NEXT: linalg.unpack {{.*}} into [[DEST]] : tensor<4x2x3xi8> -> tensor<4x4xi8>
// CHECK-COUNT-2: linalg.unpack {{.*}} into %arg1
func.func @sliced(%tiles: tensor<4x2x3xi8>, %x: tensor<4x6xi8>) -> (tensor<4x4xi8>, tensor<4x3xi8>, tensor<3x4xi8>) {
  %a = linalg.unpack %tiles inner_dims_pos = [1] inner_tiles = [3] into %x : tensor<4x2x3xi8> -> tensor<4x6xi8>
  %b = linalg.unpack %tiles inner_dims_pos = [1] inner_tiles = [3] into %x : tensor<4x2x3xi8> -> tensor<4x6xi8>
  %c = linalg.unpack %tiles inner_dims_pos = [1] inner_tiles = [3] into %x : tensor<4x2x3xi8> -> tensor<4x6xi8>
  %short = tensor.extract_slice %a[0, 0] [4, 4] [1, 1] : tensor<4x6xi8> to tensor<4x4xi8>
  %fewer_tiles = tensor.extract_slice %b[0, 0] [4, 3] [1, 1] : tensor<4x6xi8> to tensor<4x3xi8>
  %fewer_rows = tensor.extract_slice %c[0, 0] [3, 4] [1, 1] : tensor<4x6xi8> to tensor<3x4xi8>
  return %short, %fewer_tiles, %fewer_rows : tensor<4x4xi8>, tensor<4x3xi8>, tensor<3x4xi8>
}
