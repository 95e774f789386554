include "mlir/IR/OpBase.td"

def Rival_Dialect : Dialect { let name = "kit"; }
