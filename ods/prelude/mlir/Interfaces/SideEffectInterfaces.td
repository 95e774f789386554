// Memory effects and speculatability, where they depend on the op at hand.
#ifndef OPSMITH_SIDEEFFECTINTERFACES_TD
#define OPSMITH_SIDEEFFECTINTERFACES_TD
include "mlir/Interfaces/SideEffectInterfaceBase.td"

def MemoryEffectsOpInterface : OpInterface<"MemoryEffectOpInterface"> {
  let description = "An op that works out its memory effects in Rust.";
  let methods = [
    InterfaceMethod<"The op's effects, other than those that its spec declares and those of the ops within it.",
      "List<Effect>", "getEffects">
  ];
}

def ConditionallySpeculatable : OpInterface<"ConditionallySpeculatable"> {
  let description = "An op that works out in Rust whether it may run where it would not have.";
  let methods = [
    InterfaceMethod<"Whether running the op can neither be undefined behaviour nor fail to end.",
      "Speculatability", "getSpeculatability">
  ];
}

#endif
