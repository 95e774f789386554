// The named ops that compute each element of their output on its own.
#ifndef LINALG_POINTWISE_TD
#define LINALG_POINTWISE_TD
include "named.td"

class Linalg_Unary<string mnemonic, string what, code scalar> : Linalg_PointwiseOp<Linalg_Dialect, mnemonic, ["x"], scalar> {
  let summary = what # " of each element";
  let meaning = "The input and the output have one floating-point element type.";
}

def Linalg_AbsOp : Linalg_Unary<"abs", "the absolute value", "x.abs()">;
def Linalg_CeilOp : Linalg_Unary<"ceil", "the ceiling", "x.ceil()">;
def Linalg_ErfOp : Linalg_Unary<"erf", "the error function", "x.erf()">;
def Linalg_ExpOp : Linalg_Unary<"exp", "the exponential", "x.exp()">;
def Linalg_FloorOp : Linalg_Unary<"floor", "the floor", "x.floor()">;
def Linalg_LogOp : Linalg_Unary<"log", "the natural logarithm", "x.log()">;
def Linalg_NegFOp : Linalg_Unary<"negf", "the negation", "-x">;
def Linalg_ReciprocalOp : Linalg_Unary<"reciprocal", "the reciprocal", "x.reciprocal()">;
def Linalg_RoundOp : Linalg_Unary<"round", "the nearest whole number", "x.round()">;
def Linalg_RsqrtOp : Linalg_Unary<"rsqrt", "the reciprocal square root", "x.rsqrt()">;
def Linalg_SqrtOp : Linalg_Unary<"sqrt", "the square root", "x.sqrt()">;
def Linalg_SquareOp : Linalg_Unary<"square", "the square", "x.square()">;
def Linalg_TanhOp : Linalg_Unary<"tanh", "the hyperbolic tangent", "x.tanh()">;

class Linalg_Binary<string mnemonic, string what, code scalar> : Linalg_PointwiseOp<Linalg_Dialect, mnemonic, ["x", "y"], scalar> {
  let summary = what # " of each pair of elements";
  let meaning = "All operands have one element type; nothing is converted.";
}

def Linalg_AddOp : Linalg_Binary<"add", "the sum", "x + y">;
def Linalg_SubOp : Linalg_Binary<"sub", "the difference", "x - y">;
def Linalg_MulOp : Linalg_Binary<"mul", "the product", "x * y">;
def Linalg_DivOp : Linalg_Binary<"div", "the signed or floating-point quotient", "x / y">;
def Linalg_MaxOp : Linalg_Binary<"max", "the signed or floating-point maximum", "x.max(y)">;
def Linalg_MinOp : Linalg_Binary<"min", "the signed or floating-point minimum", "x.min(y)">;
def Linalg_PowFOp : Linalg_Binary<"powf", "the first to the power of the second", "x.powf(y)">;
def Linalg_DivUnsignedOp : Linalg_Binary<"div_unsigned", "the unsigned quotient", "x.div_unsigned(y)"> {
  let exampleTypes = !listsplat("tensor<8xi32>", 3);
}

def Linalg_SelectOp : Linalg_PointwiseOp<Linalg_Dialect, "select", ["condition", "x", "y"], "condition.select(x, y)"> {
  let summary = "a choice between each pair of elements";
  let meaning = "It takes the element of `x` where the condition holds, and that of `y` elsewhere.";
  let exampleTypes = !listconcat(["tensor<8xi1>"], !listsplat("tensor<8xf32>", 3));
}

def Linalg_CopyOp : Linalg_PointwiseOp<Linalg_Dialect, "copy", ["x"], "x.cast()", linalgCast> {
  let summary = "copies each element";
  let meaning = "The elements are converted to the output's element type.";
  let exampleTypes = ["tensor<8xi8>", "tensor<8xi32>"];
  let hasCanonicalizer = 1;
}

def Linalg_FillOp : Linalg_PointwiseOp<Linalg_Dialect, "fill", ["value"], "value", (ins), [LinalgFillOpInterface]> {
  let summary = "sets every element to one value";
  let meaning = "The value has the output's element type.";
  let exampleTypes = ["f32", "tensor<8x4xf32>"];
  let hasCanonicalizer = 1;
}

def Linalg_FillRng2DOp : Linalg_NamedOp<Linalg_Dialect, "fill_rng_2d", "m, n", "",
    (ins "":$min, "":$max, "":$seed, "m, n":$out), [{
      let constant = |value| body.integer(value).cast_to(Type::I32);
      let step = |dim| body.index(dim).cast_to(Type::I32);
      let scramble = |state| state * constant(1103515245) + constant(12345);
      let offset = body.integer(i32::MAX.into()).cast_to(Type::F64);
      let random = offset + scramble(step(1) + scramble(step(0) + seed)).cast_to(Type::F64);
      (random * ((max - min) * body.float(2.3283064e-10)) + min).cast()
    }]> {
  let summary = "fills a matrix with pseudo-random numbers";
  let meaning = "Each number lies between `min` and `max`, and depends only on `seed` and on its own position.";
  let exampleElements = ["f64", "f64", "i32", "f32"];
}

#endif
