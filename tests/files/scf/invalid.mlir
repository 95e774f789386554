// RUN: opsmith-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{'scf.if' op must have an else block if defining values}}
  scf.if %c -> i1 { scf.yield %c : i1 }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{region needs to have at least one block}}
  scf.execute_region {}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{region cannot have any arguments}}
  scf.execute_region { ^entry(%a: i1): scf.yield }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{custom op 'scf.for' mismatch in number of loop-carried values and defined values}}
  scf.for %i = %n to %n step %n iter_args(%a = %c) -> (i1, i1) {}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{'scf.for' op mismatch in number of loop-carried values and defined values}}
  "scf.for"(%n, %n, %n, %c) ({ ^body(%i: index): scf.yield }) : (index, index, index, i1) -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{expects region #0 ('region') to have 1 arguments, but got 0}}
  "scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{expected induction variable to be same type as bounds and step}}
  "scf.for"(%n, %n, %n) ({ ^body(%i: i64): scf.yield }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{0-th region iter_arg and 0-th yielded value have different type: 'i1' != 'index'}}
  scf.for %i = %n to %n step %n iter_args(%a = %c) -> i1 { scf.yield %n : index }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{along control flow edge from Operation scf.yield to parent: region branch point has 1 operands, but region successor needs 0 inputs}}
  // expected-note @below {{region branch point}}
  scf.if %c { scf.yield %c : i1 }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{mismatch in number of loop-carried values and defined values}}
  scf.while (%a = %c) : () -> () { scf.condition(%c) } do { scf.yield }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{expects the 'before' region to terminate with 'scf.condition'}}
  // expected-note @below {{terminator here}}
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{expects the 'after' region to terminate with 'scf.yield'}}
  // expected-note @below {{terminator here}}
  scf.while : () -> () { scf.condition(%c) } do { scf.condition(%c) }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{along control flow edge from Operation scf.condition to Region #1: region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note @below {{region branch point}}
  scf.while : () -> () { scf.condition(%c) } do { ^body(%a: i1): scf.yield }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{has duplicate case value: 1}}
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{has 0 case regions but 1 case values}}
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({ scf.yield }) : (index) -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{expected region to end with scf.yield, but got x.end}}
  // expected-note @below {{terminator here}}
  scf.index_switch %n case 1 { "x.end"() : () -> () } default {}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{region branch point has 1 operands, but region successor needs 0 inputs}}
  // expected-note @below {{region branch point}}
  scf.index_switch %n case 1 { scf.yield %c : i1 } default {}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{successor operand type #0 'index' should match successor input type #0 'i1'}}
  // expected-note @below {{region branch point}}
  scf.index_switch %n -> i1 default { scf.yield %n : index }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{needs at least one tuple element for lowerBound, upperBound and step}}
  scf.parallel () = () to () step () {}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{expects the same number of induction variables: 0 as bound and step values: 1}}
  "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({ scf.reduce }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{expects arguments for the induction variable to be of index type}}
  "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({ ^body(%i: i8): scf.reduce }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{has 0 operands, but the enclosing 'scf.parallel' expects 1}}
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%c) -> i1 {}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{expects type of 0-th reduction operand: 'index' to be the same as the 0-th result type: 'i1'}}
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%c) -> i1 { scf.reduce(%n : index) { ^join(%a: index, %b: index): scf.reduce.return %a : index } }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{expects number of reduction regions: 0 to be the same as number of reduction operands: 1}}
  scf.parallel (%i) = (%n) to (%n) step (%n) { scf.reduce(%c : i1) }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{expected two block arguments with type 'i1' in the 0-th reduction region}}
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%c) -> i1 { scf.reduce(%c : i1) { ^join(%a: i1): scf.reduce.return %a : i1 } }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{reduction bodies must be terminated with an 'scf.reduce.return' op}}
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%c) -> i1 { scf.reduce(%c : i1) { ^join(%a: i1, %b: i1): "x.end"() : () -> () } }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{must have type 'i1' (the type of the reduction inputs)}}
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%c) -> i1 { scf.reduce(%c : i1) { ^join(%a: i1, %b: i1): scf.reduce.return %n : index } }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{expected 1 upper bound values, got 2}}
  scf.forall (%i) in (1, 2) {}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{expects region #0 ('region') to have 2 arguments, but got 1}}
  scf.forall (%i) = (0, 0) to (1, 1) step (1, 1) {}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{mapping attribute size must match op rank}}
  scf.forall (%i) in (4) {} {mapping = [#x.a, #x.b]}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{attribute 'mapping' failed to satisfy constraint: Device Mapping array attribute}}
  scf.forall (%i) in (4) {} {mapping = [1]}
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{expected only ParallelCombiningOpInterface ops}}
  scf.forall (%i) in (4) { scf.forall.in_parallel { "x.op"() : () -> () } }
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  scf.forall (%i) in (4) shared_outs(%shared = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      // expected-error @below {{'tensor.parallel_insert_slice' op may only insert into an output block argument}}
      tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}
