#ifndef AFFINE_TD
#define AFFINE_TD
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opsmith/Hooks.td"
include "opsmith/Composites.td"
include "opsmith/Regions.td"
include "opsmith/Speculation.td"
include "arith/base.td"

def Affine_Dialect : Dialect {
  let name = "affine";
  let summary = "loops, conditions and memory accesses whose indices are affine expressions";
  let description = [{
    The inputs of a map are dimensions, in parentheses, and symbols, in square brackets. Both are of type `index`, and
    are restricted so that a loop nest can be analysed exactly.

    A symbol does not change within the enclosing affine scope, which is usually a function. It is a value defined
    directly in that scope or above it, a constant, an op on symbols that has no effects, or a size of a buffer that is
    fixed likewise.

    A dimension is a symbol, the induction variable of an affine loop, or an `affine.apply`, `affine.linearize_index` or
    `affine.delinearize_index` of dimensions.
  }];
  let hasConstantMaterializer = 1;
  let hasInliner = 1;
}

class Affine_Op<string mnemonic, list<Trait> traits = []> : Op<Affine_Dialect, mnemonic, traits # [AffineOp]>;

defvar Affine_DividesSafely = "every divisor and modulus is a positive constant";

include "arithmetic.td"
include "control.td"
include "memory.td"

#endif
