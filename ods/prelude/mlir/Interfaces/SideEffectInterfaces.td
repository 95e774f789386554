// Memory effects and speculatability, where they depend on the op at hand.
#ifndef OPSMITH_SIDEEFFECTINTERFACES_TD
#define OPSMITH_SIDEEFFECTINTERFACES_TD
include "mlir/Interfaces/SideEffectInterfaceBase.td"

def ConditionallySpeculatable : OpInterface<"ConditionallySpeculatable"> {
  let description = "An op that works out in Rust whether it may run where it would not have.";
  let methods = [
    InterfaceMethod<"Whether running the op can neither be undefined behaviour nor fail to end.",
      "Speculatability", "getSpeculatability">
  ];
}

#endif
