include "arith/arith.td"
include "mlir/IR/PatternBase.td"

def Ratio_Dialect : Dialect { let name = "ratio"; }
def Ratio_Type : TypeDef<Ratio_Dialect, "Ratio"> { let mnemonic = "ratio"; }

class Ratio_Op<string mnemonic, dag inputs, Type output> : Op<Ratio_Dialect, mnemonic, [Pure]> {
  let arguments = inputs;
  let results = (outs output:$result);
  let assemblyFormat = "operands attr-dict";
}
def Ratio_MulOp : Ratio_Op<"mul", (ins Ratio_Type:$lhs, Ratio_Type:$rhs), Ratio_Type>;
def Ratio_SquareOp : Ratio_Op<"square", (ins Ratio_Type:$input), Ratio_Type>;

let group = "lowering" in
def : Pat<(Ratio_SquareOp $x), (Ratio_MulOp $x, $x)>;
