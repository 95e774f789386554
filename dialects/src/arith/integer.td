// Integer arithmetic.
#ifndef ARITH_INTEGER_TD
#define ARITH_INTEGER_TD
include "base.td"
include "opsmith/Algebra.td"
include "opsmith/Speculation.td"

class Arith_IntegerOp<string mnemonic, list<Trait> traits, Arith_Flag flag>
    : Arith_UniformOp<Arith_Dialect, mnemonic, SignlessIntegerOrIndexLike, ["lhs", "rhs"], flag, traits>;

// An op that is defined for all operands.
class Arith_TotalOp<string mnemonic, list<Trait> traits = [], Arith_Flag flag = Arith_NoFlag>
    : Arith_IntegerOp<mnemonic, !listconcat(traits, [AlwaysSpeculatable]), flag>;

// Dividing is undefined only by zero, and by -1 if signed.
class Arith_DivisionOp<string mnemonic, bit signed, list<Trait> traits, Arith_Flag flag = Arith_NoFlag>
    : Arith_IntegerOp<mnemonic, traits # [SpeculatableIf<
        And<!foreach(n, !if(signed, [0, -1], [0]), IsConstantThat<"rhs", IntNEQValue<n>>)>,
        "'rhs' is a constant other than 0" # !if(signed, " and -1", "")>], flag>;

class Arith_TwoResultOp<string mnemonic, list<string> sameType, string types>
    : Arith_ElementwiseOp<Arith_Dialect, mnemonic, (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs),
                          Arith_NoFlag, types, [AlwaysSpeculatable, Commutative, AllTypesMatch<sameType>]> {
  let hasFolder = 1;
}

class Arith_WideProductOp<string mnemonic> : Arith_TwoResultOp<mnemonic, ["lhs", "rhs", "low", "high"], "type($lhs)"> {
  let results = (outs SignlessIntegerOrIndexLike:$low, SignlessIntegerOrIndexLike:$high);
}

def Arith_AddIOp : Arith_TotalOp<"addi", [
    Commutative, RightIdentity<ConstZero>, Undoes<"SubIOp">,
    Arith_Integers<"Some(lhs.wrapping_add(rhs))">], Arith_Overflow> {
  let summary = "integer addition";
  let description = [{
    The sum, which wraps unless an overflow flag makes that poison.

    ```mlir
    %sum = arith.addi %a, %b overflow<nsw> : i32
    ```
  }];
}

def Arith_SubIOp : Arith_TotalOp<"subi", [
    SelfGives<ConstZero>, RightIdentity<ConstZero>, Undoes<"AddIOp">,
    Arith_Integers<"Some(lhs.wrapping_sub(rhs))">], Arith_Overflow> {
  let summary = "integer subtraction";
  let description = [{
    The difference, which wraps unless an overflow flag makes that poison.

    ```mlir
    %difference = arith.subi %a, %b : i32
    ```
  }];
}

def Arith_MulIOp : Arith_TotalOp<"muli", [
    Commutative, RightAbsorbing<ConstZero>, RightIdentity<ConstOne>,
    Arith_Integers<"Some(lhs.wrapping_mul(rhs))">], Arith_Overflow> {
  let summary = "integer multiplication";
  let description = [{
    The low half of the product. An overflow flag makes a product that does not fit poison.

    ```mlir
    %product = arith.muli %a, %b : index
    ```
  }];
}

def Arith_DivSIOp : Arith_DivisionOp<"divsi", true, [
    RightIdentity<ConstOne>,
    Arith_Integers<"Some(lhs.signed_div_rem(rhs)?.0)", "fold::exact_factor(ir, op, IntegerOverflowFlags::NSW)">],
    Arith_Exact> {
  let summary = "signed division";
  let description = [{
    The quotient, rounded towards zero; with `exact`, poison if there is a remainder. Dividing by zero, or the least
    value by -1, is undefined behaviour.

    ```mlir
    %quotient = arith.divsi %a, %b exact : i32
    ```
  }];
}

