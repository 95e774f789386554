// RUN: opsmith-opt %s --cv-convert="full retype=arith" --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @declined(%x: !cv.num) -> !cv.num {
  // expected-error @+5 {{failed to legalize operation 'cv.stuck' that was explicitly marked illegal}}
  // expected-note @+4 {{the pattern 'Cv_StuckTwice' declined: an operand is not a result of 'cv.stuck'}}
  // expected-note @+3 {{the pattern 'Cv_StuckAsFloat' declined: 'arith.negf' cannot take 'i64' as 'operand'}}
  // expected-note @+2 {{the pattern 'of_two' declined: it does not take 1 converted operands}}
  // expected-note @+1 {{the pattern 'builds_and_declines' declined: it dislikes 'i64'}}
  %y = cv.stuck %x
  // expected-error @+2 {{failed to legalize operation 'cv.neg' that was explicitly marked illegal}}
  // expected-note @+1 {{there is no pattern for it}}
  %unused = cv.neg %x
  // expected-error @+3 {{failed to legalize operation 'cv.neg'}}
  // expected-note @+2 {{there is no pattern for it}}
  // expected-note @+1 {{it comes from the pattern 'Cv_Detour'}}
  %z = cv.detour %y
  return %z : !cv.num
}

// -----

func.func @tested(%x: i32, %y: i32) {
  %legal = arith.muli %x, %y : i32
  // expected-error @+2 {{failed to legalize operation 'arith.muli' that was explicitly marked illegal}}
  // expected-note @+1 {{there is no pattern for it}}
  %illegal = arith.muli %x, %x : i32
  // expected-error @+2 {{failed to legalize operation 'ext.op' that is not marked legal}}
  // expected-note @+1 {{there is no pattern for it}}
  "ext.op"() ({ "ext.inner"() : () -> () }) : () -> ()
  return
}

// -----

func.func @still_old(%x: i64) {
  // expected-error @+2 {{failed to legalize operation 'cv.wrap', which still has the type '!cv.num'}}
  // expected-note @+1 {{there is no pattern for it}}
  %y = cv.wrap %x
  return
}

// -----

func.func @too_many(%c: i1, %p: !cv.pair) {
  // expected-error @+2 {{failed to legalize operation 'arith.select', whose types cannot be converted}}
  // expected-note @+1 {{its 'true_value' cannot be ('i64', 'i64')}}
  %q = arith.select %c, %p, %p : !cv.pair
  return
}

// expected-error @+2 {{failed to legalize operation 'func.func', whose types cannot be converted}}
// expected-note @+1 {{'!cv.pair' becomes 2 types where one is needed}}
func.func private @container(tensor<2x!cv.pair>)

// expected-error @+2 {{failed to legalize operation 'func.func', whose types cannot be converted}}
// expected-note @+1 {{the rules never stop changing it}}
func.func private @endless(!cv.endless)

// -----

// expected-error @+1 {{'i64' is needed as '!cv.num', but no cast is supplied}}
func.func @border(%x: !cv.num) {
  // expected-note @+1 {{'ext.use' uses it}}
  "ext.use"(%x) {cv.skip} : (!cv.num) -> ()
  return
}

// -----

func.func @spins(%x: !cv.num) {
  // expected-error @+1 {{'cv.spin' op is still not lowered after 1000 patterns, of which the last was 'spin'}}
  %y = cv.spin %x
  return
}

// -----

func.func @rude(%x: !cv.num) {
  // expected-error @+1 {{the pattern 'rude' changed the IR and then declined 'cv.rude'}}
  %y = cv.rude %x
  return
}
