// The ranges of offsets, sizes and strides.
#ifndef OPSMITH_INFERSTRIDEDMETADATAINTERFACE_TD
#define OPSMITH_INFERSTRIDEDMETADATAINTERFACE_TD
include "mlir/IR/OpBase.td"

def InferStridedMetadataOpInterface : OpInterface<"InferStridedMetadataOpInterface"> {
  let description = "An op that bounds the layouts of its memref results.";
  let methods = [
    InterfaceMethod<"The results that can be bounded, given what is known of each memref operand and each integer one.",
      "Vec<(Value, StridedRanges)>", "inferStridedMetadataRanges", (ins "&[Option<StridedRanges>]":$layouts,
      "&[Option<IntRange>]":$integers, "u32":$index_width)>
  ];
}

#endif
