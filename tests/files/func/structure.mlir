// RUN: opsmith-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @f() {
  // expected-error @below {{operand #0 does not dominate this use}}
  "ext.use"(%late) : (i1) -> ()
  // expected-note @below {{operand defined here (op in the same block)}}
  %late = "ext.def"() : () -> i1
  return
}

// -----

func.func @f(%c: i1) {
  cf.cond_br %c, ^left, ^join
^left:
  // expected-note @below {{operand defined here (op in the same region)}}
  %x = "ext.def"() : () -> i1
  cf.br ^join
^join:
  // expected-error @below {{operand #0 does not dominate this use}}
  "ext.use"(%x) : (i1) -> ()
  return
}

// -----

%outer = "ext.def"() : () -> i1
// expected-note @below {{required by region isolation constraints}}
func.func @f() {
  // expected-error @below {{using value defined outside the region}}
  "ext.use"(%outer) : (i1) -> ()
  return
}

// -----

// expected-note @below {{see existing symbol definition here}}
func.func private @twice()
// expected-error @below {{redefinition of symbol named 'twice'}}
func.func private @twice()

// -----

func.func @f() {
  // expected-error @below {{symbol's parent must have the SymbolTable trait}}
  func.func private @inner()
  return
}

// -----

func.func @f() {
  // expected-error @below {{block with no terminator, has}}
  %0 = arith.constant true
}

// -----

func.func @f() {
  // expected-error @below {{must be the last operation in the parent block}}
  return
  return
}

// -----

// expected-error @below {{expects parent op 'func.func'}}
func.return

// -----

// Each function reports its own error.
func.func @first() -> i1 {
  // expected-error @below {{has 0 operands}}
  return
}
func.func @second() -> i1 {
  // expected-error @below {{has 0 operands}}
  return
}
