// Ops on vectors.
#ifndef OPSMITH_VECTORINTERFACES_TD
#define OPSMITH_VECTORINTERFACES_TD
include "mlir/IR/OpBase.td"

def VectorUnrollOpInterface : OpInterface<"VectorUnrollOpInterface"> {
  let description = "An op that can be split into ops on smaller vectors.";
  let methods = [
    InterfaceMethod<"The shape that is split, if there is one.", "Option<Vec<i64>>", "getShapeForUnroll">
  ];
}

def VectorTransferOpInterface : OpInterface<"VectorTransferOpInterface"> {
  let description = "An op that moves a vector out of a tensor or a memref, or into one.";
  let methods = [
    InterfaceMethod<"The tensor or the memref.", "Value", "getBase">,
    InterfaceMethod<"Where in it the vector starts.", "Values", "getIndices">,
    InterfaceMethod<"The vector that is read or written.", "Value", "getVector">,
    InterfaceMethod<"The map from the dimensions of the base to those of the vector.",
      "AffineMap", "getPermutationMap">,
    InterfaceMethod<"For each dimension of the vector, whether it is known to stay within the base.",
      "Vec<bool>", "getInBounds">,
    InterfaceMethod<"What selects the lanes that are moved, if not all are.", "Option<Value>", "getMask">
  ];
}

#endif
