// Arithmetic on matrices of floats.
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let hasConstantMaterializer = 1;
  let hasInliner = 1;
}

class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy_Dialect, mnemonic, traits>;

def Toy_Matrix : TensorRankOf<[F64], [2]>;

def Toy_ConstantOp : Toy_Op<"constant", [Pure, ConstantLike, AllTypesMatch<["value", "matrix"]>]> {
  let summary = "a constant matrix";
  let arguments = (ins F64ElementsAttr:$value);
  let results = (outs Toy_Matrix:$matrix);
  let assemblyFormat = "attr-dict $value";
}

def Toy_AddOp : Toy_Op<"add", [Pure, Commutative, SameOperandsAndResultType]> {
  let summary = "element-wise addition";
  let arguments = (ins Toy_Matrix:$lhs, Toy_Matrix:$rhs);
  let results = (outs Toy_Matrix:$sum);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($sum)";
  let hasFolder = 1;
}

def Toy_TransposeOp : Toy_Op<"transpose", [Pure]> {
  let summary = "a matrix with rows and columns exchanged";
  let arguments = (ins Toy_Matrix:$input);
  let results = (outs Toy_Matrix:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
  let builders = [OpBuilder<"of", (ins "Value":$input), "Self::build(b, transposed(b, input.ty(b)), input)">];
  let hasVerifier = 1;
}

def Toy_PrintOp : Toy_Op<"print", [MemoryEffects<[MemWrite]>]> {
  let summary = "shows a matrix";
  let arguments = (ins Toy_Matrix:$input, OptionalAttr<StrAttr>:$label);
  let assemblyFormat = "$input (`as` $label^)? attr-dict `:` type($input)";
}

def Toy_TurnBack : Pat<(Toy_TransposeOp (Toy_TransposeOp $input)), (replaceWithValue $input)>;
