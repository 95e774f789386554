// How a dialect takes part in inlining.
#ifndef OPSMITH_DIALECTINLINERINTERFACE_TD
#define OPSMITH_DIALECTINLINERINTERFACE_TD
include "mlir/IR/Interfaces.td"

// Its methods are those of the Rust trait `opsmith::Inline`, which `hasInliner` of a dialect asks for.
def DialectInlinerInterface : DialectInterface<"DialectInlinerInterface"> {
  let standsFor = CppOnlyTrait<"DialectInlinerInterface", "Op",
      "set `hasInliner` on the dialect, and implement `Inline`">;
}

#endif
