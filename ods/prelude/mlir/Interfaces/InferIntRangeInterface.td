// The ranges of integers.
#ifndef OPSMITH_INFERINTRANGEINTERFACE_TD
#define OPSMITH_INFERINTRANGEINTERFACE_TD
include "mlir/IR/OpBase.td"

def InferIntRangeInterface : OpInterface<"InferIntRangeInterface"> {
  let description = "An op that bounds its integer results, given bounds on its operands.";
  let methods = [
    InterfaceMethod<"The values that can be bounded, with their ranges. There is an entry for each operand, `None` if unknown.",
      "Vec<(Value, IntRange)>", "inferResultRanges", (ins "&[Option<IntRange>]":$operands)>
  ];
}

#endif
