// Ops with properties and segment sizes. The stored files were made from this, so it never changes.
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 16 : i64}
func.func private @outside(i32 {x.kept}) -> (f32 {x.too = 1})
func.func @loops(%n: index, %x: f32, %buffer: memref<?x8xf32>, %flag: i32) -> f32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %below = arith.cmpi slt, %zero, %n : index
  %twice = arith.addi %n, %n overflow<nsw> {x.discardable} : index
  %scratch = memref.alloc(%twice) : memref<?xf32>
  %row = memref.subview %buffer[%one, 0] [1, 8] [1, 1] : memref<?x8xf32> to memref<8xf32, strided<[1], offset: ?>>
  %sum = scf.for %i = %zero to %n step %one iter_args(%partial = %x) -> f32 {
    %item = memref.load %buffer[%i, %one] : memref<?x8xf32>
    %next = arith.addf %partial, %item fastmath<fast> : f32
    scf.for %j = %i to %n step %one {
      memref.store %partial, %buffer[%j, %i] : memref<?x8xf32>
      memref.store %x, %buffer[%one, %n] : memref<?x8xf32>
    }
    scf.yield %next : f32
  }
  affine.for %k = 0 to affine_map<()[s0] -> (s0 floordiv 2)>()[%n] {
    affine.store %sum, %scratch[%k + 1] : memref<?xf32>
  }
  cf.cond_br %below, ^choose, ^done(%x : f32)
^choose:
  cf.switch %flag : i32, [default: ^done(%sum : f32), 3: ^done(%x : f32), 4: ^choose]
^done(%result: f32):
  return %result : f32
}
#each = affine_map<(i, j) -> (i, j)>
func.func @tensors(%a: tensor<2x4xf32>, %b: tensor<2x4xf32>) -> tensor<4xf32> {
  %product = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x4xf32>) outs(%b : tensor<2x4xf32>) {
  ^element(%x: f32, %y: f32):
    %z = arith.mulf %x, %y : f32
    linalg.yield %z : f32
  } -> tensor<2x4xf32>
  %row = tensor.extract_slice %product[1, 0] [1, 4] [1, 1] : tensor<2x4xf32> to tensor<4xf32>
  return %row : tensor<4xf32>
}
// One value has many uses, of which a few in a nest are out of order.
func.func @orders(%v: i8) {
  "x.use"(%v, %v, %v, %v, %v, %v, %v, %v) : (i8, i8, i8, i8, i8, i8, i8, i8) -> ()
  "x.nest"(%v) ({
    "x.use"(%v, %v) : (i8, i8) -> ()
  }) : (i8) -> ()
  return
}
