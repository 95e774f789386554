// RUN: opsmith-opt %s --symbol-dce --allow-unregistered-dialect | FileCheck %s

// CHECK: module {
// CHECK-NEXT: rw.func private @in_attribute
// CHECK-NEXT: rw.func private @in_unknown_op
// CHECK-NEXT: module @library
// CHECK-NEXT: rw.func nested @reached
// CHECK-NEXT: }
// CHECK-NEXT: rw.func @main
rw.func private @unused()
rw.func private @in_attribute()
rw.func private @in_unknown_op()
rw.func private @only_itself() -> i32 {
  %0 = rw.call @only_itself()
  %1 = rw.call @unused()
  rw.return(%0)
}
module @library attributes {sym_visibility = "private"} {
  rw.func nested @reached()
  rw.func nested @not_reached()
}
rw.func @main() attributes {some.list = [{name = @in_attribute}]} {
  %0 = rw.call @library::@reached()
  "some.op"() ({
    %1 = rw.call @in_unknown_op()
  }) : () -> ()
  rw.return()
}
