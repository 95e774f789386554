// RUN: opsmith-opt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

// CHECK-DAG: %[[AWAY:.*]] = arith.constant -3.000000e+00 : f16
// CHECK-DAG: %[[EVEN:.*]] = arith.constant -2.000000e+00 : f16
// CHECK: %[[SINE:.*]] = math.sin
// CHECK-NEXT: "ext.use"(%[[AWAY]], %[[EVEN]], %[[SINE]], %c-13_i8, %c0_i8, %c6_i8)
%x = arith.constant -2.5 : f16
%three = arith.constant 3 : i8
%five = arith.constant 5 : i8
%minus_one = arith.constant -1 : i8
%0 = math.round %x : f16
%1 = math.roundeven %x : f16
%2 = math.sin %x : f16
%3 = math.ipowi %three, %five : i8
%4 = math.ipowi %three, %minus_one : i8
%5 = math.ctlz %three : i8
"ext.use"(%0, %1, %2, %3, %4, %5) : (f16, f16, f16, i8, i8, i8) -> ()
