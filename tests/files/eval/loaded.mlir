// RUN: opsmith-opt --load %S/../declared/mini.td %s --run 2>&1 | FileCheck %s
// RUN: not opsmith-opt --load %S/../declared/mini.td %s --run=unknown 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// The constants, functions, calls and loops of a spec run without any Rust.

mini.func @halvings(%n: index) -> index {
  %zero = mini.constant 0 : index
  %one = mini.constant 1 : index
  %r:2 = mini.while (%rest = %n, %count = %zero) : (index, index) -> (index, index) {
    %goes_on = arith.cmpi sgt, %rest, %one : index
    mini.continue_if %goes_on with %rest, %count : index, index
  } do (%rest, %count) {
    %half = arith.shrui %rest, %one : index
    %more = arith.addi %count, %one : index
    mini.yield %half, %more : index, index
  }
  mini.return %r#1 : index
}

// CHECK: @main returned 6
mini.func @main() -> index {
  %from = mini.constant 1 : index
  %to = mini.constant 10 : index
  %sum = mini.for %i = %from to %to by 4 with (%total = %from) -> index {
    %n = mini.call @halvings(%i) : (index) -> index
    %next = arith.addi %total, %n : index
    mini.yield %next : index
  }
  mini.return %sum : index
}

// UNKNOWN: error: 'mini.add' op cannot be run: it has neither an evaluator nor a folder
mini.func @unknown() {
  %one = mini.constant 1 : index
  %two = mini.add %one, %one : index
  mini.return
}
