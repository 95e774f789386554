// RUN: opsmith-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{custom op 'syntax.func' expected SSA identifier}}
syntax.func @f(%a: i1, i1)

// -----

// expected-error @below {{custom op 'syntax.func' expected type instead of SSA identifier}}
syntax.func @f(i1, %a: i1)

// -----

// expected-error @below {{custom op 'syntax.func' expected non-empty function body}}
syntax.func @f() {}

// -----

// expected-error @below {{'sym_name' is an inferred attribute and should not be specified in the explicit attribute dictionary}}
syntax.func @f() attributes {sym_name = "g"}

// -----

// expected-error @below {{invalid block name in region with named arguments}}
syntax.func @f(%a: i1) { ^entry: yield }

// -----

// expected-error @below {{entry block arguments were already defined}}
syntax.func @f(i1) { ^entry(%a: i1, %b: i1): yield }

// -----

// expected-error @below {{result number not allowed in argument list}}
syntax.func @f(%a#0: i1) { yield }

// -----

// expected-note @below {{previously referenced here}}
syntax.func @f(%a: i1) {
  // expected-error @below {{region entry argument '%a' is already in use}}
  let (%a = %a) -> i1 {}
  yield
}

// -----

syntax.func @f(%a: i1) {
  // expected-error @below {{custom op 'syntax.let' number of operands and types do not match: got 1 operands and 0 types}}
  let (%b = %a) {}
  yield
}

// -----

syntax.func @f(%a: index) {
  // expected-error @below {{use of undeclared SSA value name}}
  island { syntax.index[%a] }
  yield
}

// -----

// expected-error @below {{custom op 'syntax.index' attribute 'map' occurs more than once in the attribute list}}
syntax.index[0] {map = affine_map<() -> (1)>}

// -----

// expected-error @below {{custom op 'syntax.div' has no custom assembly form}}
syntax.div
