// RUN: clock-opt %s --lower-clock --run | FileCheck %s --match-full-lines

func.func private @printI64(i64)
func.func private @printNewline()

// CHECK:      2
// CHECK-NEXT: 7
// CHECK-NEXT: 0
func.func @main() {
  %three = arith.constant 3 : index
  %nine = clock.constant 9 : !clock.hour<12>
  %five = clock.constant 5 : !clock.hour<12>
  %end = clock.repeat %three from (%now = %nine) : !clock.hour<12> {
    %next = clock.add %now, %five : !clock.hour<12>
    %hour = clock.read %next : !clock.hour<12>
    %number = arith.index_cast %hour : index to i64
    func.call @printI64(%number) : (i64) -> ()
    func.call @printNewline() : () -> ()
    clock.next %next : !clock.hour<12>
  }
  return
}
