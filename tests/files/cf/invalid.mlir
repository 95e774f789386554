// RUN: opsmith-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

"ext.f"() ({
  // expected-error @below {{branch has 0 operands for successor #0, but target block has 1}}
  cf.br ^next
^next(%x: i1):
  ub.unreachable
}) : () -> ()

// -----

"ext.f"() ({
^entry(%c: i1):
  // expected-error @below {{type mismatch for bb argument #0 of successor #1}}
  cf.cond_br %c, ^plain, ^typed(%c : i1)
^plain:
  ub.unreachable
^typed(%x: i8):
  ub.unreachable
}) : () -> ()

// -----

"ext.f"() ({
^entry(%c: i1):
  // expected-error @below {{branch weights cannot all be zero}}
  cf.cond_br %c weights([0, 0]), ^next, ^next
^next:
  ub.unreachable
}) : () -> ()

// -----

"ext.f"() ({
^entry(%c: i8):
  // expected-error @below {{number of case values (0) should match number of case destinations (1)}}
  "cf.switch"(%c)[^next, ^next] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^next:
  ub.unreachable
}) : () -> ()

// -----

"ext.f"() ({
^entry(%c: i1):
  // expected-error @below {{operand group starting at #0 requires 1 element, but found 2}}
  "cf.cond_br"(%c, %c)[^next, ^next] <{operandSegmentSizes = array<i32: 2, 0, 0>}> : (i1, i1) -> ()
^next:
  ub.unreachable
}) : () -> ()
