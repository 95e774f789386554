// RUN: opsmith-opt %s --verify-roundtrip --split-input-file --verify-diagnostics

syntax.island {
  %0:2 = "syntax.div"() {note = "kept"} : () -> (i32, i32) loc("here":1:2)
}

// -----

// The printer of this op leaves out its attributes.
// expected-error@+2 {{the custom form reads back as other IR}}
// expected-note@+1 {{{note = "lost"}}}
module {
  "syntax.island"() ({}) {note = "lost"} : () -> ()
}

// -----

// The printer of this op trusts it to have an operand for each dimension of its map.
// expected-error@+2 {{the custom form does not read back}}
// expected-note@+1 {{in: syntax.index[}}
module {
  "syntax.index"() <{map = affine_map<(d0) -> (d0)>}> : () -> ()
}
