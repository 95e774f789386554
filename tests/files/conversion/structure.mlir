// Functions, calls, branches and regions follow the types with no pattern of their own.
// RUN: opsmith-opt %s --cv-convert --split-input-file | FileCheck %s
// RUN: opsmith-opt %s --cv-convert --split-input-file | FileCheck %s --check-prefix=GONE

// GONE-NOT: {{unrealized|cv.pair|cv.num|cv.token}}

// CHECK-LABEL: func.func @swap(%arg0: i64 {ext.a}, %arg1: i64 {ext.a}, %arg2: f32 {ext.c}) -> (i64 {ext.d}, i64 {ext.d})
// CHECK-NEXT:    return %arg1, %arg0 : i64, i64
func.func @swap(%p: !cv.pair {ext.a}, %t: !cv.token {ext.b}, %f: f32 {ext.c}) -> (!cv.token, !cv.pair {ext.d}) {
  %done, %q = cv.swap %p, %t
  return %done, %q : !cv.token, !cv.pair
}

// CHECK-LABEL: func.func @calls(%arg0: i64, %arg1: i64, %arg2: f32) -> i64
// CHECK-NEXT:    %[[A:.*]]:2 = call @swap(%arg1, %arg0, %arg2) {arg_attrs = [{ext.a}, {ext.a}, {}]} : (i64, i64, f32) -> (i64, i64)
// CHECK-NEXT:    %[[F:.*]] = constant @swap : (i64, i64, f32) -> (i64, i64)
// CHECK-NEXT:    %[[B:.*]]:2 = call_indirect %[[F]](%[[A]]#0, %[[A]]#1, %arg2)
// CHECK-NEXT:    return %[[B]]#0 : i64
func.func @calls(%x: !cv.num, %y: !cv.num, %t: !cv.token, %f: f32) -> !cv.num {
  %p = cv.pack %y, %x
  %a:2 = call @swap(%p, %t, %f) {arg_attrs = [{ext.a}, {ext.b}, {}]} : (!cv.pair, !cv.token, f32) -> (!cv.token, !cv.pair)
  %callee = constant @swap : (!cv.pair, !cv.token, f32) -> (!cv.token, !cv.pair)
  %b:2 = call_indirect %callee(%a#1, %a#0, %f) : (!cv.pair, !cv.token, f32) -> (!cv.token, !cv.pair)
  %first = cv.first %b#1
  return %first : !cv.num
}

// -----

// The block that uses a value comes before the one that defines it, and one is never reached.
// CHECK-LABEL: func.func @branches(%arg0: i1, %arg1: i32, %arg2: i64, %arg3: i64) -> i64
// CHECK-NEXT:    cf.cond_br %arg0, ^bb2(%arg2, %arg3 : i64, i64), ^bb2(%arg3, %arg2 : i64, i64)
// CHECK:         return %[[SUM:.*]] : i64
// CHECK-NEXT:  ^bb2(%[[X:.*]]: i64, %[[Y:.*]]: i64):
// CHECK-NEXT:    %[[SUM]] = arith.addi %[[X]], %[[X]]
// CHECK-NEXT:    cf.switch %arg1 : i32, [
// CHECK-NEXT:      default: ^bb1,
// CHECK-NEXT:      1: ^bb2(%[[X]], %[[Y]] : i64, i64),
// CHECK-NEXT:      2: ^bb1
// CHECK:       ^bb3(%{{.*}}: i64):
func.func @branches(%c: i1, %n: i32, %p: !cv.pair, %t: !cv.token) -> !cv.num {
  %u, %q = cv.swap %p, %t
  cf.cond_br %c, ^loop(%t, %p : !cv.token, !cv.pair), ^loop(%u, %q : !cv.token, !cv.pair)
^end(%last: !cv.token):
  return %sum : !cv.num
^loop(%v: !cv.token, %r: !cv.pair):
  %first = cv.first %r
  %sum = cv.twice %first
  cf.switch %n : i32, [default: ^end(%v : !cv.token), 1: ^loop(%v, %r : !cv.token, !cv.pair), 2: ^end(%t : !cv.token)]
^dead(%d: !cv.num):
  return %d : !cv.num
}

// -----

// CHECK-LABEL: func.func @regions
// CHECK-NEXT:    %[[FOR:.*]]:2 = scf.for %{{.*}} iter_args(%[[A:.*]] = %arg2, %[[B:.*]] = %arg3) -> (i64, i64) {
// CHECK-NEXT:      %[[IF:.*]]:2 = scf.if %arg0 -> (i64, i64) {
// CHECK-NEXT:        scf.yield %[[B]], %[[A]] : i64, i64
// CHECK-NEXT:      } else {
// CHECK-NEXT:        scf.yield %[[A]], %[[B]] : i64, i64
// CHECK:           scf.yield %[[IF]]#0, %[[IF]]#1 : i64, i64
// CHECK-NEXT:    } {ext.note = i64}
// CHECK-NEXT:    %[[WHILE:.*]] = scf.while (%[[C:.*]] = %[[FOR]]#0, %{{.*}} = %[[FOR]]#1) : (i64, i64) -> i64 {
// CHECK-NEXT:      scf.condition(%arg0) %[[C]] : i64
// CHECK:         ^bb0(%[[D:.*]]: i64):
// CHECK-NEXT:      scf.yield %[[D]], %[[D]] : i64, i64
// CHECK:         affine.for %{{.*}} = 0 to %arg1 iter_args(%{{.*}} = %[[WHILE]]) -> (i64)
func.func @regions(%c: i1, %n: index, %p: !cv.pair, %t: !cv.token) -> !cv.num {
  %for:2 = scf.for %i = %n to %n step %n iter_args(%u = %t, %q = %p) -> (!cv.token, !cv.pair) {
    %if = scf.if %c -> !cv.pair {
      %v, %swapped = cv.swap %q, %u
      scf.yield %swapped : !cv.pair
    } else {
      scf.yield %q : !cv.pair
    }
    scf.yield %u, %if : !cv.token, !cv.pair
  } {ext.note = !cv.num}
  %while = scf.while (%q = %for#1) : (!cv.pair) -> !cv.num {
    %first = cv.first %q
    scf.condition(%c) %first : !cv.num
  } do {
  ^bb0(%x: !cv.num):
    %both = cv.pack %x, %x
    scf.yield %both : !cv.pair
  }
  %sum:2 = affine.for %i = 0 to %n iter_args(%u = %t, %x = %while) -> (!cv.token, !cv.num) {
    affine.yield %u, %x : !cv.token, !cv.num
  }
  return %sum#1 : !cv.num
}

// -----

// CHECK: func.func private @nested(tuple<i64, i64, f32>, memref<?xi64>, tensor<*xi64>, (i64) -> (), !cv.box<!cv.row<i64, i64, i1>>)
// CHECK-SAME: ext.held = [#cv.tag<i64>, {inner = tensor<2xi64>}, "new", 4]
func.func private @nested(tuple<!cv.pair, !cv.token, f32>, memref<?x!cv.num>, tensor<*x!cv.num>, (!cv.num) -> !cv.token,
                          !cv.box<!cv.row<!cv.pair, !cv.token, i1>>)
  attributes {ext.held = [#cv.tag<!cv.num>, {inner = tensor<2x!cv.num>}, "old", 4]}

// -----

// A pattern matches the original ops, and the one that it leaves unused needs none.
// CHECK-LABEL: func.func @difference
// CHECK-NEXT:    %[[D:.*]] = arith.subi %arg0, %arg1 : i64
// CHECK-NEXT:    return %[[D]]
func.func @difference(%x: !cv.num, %y: !cv.num) -> !cv.num {
  %same = cv.same %y
  %neg = cv.neg %same
  %sum = cv.add %x, %neg
  return %sum : !cv.num
}

// -----

// The casts that an earlier conversion left are removed.
// CHECK-LABEL: func.func @again
// CHECK-NEXT:    %[[D:.*]] = arith.addi %arg0, %arg0 : i64
// CHECK-NEXT:    return %[[D]]
func.func @again(%x: i64) -> i64 {
  %old = builtin.unrealized_conversion_cast %x : i64 to !cv.num
  %sum = cv.twice %old
  %new = builtin.unrealized_conversion_cast %sum : !cv.num to i64
  return %new : i64
}
