// Control flow between blocks and between regions.
#ifndef OPSMITH_CONTROLFLOWINTERFACES_TD
#define OPSMITH_CONTROLFLOWINTERFACES_TD
include "mlir/IR/OpBase.td"

def ReturnLike : NativeOpTrait<"ReturnLike", [Terminator]>;

def BranchOpInterface : OpInterface<"BranchOpInterface"> {
  let description = "A terminator that passes control to one of its successors.";
  let methods = [
    InterfaceMethod<"The successor that is taken when the operands are these constants, if that is known.",
      "Option<Block>", "getSuccessorForOperands", (ins "&[Option<Attr>]":$_constants), "", "None">
  ];
}

#endif
