// RUN: opsmith-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @same_target
// CHECK-NEXT: %[[CHOSEN:.*]] = arith.select %arg0, %arg1, %arg2 : f32
// CHECK-NEXT: return %[[CHOSEN]]
func.func @same_target(%c: i1, %a: f32, %b: f32) -> f32 {
  cf.cond_br %c, ^forward(%a : f32), ^done(%b : f32)
^forward(%x: f32):
  cf.br ^done(%x : f32)
^done(%result: f32):
  return %result : f32
}

// CHECK-LABEL: @ring_of_jumps
// CHECK: cf.br
func.func @ring_of_jumps() {
  cf.br ^a
^a:
  cf.br ^b
^b:
  cf.br ^a
}

func.func private @note(i8)

// The second case for 1 can never be taken, and must not come alive when the first is dropped.
// CHECK-LABEL: @redundant_cases
// CHECK-NEXT: cf.switch %arg0 : i8, [
// CHECK-NEXT: default: ^bb2,
// CHECK-NEXT: 255: ^bb1
// CHECK-NEXT: ]
func.func @redundant_cases(%code: i8) {
  cf.switch %code : i8, [default: ^done, 1: ^done, 1: ^odd, -1: ^odd]
^odd:
  call @note(%code) : (i8) -> ()
  cf.br ^done
^done:
  return
}

// CHECK-LABEL: @known_callee
// CHECK-NEXT: call @note(%arg0) : (i8) -> ()
// CHECK-NEXT: return
func.func @known_callee(%x: i8) {
  %true = arith.constant true
  cf.assert %true, "holds"
  %note = constant @note : (i8) -> ()
  call_indirect %note(%x) : (i8) -> ()
  return
}
