// Where old and new types meet.
// RUN: opsmith-opt %s --allow-unregistered-dialect --cv-convert | FileCheck %s --check-prefix=PLAIN
// RUN: opsmith-opt %s --allow-unregistered-dialect --cv-convert="casts keep-public retype=arith" | FileCheck %s --check-prefix=CAST
// RUN: opsmith-opt %s --allow-unregistered-dialect --pass-pipeline="builtin.module(func.func(cv-convert{casts}))" | FileCheck %s --check-prefix=EACH

// An old value is cast once, where it is defined.
// PLAIN-LABEL: func.func private @unknown(%arg0: i1) {
// PLAIN-NEXT:    %[[OLD:.*]] = "ext.make"
// PLAIN-NEXT:    %[[NEW:.*]] = builtin.unrealized_conversion_cast %[[OLD]] : !cv.num to i64
// PLAIN-NEXT:    scf.if
// PLAIN-NEXT:      %[[SUM:.*]] = arith.addi %[[NEW]], %[[NEW]]
// PLAIN-NEXT:      %[[BACK:.*]] = builtin.unrealized_conversion_cast %[[SUM]] : i64 to !cv.num
// PLAIN-NEXT:      %[[PAIR:.*]] = builtin.unrealized_conversion_cast %[[SUM]], %[[NEW]] : i64, i64 to !cv.pair
// PLAIN-NEXT:      "ext.use"(%[[BACK]], %[[PAIR]], %[[OLD]])
// CAST-LABEL: func.func private @unknown(%arg0: i1) {
// CAST-NEXT:    %[[OLD:.*]] = "ext.make"
// CAST-NEXT:    %[[NEW:.*]] = cv.unwrap %[[OLD]]
// CAST-NEXT:    scf.if
// CAST-NEXT:      %[[SUM:.*]] = arith.addi %[[NEW]], %[[NEW]]
// CAST-NEXT:      cv.wrap %[[SUM]]
func.func private @unknown(%c: i1) {
  %x = "ext.make"() : () -> !cv.num
  scf.if %c {
    %sum = cv.add %x, %x
    %pair = cv.pack %sum, %x
    "ext.use"(%sum, %pair, %x) : (!cv.num, !cv.pair, !cv.num) -> ()
  }
  return
}

// A block keeps its types if an unknown op branches to it.
// PLAIN-LABEL: func.func private @blocks(%arg0: i1, %arg1: i64) {
// PLAIN-NEXT:    %[[OLD:.*]] = builtin.unrealized_conversion_cast %arg1
// PLAIN-NEXT:    cf.cond_br %arg0, ^bb1(%arg1 : i64), ^bb2(%[[OLD]] : !cv.num)
// PLAIN:       ^bb2(%{{.*}}: !cv.num):
func.func private @blocks(%c: i1, %x: !cv.num) {
  cf.cond_br %c, ^new(%x : !cv.num), ^old(%x : !cv.num)
^new(%y: !cv.num):
  "ext.jump"(%y)[^old] : (!cv.num) -> ()
^old(%z: !cv.num):
  return
}

// PLAIN-LABEL: func.func @public(%arg0: i1, %arg1: i64) -> i64 {
// PLAIN:         arith.select %arg0, %{{.*}} : !cv.num
// CAST-LABEL: func.func @public(%arg0: i1, %arg1: !cv.num) -> !cv.num {
// CAST-NEXT:    %[[X:.*]] = cv.unwrap %arg1
// CAST-NEXT:    %[[Y:.*]] = call @private(%[[X]]) : (i64) -> i64
// CAST-NEXT:    %[[Z:.*]] = arith.select %arg0, %[[X]], %[[Y]] : i64
// CAST-NEXT:    %[[OLD:.*]] = cv.wrap %[[Z]]
// CAST-NEXT:    %[[AGAIN:.*]] = call @public(%arg0, %[[OLD]]) : (i1, !cv.num) -> !cv.num
// CAST-NEXT:    return %[[AGAIN]] : !cv.num
// EACH-LABEL: func.func @public(%arg0: i1, %arg1: !cv.num) -> !cv.num {
// EACH-NEXT:    call @private(%arg1) : (!cv.num) -> !cv.num
func.func @public(%c: i1, %x: !cv.num) -> !cv.num {
  %y = call @private(%x) : (!cv.num) -> !cv.num
  %z = arith.select %c, %x, %y : !cv.num
  %again = call @public(%c, %z) : (i1, !cv.num) -> !cv.num
  return %again : !cv.num
}

// EACH-LABEL: func.func private @private(%arg0: !cv.num) -> !cv.num {
// EACH-NEXT:    cv.unwrap %arg0
// EACH-NEXT:    arith.addi
// EACH-NEXT:    cv.wrap
func.func private @private(%x: !cv.num) -> !cv.num {
  %y = cv.twice %x
  return %y : !cv.num
}

// PLAIN-LABEL: func.func private @skipped(!cv.num)
// PLAIN:         call @skipped(%{{.*}}) : (!cv.num) -> ()
func.func private @skipped(!cv.num) attributes {cv.skip}
func.func private @calls_skipped(%x: !cv.num) {
  call @skipped(%x) : (!cv.num) -> ()
  return
}
