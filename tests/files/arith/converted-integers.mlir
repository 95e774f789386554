// RUN: opsmith-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @narrowed
// CHECK-NEXT: arith.sitofp %arg0 : i16 to f16
// CHECK-NEXT: arith.uitofp %arg1 : i32 to f32
// CHECK-NEXT: arith.truncf
// CHECK-NEXT: arith.uitofp %arg0 : i16 to f32
// CHECK-NEXT: arith.truncf %{{.+}} downward
func.func @narrowed(%short: i16, %long: i32) -> (f16, f16, f16) {
  %exact = arith.sitofp %short : i16 to f32
  %once = arith.truncf %exact : f32 to f16
  %rounded = arith.uitofp %long : i32 to f32
  %twice = arith.truncf %rounded : f32 to f16
  %unsigned = arith.uitofp %short : i16 to f32
  %down = arith.truncf %unsigned downward : f32 to f16
  return %once, %twice, %down : f16, f16, f16
}

// CHECK-LABEL: @compared
// CHECK: [[A:%.+]] = arith.cmpi sle, %arg0, %c2_i8
// CHECK-NEXT: [[B:%.+]] = arith.cmpi slt, %arg0, %c-2_i8
// CHECK-NEXT: [[C:%.+]] = arith.cmpi ugt, %arg0, %c-56_i8
// CHECK-NEXT: return [[A]], [[B]], [[C]], %false, %true, %true
func.func @compared(%x: i8) -> (i1, i1, i1, i1, i1, i1) {
  %signed = arith.sitofp %x : i8 to f32
  %unsigned = arith.uitofp %x : i8 to f32
  %above = arith.constant 2.5 : f32
  %below = arith.constant -2.5 : f32
  %large = arith.constant 200.0 : f32
  %a = arith.cmpf olt, %signed, %above : f32
  %b = arith.cmpf ule, %signed, %below : f32
  %c = arith.cmpf ogt, %unsigned, %large : f32
  %d = arith.cmpf oeq, %signed, %above : f32
  %e = arith.cmpf olt, %signed, %large : f32
  %f = arith.cmpf oge, %unsigned, %below : f32
  return %a, %b, %c, %d, %e, %f : i1, i1, i1, i1, i1, i1
}

// Several integers round to 2048 in an f16, and the large ones to infinity.
// CHECK-LABEL: @rounding_matters
// CHECK: arith.cmpi eq, %arg0, %c2047_i32
// CHECK-COUNT-2: arith.cmpf oeq
func.func @rounding_matters(%x: i32) -> (i1, i1, i1) {
  %float = arith.sitofp %x : i32 to f16
  %exact = arith.constant 2047.0 : f16
  %coarse = arith.constant 2048.0 : f16
  %infinity = arith.constant 0x7C00 : f16
  %a = arith.cmpf oeq, %float, %exact : f16
  %b = arith.cmpf oeq, %float, %coarse : f16
  %c = arith.cmpf oeq, %float, %infinity : f16
  return %a, %b, %c : i1, i1, i1
}
