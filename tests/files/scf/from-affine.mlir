// RUN: opsmith-opt %s --lower-affine --split-input-file --verify-diagnostics --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func.func @loop
// CHECK:         %[[LOW:.*]] = arith.maxsi %arg1, %c0 : index
// CHECK:         %[[HIGH:.*]] = arith.minsi %arg2, %c10 : index
// CHECK:         %[[SUM:.*]] = scf.for %[[I:.*]] = %[[LOW]] to %[[HIGH]] step %c2 iter_args(%[[X:.*]] = %arg3) -> (f32) {
// CHECK:           %[[NEXT:.*]] = arith.addi %[[I]], %c1 : index
// CHECK-NEXT:      %[[Y:.*]] = memref.load %arg0[%[[NEXT]]]
// CHECK-NEXT:      memref.store %[[X]], %arg0[%[[I]]]
// CHECK-NEXT:      memref.prefetch %arg0[%[[I]]], write, locality<2>, instr
// CHECK-NEXT:      scf.yield %[[Y]]
// CHECK:         return %[[SUM]]
func.func @loop(%m: memref<?xf32>, %low: index, %high: index, %first: f32) -> f32 {
  %last = affine.for %i = max affine_map<()[s] -> (s, 0)>()[%low] to min affine_map<()[s] -> (s, 10)>()[%high] step 2
      iter_args(%x = %first) -> f32 {
    %y = affine.load %m[%i + 1] : memref<?xf32>
    affine.store %x, %m[%i] : memref<?xf32>
    affine.prefetch %m[%i], write, locality<2>, instr : memref<?xf32>
    affine.yield %y : f32
  }
  return %last : f32
}

// CHECK-LABEL: func.func @condition
// CHECK:         %[[A:.*]] = arith.cmpi sge, %arg0, %c0
// CHECK-NEXT:    %[[B:.*]] = arith.cmpi eq, %arg1, %c0
// CHECK-NEXT:    %[[BOTH:.*]] = arith.andi %[[A]], %[[B]]
// CHECK-NEXT:    scf.if %[[BOTH]] -> (index) {
// CHECK-NEXT:      scf.yield %arg0
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %arg1
func.func @condition(%a: index, %b: index) -> index {
  %chosen = affine.if affine_set<()[a, b] : (a >= 0, b == 0)>()[%a, %b] -> index {
    affine.yield %a : index
  } else {
    affine.yield %b : index
  }
  return %chosen : index
}

// CHECK-LABEL: func.func @parallel
// CHECK:         %[[HIGH:.*]] = arith.minsi %arg0, %c4
// CHECK:         %[[LOWEST:.*]] = arith.constant 0xFF800000 : f32
// CHECK-NEXT:    %[[ONES:.*]] = arith.constant -1 : i8
// CHECK-NEXT:    scf.parallel ({{.*}}) = (%c0, %c1) to (%c8, %[[HIGH]]) step (%{{.*}}, %c2) init (%[[LOWEST]], %[[ONES]])
// CHECK-NEXT:      scf.reduce(%arg1, %arg2 : f32, i8)
// CHECK:             arith.maximumf
// CHECK:             arith.andi
// CHECK:         scf.parallel (%{{.*}}) = (%c0{{.*}}) to (%[[ONE:.*]]) step (%[[ONE]]) {
// CHECK-NEXT:      "ext.once"
func.func @parallel(%n: index, %x: f32, %y: i8) {
  affine.parallel (%i, %j) = (0, 1) to (8, min(symbol(%n), 4)) step (1, 2) reduce ("maximumf", "andi") -> (f32, i8) {
    affine.yield %x, %y : f32, i8
  }
  affine.parallel () = () to () {
    "ext.once"() : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @transfer
// CHECK:         memref.dma_start %arg0[%c3], %arg0[%arg2], %arg2, %arg1[%c0], %arg2, %arg2
// CHECK:         memref.dma_wait %arg1[%c0{{.*}}], %arg2
func.func @transfer(%m: memref<?xf32>, %tag: memref<1xi32>, %n: index) {
  affine.dma_start %m[3], %m[%n], %tag[0], %n, %n, %n : memref<?xf32>, memref<?xf32>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}

// CHECK-LABEL: func.func @negative_divisor
// CHECK:         arith.floordivsi %arg0, %c-2
func.func @negative_divisor(%n: index) -> index {
  %half = affine.apply affine_map<(d) -> (d floordiv -2)>(%n)
  return %half : index
}

// A folder that followed these definitions would never end.
// CHECK-LABEL: func.func @cycle
// CHECK:         %[[A:.*]] = arith.addi %[[A]], %c1
// CHECK-NEXT:    tensor.cast
// CHECK-NEXT:    tensor.dim
func.func @cycle() {
  return
^unreached:
  %a = affine.apply affine_map<(d) -> (d + 1)>(%a)
  %t = tensor.cast %t : tensor<?xf32> to tensor<?xf32>
  %size = tensor.dim %t, %a : tensor<?xf32>
  return
}

// -----

// CHECK-LABEL: func.func @vectors
// CHECK:         affine.for
// CHECK-NEXT:      affine.apply
// CHECK-NEXT:      affine.vector_load
// CHECK-NEXT:      affine.vector_store
// CHECK:         scf.for
func.func @vectors(%m: memref<64xf32>) {
  affine.for %i = 0 to 8 {
    %j = affine.apply affine_map<(d) -> (d * 8)>(%i)
    // expected-warning @below {{there is no vector dialect to lower 'affine.vector_load' to, so its nest stays affine}}
    %v = affine.vector_load %m[%j] : memref<64xf32>, vector<8xf32>
    affine.vector_store %v, %m[%i] : memref<64xf32>, vector<8xf32>
  }
  affine.for %i = 0 to 8 {
  }
  return
}

// -----

func.func @refused(%x: i32) {
  // expected-error @+2 {{failed to legalize operation 'affine.parallel'}}
  // expected-note @+1 {{the reduction 'assign' has no value to start from}}
  affine.parallel (%i) = (0) to (8) reduce ("assign") -> i32 {
    affine.yield %x : i32
  }
  return
}
