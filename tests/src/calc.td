include "mlir/IR/OpBase.td"

def Calc_Dialect : Dialect { let name = "calc"; }

def Calc_AddOp : Op<Calc_Dialect, "add", [SameOperandsAndResultType]> {
  let arguments = (ins AnyFloat:$lhs, AnyFloat:$rhs);
  let results = (outs AnyFloat:$sum);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($sum)";
}
