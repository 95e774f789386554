include "mlir/IR/OpBase.td"

def Toy_Dialect : Dialect { let name = "toy"; }

def Toy_Costed : OpInterface<"Costed"> {
  let methods = [InterfaceMethod<"The cost.", "u32", "getCost">];
}

def Toy_FoldedOp : Op<Toy_Dialect, "folded"> { let hasFolder = 1; }
def Toy_PromisedOp : Op<Toy_Dialect, "promised", [DeclareOpInterfaceMethods<Toy_Costed>]>;
def Toy_ListedOp : Op<Toy_Dialect, "listed", [Toy_Costed]>;
