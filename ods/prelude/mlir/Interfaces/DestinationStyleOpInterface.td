// Ops that compute into destinations.
#ifndef OPSMITH_DESTINATIONSTYLEOPINTERFACE_TD
#define OPSMITH_DESTINATIONSTYLEOPINTERFACE_TD
include "mlir/IR/OpBase.td"

// Marks an operand as a destination, and is otherwise as `Arg`. An op's only operand needs no mark.
class Destination<Constraint c, string desc = "", list<OpVariableDecorator> effects = []> : OpVariable<c, desc, effects>;

// The destinations, or inits, are ranked tensors or ranked memrefs. The nth tensor among them is tied to the nth result,
// which has its type. All other operands are inputs.
def DestinationStyleOpInterface : OpInterface<"DestinationStyleOpInterface"> {
  let description = "An op that writes into buffers, or makes updated copies of tensors, that it takes as operands.";
  let methods = [
    InterfaceMethod<"The positions of the inits: by default, those of the `Destination` operands.",
      "std::ops::Range<usize>", "getInitPositions", (ins), "", "destination::declared_positions(ir, *self)">
  ];
  let verify = "destination::verify(ir, self)";
  let verifyWithRegions = 1;
}

#endif
