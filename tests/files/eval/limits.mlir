// RUN: not opsmith-opt %s --run=spin --run-max-steps=1000 2>&1 | FileCheck %s --check-prefix=STEPS
// RUN: not opsmith-opt %s --run=descend --run-max-depth=20000 2>&1 | FileCheck %s --check-prefix=DEPTH
// RUN: not opsmith-opt %s --run=descend_in_parallel 2>&1 | FileCheck %s --check-prefix=STACK
// RUN: not opsmith-opt %s --run=huge 2>&1 | FileCheck %s --check-prefix=HUGE
// RUN: opsmith-opt %s --run=churn --run-max-memory=20000
// RUN: not opsmith-opt %s --run=hoard --run-max-memory=20000 2>&1 | FileCheck %s --check-prefix=HOARD
// RUN: opsmith-opt %s --run=in_place --run-max-steps=5000 2>&1 | FileCheck %s --check-prefix=IN-PLACE
// RUN: not opsmith-opt %s --run=missing 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not opsmith-opt %s --run=external 2>&1 | FileCheck %s --check-prefix=EXTERNAL
// RUN: not opsmith-opt %s --run=wide 2>&1 | FileCheck %s --check-prefix=WIDE
// RUN: not opsmith-opt %s --run=overlapping 2>&1 | FileCheck %s --check-prefix=OVERLAP

// STEPS: error: 'cf.br' op reached a limit: the run takes over 1000 steps
func.func @spin() {
  cf.br ^again
^again:
  cf.br ^again
}

// DEPTH: error: 'func.call' op reached a limit: more than 20000 calls are in progress
// DEPTH-COUNT-16: note: called from here
// DEPTH: note: called from here, the outermost of 19983 more calls
func.func @descend() {
  call @descend() : () -> ()
  return
}

// STACK: reached a limit: too many ops that run their own regions are in progress
func.func @descend_in_parallel() {
  scf.forall (%i) in (1) {
    func.call @descend_in_parallel() : () -> ()
  }
  return
}

// HUGE: error: 'arith.constant' op reached a limit: more than 1073741824 bytes of memory are needed
func.func @huge() {
  arith.constant dense<0> : tensor<1000000x1000000xi8>
  return
}

// What is freed, or can no longer be reached, does not count.
func.func @churn() {
  affine.for %i = 0 to 100 {
    %freed = memref.alloc() : memref<100xi8>
    memref.dealloc %freed : memref<100xi8>
    %leaked = memref.alloc() : memref<100xi8>
  }
  return
}

// HOARD: error: 'memref.alloca' op reached a limit: more than 20000 bytes
func.func @hoard() {
  affine.for %i = 0 to 100 {
    %kept = memref.alloca() : memref<100xi8>
  }
  return
}

// Copying the tensor on each turn would take a million steps.
// IN-PLACE: @in_place returned 999
func.func @in_place() -> index {
  %empty = tensor.empty() : tensor<1000xindex>
  %full = affine.for %i = 0 to 1000 iter_args(%t = %empty) -> tensor<1000xindex> {
    %u = tensor.insert %i into %t[%i] : tensor<1000xindex>
    affine.yield %u : tensor<1000xindex>
  }
  %last = arith.constant 999 : index
  %x = tensor.extract %full[%last] : tensor<1000xindex>
  return %x : index
}

// MISSING: error: 'builtin.module' op cannot be run: there is no symbol @missing

// EXTERNAL: error: 'func.call' op cannot be run: @puts has no body, and is no function of the runner's library
func.func private @puts()
func.func @external() {
  call @puts() : () -> ()
  return
}

// WIDE: error: 'arith.constant' op cannot be run: an integer has more than 4096 bits
func.func @wide() {
  arith.constant 1 : i5000
  return
}

func.func @overlapping() {
  %tiled = memref.alloc() : memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
  // OVERLAP: limits.mlir:[[@LINE+1]]:{{.*}} cannot be run: the layout has no strides, and puts two elements in one place
  %ring = memref.alloc() : memref<8xi32, affine_map<(i) -> (i mod 4)>>
  return
}
