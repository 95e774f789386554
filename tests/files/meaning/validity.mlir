// No pass turns these into IR that the verifier refuses.
// RUN: opsmith-opt %s --split-input-file --canonicalize | opsmith-opt --split-input-file | FileCheck %s --check-prefixes=CHECK,CANON
// RUN: opsmith-opt %s --split-input-file --convert-linalg-to-loops | FileCheck %s --check-prefixes=CHECK,LINALG
// RUN: opsmith-opt %s --split-input-file --linalg-tile-and-fuse=tile-sizes=2 | FileCheck %s --check-prefixes=CHECK,LINALG

// CHECK-LABEL: @step_folds_to_zero
// CANON: scf.parallel {{.*}} step (%c0)
func.func @step_folds_to_zero(%m: index, %n: index, %last: memref<index>) {
  %step = arith.subi %n, %n : index
  scf.parallel (%i) = (%m) to (%n) step (%step) {
    memref.store %i, %last[] : memref<index>
  }
  return
}

// -----

// CHECK-LABEL: @tiles_fold
// CANON: linalg.pack {{.*}} inner_tiles = [%c4]
// CANON: linalg.unpack {{.*}} inner_tiles = [%c0]
func.func @tiles_fold(%flat: tensor<7xi8>, %tiled: tensor<?x?xi8>, %n: index) -> (tensor<?x?xi8>, tensor<7xi8>) {
  %two = arith.constant 2 : index
  %four = arith.muli %two, %two : index
  %zero = arith.xori %n, %n : index
  %a = linalg.pack %flat inner_dims_pos = [0] inner_tiles = [%four] into %tiled : tensor<7xi8> -> tensor<?x?xi8>
  %b = linalg.unpack %tiled inner_dims_pos = [0] inner_tiles = [%zero] into %flat : tensor<?x?xi8> -> tensor<7xi8>
  return %a, %b : tensor<?x?xi8>, tensor<7xi8>
}

// -----

// CHECK-LABEL: @symbol_folds_to_a_counter
// CANON: affine.for %[[I:.*]] = 0 to 8
// CANON-NEXT: affine.apply #{{.*}}(%[[I]])
func.func @symbol_folds_to_a_counter(%last: memref<index>, %other: index) {
  %yes = arith.constant true
  affine.for %i = 0 to 8 {
    %chosen = arith.select %yes, %i, %other : index
    %next = affine.apply affine_map<()[s] -> (s + 1)>()[%chosen]
    memref.store %next, %last[] : memref<index>
  }
  return
}

// -----

// CHECK-LABEL: @index_is_a_symbol
// LINALG-NOT: scf.for
// LINALG: linalg.map
func.func @index_is_a_symbol(%out: memref<6xindex>) {
  linalg.map outs(%out : memref<6xindex>) (%old: index) {
    %i = linalg.index 0 : index
    %sum = affine.for %j = 0 to %i iter_args(%partial = %old) -> index {
      %next = arith.addi %partial, %j : index
      affine.yield %next : index
    }
    linalg.yield %sum : index
  }
  return
}

// -----

// CHECK-LABEL: @stack_needs_its_scope
// CANON: scf.for
// CANON-NEXT: memref.alloca
module @stack_needs_its_scope {
  func.func private @keep(memref<i8>)
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %c1 step %c1 {
    %room = memref.alloca() : memref<i8>
    func.call @keep(%room) : (memref<i8>) -> ()
  }
}

// -----

// CHECK-LABEL: @name_is_taken
// CANON: scf.execute_region
// CANON-NEXT: cf.assert
module @name_is_taken {
  func.func private @check()
  %no = arith.constant false
  scf.execute_region {
    cf.assert %no, "never" {sym_name = "check"}
    scf.yield
  }
}
