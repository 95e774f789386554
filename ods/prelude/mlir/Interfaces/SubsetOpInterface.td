// Ops on a part of a tensor.
#ifndef OPSMITH_SUBSETOPINTERFACE_TD
#define OPSMITH_SUBSETOPINTERFACE_TD
include "mlir/IR/OpBase.td"

def SubsetOpInterface : OpInterface<"SubsetOpInterface"> {
  let description = "An op that reads or replaces a part of a tensor.";
  let methods = [
    InterfaceMethod<"The part, if it is a box.",
      "Option<Slice>", "getAccessedHyperrectangularSlice", (ins), "", "None">,
    InterfaceMethod<"Whether another such op is known to work on the same part of the same tensor.",
      "bool", "operatesOnEquivalentSubset", (ins "Op":$other)>,
    InterfaceMethod<"Whether another such op is known to work on a part of the same tensor that does not overlap this one.",
      "bool", "operatesOnDisjointSubset", (ins "Op":$other)>
  ];
}

def SubsetExtractionOpInterface : OpInterface<"SubsetExtractionOpInterface", [SubsetOpInterface]> {
  let description = "An op whose result is a part of a tensor.";
  let methods = [
    InterfaceMethod<"The position of the tensor among the operands.", "usize", "getSourceOperand">
  ];
}

def SubsetInsertionOpInterface : OpInterface<"SubsetInsertionOpInterface", [SubsetOpInterface]> {
  let description = "An op whose result is a tensor with a part replaced.";
  let methods = [
    InterfaceMethod<"The position of the new part among the operands.", "usize", "getSourceOperand">,
    InterfaceMethod<"The position of the tensor among the operands.", "usize", "getDestinationOperand">,
    InterfaceMethod<"The tensor with its part replaced.", "Value", "getUpdatedDestination">,
    InterfaceMethod<"Whether a value is what that part held before.",
      "bool", "isEquivalentSubset", (ins "Value":$candidate)>,
    InterfaceMethod<"Builds an op that reads that part.",
      "Value", "buildSubsetExtraction", (ins "&mut Builder<'_>":$b)>,
    InterfaceMethod<"The operands that such an op needs.", "Values", "getValuesNeededToBuildSubsetExtraction">
  ];
}

#endif
