// RUN: opsmith-opt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

func.func private @use(i32)
func.func private @make() -> i32
func.func private @test(i32) -> i1

// The bounds are compared as the loop says, and their distance need not fit their type.
// CHECK-LABEL: func.func @trip_counts(%arg0: i32) {
// CHECK-NEXT:    %c-120_i8 = arith.constant -120 : i8
// CHECK-NEXT:    %c80_i8 = arith.constant 80 : i8
// CHECK-NEXT:    %c100_i8 = arith.constant 100 : i8
// CHECK-NEXT:    scf.for %arg1 = %c-120_i8 to %c80_i8 step %c100_i8  : i8 {
// CHECK-NEXT:      func.call @use(%arg0) : (i32) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    %0 = call @test(%arg0) : (i32) -> i1
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @trip_counts(%x: i32) {
  %low = arith.constant -120 : i8
  %high = arith.constant 80 : i8
  %big = arith.constant 100 : i8
  scf.for %i = %low to %high step %big : i8 { func.call @use(%x) : (i32) -> () }
  scf.for unsigned %i = %low to %high step %big : i8 { %a = func.call @make() : () -> i32 }
  scf.for unsigned %i = %high to %low step %big : i8 { %a = func.call @test(%x) : (i32) -> i1 }
  return
}

// CHECK-LABEL: func.func @one_turn(%arg0: i32, %arg1: i32) -> (i32, i32) {
// CHECK-NEXT:    %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT:    %0 = arith.muli %arg1, %arg0 : i32
// CHECK-NEXT:    %1 = arith.addi %arg1, %c2_i32 : i32
// CHECK-NEXT:    %2 = scf.for %arg2 = %arg1 to %1 step %c2_i32 iter_args(%arg3 = %arg1) -> (i32)  : i32 {
// CHECK-NEXT:      scf.yield %arg0 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0, %2 : i32, i32
// CHECK-NEXT:  }
func.func @one_turn(%from: i32, %x: i32) -> (i32, i32) {
  %two = arith.constant 2 : i32
  %sure = arith.addi %from, %two overflow<nsw> : i32
  %r = scf.for %i = %from to %sure step %two iter_args(%a = %x) -> i32 : i32 { %b = arith.muli %a, %i : i32  scf.yield %b : i32 }
  %may_wrap = arith.addi %x, %two : i32
  %s = scf.for %i = %x to %may_wrap step %two iter_args(%a = %x) -> i32 : i32 { scf.yield %from : i32 }
  return %r, %s : i32, i32
}

