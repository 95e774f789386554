// RUN: opsmith-opt %s --mem2reg --allow-unregistered-dialect | FileCheck %s

// Only a slot that is read afterwards gets an argument.
// CHECK-LABEL: func.func @loop
// CHECK-NEXT: cf.br ^bb1(%arg0 : i32)
// CHECK-NEXT: ^bb1(%0: i32):
// CHECK-NEXT: %1 = arith.addi %0, %arg0
// CHECK-NEXT: cf.cond_br %arg1, ^bb1(%1 : i32), ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: return %1
func.func @loop(%x: i32, %again: i1) -> i32 {
  %sum = memref.alloca() : memref<i32>
  %copy = memref.alloca() : memref<i32>
  memref.store %x, %sum[] : memref<i32>
  cf.br ^loop
^loop:
  %old = memref.load %sum[] : memref<i32>
  memref.store %old, %copy[] : memref<i32>
  %same = memref.load %copy[] : memref<i32>
  %new = arith.addi %same, %x : i32
  memref.store %new, %sum[] : memref<i32>
  cf.cond_br %again, ^loop, ^end
^end:
  %last = memref.load %sum[] : memref<i32>
  return %last : i32
}

// Each of several empty lists of operands gets its own value.
// CHECK-LABEL: func.func @switch
// CHECK-NEXT: %0 = ub.poison : i32
// CHECK-NEXT: cf.switch
// CHECK-NEXT: default: ^bb1,
// CHECK-NEXT: 1: ^bb3(%0 : i32),
// CHECK-NEXT: 2: ^bb1,
// CHECK-NEXT: 3: ^bb3(%0 : i32)
// CHECK: cf.br ^bb3(%arg0 : i32)
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: cf.br ^bb3(%0 : i32)
func.func @switch(%x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  cf.switch %x : i32, [default: ^store, 1: ^end, 2: ^store, 3: ^end]
^store:
  memref.store %x, %slot[] : memref<i32>
  cf.br ^end
^unreachable:
  %0 = memref.load %slot[] : memref<i32>
  memref.store %0, %slot[] : memref<i32>
  cf.br ^end
^end:
  %1 = memref.load %slot[] : memref<i32>
  return %1 : i32
}

// CHECK-LABEL: func.func @address_in_a_slot
// CHECK-NEXT: return %arg0
func.func @address_in_a_slot(%x: f32) -> f32 {
  %inner = memref.alloca() : memref<f32>
  %outer = memref.alloca() : memref<memref<f32>>
  memref.store %inner, %outer[] : memref<memref<f32>>
  %found = memref.load %outer[] : memref<memref<f32>>
  memref.store %x, %found[] : memref<f32>
  %0 = memref.load %inner[] : memref<f32>
  return %0 : f32
}

// CHECK-LABEL: func.func @kept
// CHECK-COUNT-4: memref.alloca
// CHECK-NOT: ub.poison
func.func @kept(%x: i32, %flag: i1) -> i32 {
  %escapes = memref.alloca() : memref<i32>
  %two = memref.alloca() : memref<2xi32>
  %nested = memref.alloca() : memref<i32>
  %merged = memref.alloca() : memref<i32>
  "some.use"(%escapes) : (memref<i32>) -> ()
  scf.if %flag {
    memref.store %x, %nested[] : memref<i32>
  }
  "some.branch"()[^store, ^end] : () -> ()
^store:
  memref.store %x, %merged[] : memref<i32>
  cf.br ^end
^end:
  %0 = memref.load %merged[] : memref<i32>
  return %0 : i32
}
