// RUN: opsmith-opt %s --canonicalize | FileCheck %s

// 100 + 100 wraps as signed but not as unsigned.
// CHECK-LABEL: @merged_constants
// CHECK: arith.addi %arg0, %c-56_i8 overflow<nuw> : i8
// CHECK-NEXT: arith.subi %c-93_i8, %arg0 : i8
func.func @merged_constants(%x: i8) -> (i8, i8) {
  %hundred = arith.constant 100 : i8
  %seven = arith.constant 7 : i8
  %once = arith.addi %x, %hundred overflow<nsw, nuw> : i8
  %0 = arith.addi %once, %hundred overflow<nsw, nuw> : i8
  %1 = arith.subi %seven, %once : i8
  return %0, %1 : i8, i8
}

// CHECK-LABEL: @there_and_back
// CHECK-NEXT: %[[NARROW:.*]] = arith.index_cast %arg0 : index to i8
// CHECK-NEXT: %[[LOSSY:.*]] = arith.index_cast %[[NARROW]] : i8 to index
// CHECK-NEXT: return %[[LOSSY]], %arg1
func.func @there_and_back(%wide: index, %small: i8) -> (index, i8) {
  %narrow = arith.index_cast %wide : index to i8
  %0 = arith.index_cast %narrow : i8 to index
  %widened = arith.index_cast %small : i8 to index
  %1 = arith.index_cast %widened : index to i8
  return %0, %1 : index, i8
}

// CHECK-LABEL: @negated_comparison
// CHECK-NEXT: %[[TEST:.*]] = arith.cmpi uge, %arg0, %arg1
// CHECK-NEXT: arith.extui %[[TEST]] : i1 to i32
func.func @negated_comparison(%a: i8, %b: i8) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %less = arith.cmpi ult, %a, %b : i8
  %0 = arith.select %less, %zero, %one : i32
  return %0 : i32
}

// CHECK-LABEL: @narrow_first
// CHECK-NEXT: %[[BOTH:.*]] = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: %[[WIDE:.*]] = arith.extsi %[[BOTH]] : i8 to i64
// CHECK-NEXT: arith.muli %[[WIDE]], %[[WIDE]] : i64
func.func @narrow_first(%a: i8, %b: i8) -> i64 {
  %x = arith.extsi %a : i8 to i64
  %y = arith.extsi %b : i8 to i64
  %both = arith.andi %x, %y : i64
  %low, %high = arith.mului_extended %both, %both : i64
  return %low : i64
}
