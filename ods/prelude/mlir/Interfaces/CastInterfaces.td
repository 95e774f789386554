// Casts.
#ifndef OPSMITH_CASTINTERFACES_TD
#define OPSMITH_CASTINTERFACES_TD
include "mlir/IR/OpBase.td"

def CastOpInterface : OpInterface<"CastOpInterface"> {
  let description = "An op that converts its operands to other types, and folds away where the types are the same.";
  let methods = [
    StaticInterfaceMethod<"Whether the op can convert between these types, which meet its declared constraints.",
      "bool", "areCastCompatible", (ins "&[Type]":$inputs, "&[Type]":$outputs)>
  ];
  let verify = "cast::verify(ir, self)";
}

#endif
