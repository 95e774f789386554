// The custom form of these ops leaves out a body that would not be valid, so they stay in the generic form.
// RUN: opsmith-opt %s --allow-unregistered-dialect | opsmith-opt --allow-unregistered-dialect | FileCheck %s

func.func @f(%f: memref<4xf32>, %d: memref<4xf64>, %s: memref<4xsi8>) {
  // CHECK: "linalg.div_unsigned"
  "linalg.div_unsigned"(%f, %f, %f) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %c: f32):
    linalg.yield %a : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  // CHECK: "linalg.add"
  "linalg.add"(%f, %d, %f) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f64, %c: f32):
    linalg.yield %a : f32
  }) : (memref<4xf32>, memref<4xf64>, memref<4xf32>) -> ()
  // CHECK: "linalg.mul"
  "linalg.mul"(%f, %f) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%a: f32, %c: f32):
    linalg.yield %a : f32
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  // CHECK: "linalg.copy"
  "linalg.copy"(%s, %f) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%a: si8, %c: f32):
    linalg.yield %c : f32
  }) : (memref<4xsi8>, memref<4xf32>) -> ()
  // CHECK: "linalg.transpose"
  "linalg.transpose"(%d, %f) <{permutation = array<i64: 0>}> ({
  ^bb0(%a: f64, %c: f32):
    linalg.yield %c : f32
  }) : (memref<4xf64>, memref<4xf32>) -> ()
  // CHECK: linalg.map ins
  // CHECK: "other.two words"
  linalg.map ins(%f : memref<4xf32>) outs(%f : memref<4xf32>) (%a: f32, %c: f32) {
    %r = "other.two words"(%a) : (f32) -> f32
    linalg.yield %r : f32
  }
  return
}

// So does an op whose copy of its maps is not what the custom form would give it.
func.func @g(%f: memref<4xf32>, %sum: memref<f32>) {
  // CHECK: "linalg.dot"
  // CHECK: linalg.memoized_indexing_maps = []
  linalg.dot {linalg.memoized_indexing_maps = []} ins(%f, %f : memref<4xf32>, memref<4xf32>) outs(%sum : memref<f32>)
  return
}
