// RUN: opsmith-opt --load %S/mini.td --allow-unregistered-dialect %s --split-input-file --verify-diagnostics

mini.func @count() -> i32 {
  // expected-error @below {{'mini.return' op has 0 operands, but the enclosing 'mini.func' expects 1}}
  return
}

// -----

mini.func @type(%x: f32) -> i32 {
  // expected-error @below {{operand #0 is of type 'f32', but the enclosing 'mini.func' expects 'i32'}}
  return %x : f32
}

// -----

// expected-error @below {{'missing' does not reference a valid function}}
mini.call @missing() : () -> ()

// -----

func.func private @other()
// expected-error @below {{'other' does not reference a valid function}}
mini.call @other() : () -> ()

// -----

mini.func private @log(i32)
// expected-error @below {{incorrect number of operands for callee}}
mini.call @log() : () -> ()

// -----

mini.func @no_counter(%n: index) {
  // expected-error @below {{expects region #0 ('body') to have 1 arguments, but got 0}}
  "mini.for"(%n, %n) <{step = 1 : index}> ({
    mini.yield
  }) : (index, index) -> ()
  return
}

// -----

mini.func @wrong_counter(%n: index) {
  // expected-error @below {{expects argument #0 of region #0 ('body') to be of type 'index', but got 'i8'}}
  "mini.for"(%n, %n) <{step = 1 : index}> ({
  ^bb0(%i: i8):
    mini.yield
  }) : (index, index) -> ()
  return
}

// -----

mini.func @wrong_yield(%n: index, %x: f32) {
  // expected-error @below {{0-th region iter_arg and 0-th yielded value have different type: 'f32' != 'index'}}
  %0 = for %i = %n to %n with (%y = %x) -> f32 {
    mini.yield %i : index
  }
  return
}

// -----

mini.func @too_few_types(%n: index, %x: f32) {
  // expected-error @below {{mismatch in number of loop-carried values and defined values}}
  %0 = for %i = %n to %n with (%y = %x, %z = %x) -> f32 {
  }
  return
}

// -----

mini.func @wrong_terminator() {
  // expected-error @below {{expects region #0 ('test') to end with 'mini.continue_if', found 'mini.yield'}}
  while () : () -> () {
    // expected-note @below {{terminator here}}
    mini.yield
  } do() {
    mini.yield
  }
  return
}

// -----

mini.func @wrong_edge(%go: i1) {
  // expected-error @below {{from Operation mini.continue_if to Region #1: region branch point has 1 operands}}
  while () : () -> () {
    // expected-note @below {{region branch point}}
    mini.continue_if %go with %go : i1
  } do() {
    mini.yield
  }
  return
}

// -----

mini.func @counter_as_symbol(%buffer: memref<?xi8>, %n: index) {
  for %i = %n to %n {
    // expected-error @below {{operand cannot be used as a symbol}}
    %0 = mini.load direct %buffer[symbol(%i)] : memref<?xi8>
  }
  return
}

// -----

mini.func @no_subscript(%buffer: memref<?xi8>) {
  // expected-error @below {{expects 1 operands for 'at', but got 0}}
  %0 = "mini.load"(%buffer) <{isCached = true, map = affine_map<(d0) -> (d0)>}> : (memref<?xi8>) -> i8
  return
}

// -----

mini.func @spare_index(%buffer: memref<?xi8>, %x: i8, %i: index) {
  // expected-error @below {{expects 0 operands for 'at', but got 1}}
  "mini.store"(%x, %buffer, %i) <{fixed = array<i64: 0>}> : (i8, memref<?xi8>, index) -> ()
  return
}

// -----

mini.func @neither(%buffer: memref<i8>) {
  // expected-error @below {{expected 'cached' or 'direct'}}
  %0 = mini.load slowly %buffer[] : memref<i8>
}

// -----

mini.func @short_type(%x: i8) {
  // expected-error @below {{2 operands present, but expected 1}}
  %0 = add %x, %x : (i8) -> i8
}
