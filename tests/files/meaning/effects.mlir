// What an op reads, what its body does and where it stands all count when ops are merged or erased.
// RUN: opsmith-opt %s --cse | FileCheck %s --check-prefixes=CHECK,CSE
// RUN: opsmith-opt %s --canonicalize | FileCheck %s --check-prefixes=CHECK,CANON

func.func private @keep(memref<2xi8>)

// CHECK-LABEL: @shape_is_read
// CSE: %[[FIRST:.*]] = memref.reshape
// CSE-NEXT: memref.store
// CSE-NEXT: %[[LAST:.*]] = memref.reshape
// CSE-NEXT: return %[[FIRST]], %[[FIRST]], %[[LAST]]
func.func @shape_is_read(%m: memref<8xi8>, %shape: memref<2xindex>, %n: index) -> (memref<?x?xi8>, memref<?x?xi8>, memref<?x?xi8>) {
  %a = memref.reshape %m(%shape) : (memref<8xi8>, memref<2xindex>) -> memref<?x?xi8>
  %b = memref.reshape %m(%shape) : (memref<8xi8>, memref<2xindex>) -> memref<?x?xi8>
  memref.store %n, %shape[%n] : memref<2xindex>
  %c = memref.reshape %m(%shape) : (memref<8xi8>, memref<2xindex>) -> memref<?x?xi8>
  return %a, %b, %c : memref<?x?xi8>, memref<?x?xi8>, memref<?x?xi8>
}

// CHECK-LABEL: @index_belongs_to_its_op
// CHECK: %[[OUTER:.*]] = linalg.index 0
// CHECK: %[[INNER:.*]] = linalg.index 0
// CHECK-NEXT: arith.subi %[[OUTER]], %[[INNER]]
func.func @index_belongs_to_its_op(%rows: memref<3xindex>, %cells: memref<5xindex>) {
  linalg.map outs(%rows : memref<3xindex>) (%row: index) {
    %i = linalg.index 0 : index
    linalg.map outs(%cells : memref<5xindex>) (%cell: index) {
      %j = linalg.index 0 : index
      %gap = arith.subi %i, %j : index
      linalg.yield %gap : index
    }
    linalg.yield %i : index
  }
  return
}

// CHECK-LABEL: @unused_border_writes
// CHECK-NEXT: tensor.pad %arg0 low[0] high[2]
// CHECK-NOT: tensor.pad
func.func @unused_border_writes(%t: tensor<3xindex>, %last: memref<index>) {
  tensor.pad %t low[0] high[2] {
  ^bb0(%i: index):
    memref.store %i, %last[] : memref<index>
    tensor.yield %i : index
  } : tensor<3xindex> to tensor<5xindex>
  tensor.pad %t low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<3xindex> to tensor<5xindex>
  return
}

// CHECK-LABEL: @loop_may_not_end
// CHECK-NEXT: scf.while
// CHECK-NOT: scf.for
func.func @loop_may_not_end(%again: i1, %m: index, %n: index) {
  scf.while : () -> () { scf.condition(%again) } do { scf.yield }
  scf.for %i = %m to %n step %m {}
  return
}

// A loop frees no stack between its turns, but a function does when it returns.
// CHECK-LABEL: @stack_is_freed_on_each_turn
// CANON: affine.for
// CANON-NEXT: memref.alloca_scope
// CANON-NOT: memref.alloca_scope
func.func @stack_is_freed_on_each_turn(%n: index) {
  affine.for %i = 0 to %n {
    memref.alloca_scope {
      %room = memref.alloca() : memref<2xi8>
      func.call @keep(%room) : (memref<2xi8>) -> ()
    }
  }
  memref.alloca_scope {
    %room = memref.alloca() : memref<2xi8>
    func.call @keep(%room) : (memref<2xi8>) -> ()
  }
  return
}
