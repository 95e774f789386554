include "mlir/Interfaces/CastInterfaces.td"

def Units_Dialect : Dialect { let name = "units"; }

def Units_CastOp : Op<Units_Dialect, "cast", [DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
}
