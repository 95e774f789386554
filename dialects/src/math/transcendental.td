// Powers, logarithms and trigonometry.
#ifndef MATH_TRANSCENDENTAL_TD
#define MATH_TRANSCENDENTAL_TD
include "base.td"

def Math_SqrtOp : Math_FloatOp<"sqrt"> {
  let summary = "square root";
  let description = [{
    The square root; NaN below zero.

    ```mlir
    %y = math.sqrt %x : f32
    ```
  }];
}

def Math_RsqrtOp : Math_FloatOp<"rsqrt"> {
  let summary = "reciprocal square root";
  let description = [{
    One divided by the square root.

    ```mlir
    %y = math.rsqrt %x : f32
    ```
  }];
}

def Math_CbrtOp : Math_FloatOp<"cbrt"> {
  let summary = "cube root";
  let description = [{
    The cube root, which has the operand's sign.

    ```mlir
    %y = math.cbrt %x : f32
    ```
  }];
}

def Math_ExpOp : Math_FloatOp<"exp"> {
  let summary = "exponential";
  let description = [{
    e raised to the operand.

    ```mlir
    %y = math.exp %x : f32
    ```
  }];
}

def Math_Exp2Op : Math_FloatOp<"exp2"> {
  let summary = "power of two";
  let description = [{
    2 raised to the operand.

    ```mlir
    %y = math.exp2 %x : f32
    ```
  }];
}

def Math_ExpM1Op : Math_FloatOp<"expm1"> {
  let summary = "exponential less one";
  let description = [{
    `exp(x) - 1`, without the loss of precision near zero.

    ```mlir
    %y = math.expm1 %x : f32
    ```
  }];
}

def Math_LogOp : Math_FloatOp<"log"> {
  let summary = "natural logarithm";
  let description = [{
    The logarithm to base e; NaN below zero.

    ```mlir
    %y = math.log %x : f32
    ```
  }];
}

def Math_Log2Op : Math_FloatOp<"log2"> {
  let summary = "binary logarithm";
  let description = [{
    The logarithm to base 2; NaN below zero.

    ```mlir
    %y = math.log2 %x : f32
    ```
  }];
}

def Math_Log10Op : Math_FloatOp<"log10"> {
  let summary = "decimal logarithm";
  let description = [{
    The logarithm to base 10; NaN below zero.

    ```mlir
    %y = math.log10 %x : f32
    ```
  }];
}

def Math_Log1pOp : Math_FloatOp<"log1p"> {
  let summary = "logarithm of one more";
  let description = [{
    `log(1 + x)`, without the loss of precision near zero.

    ```mlir
    %y = math.log1p %x : f32
    ```
  }];
}

def Math_PowFOp : Math_FloatOp<"powf", ["lhs", "rhs"]> {
  let summary = "floating-point power";
  let description = [{
    `lhs` raised to `rhs`.

    ```mlir
    %z = math.powf %x, %y : f32
    ```
  }];
}

def Math_FPowIOp : Arith_ElementwiseOp<Math_Dialect, "fpowi", (ins FloatLike:$lhs, SignlessIntegerOrIndexLike:$rhs),
    Arith_FastMath, "type($lhs) `,` type($rhs)",
    [AlwaysSpeculatable, SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>]> {
  let summary = "a float to an integer power";
  let description = [{
    `lhs` raised to `rhs`, which is read as signed.

    ```mlir
    %y = math.fpowi %x, %n : f64, i32
    ```
  }];
  let results = (outs FloatLike:$result);
}

def Math_SinOp : Math_FloatOp<"sin"> {
  let summary = "sine";
  let description = [{
    The sine of an angle in radians.

    ```mlir
    %y = math.sin %x : f32
    ```
  }];
}

def Math_AsinOp : Math_FloatOp<"asin"> {
  let summary = "inverse sine";
  let description = [{
    The angle in radians whose sine is the operand.

    ```mlir
    %y = math.asin %x : f32
    ```
  }];
}

