// Integer arithmetic.
#ifndef ARITH_INTEGER_TD
#define ARITH_INTEGER_TD
include "base.td"

class Arith_IntegerOp<string mnemonic, list<Trait> traits, Arith_Flag flag>
    : Arith_UniformOp<Arith_Dialect, mnemonic, SignlessIntegerOrIndexLike, ["lhs", "rhs"], flag, traits> {
  let hasFolder = 1;
}

// An op that is defined for all operands.
class Arith_TotalOp<string mnemonic, list<Trait> traits = [], Arith_Flag flag = Arith_NoFlag>
    : Arith_IntegerOp<mnemonic, !listconcat(traits, [AlwaysSpeculatable]), flag>;

// An op that may be speculated only if its divisor is known to be harmless.
class Arith_DivisionOp<string mnemonic, bit signed, Arith_Flag flag = Arith_NoFlag>
    : Arith_IntegerOp<mnemonic, [SharedHooks<"fold::Division", [ConditionallySpeculatable], (ins signed:$signed)>], flag>;

class Arith_TwoResultOp<string mnemonic, list<string> sameType, string types>
    : Arith_ElementwiseOp<Arith_Dialect, mnemonic, (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs),
                          Arith_NoFlag, types, [AlwaysSpeculatable, Commutative, AllTypesMatch<sameType>]> {
  let hasFolder = 1;
}

class Arith_WideProductOp<string mnemonic> : Arith_TwoResultOp<mnemonic, ["lhs", "rhs", "low", "high"], "type($lhs)"> {
  let results = (outs SignlessIntegerOrIndexLike:$low, SignlessIntegerOrIndexLike:$high);
}

def Arith_AddIOp : Arith_TotalOp<"addi", [Commutative], Arith_Overflow> {
  let summary = "integer addition";
  let description = [{
    The sum, which wraps unless an overflow flag makes that poison.

    ```mlir
    %sum = arith.addi %a, %b overflow<nsw> : i32
    ```
  }];
}

def Arith_SubIOp : Arith_TotalOp<"subi", [], Arith_Overflow> {
  let summary = "integer subtraction";
  let description = [{
    The difference, which wraps unless an overflow flag makes that poison.

    ```mlir
    %difference = arith.subi %a, %b : i32
    ```
  }];
}

def Arith_MulIOp : Arith_TotalOp<"muli", [Commutative], Arith_Overflow> {
  let summary = "integer multiplication";
  let description = [{
    The low half of the product. An overflow flag makes a product that does not fit poison.

    ```mlir
    %product = arith.muli %a, %b : index
    ```
  }];
}

def Arith_DivSIOp : Arith_DivisionOp<"divsi", true, Arith_Exact> {
  let summary = "signed division";
  let description = [{
    The quotient, rounded towards zero; with `exact`, poison if there is a remainder. Dividing by zero, or the least
    value by -1, is undefined behaviour.

    ```mlir
    %quotient = arith.divsi %a, %b exact : i32
    ```
  }];
}

def Arith_DivUIOp : Arith_DivisionOp<"divui", false, Arith_Exact> {
  let summary = "unsigned division";
  let description = [{
    The quotient, rounded down; with `exact`, poison if there is a remainder. Dividing by zero is undefined
    behaviour.

    ```mlir
    %quotient = arith.divui %a, %b : i32
    ```
  }];
}

def Arith_CeilDivSIOp : Arith_DivisionOp<"ceildivsi", true> {
  let summary = "signed division, rounded up";
  let description = [{
    The quotient, rounded towards positive infinity. Dividing by zero, or the least value by -1, is undefined
    behaviour.

    ```mlir
    %tiles = arith.ceildivsi %a, %b : i32
    ```
  }];
}

def Arith_CeilDivUIOp : Arith_DivisionOp<"ceildivui", false> {
  let summary = "unsigned division, rounded up";
  let description = [{
    The quotient, rounded up. Dividing by zero is undefined behaviour.

    ```mlir
    %tiles = arith.ceildivui %a, %b : index
    ```
  }];
}

def Arith_FloorDivSIOp : Arith_DivisionOp<"floordivsi", true> {
  let summary = "signed division, rounded down";
  let description = [{
    The quotient, rounded towards negative infinity. Dividing by zero, or the least value by -1, is undefined
    behaviour.

    ```mlir
    %row = arith.floordivsi %a, %b : i32
    ```
  }];
}

def Arith_RemSIOp : Arith_DivisionOp<"remsi", true> {
  let summary = "signed remainder";
  let description = [{
    What `divsi` leaves over; it has the sign of `lhs`. Dividing by zero is undefined behaviour.

    ```mlir
    %rest = arith.remsi %a, %b : i32
    ```
  }];
}