def Arith_DivUIOp : Arith_DivisionOp<"divui", false, [
    RightIdentity<ConstOne>,
    Arith_Integers<"Some(lhs.unsigned_div_rem(rhs)?.0)", "fold::exact_factor(ir, op, IntegerOverflowFlags::NUW)">],
    Arith_Exact> {
  let summary = "unsigned division";
  let description = [{
    The quotient, rounded down; with `exact`, poison if there is a remainder. Dividing by zero is undefined
    behaviour.

    ```mlir
    %quotient = arith.divui %a, %b : i32
    ```
  }];
}

def Arith_CeilDivSIOp : Arith_DivisionOp<"ceildivsi", true, [
    RightIdentity<ConstOne>,
    Arith_Integers<"fold::signed_quotient(lhs, rhs, true)">]> {
  let summary = "signed division, rounded up";
  let description = [{
    The quotient, rounded towards positive infinity. Dividing by zero, or the least value by -1, is undefined
    behaviour.

    ```mlir
    %tiles = arith.ceildivsi %a, %b : i32
    ```
  }];
}

def Arith_CeilDivUIOp : Arith_DivisionOp<"ceildivui", false, [
    RightIdentity<ConstOne>,
    Arith_Integers<"fold::unsigned_ceiling(lhs, rhs)">]> {
  let summary = "unsigned division, rounded up";
  let description = [{
    The quotient, rounded up. Dividing by zero is undefined behaviour.

    ```mlir
    %tiles = arith.ceildivui %a, %b : index
    ```
  }];
}

def Arith_FloorDivSIOp : Arith_DivisionOp<"floordivsi", true, [
    RightIdentity<ConstOne>,
    Arith_Integers<"fold::signed_quotient(lhs, rhs, false)">]> {
  let summary = "signed division, rounded down";
  let description = [{
    The quotient, rounded towards negative infinity. Dividing by zero, or the least value by -1, is undefined
    behaviour.

    ```mlir
    %row = arith.floordivsi %a, %b : i32
    ```
  }];
}

def Arith_RemSIOp : Arith_DivisionOp<"remsi", true, [
    RightGives<ConstOne, ConstZero>,
    Arith_Integers<"fold::signed_remainder(lhs, rhs)">]> {
  let summary = "signed remainder";
  let description = [{
    What `divsi` leaves over; it has the sign of `lhs`. Dividing by zero is undefined behaviour.

    ```mlir
    %rest = arith.remsi %a, %b : i32
    ```
  }];
}

def Arith_RemUIOp : Arith_DivisionOp<"remui", false, [
    RightGives<ConstOne, ConstZero>,
    Arith_Integers<"Some(lhs.unsigned_div_rem(rhs)?.1)">]> {
  let summary = "unsigned remainder";
  let description = [{
    What `divui` leaves over. Dividing by zero is undefined behaviour.

    ```mlir
    %rest = arith.remui %a, %b : i32
    ```
  }];
}

def Arith_AndIOp : Arith_TotalOp<"andi", [
    Commutative, Idempotent, RightAbsorbing<ConstZero>, RightIdentity<ConstAllOnes>,
    Arith_Integers<"Some(lhs.and(rhs))", "fold::complementary(ir, op, false).or_else(|| fold::masked_again(ir, op))">]> {
  let summary = "bitwise and";
  let description = [{
    The bits that are set in both operands.

    ```mlir
    %both = arith.andi %a, %b : vector<4xi8>
    ```
  }];
}

def Arith_OrIOp : Arith_TotalOp<"ori", [
    Commutative, Idempotent, RightIdentity<ConstZero>, RightAbsorbing<ConstAllOnes>,
    Arith_Integers<"Some(lhs.or(rhs))", "fold::complementary(ir, op, true)">]> {
  let summary = "bitwise or";
  let description = [{
    The bits that are set in either operand.

    ```mlir
    %either = arith.ori %a, %b : i1
    ```
  }];
}

