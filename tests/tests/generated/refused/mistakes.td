include "mlir/IR/OpBase.td"

def Toy_Dialect : Dialect { let name = "toy"; }

def Toy_AddOp : Op<Toy_Dialect, "add", [AllTypesMatch<["lhs", "rsh"]>]> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
}

def Toy_NegOp : Op<Toy_Dialect, "neg"> {
  let arguments = (ins AnyType:$input);
  let builders = [OpBuilder<"of", (ins "Value":$input), [{
    let input = ;
  }]>];
}
