include "mlir/IR/OpBase.td"

def Toy_Dialect : Dialect { let name = "toy"; }

def Toy_Costed : OpInterface<"Costed"> {
  let methods = [InterfaceMethod<"The cost.", "u32", "getCost", (ins), "", "1">];
}

def Toy_PlainOp : Op<Toy_Dialect, "plain">;
def Toy_ListedOp : Op<Toy_Dialect, "listed", [Toy_Costed]>;
def Toy_ChoiceOp : Op<Toy_Dialect, "choice"> {
  let arguments = (ins BoolAttr:$isLeft);
  let assemblyFormat = [{custom<Either>($isLeft, "left", "right") attr-dict}];
}