def Arith_XOrIOp : Arith_TotalOp<"xori", [
    Commutative, RightIdentity<ConstZero>, SelfGives<ConstZero>, Undoes<"XOrIOp">,
    Arith_Integers<"Some(lhs.xor(rhs))">]> {
  let summary = "bitwise exclusive or";
  let description = [{
    The bits in which the operands differ.

    ```mlir
    %changed = arith.xori %a, %b : i32
    ```
  }];
}

def Arith_ShLIOp : Arith_TotalOp<"shli", [
    RightIdentity<ConstZero>,
    Arith_Integers<"Some(lhs.shl(fold::shift_amount(rhs)?))">], Arith_Overflow> {
  let summary = "shift left";
  let description = [{
    `lhs` shifted left by `rhs` bits, filling with zeros. Shifting by the width or more gives poison.

    ```mlir
    %scaled = arith.shli %a, %b : i32
    ```
  }];
}

def Arith_ShRSIOp : Arith_TotalOp<"shrsi", [
    RightIdentity<ConstZero>,
    Arith_Integers<"Some(lhs.signed_shr(fold::shift_amount(rhs)?))">], Arith_Exact> {
  let summary = "arithmetic shift right";
  let description = [{
    `lhs` shifted right by `rhs` bits, filling with its sign. Shifting by the width or more gives poison, and so
    does losing a set bit with `exact`.

    ```mlir
    %halved = arith.shrsi %a, %b : i32
    ```
  }];
}

def Arith_ShRUIOp : Arith_TotalOp<"shrui", [
    RightIdentity<ConstZero>,
    Arith_Integers<"Some(lhs.unsigned_shr(fold::shift_amount(rhs)?))">], Arith_Exact> {
  let summary = "logical shift right";
  let description = [{
    `lhs` shifted right by `rhs` bits, filling with zeros. Shifting by the width or more gives poison, and so does
    losing a set bit with `exact`.

    ```mlir
    %halved = arith.shrui %a, %b : i32
    ```
  }];
}

def Arith_MaxSIOp : Arith_TotalOp<"maxsi", [
    Commutative, Idempotent, RightAbsorbing<ConstSignedMax>, RightIdentity<ConstSignedMin>,
    Arith_Integers<"Some(if lhs.signed_cmp(rhs).is_gt() { lhs } else { rhs }.clone())">]> {
  let summary = "signed maximum";
  let description = [{
    The greater operand, both read as signed.

    ```mlir
    %greater = arith.maxsi %a, %b : i32
    ```
  }];
}

def Arith_MaxUIOp : Arith_TotalOp<"maxui", [
    Commutative, Idempotent, RightAbsorbing<ConstAllOnes>, RightIdentity<ConstZero>,
    Arith_Integers<"Some(if lhs.unsigned_cmp(rhs).is_gt() { lhs } else { rhs }.clone())">]> {
  let summary = "unsigned maximum";
  let description = [{
    The greater operand, both read as unsigned.

    ```mlir
    %greater = arith.maxui %a, %b : i32
    ```
  }];
}

def Arith_MinSIOp : Arith_TotalOp<"minsi", [
    Commutative, Idempotent, RightAbsorbing<ConstSignedMin>, RightIdentity<ConstSignedMax>,
    Arith_Integers<"Some(if lhs.signed_cmp(rhs).is_lt() { lhs } else { rhs }.clone())">]> {
  let summary = "signed minimum";
  let description = [{
    The lesser operand, both read as signed.

    ```mlir
    %lesser = arith.minsi %a, %b : i32
    ```
  }];
}

def Arith_MinUIOp : Arith_TotalOp<"minui", [
    Commutative, Idempotent, RightAbsorbing<ConstZero>, RightIdentity<ConstAllOnes>,
    Arith_Integers<"Some(if lhs.unsigned_cmp(rhs).is_lt() { lhs } else { rhs }.clone())">]> {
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
