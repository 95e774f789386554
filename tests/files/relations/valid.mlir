// RUN: opsmith-opt --load %S/relations.td --allow-unregistered-dialect %s --mlir-print-op-generic \
// RUN:   | opsmith-opt --load %S/relations.td --allow-unregistered-dialect | FileCheck %s

// CHECK: %[[V:.*]]:5 = "t.values"
%i, %x, %m, %any, %t = "t.values"() : () -> (index, f32, memref<4xf32>, memref<*xf32>, tensor<?xf32>)

// Each relation gives the types that the text leaves out.
// CHECK-NEXT: %[[A:.*]] = rel.peek %[[V]]#2[%[[V]]#0] : memref<4xf32>
%a = rel.peek %m[%i] : memref<4xf32>
// CHECK-NEXT: %[[B:.*]]:2 = rel.pass %[[A]], %[[V]]#0 : f32, index
%b:2 = rel.pass %a, %i : f32, index
// CHECK-NEXT: %[[C:.*]]:2 = rel.invoke(%[[B]]#0, %[[B]]#1) : (f32, index) -> (i1, f32)
%c:2 = rel.invoke(%b#0, %b#1) : (f32, index) -> (i1, f32)
// CHECK-NEXT: rel.invoke() : () -> ()
rel.invoke() : () -> ()
// CHECK-NEXT: rel.pack %[[C]]#1, %[[V]]#1 : vector<2xf32>
%d = rel.pack %c#1, %x : vector<2xf32>

// A number that does not exist refuses nothing: a rank, a dynamic size and the width of `index`.
// CHECK-NEXT: rel.peek {{.*}} : memref<*xf32>
%e = rel.peek %any[%i, %i] : memref<*xf32>
// CHECK-NEXT: "rel.reduce"
"rel.reduce"(%t) <{axis = 0, mode = 1 : i32}> : (tensor<?xf32>) -> ()
// CHECK-NEXT: "rel.widen"
%f = "rel.widen"(%i) : (index) -> i8

// CHECK-NEXT: "rel.map"
"rel.map"(%i) <{map = affine_set<(d0)[s0] : (d0 - s0 >= 0)>}> : (index) -> ()
// CHECK-NEXT: "rel.pick"
"rel.pick"() <{cases = []}> ({}) : () -> ()
// CHECK: "rel.pick"
"rel.pick"() <{cases = [3, 1], steps = array<i64: 2, -9223372036854775808>}> ({}, {}, {}) : () -> ()
