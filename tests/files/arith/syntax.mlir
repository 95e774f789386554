// RUN: opsmith-opt %s --mlir-print-op-generic | opsmith-opt | FileCheck %s

func.func @all(%i: i32, %x: f32, %flag: i1, %mask: vector<2xi1>, %v: vector<2xf32>) {
  // CHECK: %c-7_i32 = arith.constant -7 : i32
  %0 = arith.constant -7 : i32
  // CHECK-NEXT: %c3 = arith.constant {ext.note} 3 : index
  %1 = arith.constant {ext.note} 3 : index
  // CHECK-NEXT: %true = arith.constant true
  %2 = arith.constant 1 : i1
  // CHECK-NEXT: %cst = arith.constant dense<5.000000e-01> : vector<[4]xf16>
  %3 = arith.constant dense<0.5> : vector<[4]xf16>
  // CHECK-NEXT: arith.addi %arg0, %arg0 overflow<nsw, nuw> : i32
  %4 = arith.addi %i, %i overflow<nuw, nsw> : i32
  // CHECK-NEXT: arith.muli %arg0, %arg0 : i32
  %5 = arith.muli %i, %i overflow<none> : i32
  // CHECK-NEXT: arith.divui %arg0, %arg0 exact : i32
  %6 = arith.divui %i, %i exact : i32
  // CHECK-NEXT: arith.mulf %arg1, %arg1 fastmath<fast> : f32
  %7 = arith.mulf %x, %x fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f32
  // CHECK-NEXT: %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1
  %8:2 = arith.addui_extended %i, %i : i32, i1
  // CHECK-NEXT: arith.cmpf uno, %arg4, %arg4 : vector<2xf32>
  %9 = arith.cmpf uno, %v, %v : vector<2xf32>
  // CHECK-NEXT: arith.truncf %arg1 upward fastmath<nnan> : f32 to bf16
  %10 = arith.truncf %x upward fastmath<nnan> : f32 to bf16
  // CHECK-NEXT: arith.select %arg2, %arg4, %arg4 : vector<2xf32>
  %11 = arith.select %flag, %v, %v : vector<2xf32>
  // CHECK-NEXT: arith.select %arg3, %arg4, %arg4 : vector<2xi1>, vector<2xf32>
  %12 = arith.select %mask, %v, %v : vector<2xi1>, vector<2xf32>
  return
}
