// Casts between memory spaces.
#ifndef OPSMITH_MEMOPINTERFACES_TD
#define OPSMITH_MEMOPINTERFACES_TD
include "mlir/IR/OpBase.td"

def MemorySpaceCastConsumerOpInterface : OpInterface<"MemorySpaceCastConsumerOpInterface"> {
  let description = "An op that can work on a pointer from before a cast of its memory space.";
  let methods = [
    InterfaceMethod<"Takes the uncast operands, and gives what replaces its results: nothing if it was changed in place.",
      "Option<Values>", "bubbleDownCasts", (ins "&mut Builder<'_>":$b)>
  ];
}

def MemorySpaceCastOpInterface : OpInterface<"MemorySpaceCastOpInterface"> {
  let description = "An op that changes the memory space of a pointer or a memref, and nothing else.";
  let methods = [
    InterfaceMethod<"What is cast.", "Value", "getSourcePtr">,
    InterfaceMethod<"The outcome.", "Value", "getTargetPtr">,
    InterfaceMethod<"Whether an op of this kind can cast between these types.",
      "bool", "isValidMemorySpaceCast", (ins "Type":$target, "Type":$source)>,
    InterfaceMethod<"Builds a like cast of another value.",
      "Op", "cloneMemorySpaceCastOp", (ins "&mut Builder<'_>":$b, "Type":$target, "Value":$source)>,
    InterfaceMethod<"Whether users of the outcome may use the source in its place.", "bool", "isSourcePromotable">
  ];
}

#endif
