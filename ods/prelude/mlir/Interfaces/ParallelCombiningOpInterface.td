// How the threads of a parallel op put their parts into its results.
#ifndef OPSMITH_PARALLELCOMBININGOPINTERFACE_TD
#define OPSMITH_PARALLELCOMBININGOPINTERFACE_TD
include "mlir/IR/OpBase.td"

def InParallelOpInterface : OpInterface<"InParallelOpInterface"> {
  let description = "The terminator of a parallel op, which holds the ops that update its results.";
  let methods = [
    InterfaceMethod<"The result of the parallel op that updates to this destination end up in.",
      "Option<Value>", "getParentResult", (ins "Value":$destination)>
  ];
  let verify = "in_parallel::verify(ir, self)";
}

def ParallelCombiningOpInterface : OpInterface<"ParallelCombiningOpInterface"> {
  let description = "An op within such a terminator, which writes one thread's part into shared destinations.";
  let methods = [
    InterfaceMethod<"The values that it updates.", "Values", "getUpdatedDestinations">
  ];
}

#endif
