// RUN: opsmith-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error @below {{symbol declaration cannot have public visibility}}
func.func @bare()

// -----

// expected-error @below {{arguments may only have dialect attributes}}
func.func private @f(i32 {plain})

// -----

// expected-error @below {{entry block must have 1 arguments to match function signature}}
"func.func"() <{sym_name = "f", function_type = (i1) -> ()}> ({ "func.return"() : () -> () }) : () -> ()

// -----

func.func @f() -> i1 {
  // expected-error @below {{has 0 operands, but enclosing function (@f) returns 1}}
  return
}

// -----

func.func @f(%x: i8) -> i1 {
  // expected-error @below {{type of return operand 0 ('i8') doesn't match function result type ('i1') in function @f}}
  return %x : i8
}

// -----

func.func @f() {
  // expected-error @below {{'missing' does not reference a valid function}}
  call @missing() : () -> ()
  return
}

// -----

func.func @f(%x: i8, %y: i1) {
  // expected-error @below {{operand type mismatch: expected operand type 'i8', but provided 'i1' for operand number 0}}
  call @f(%y, %y) : (i1, i1) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{reference to function with mismatched type}}
  %0 = constant @f : () -> i1
  return
}

// -----

func.func @f(%g: (i1) -> ()) {
  // expected-error @below {{failed to verify that callee input types match argument types}}
  "func.call_indirect"(%g) : ((i1) -> ()) -> ()
  return
}

// -----

func.func @unreachable_use_of_an_inner_value() {
  return
^never:
  // expected-error @below {{operand #0 does not dominate this use}}
  %early = arith.addi %inner, %inner : i32
  "other.holder"() ({
    // expected-note @below {{operand defined here (op in a child region)}}
    %inner = arith.constant 1 : i32
  }) : () -> ()
  return
}
