// The tensor dialect, and the classes that its ops share.
#ifndef TENSOR_BASE_TD
#define TENSOR_BASE_TD
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opsmith/Algebra.td"
include "opsmith/Composites.td"
include "opsmith/Hooks.td"
include "opsmith/Regions.td"
include "opsmith/Relations.td"
include "opsmith/Speculation.td"

def Tensor_Dialect : Dialect {
  let name = "tensor";
  let summary = "making, measuring and rearranging tensors";
  let description = [{
    A tensor is an immutable array with no place in memory, so an op that updates one gives a new tensor. These ops
    move elements about and never compute with them.
  }];
  let hasConstantMaterializer = 1;
  let hasInliner = 1;
}

// An op whose result is printed under the name `shown`.
class Tensor_Op<string mnemonic, string shown, list<Trait> traits>
    : Op<Tensor_Dialect, mnemonic, [AsmResultNames<[shown]>] # traits>;

defvar Tensor_ReifiesSizes = DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface>;

class Tensor_IsElementOf<string summary, string tensor, string scalar>
    : TypesMatchWith<summary, tensor, scalar, "element($_self)">;

#endif
