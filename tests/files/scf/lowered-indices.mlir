// The arithmetic of `--lower-affine`, on constants that it gets only after the lowering.
// RUN: opsmith-opt %s --lower-affine --inline | FileCheck %s

func.func private @divide(%n: index, %by: index) -> (index, index, index) {
  %floor = affine.apply affine_map<(n)[by] -> (n floordiv by)>(%n)[%by]
  %ceil = affine.apply affine_map<(n)[by] -> (n ceildiv by)>(%n)[%by]
  %rest = affine.apply affine_map<(n)[by] -> (n mod by)>(%n)[%by]
  return %floor, %ceil, %rest : index, index, index
}

func.func private @digits(%n: index, %radix: index) -> (index, index, index, index) {
  %d:3 = affine.delinearize_index %n into (%radix, 5) : index, index, index
  %back = affine.linearize_index [%d#0, %d#1, %d#2] by (%radix, 5) : index
  return %d#0, %d#1, %d#2, %back : index, index, index, index
}

// CHECK-LABEL: func.func @quotients
// CHECK:         return %c2, %c3, %c1, %c-3, %c-2, %c2, %c-2, %c-2, %c0 :
func.func @quotients() -> (index, index, index, index, index, index, index, index, index) {
  %three = arith.constant 3 : index
  %above = arith.constant 7 : index
  %below = arith.constant -7 : index
  %exact = arith.constant -6 : index
  %a:3 = call @divide(%above, %three) : (index, index) -> (index, index, index)
  %b:3 = call @divide(%below, %three) : (index, index) -> (index, index, index)
  %c:3 = call @divide(%exact, %three) : (index, index) -> (index, index, index)
  return %a#0, %a#1, %a#2, %b#0, %b#1, %b#2, %c#0, %c#1, %c#2 : index, index, index, index, index, index, index, index, index
}

// CHECK-LABEL: func.func @least
// CHECK:         return %c-3074457345618258603, %c-3074457345618258602, %c1 :
func.func @least() -> (index, index, index) {
  %three = arith.constant 3 : index
  %least = arith.constant -9223372036854775808 : index
  %a:3 = call @divide(%least, %three) : (index, index) -> (index, index, index)
  return %a#0, %a#1, %a#2 : index, index, index
}

// CHECK-LABEL: func.func @radixes
// CHECK:         return %c-2, %c1, %c3, %c-22 :
func.func @radixes() -> (index, index, index, index) {
  %three = arith.constant 3 : index
  %n = arith.constant -22 : index
  %d:4 = call @digits(%n, %three) : (index, index) -> (index, index, index, index)
  return %d#0, %d#1, %d#2, %d#3 : index, index, index, index
}
