// RUN: opsmith-opt %s --run | FileCheck %s

// The functions of the runner's libraries. The expected output is that of mlir-runner.

memref.global @floats : memref<2x3x2xf32> = dense<[[[1.0, 2.5], [1.0e10, 1.0e-5], [0x7FC00000, 0xFFC00000]],
                                                   [[0xFF800000, -0.0], [999999.5, 1234567.0], [0.0001, 100000.0]]]>
memref.global @one : memref<i32> = dense<-7>
memref.global @bytes : memref<1x3xi8> = dense<[[65, 66, 67]]>
memref.global @pairs : memref<2xcomplex<f64>> = dense<[(1.5, 0.1), (2.0, -3.0)]>
memref.global @indices : memref<2xindex> = dense<[-1, 2]>
func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemrefC64(memref<*xcomplex<f64>>)
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dInd(memref<2xindex>) attributes {llvm.emit_c_interface}
func.func private @printOpen()
func.func private @printComma()
func.func private @printClose()
func.func private @printNewline()
func.func private @printU64(i64)
func.func private @printF16(i16)
func.func private @printF32(f32)
func.func private @printF64(f64)
func.func @main() {
  %floats = memref.get_global @floats : memref<2x3x2xf32>
  %floats_ = memref.cast %floats : memref<2x3x2xf32> to memref<*xf32>
  call @printMemrefF32(%floats_) : (memref<*xf32>) -> ()
  call @printMemrefShapeF32(%floats_) : (memref<*xf32>) -> ()
  %one = memref.get_global @one : memref<i32>
  %one_ = memref.cast %one : memref<i32> to memref<*xi32>
  call @printMemrefI32(%one_) : (memref<*xi32>) -> ()
  %bytes = memref.get_global @bytes : memref<1x3xi8>
  %bytes_ = memref.cast %bytes : memref<1x3xi8> to memref<*xi8>
  call @printMemrefI8(%bytes_) : (memref<*xi8>) -> ()
  %pairs = memref.get_global @pairs : memref<2xcomplex<f64>>
  %pairs_ = memref.cast %pairs : memref<2xcomplex<f64>> to memref<*xcomplex<f64>>
  call @printMemrefC64(%pairs_) : (memref<*xcomplex<f64>>) -> ()
  %indices = memref.get_global @indices : memref<2xindex>
  call @printMemref1dInd(%indices) : (memref<2xindex>) -> ()
  %all_ones = arith.constant -1 : i64
  %third = arith.constant 0.333333333 : f32
  %huge = arith.constant -1.25e300 : f64
  call @printOpen() : () -> ()
  call @printU64(%all_ones) : (i64) -> ()
  call @printComma() : () -> ()
  call @printF32(%third) : (f32) -> ()
  call @printComma() : () -> ()
  call @printF64(%huge) : (f64) -> ()
  call @printClose() : () -> ()
  %half_bits = arith.constant 0x2E66 : i16
  call @printF16(%half_bits) : (i16) -> ()
  call @printNewline() : () -> ()
  return
}

// CHECK:      Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 3 offset = 0 sizes = [2, 3, 2] strides = [6, 2, 1] data =
// CHECK-NEXT: {{\[\[\[}}1,    2.5],
// CHECK-NEXT:   [1e+10,    1e-05],
// CHECK-NEXT:   [nan,    -nan]],
// CHECK-NEXT:  {{\[\[}}-inf,    -0],
// CHECK-NEXT:   [1e+06,    1.23457e+06],
// CHECK-NEXT:   [0.0001,    100000]]]
// CHECK-NEXT: Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 3 offset = 0 sizes = [2, 3, 2] strides = [6, 2, 1]
// CHECK-NEXT: Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 0 offset = 0 sizes = [] strides = [] data =
// CHECK-NEXT: [-7]
// CHECK-NEXT: Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 2 offset = 0 sizes = [1, 3] strides = [3, 1] data =
// CHECK-NEXT: {{\[\[}}A,   B,   C]]
// CHECK-NEXT: Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 1 offset = 0 sizes = [2] strides = [1] data =
// CHECK-NEXT: [(1.5,0.1),  (2,-3)]
// CHECK-NEXT: Memref base@ = 0x{{[0-9a-f]+}} rank = 1 offset = 0 sizes = [2] strides = [1] data =
// CHECK-NEXT: [18446744073709551615,  2]
// CHECK-NEXT: ( 18446744073709551615, 0.333333, -1.25e+300 )0.0999756
