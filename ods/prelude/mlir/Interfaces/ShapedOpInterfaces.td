// Questions about shaped values.
#ifndef OPSMITH_SHAPEDOPINTERFACES_TD
#define OPSMITH_SHAPEDOPINTERFACES_TD
include "mlir/IR/OpBase.td"

def ShapedDimOpInterface : OpInterface<"ShapedDimOpInterface"> {
  let description = "An op whose one result is the size of a dimension of a tensor or a memref.";
  let methods = [
    InterfaceMethod<"The value that is measured.", "Value", "getShapedValue">,
    InterfaceMethod<"Which dimension is measured.", "FoldResult", "getDimension">
  ];
  let verify = "shaped_dim::verify(ir, self)";
}

#endif
