// The math dialect, and what its ops share.
#ifndef MATH_BASE_TD
#define MATH_BASE_TD
include "arith/base.td"

def Math_Dialect : Dialect {
  let name = "math";
  let summary = "mathematical functions beyond arithmetic";
  let description = "Each op also works on vectors and tensors, element by element.";
  let hasConstantMaterializer = 1;
  let hasInliner = 1;
}

class Math_FloatOp<string mnemonic, list<string> names = ["operand"], list<Trait> traits = []>
    : Arith_UniformOp<Math_Dialect, mnemonic, FloatLike, names, Arith_FastMath, [AlwaysSpeculatable] # traits>;

#endif
