// Ops that compute into destinations.
#ifndef OPSMITH_DESTINATIONSTYLEOPINTERFACE_TD
#define OPSMITH_DESTINATIONSTYLEOPINTERFACE_TD
include "mlir/IR/OpBase.td"

// The destinations, or inits, are ranked tensors or ranked memrefs. The nth tensor among them is tied to the nth result,
// which has its type. All other operands are inputs.
def DestinationStyleOpInterface : OpInterface<"DestinationStyleOpInterface"> {
  let description = "An op that writes into buffers, or makes updated copies of tensors, that it takes as operands.";
  let methods = [
    InterfaceMethod<[{The positions of the inits. By default they are the operand called `dest`, `destination`, `init`,
      `inits`, `out`, `outs`, `output` or `outputs`, or else the last one declared.}],
      "std::ops::Range<usize>", "getInitPositions", (ins), "", "destination::default_positions(ir, *self)">
  ];
  let verify = "destination::verify(ir, self)";
  let verifyWithRegions = 1;
}

#endif