// CHECK-LABEL: func.func @carried_values(%arg0: index, %arg1: index, %arg2: i32) -> (i32, i32, i32) {
// CHECK-NEXT:    %0 = scf.for %arg3 = %arg0 to %arg1 step %arg0 iter_args(%arg4 = %arg2) -> (i32) {
// CHECK-NEXT:      %1 = arith.muli %arg4, %arg4 : i32
// CHECK-NEXT:      %2 = func.call @make() : () -> i32
// CHECK-NEXT:      scf.yield %1 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %arg2, %0, %0 : i32, i32, i32
// CHECK-NEXT:  }
func.func @carried_values(%n: index, %m: index, %x: i32) -> (i32, i32, i32) {
  %r:4 = scf.for %i = %n to %m step %n iter_args(%same = %x, %a = %x, %twin = %x, %unused = %x) -> (i32, i32, i32, i32) {
    %b = arith.muli %a, %twin : i32
    %c = func.call @make() : () -> i32
    scf.yield %same, %b, %b, %c : i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// CHECK-LABEL: func.func @constant_choices(%arg0: i32) -> (i32, i32) {
// CHECK-NEXT:    %0 = call @make() : () -> i32
// CHECK-NEXT:    return %0, %0 : i32, i32
// CHECK-NEXT:  }
func.func @constant_choices(%x: i32) -> (i32, i32) {
  %false = arith.constant false
  %seven = arith.constant 7 : index
  scf.if %false { func.call @use(%x) : (i32) -> () }
  %r = scf.if %false -> i32 { scf.yield %x : i32 } else { %a = func.call @make() : () -> i32  scf.yield %a : i32 }
  %s = scf.index_switch %seven -> i32 case 7 { scf.yield %r : i32 } default { scf.yield %x : i32 }
  return %r, %s : i32, i32
}

// CHECK-LABEL: func.func @outer_values(%arg0: i1, %arg1: i32, %arg2: i32) -> (i32, i32, i1) {
// CHECK-NEXT:    %false = arith.constant false
// CHECK-NEXT:    %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT:    %1 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:      %2 = func.call @make() : () -> i32
// CHECK-NEXT:      scf.yield %2 : i32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %arg1 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %1, %0, %false : i32, i32, i1
// CHECK-NEXT:  }
func.func @outer_values(%c: i1, %x: i32, %y: i32) -> (i32, i32, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %r:3 = scf.if %c -> (i32, i32, i1) {
    %a = func.call @make() : () -> i32
    scf.yield %a, %x, %false : i32, i32, i1
  } else {
    scf.yield %x, %y, %c : i32, i32, i1
  }
  return %r#0, %r#1, %r#2 : i32, i32, i1
}

// CHECK-LABEL: func.func @opposite_conditions(%arg0: i1, %arg1: i32) -> i32 {
// CHECK-NEXT:    %0 = scf.if %arg0 -> (i32) {
// CHECK-NEXT:      %1 = func.call @make() : () -> i32
// CHECK-NEXT:      scf.yield %1 : i32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      func.call @use(%arg1) : (i32) -> ()
// CHECK-NEXT:      scf.yield %arg1 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0 : i32
// CHECK-NEXT:  }
func.func @opposite_conditions(%c: i1, %x: i32) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %r = scf.if %c -> i32 { %a = func.call @make() : () -> i32  scf.yield %a : i32 } else { scf.yield %x : i32 }
  scf.if %not { func.call @use(%r) : (i32) -> () }
  return %r : i32
}

// CHECK-LABEL: func.func @negated_condition(%arg0: i1, %arg1: i32) {
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      %0 = func.call @make() : () -> i32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      func.call @use(%arg1) : (i32) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @negated_condition(%c: i1, %x: i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not { func.call @use(%x) : (i32) -> () } else { %a = func.call @make() : () -> i32 }
  return
}

// CHECK-LABEL: func.func @nested_conditions(%arg0: i1, %arg1: i1, %arg2: i32, %arg3: i32) -> i32 {
// CHECK-NEXT:    %false = arith.constant false
// CHECK-NEXT:    %0 = arith.select %arg0, %arg1, %false : i1
// CHECK-NEXT:    %1 = scf.if %0 -> (i32) {
// CHECK-NEXT:      %3 = func.call @make() : () -> i32
// CHECK-NEXT:      scf.yield %3 : i32
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %arg2 : i32
// CHECK-NEXT:    }
// CHECK-NEXT:    %2 = arith.select %arg1, %arg0, %false : i1
// CHECK-NEXT:    scf.if %2 {
// CHECK-NEXT:      func.call @use(%arg3) : (i32) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    return %1 : i32
// CHECK-NEXT:  }
func.func @nested_conditions(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %s = scf.if %d -> i32 { %a = func.call @make() : () -> i32  scf.yield %a : i32 } else { scf.yield %x : i32 }
    scf.yield %s : i32
  } else {
    scf.yield %x : i32
  }
  scf.if %d { scf.if %c { func.call @use(%y) : (i32) -> () } } else {}
  return %r : i32
}

// CHECK-LABEL: func.func @regions_that_run_once(%arg0: i1, %arg1: i32) -> i32 {
// CHECK-NEXT:    scf.execute_region no_inline {
// CHECK-NEXT:      func.call @use(%arg1) : (i32) -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    %0 = call @make() : () -> i32
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:  // pred: ^bb0
// CHECK-NEXT:    call @use(%0) : (i32) -> ()
// CHECK-NEXT:    cf.br ^bb3(%0 : i32)
// CHECK-NEXT:  ^bb2:  // pred: ^bb0
// CHECK-NEXT:    %1 = call @make() : () -> i32
// CHECK-NEXT:    cf.br ^bb3(%1 : i32)
// CHECK-NEXT:  ^bb3(%2: i32):  // 2 preds: ^bb1, ^bb2
// CHECK-NEXT:    return %2 : i32
// CHECK-NEXT:  }
func.func @regions_that_run_once(%c: i1, %x: i32) -> i32 {
  scf.execute_region no_inline { func.call @use(%x) : (i32) -> ()  scf.yield }
  %r = scf.execute_region -> i32 { %a = func.call @make() : () -> i32  scf.yield %a : i32 }
  %s = scf.execute_region -> i32 {
    cf.cond_br %c, ^first, ^second
  ^first:
    func.call @use(%r) : (i32) -> ()
    scf.yield %r : i32
  ^second:
    %a = func.call @make() : () -> i32
    scf.yield %a : i32
  }
  return %s : i32
}

// CHECK-LABEL: func.func @known_in_the_body(%arg0: i32) {
// CHECK-NEXT:    %0 = scf.while : () -> i32 {
// CHECK-NEXT:      %1 = func.call @make() : () -> i32
// CHECK-NEXT:      %2 = arith.cmpi slt, %1, %arg0 : i32
// CHECK-NEXT:      scf.condition(%2) %1 : i32
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%arg1: i32):
// CHECK-NEXT:      func.call @use(%arg1) : (i32) -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @known_in_the_body(%limit: i32) {
  %r:2 = scf.while : () -> (i32, i1) {
    %a = func.call @make() : () -> i32
    %go = arith.cmpi slt, %a, %limit : i32
    scf.condition(%go) %a, %go : i32, i1
  } do {
  ^body(%a: i32, %went: i1):
    %stop = arith.cmpi sge, %a, %limit : i32
    %b = arith.select %stop, %limit, %a : i32
    scf.if %went { func.call @use(%b) : (i32) -> () }
    scf.yield
  }
  return
}

