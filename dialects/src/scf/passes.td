// The passes that lower to this dialect and from it. The dialects that they build ops of are registered with it.
#ifndef OPSMITH_SCF_PASSES_TD
#define OPSMITH_SCF_PASSES_TD
include "mlir/Pass/PassBase.td"

def LowerAffine : Pass<"lower-affine"> {
  let summary = "Lower affine ops to arith, memref and scf";
  let description = [{
    There is no vector dialect to lower `affine.vector_load` and `affine.vector_store` to, so a nest that holds one
    stays affine, with a warning.
  }];
}

def SCFToControlFlow : Pass<"convert-scf-to-cf"> {
  let summary = "Lower scf ops to branches";
  let description = [{
    The turns of a parallel loop then run in order. The pass fails for an op in a region that must stay one block, and
    for an `scf.forall` with shared tensors.
  }];
}

#endif