def Math_SinhOp : Math_FloatOp<"sinh"> {
  let summary = "hyperbolic sine";
  let description = [{
    The hyperbolic sine of the operand.

    ```mlir
    %y = math.sinh %x : f32
    ```
  }];
}

def Math_AsinhOp : Math_FloatOp<"asinh"> {
  let summary = "inverse hyperbolic sine";
  let description = [{
    The number whose hyperbolic sine is the operand.

    ```mlir
    %y = math.asinh %x : f32
    ```
  }];
}

def Math_CosOp : Math_FloatOp<"cos"> {
  let summary = "cosine";
  let description = [{
    The cosine of an angle in radians.

    ```mlir
    %y = math.cos %x : f32
    ```
  }];
}

def Math_AcosOp : Math_FloatOp<"acos"> {
  let summary = "inverse cosine";
  let description = [{
    The angle in radians whose cosine is the operand.

    ```mlir
    %y = math.acos %x : f32
    ```
  }];
}

def Math_CoshOp : Math_FloatOp<"cosh"> {
  let summary = "hyperbolic cosine";
  let description = [{
    The hyperbolic cosine of the operand.

    ```mlir
    %y = math.cosh %x : f32
    ```
  }];
}

def Math_AcoshOp : Math_FloatOp<"acosh"> {
  let summary = "inverse hyperbolic cosine";
  let description = [{
    The number whose hyperbolic cosine is the operand.

    ```mlir
    %y = math.acosh %x : f32
    ```
  }];
}

def Math_TanOp : Math_FloatOp<"tan"> {
  let summary = "tangent";
  let description = [{
    The tangent of an angle in radians.

    ```mlir
    %y = math.tan %x : f32
    ```
  }];
}

def Math_AtanOp : Math_FloatOp<"atan"> {
  let summary = "inverse tangent";
  let description = [{
    The angle in radians whose tangent is the operand.

    ```mlir
    %y = math.atan %x : f32
    ```
  }];
}

def Math_TanhOp : Math_FloatOp<"tanh"> {
  let summary = "hyperbolic tangent";
  let description = [{
    The hyperbolic tangent of the operand.

    ```mlir
    %y = math.tanh %x : f32
    ```
  }];
}

def Math_AtanhOp : Math_FloatOp<"atanh"> {
  let summary = "inverse hyperbolic tangent";
  let description = [{
    The number whose hyperbolic tangent is the operand.

    ```mlir
    %y = math.atanh %x : f32
    ```
  }];
}

def Math_Atan2Op : Math_FloatOp<"atan2", ["lhs", "rhs"]> {
  let summary = "angle of a point";
  let description = [{
    The angle in radians, from -π to π, of the point whose y is `lhs` and whose x is `rhs`.

    ```mlir
    %z = math.atan2 %x, %y : f32
    ```
  }];
}

def Math_SincosOp : Arith_ElementwiseOp<Math_Dialect, "sincos", (ins FloatLike:$operand), Arith_FastMath,
    "type($operand)", [AlwaysSpeculatable, SameOperandsAndResultShape, AllTypesMatch<["operand", "sin", "cos"]>]> {
  let summary = "sine and cosine at once";
  let description = [{
    Both functions of one angle in radians.

    ```mlir
    %sin, %cos = math.sincos %angle : f32
    ```
  }];
  let results = (outs FloatLike:$sin, FloatLike:$cos);
}

def Math_ErfOp : Math_FloatOp<"erf"> {
  let summary = "error function";
  let description = [{
    The Gauss error function.

    ```mlir
    %y = math.erf %x : f32
    ```
  }];
}

def Math_ErfcOp : Math_FloatOp<"erfc"> {
  let summary = "complementary error function";
  let description = [{
    `1 - erf(x)`, without the loss of precision for a large operand.

    ```mlir
    %y = math.erfc %x : f32
    ```
  }];
}

#endif