// CHECK-LABEL: func.func @swapped_arguments(%arg0: i32, %arg1: i32) -> (i32, i32) {
// CHECK-NEXT:    %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i32, i32) -> (i32, i32) {
// CHECK-NEXT:      %1 = func.call @test(%arg2) : (i32) -> i1
// CHECK-NEXT:      scf.condition(%1) %arg2, %arg3 : i32, i32
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%arg2: i32, %arg3: i32):
// CHECK-NEXT:      %1 = arith.subi %arg2, %arg3 : i32
// CHECK-NEXT:      scf.yield %arg3, %1 : i32, i32
// CHECK-NEXT:    }
// CHECK-NEXT:    return %0#1, %0#0 : i32, i32
// CHECK-NEXT:  }
func.func @swapped_arguments(%x: i32, %y: i32) -> (i32, i32) {
  %r:2 = scf.while (%a = %x, %b = %y) : (i32, i32) -> (i32, i32) {
    %go = func.call @test(%a) : (i32) -> i1
    scf.condition(%go) %b, %a : i32, i32
  } do {
  ^body(%b: i32, %a: i32):
    %c = arith.subi %a, %b : i32
    scf.yield %b, %c : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// Each place where a result of the conditional is handed on gets the value of the region that ran.
// CHECK-LABEL: func.func @conditional_before_the_test(%arg0: i32) -> i32 {
// CHECK-NEXT:    %0 = scf.while : () -> i32 {
// CHECK-NEXT:      %1 = func.call @make() : () -> i32
// CHECK-NEXT:      %2 = func.call @test(%1) : (i32) -> i1
// CHECK-NEXT:      scf.condition(%2) %1 : i32
// CHECK-NEXT:    } do {
// CHECK-NEXT:    ^bb0(%arg1: i32):
// CHECK-NEXT:      %1 = arith.divsi %arg0, %arg1 : i32
// CHECK-NEXT:      func.call @use(%1) : (i32) -> ()
// CHECK-NEXT:      func.call @use(%1) : (i32) -> ()
// CHECK-NEXT:      scf.yield
// CHECK-NEXT:    }
// CHECK-NEXT:    return %arg0 : i32
// CHECK-NEXT:  }
func.func @conditional_before_the_test(%x: i32) -> i32 {
  %r:2 = scf.while : () -> (i32, i32) {
    %a = func.call @make() : () -> i32
    %go = func.call @test(%a) : (i32) -> i1
    %b = scf.if %go -> i32 { %c = arith.divsi %x, %a : i32  scf.yield %c : i32 } else { scf.yield %x : i32 }
    scf.condition(%go) %b, %b : i32, i32
  } do {
  ^body(%b: i32, %again: i32):
    func.call @use(%b) : (i32) -> ()
    func.call @use(%again) : (i32) -> ()
    scf.yield
  }
  return %r#1 : i32
}

// CHECK-LABEL: func.func @parallel_dimensions(%arg0: index, %arg1: i32) -> (i32, i32) {
// CHECK-NEXT:    %c1 = arith.constant 1 : index
// CHECK-NEXT:    %c2 = arith.constant 2 : index
// CHECK-NEXT:    scf.parallel (%arg2, %arg3) = (%c1, %c2) to (%arg0, %arg0) step (%c1, %c2) {
// CHECK-NEXT:      "x.visit"(%c1, %arg2, %arg3) : (index, index, index) -> ()
// CHECK-NEXT:      scf.reduce
// CHECK-NEXT:    }
// CHECK-NEXT:    %0 = call @make() : () -> i32
// CHECK-NEXT:    %1 = arith.muli %arg1, %0 : i32
// CHECK-NEXT:    return %1, %arg1 : i32, i32
// CHECK-NEXT:  }
func.func @parallel_dimensions(%n: index, %x: i32) -> (i32, i32) {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  scf.parallel (%i, %j) = (%one, %one) to (%two, %n) step (%one, %one) {
    scf.parallel (%k) = (%two) to (%n) step (%two) { "x.visit"(%i, %j, %k) : (index, index, index) -> () }
  }
  %once = scf.parallel (%i) = (%one) to (%two) step (%two) init (%x) -> i32 {
    %a = func.call @make() : () -> i32
    scf.reduce(%a : i32) { ^join(%l: i32, %r: i32): %b = arith.muli %l, %r : i32  scf.reduce.return %b : i32 }
  }
  %never = scf.parallel (%i) = (%two) to (%one) step (%one) init (%x) -> i32 {
    %a = func.call @make() : () -> i32
    scf.reduce(%a : i32) { ^join(%l: i32, %r: i32): scf.reduce.return %r : i32 }
  }
  return %once, %never : i32, i32
}

// CHECK-LABEL: func.func @thread_dimensions(%arg0: index, %arg1: tensor<4xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %c0 = arith.constant 0 : index
// CHECK-NEXT:    %c3 = arith.constant 3 : index
// CHECK-NEXT:    scf.forall (%arg2) = (0) to (8) step (2) {
// CHECK-NEXT:      "x.visit"(%c3, %arg2, %arg1) : (index, index, tensor<4xf32>) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    "x.visit"(%c0) : (index) -> ()
// CHECK-NEXT:    return %arg1 : tensor<4xf32>
// CHECK-NEXT:  }
func.func @thread_dimensions(%n: index, %t: tensor<4xf32>) -> tensor<4xf32> {
  %eight = arith.constant 8 : index
  %r = scf.forall (%i, %j) = (3, 0) to (4, %eight) step (1, 2) shared_outs(%o = %t) -> tensor<4xf32> {
    "x.visit"(%i, %j, %o) : (index, index, tensor<4xf32>) -> ()
  }
  scf.forall (%i) in (1) { "x.visit"(%i) : (index) -> () }
  scf.forall (%i, %j) in (%n, 0) { "x.visit"(%i) : (index) -> () }
  return %r : tensor<4xf32>
}

// An unsigned `true` is 1, so the loop runs once.
// CHECK-LABEL: func.func @one_bit_counter(%arg0: i32) {
// CHECK-NEXT:    call @use(%arg0) : (i32) -> ()
// CHECK-NEXT:    return
func.func @one_bit_counter(%x: i32) {
  %false = arith.constant false
  %true = arith.constant true
  scf.for unsigned %i = %false to %true step %true : i1 { func.call @use(%x) : (i32) -> () }
  return
}

// The second loop may yield a tensor of any size, so it goes on carrying the vague type.
// CHECK-LABEL: func.func @carried_casts(
// CHECK:         %[[VAGUE:.*]] = tensor.cast %arg1 : tensor<4xi32> to tensor<?xi32>
// CHECK-NEXT:    %[[KEPT:.*]] = scf.for {{.*}} iter_args(%[[T:.*]] = %arg1) -> (tensor<4xi32>) {
// CHECK-NEXT:      %[[NEXT:.*]] = tensor.insert %arg2 into %[[T]][%arg3] : tensor<4xi32>
// CHECK-NEXT:      scf.yield %[[NEXT]] : tensor<4xi32>
// CHECK-NEXT:    }
// CHECK-NEXT:    tensor.cast %[[KEPT]] : tensor<4xi32> to tensor<?xi32>
// CHECK-NEXT:    scf.for {{.*}} iter_args({{.*}} = %[[VAGUE]]) -> (tensor<?xi32>) {
func.func @carried_casts(%n: index, %t: tensor<4xi32>, %x: i32) -> (tensor<?xi32>, tensor<?xi32>) {
  %one = arith.constant 1 : index
  %vague = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %kept = scf.for %i = %one to %n step %one iter_args(%a = %vague) -> tensor<?xi32> {
    %b = tensor.insert %x into %a[%i] : tensor<?xi32>
    scf.yield %b : tensor<?xi32>
  }
  %grown = scf.for %i = %one to %n step %one iter_args(%a = %vague) -> tensor<?xi32> {
    %b = "x.grow"(%a) : (tensor<?xi32>) -> tensor<?xi32>
    scf.yield %b : tensor<?xi32>
  }
  return %kept, %grown : tensor<?xi32>, tensor<?xi32>
}

// CHECK-LABEL: func.func @one_thread(
// CHECK-NEXT:    %[[FIRST:.*]] = tensor.insert_slice %arg1 into %arg0[2] [2] [1]
// CHECK-NEXT:    %[[BOTH:.*]] = tensor.insert_slice %arg1 into %[[FIRST]][6] [2] [1]
// CHECK-NEXT:    return %[[BOTH]]
func.func @one_thread(%t: tensor<8xi32>, %part: tensor<2xi32>) -> tensor<8xi32> {
  %r = scf.forall (%i) = (2) to (3) step (1) shared_outs(%o = %t) -> tensor<8xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [2] [1] : tensor<2xi32> into tensor<8xi32>
      tensor.parallel_insert_slice %part into %o[6] [2] [1] : tensor<2xi32> into tensor<8xi32>
    }
  }
  return %r : tensor<8xi32>
}
