// The math dialect: the ops whose results are exact, and the file with the others.
#ifndef MATH_MATH_TD
#define MATH_MATH_TD
include "transcendental.td"
include "opsmith/Speculation.td"

// `computes` is as in `Arith_Folder`.
class Math_ExactFloatOp<string mnemonic, code computes, list<string> names = ["operand"]>
    : Math_FloatOp<mnemonic, names, [Arith_Floats<computes, names = names>]>;

class Math_IntegerOp<string mnemonic, code computes, list<string> names = ["operand"], Trait speculation = AlwaysSpeculatable>
    : Arith_UniformOp<Math_Dialect, mnemonic, SignlessIntegerOrIndexLike, names, Arith_NoFlag,
                      [speculation, Arith_Integers<computes, names = names>]>;

// The flags have no syntax of their own here, and are written among the attributes.
class Math_ClassifyOp<string mnemonic>
    : Arith_ElementwiseOp<Math_Dialect, mnemonic, (ins FloatLike:$operand), Arith_Flag<Arith_FastMath.argument, "">,
                          "type($operand)", [AlwaysSpeculatable, Arith_BoolResult<"operand">]> {
  let results = (outs BoolLike:$result);
}

def Math_AbsFOp : Math_ExactFloatOp<"absf", "Some(operand.abs())"> {
  let summary = "floating-point magnitude";
  let description = [{
    The operand without its sign.

    ```mlir
    %y = math.absf %x : f32
    ```
  }];
}

def Math_CopySignOp : Math_ExactFloatOp<"copysign",
    "Some(if lhs.is_negative() == rhs.is_negative() { lhs } else { lhs.negated() })", ["lhs", "rhs"]> {
  let summary = "a magnitude with another's sign";
  let description = [{
    The magnitude of `lhs` with the sign of `rhs`.

    ```mlir
    %z = math.copysign %x, %y : f32
    ```
  }];
}

def Math_CeilOp : Math_ExactFloatOp<"ceil", "fold::rounded(operand, f64::ceil)"> {
  let summary = "rounding up";
  let description = [{
    The least whole number that is not below the operand.

    ```mlir
    %y = math.ceil %x : f32
    ```
  }];
}

def Math_FloorOp : Math_ExactFloatOp<"floor", "fold::rounded(operand, f64::floor)"> {
  let summary = "rounding down";
  let description = [{
    The greatest whole number that is not above the operand.

    ```mlir
    %y = math.floor %x : f32
    ```
  }];
}

def Math_TruncOp : Math_ExactFloatOp<"trunc", "fold::rounded(operand, f64::trunc)"> {
  let summary = "rounding towards zero";
  let description = [{
    The operand without its fraction.

    ```mlir
    %y = math.trunc %x : f32
    ```
  }];
}

def Math_RoundOp : Math_ExactFloatOp<"round", "fold::rounded(operand, f64::round)"> {
  let summary = "rounding, halves away from zero";
  let description = [{
    The nearest whole number; of two, the one further from zero.

    ```mlir
    %y = math.round %x : f32
    ```
  }];
}

def Math_RoundEvenOp : Math_ExactFloatOp<"roundeven", "fold::rounded(operand, f64::round_ties_even)"> {
  let summary = "rounding, halves to even";
  let description = [{
    The nearest whole number; of two, the even one.

    ```mlir
    %y = math.roundeven %x : f32
    ```
  }];
}

def Math_FmaOp : Math_FloatOp<"fma", ["a", "b", "c"]> {
  let summary = "fused multiply-add";
  let description = [{
    `a * b + c`, rounded only once.

    ```mlir
    %y = math.fma %a, %b, %c : f32
    ```
  }];
}

def Math_ClampFOp : Math_FloatOp<"clampf", ["value", "min", "max"]> {
  let summary = "the nearest value within bounds";
  let description = [{
    `value`, or the bound that it passes. If `min` exceeds `max`, the result is poison.

    ```mlir
    %level = math.clampf %x to [%low, %high] : f32
    ```
  }];
  let assemblyFormat = !strconcat("$value `to` ` ` `[` $min `,` $max `]`", Arith_FastMath.syntax,
                                  " attr-dict `:` type($result)");
}

def Math_IsNaNOp : Math_ClassifyOp<"isnan"> {
  let summary = "test for NaN";
  let description = [{
    Whether the operand is not a number.

    ```mlir
    %yes = math.isnan %x : f32
    ```
  }];
}

def Math_IsInfOp : Math_ClassifyOp<"isinf"> {
  let summary = "test for infinity";
  let description = [{
    Whether the operand is an infinity of either sign.

    ```mlir
    %yes = math.isinf %x : f32
    ```
  }];
}

def Math_IsFiniteOp : Math_ClassifyOp<"isfinite"> {
  let summary = "test for a finite number";
  let description = [{
    Whether the operand is neither an infinity nor NaN.

    ```mlir
    %yes = math.isfinite %x : f32
    ```
  }];
}

def Math_IsNormalOp : Math_ClassifyOp<"isnormal"> {
  let summary = "test for a normal number";
  let description = [{
    Whether the operand is finite, and neither zero nor subnormal.

    ```mlir
    %yes = math.isnormal %x : f32
    ```
  }];
}

def Math_AbsIOp : Math_IntegerOp<"absi",
    "Some(if operand.is_negative() { operand.wrapping_neg() } else { operand.clone() })"> {
  let summary = "integer magnitude";
  let description = [{
    The operand, read as signed, without its sign. The least value stays as it is.

    ```mlir
    %y = math.absi %x : i32
    ```
  }];
}

def Math_CountLeadingZerosOp : Math_IntegerOp<"ctlz", "fold::count(operand, ApInt::leading_zeros)"> {
  let summary = "count of leading zeros";
  let description = [{
    How many of the highest bits are clear.

    ```mlir
    %y = math.ctlz %x : i32
    ```
  }];
}

def Math_CountTrailingZerosOp : Math_IntegerOp<"cttz", "fold::count(operand, ApInt::trailing_zeros)"> {
  let summary = "count of trailing zeros";
  let description = [{
    How many of the lowest bits are clear.

    ```mlir
    %y = math.cttz %x : i32
    ```
  }];
}

def Math_CtPopOp : Math_IntegerOp<"ctpop", "fold::count(operand, ApInt::count_ones)"> {
  let summary = "count of set bits";
  let description = [{
    How many bits are set.

    ```mlir
    %y = math.ctpop %x : i32
    ```
  }];
}

// A negative power of zero divides by zero.
def Math_IPowIOp : Math_IntegerOp<"ipowi", "fold::power(lhs, rhs)", ["lhs", "rhs"],
    SpeculatableIf<Or<[IsConstantThat<"lhs", IntNEQValue<0>>, IsConstantThat<"rhs", IntNonNegative>]>>> {
  let summary = "integer power";
  let description = [{
    `lhs` raised to `rhs`, both read as signed. The result wraps, and is rounded towards zero for a negative power.
    A negative power of zero is undefined behaviour.

    ```mlir
    %y = math.ipowi %x, %n : i32
    ```
  }];
}

#endif
