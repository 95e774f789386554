// Floating-point arithmetic.
#ifndef ARITH_FLOAT_TD
#define ARITH_FLOAT_TD
include "base.td"
include "opsmith/Algebra.td"

class Arith_FloatOp<string mnemonic, list<Trait> traits = [], list<string> names = ["lhs", "rhs"]>
    : Arith_UniformOp<Arith_Dialect, mnemonic, FloatLike, names, Arith_FastMath, !listconcat(traits, [AlwaysSpeculatable])>;

def Arith_NegFOp : Arith_FloatOp<"negf", [
    Undoes<"NegFOp">,
    Arith_Floats<"Some(operand.negated())", names = ["operand"]>], ["operand"]> {
  let summary = "floating-point negation";
  let description = [{
    The operand with its sign flipped.

    ```mlir
    %opposite = arith.negf %a : f32
    ```
  }];
}

def Arith_AddFOp : Arith_FloatOp<"addf", [
    Commutative, RightIdentity<ConstNegativeZero>,
    Arith_Floats<"Some(lhs.plus(rhs))">]> {
  let summary = "floating-point addition";
  let description = [{
    The sum, rounded to nearest.

    ```mlir
    %sum = arith.addf %a, %b fastmath<nnan,contract> : f32
    ```
  }];
}

def Arith_SubFOp : Arith_FloatOp<"subf", [
    RightIdentity<ConstZero>,
    Arith_Floats<"Some(lhs.minus(rhs))">]> {
  let summary = "floating-point subtraction";
  let description = [{
    The difference, rounded to nearest.

    ```mlir
    %difference = arith.subf %a, %b : f64
    ```
  }];
}

def Arith_MulFOp : Arith_FloatOp<"mulf", [
    Commutative, RightIdentity<ConstOne>,
    Arith_Floats<"Some(lhs.times(rhs))", "fold::times_zero(ir, op)">]> {
  let summary = "floating-point multiplication";
  let description = [{
    The product, rounded to nearest.

    ```mlir
    %product = arith.mulf %a, %b : tensor<?xf16>
    ```
  }];
}

def Arith_DivFOp : Arith_FloatOp<"divf", [
    RightIdentity<ConstOne>,
    Arith_Floats<"Some(lhs.divided_by(rhs))">]> {
  let summary = "floating-point division";
  let description = [{
    The quotient, rounded to nearest.

    ```mlir
    %ratio = arith.divf %a, %b : f32
    ```
  }];
}

def Arith_RemFOp : Arith_FloatOp<"remf", [
    Arith_Floats<"Some(lhs.remainder(rhs))">]> {
  let summary = "floating-point remainder";
  let description = [{
    What is left of `lhs` after taking out a whole multiple of `rhs`; it has the sign of `lhs`.

    ```mlir
    %rest = arith.remf %a, %b : f32
    ```
  }];
}

def Arith_MaximumFOp : Arith_FloatOp<"maximumf", [
    Commutative, Idempotent, RightIdentity<ConstNegativeInfinity>,
    Arith_Floats<"Some(fold::extremum(lhs, rhs, std::cmp::Ordering::Greater, true))">]> {
  let summary = "floating-point maximum that keeps NaN";
  let description = [{
    The greater operand, where -0 is less than +0. If either is NaN, so is the result.

    ```mlir
    %greater = arith.maximumf %a, %b : f32
    ```
  }];
}

def Arith_MaxNumFOp : Arith_FloatOp<"maxnumf", [
    Commutative, Idempotent, RightIdentity<ConstQuietNaN>,
    Arith_Floats<"Some(fold::extremum(lhs, rhs, std::cmp::Ordering::Greater, false))">]> {
  let summary = "floating-point maximum that ignores NaN";
  let description = [{
    The greater operand. If one is a quiet NaN, the result is the other.

    ```mlir
    %greater = arith.maxnumf %a, %b : f32
    ```
  }];
}

def Arith_MinimumFOp : Arith_FloatOp<"minimumf", [
    Commutative, Idempotent, RightIdentity<ConstInfinity>,
    Arith_Floats<"Some(fold::extremum(lhs, rhs, std::cmp::Ordering::Less, true))">]> {
  let summary = "floating-point minimum that keeps NaN";
  let description = [{
    The lesser operand, where -0 is less than +0. If either is NaN, so is the result.

    ```mlir
    %lesser = arith.minimumf %a, %b : f32
    ```
  }];
}

def Arith_MinNumFOp : Arith_FloatOp<"minnumf", [
    Commutative, Idempotent, RightIdentity<ConstQuietNaN>,
    Arith_Floats<"Some(fold::extremum(lhs, rhs, std::cmp::Ordering::Less, false))">]> {
  let summary = "floating-point minimum that ignores NaN";
  let description = [{
    The lesser operand. If one is a quiet NaN, the result is the other.

    ```mlir
    %lesser = arith.minnumf %a, %b : f32
    ```
  }];
}

#endif
