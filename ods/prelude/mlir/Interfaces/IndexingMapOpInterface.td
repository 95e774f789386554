// Loop nests that are given by affine maps.
#ifndef OPSMITH_INDEXINGMAPOPINTERFACE_TD
#define OPSMITH_INDEXINGMAPOPINTERFACE_TD
include "mlir/IR/OpBase.td"

def IndexingMapOpInterface : OpInterface<"IndexingMapOpInterface"> {
  let description = "An op that reaches the elements of each operand through a map from its loop indices.";
  let methods = [
    InterfaceMethod<"One map for each operand.", "Vec<AffineMap>", "getIndexingMaps">,
    InterfaceMethod<"The map of the operand at this position.",
      "Option<AffineMap>", "getMatchingIndexingMap", (ins "usize":$operand), "",
      "self.indexing_maps(ir).get(operand).copied()">
  ];
}

#endif
