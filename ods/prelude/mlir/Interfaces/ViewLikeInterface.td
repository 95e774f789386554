// Views of buffers.
#ifndef OPSMITH_VIEWLIKEINTERFACE_TD
#define OPSMITH_VIEWLIKEINTERFACE_TD
include "mlir/IR/OpBase.td"

def ViewLikeOpInterface : OpInterface<"ViewLikeOpInterface"> {
  let description = "An op whose first result refers to the memory of another value.";
  let methods = [
    InterfaceMethod<"The value that is viewed: by default, the first operand.",
      "Value", "getViewSource", (ins), "", "Op::operands(*self, ir)[0]">
  ];
}

#endif
