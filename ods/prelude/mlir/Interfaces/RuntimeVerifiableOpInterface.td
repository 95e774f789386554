// Checks that run with the program.
#ifndef OPSMITH_RUNTIMEVERIFIABLEOPINTERFACE_TD
#define OPSMITH_RUNTIMEVERIFIABLEOPINTERFACE_TD
include "mlir/IR/OpBase.td"

def RuntimeVerifiableOpInterface : OpInterface<"RuntimeVerifiableOpInterface"> {
  let description = "An op with demands that can only be tested when it runs.";
  let methods = [
    InterfaceMethod<"Builds ops that stop the program if a demand is not met.",
      "()", "generateRuntimeVerification", (ins "&mut Builder<'_>":$b)>
  ];
}

#endif
