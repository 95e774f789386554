// RUN: opsmith-opt --load %S/mini.td --allow-unregistered-dialect %s --loop-invariant-code-motion | FileCheck %s --check-prefix=LICM
// RUN: opsmith-opt --load %S/mini.td --allow-unregistered-dialect %s --cse | FileCheck %s --check-prefix=CSE
// RUN: opsmith-opt --load %S/mini.td --allow-unregistered-dialect %s --symbol-dce | FileCheck %s --check-prefix=DCE

// DCE-NOT: @unused
// DCE:     mini.func private @used
// DCE-NOT: @unused
mini.func private @unused(i32)
mini.func private @used(i32)

// A division may trap, so it leaves only a loop that is known to run.
// LICM-LABEL: @counting
// LICM:      add %arg0, %arg0
// LICM-NEXT: for
// LICM-NEXT:   mini.divide
// LICM:      divide %arg0, %arg0
// LICM-NEXT: for
// LICM-NEXT:   mini.call
mini.func @counting(%x: i32, %n: index) {
  %zero = constant 0 : index
  %four = constant 4 : index
  for %i = %zero to %n {
    %sum = mini.add %x, %x : i32
    %ratio = mini.divide %sum, %x : i32
    mini.call @used(%ratio) : (i32) -> ()
  }
  for %i = %zero to %four {
    %ratio = mini.divide %x, %x : i32
    mini.call @used(%ratio) : (i32) -> ()
  }
  return
}

// LICM-LABEL: @testing
// LICM-NEXT: add %arg0, %arg0
// LICM-NEXT: while
// LICM-NEXT:   mini.less
mini.func @testing(%x: i32) -> i32 {
  %last = while (%n = %x) : (i32) -> i32 {
    %more = mini.less %n, %x : (i32, i32) -> i1
    mini.continue_if %more with %n : i32
  } do(%n) {
    %step = mini.add %x, %x : i32
    %next = mini.add %n, %step : i32
    mini.yield %next : i32
  }
  return %last : i32
}

// CSE-LABEL: @loads
// CSE-NEXT: %[[FIRST:.*]] = load cached
// CSE-NEXT: store %[[FIRST]]
// CSE-NEXT: %[[LAST:.*]] = load cached
// CSE-NEXT: return %[[FIRST]], %[[LAST]]
mini.func @loads(%buffer: memref<?xi8>, %i: index) -> (i8, i8) {
  %a = load cached %buffer[%i] : memref<?xi8>
  %b = load cached %buffer[%i] : memref<?xi8>
  store %b, %buffer[0] : memref<?xi8>
  %c = load cached %buffer[%i] : memref<?xi8>
  return %a, %c : i8, i8
}
