// The names of patterns, in traces and in filters.
// RUN: opsmith-opt %s --canonicalize --trace-patterns 2>&1 | FileCheck %s --check-prefix=TRACE
// RUN: opsmith-opt %s --canonicalize=disable-patterns=take_constant_branch,affine.apply.canonicalize | FileCheck %s --check-prefix=WITHOUT
// RUN: opsmith-opt %s --canonicalize=enable-patterns=take_constant_branch | FileCheck %s --check-prefix=ONLY
// RUN: not opsmith-opt %s --canonicalize=disable-patterns=take_constant 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// TRACE-DAG: remark: pattern 'take_constant_branch' applied to 'scf.if'
// TRACE-DAG: remark: pattern 'merge_with_nested' declined 'scf.if'{{$}}
// TRACE-DAG: remark: pattern 'cf/simplify.rs:{{[0-9]+}}' declined 'cf.cond_br'
// TRACE-DAG: remark: pattern 'affine.apply.canonicalize' applied to 'affine.apply'
// TRACE-DAG: remark: pattern 'arith/patterns.td:{{[0-9]+}}' applied to 'arith.extsi'
// TRACE-DAG: remark: pattern 'arith/patterns.td:{{[0-9]+}}' declined 'arith.index_cast': an operand is not a result of 'arith.extsi'

// WITHOUT:      scf.if
// WITHOUT:      affine.apply
// WITHOUT-NEXT: affine.apply
// WITHOUT-NOT:  arith.extsi

// ONLY-NOT:  scf.if
// ONLY:      affine.apply
// ONLY-NEXT: affine.apply
// ONLY:      arith.extsi

// UNKNOWN: error: 'disable-patterns' names 'take_constant', which is no canonicalization pattern
func.func @f(%n: index, %m: index, %x: i8) -> (index, i32, i8) {
  %true = arith.constant true
  scf.if %true {
    func.call @g() : () -> ()
  }
  scf.for %i = %n to %m step %n {
    func.call @g() : () -> ()
  }
  %a = affine.apply affine_map<(d0) -> (d0 + 1)>(%n)
  %b = affine.apply affine_map<(d0) -> (d0 * 2)>(%a)
  %wide = arith.extui %x : i8 to i16
  %wider = arith.extsi %wide : i16 to i32
  %narrow = arith.index_cast %n : index to i8
  return %b, %wider, %narrow : index, i32, i8
}
func.func private @g()
func.func @branches(%c: i1) {
  cf.cond_br %c, ^call, ^end
^call:
  func.call @g() : () -> ()
  return
^end:
  return
}
