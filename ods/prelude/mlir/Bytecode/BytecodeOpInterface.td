// Ops that encode their own properties.
#ifndef OPSMITH_BYTECODEOPINTERFACE_TD
#define OPSMITH_BYTECODEOPINTERFACE_TD
include "mlir/IR/OpBase.td"

def BytecodeOpInterface : OpInterface<"BytecodeOpInterface"> {
  let standsFor = CppOnlyTrait<"BytecodeOpInterface", "Op", "remove it: properties are stored as attributes">;
}

#endif
