// RUN: opsmith-opt %s | FileCheck %s
// RUN: opsmith-opt %s --mlir-print-op-generic | opsmith-opt | FileCheck %s
// RUN: opsmith-opt %s --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// CHECK:      module {
// CHECK-NEXT:   module @outer attributes {sym_visibility = "private", x.flag} {
// CHECK-NEXT:     module {
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// GENERIC: "builtin.module"() <{sym_name = "outer", sym_visibility = "private"}> ({
// GENERIC-NEXT: "builtin.module"() ({
// GENERIC-NEXT: ^bb0:
// GENERIC-NEXT: }) : () -> ()
// GENERIC-NEXT: }) {x.flag} : () -> ()
builtin.module @outer attributes {x.flag, sym_visibility = "private"} {
  module {}
}

// CHECK-NEXT:   %0:2 = unrealized_conversion_cast %1 : i128 to i64, i64 {note}
// CHECK-NEXT:   %1 = unrealized_conversion_cast to i128
// CHECK-NEXT: }
%low, %high = unrealized_conversion_cast %wide : i128 to i64, i64 {note}
%wide = builtin.unrealized_conversion_cast to i128
