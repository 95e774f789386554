include "mlir/IR/OpBase.td"

def Toy_Dialect : Dialect { let name = "toy"; }

def Toy_CallOp : Op<Toy_Dialect, "call"> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let extraClassDeclaration = [{
    fn arity(self, ir: &Ir) -> u8 { self.inputs(ir).len() }
  }];
}