def Arith_RemUIOp : Arith_DivisionOp<"remui", false> {
  let summary = "unsigned remainder";
  let description = [{
    What `divui` leaves over. Dividing by zero is undefined behaviour.

    ```mlir
    %rest = arith.remui %a, %b : i32
    ```
  }];
}

def Arith_AndIOp : Arith_TotalOp<"andi", [Commutative, Idempotent]> {
  let summary = "bitwise and";
  let description = [{
    The bits that are set in both operands.

    ```mlir
    %both = arith.andi %a, %b : vector<4xi8>
    ```
  }];
}

def Arith_OrIOp : Arith_TotalOp<"ori", [Commutative, Idempotent]> {
  let summary = "bitwise or";
  let description = [{
    The bits that are set in either operand.

    ```mlir
    %either = arith.ori %a, %b : i1
    ```
  }];
}

def Arith_XOrIOp : Arith_TotalOp<"xori", [Commutative]> {
  let summary = "bitwise exclusive or";
  let description = [{
    The bits in which the operands differ.

    ```mlir
    %changed = arith.xori %a, %b : i32
    ```
  }];
}

def Arith_ShLIOp : Arith_TotalOp<"shli", [], Arith_Overflow> {
  let summary = "shift left";
  let description = [{
    `lhs` shifted left by `rhs` bits, filling with zeros. Shifting by the width or more gives poison.

    ```mlir
    %scaled = arith.shli %a, %b : i32
    ```
  }];
}

def Arith_ShRSIOp : Arith_TotalOp<"shrsi", [], Arith_Exact> {
  let summary = "arithmetic shift right";
  let description = [{
    `lhs` shifted right by `rhs` bits, filling with its sign. Shifting by the width or more gives poison, and so
    does losing a set bit with `exact`.

    ```mlir
    %halved = arith.shrsi %a, %b : i32
    ```
  }];
}

def Arith_ShRUIOp : Arith_TotalOp<"shrui", [], Arith_Exact> {
  let summary = "logical shift right";
  let description = [{
    `lhs` shifted right by `rhs` bits, filling with zeros. Shifting by the width or more gives poison, and so does
    losing a set bit with `exact`.

    ```mlir
    %halved = arith.shrui %a, %b : i32
    ```
  }];
}

def Arith_MaxSIOp : Arith_TotalOp<"maxsi", [Commutative]> {
  let summary = "signed maximum";
  let description = [{
    The greater operand, both read as signed.

    ```mlir
    %greater = arith.maxsi %a, %b : i32
    ```
  }];
}

def Arith_MaxUIOp : Arith_TotalOp<"maxui", [Commutative]> {
  let summary = "unsigned maximum";
  let description = [{
    The greater operand, both read as unsigned.

    ```mlir
    %greater = arith.maxui %a, %b : i32
    ```
  }];
}

def Arith_MinSIOp : Arith_TotalOp<"minsi", [Commutative]> {
  let summary = "signed minimum";
  let description = [{
    The lesser operand, both read as signed.

    ```mlir
    %lesser = arith.minsi %a, %b : i32
    ```
  }];
}

def Arith_MinUIOp : Arith_TotalOp<"minui", [Commutative]> {
  let summary = "unsigned minimum";
  let description = [{
    The lesser operand, both read as unsigned.

    ```mlir
    %lesser = arith.minui %a, %b : i32
    ```
  }];
}

def Arith_AddUIExtendedOp : Arith_TwoResultOp<"addui_extended", ["lhs", "rhs", "sum"], "type($sum) `,` type($overflow)"> {
  let summary = "unsigned addition with its carry";
  let description = [{
    The wrapped sum, and whether it wrapped.

    ```mlir
    %sum, %carry = arith.addui_extended %a, %b : i64, i1
    ```
  }];
  let results = (outs SignlessIntegerOrIndexLike:$sum, BoolLike:$overflow);
}

def Arith_MulSIExtendedOp : Arith_WideProductOp<"mulsi_extended"> {
  let summary = "full signed multiplication";
  let description = [{
    Both halves of the product, with the operands read as signed.

    ```mlir
    %low, %high = arith.mulsi_extended %a, %b : i64
    ```
  }];
}

def Arith_MulUIExtendedOp : Arith_WideProductOp<"mului_extended"> {
  let summary = "full unsigned multiplication";
  let description = [{
    Both halves of the product, with the operands read as unsigned.

    ```mlir
    %low, %high = arith.mului_extended %a, %b : i64
    ```
  }];
}

#endif
