// Aligned accesses.
#ifndef OPSMITH_ALIGNMENTATTRINTERFACE_TD
#define OPSMITH_ALIGNMENTATTRINTERFACE_TD
include "mlir/IR/OpBase.td"

def AlignmentAttrOpInterface : OpInterface<"AlignmentAttrOpInterface"> {
  let description = "An op that may state the alignment of the memory that it uses.";
  let methods = [
    InterfaceMethod<"The alignment in bytes, if the op states one.", "Option<u64>", "getMaybeAlign">
  ];
}

#endif
