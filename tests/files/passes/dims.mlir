// RUN: opsmith-opt %s --resolve-ranked-shaped-type-result-dims | FileCheck %s

// CHECK-LABEL: @sizes
// CHECK-DAG: %[[FOUR:.*]] = rw.index 4
// CHECK-DAG: %[[BEYOND:.*]] = rw.size %{{.*}}, %{{[0-9]}} :
// CHECK-DAG: %[[UNKNOWN:.*]] = rw.size %{{.*}}, %arg0 :
// CHECK: rw.use %arg0, %[[FOUR]], %[[BEYOND]], %[[UNKNOWN]] :
rw.func @sizes(%n: index) {
  %zero = rw.index 0
  %one = rw.index 1
  %two = rw.index 2
  %t = rw.zeros %n : tensor<?x4xf32>
  %rows = rw.size %t, %zero : tensor<?x4xf32>
  %columns = rw.size %t, %one : tensor<?x4xf32>
  %beyond = rw.size %t, %two : tensor<?x4xf32>
  %unknown = rw.size %t, %n : tensor<?x4xf32>
  rw.use %rows, %columns, %beyond, %unknown : index, index, index, index
  rw.return()
}
