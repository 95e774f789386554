// Views of buffers, and slices.
#ifndef OPSMITH_VIEWLIKEINTERFACE_TD
#define OPSMITH_VIEWLIKEINTERFACE_TD
include "mlir/IR/OpBase.td"

def ViewLikeOpInterface : OpInterface<"ViewLikeOpInterface"> {
  let description = "An op whose first result refers to the memory of another value.";
  let methods = [
    InterfaceMethod<"The value that is viewed: by default, the first operand.",
      "Value", "getViewSource", (ins), "", "Op::operands(*self, ir)[0]">
  ];
}

// Each of the three lists is an array of numbers and a group of `index` operands, one for each number that is `DYNAMIC`.
// An op whose parts are named `offsets`, `static_offsets` and so on need only write `array_attr_max_ranks`.
def OffsetSizeAndStrideOpInterface : OpInterface<"OffsetSizeAndStrideOpInterface"> {
  let description = "An op that selects a box of elements by offsets, sizes and strides, each a number or an operand.";
  let methods = [
    InterfaceMethod<"How many offsets, sizes and strides the op must have.", "[usize; 3]", "getArrayAttrMaxRanks">,
    InterfaceMethod<"The offsets that are operands.", "Values", "getOffsets">,
    InterfaceMethod<"The sizes that are operands.", "Values", "getSizes">,
    InterfaceMethod<"The strides that are operands.", "Values", "getStrides">,
    InterfaceMethod<"Every offset, with `DYNAMIC` for an operand.", "&[i64]", "getStaticOffsets">,
    InterfaceMethod<"Every size, with `DYNAMIC` for an operand.", "&[i64]", "getStaticSizes">,
    InterfaceMethod<"Every stride, with `DYNAMIC` for an operand.", "&[i64]", "getStaticStrides">,
    InterfaceMethod<"Every offset, as a constant or an operand.", "List<FoldResult>", "getMixedOffsets", (ins), "",
      "FoldResult::mixed(ir, self.static_offsets(ir), &self.offsets(ir))">,
    InterfaceMethod<"Every size, as a constant or an operand.", "List<FoldResult>", "getMixedSizes", (ins), "",
      "FoldResult::mixed(ir, self.static_sizes(ir), &self.sizes(ir))">,
    InterfaceMethod<"Every stride, as a constant or an operand.", "List<FoldResult>", "getMixedStrides", (ins), "",
      "FoldResult::mixed(ir, self.static_strides(ir), &self.strides(ir))">,
    InterfaceMethod<"All three lists.", "Slice", "getMixedSlice", (ins), "",
      "Slice::new(self.mixed_offsets(ir), self.mixed_sizes(ir), self.mixed_strides(ir))">
  ];
  let verify = "slice::verify(ir, self)";
}

def DistinctObjectsTrait : NativeOpTrait<"DistinctObjectsTrait"> {
  let refusal = "no alias analysis reads it; declare a `MarkerTrait` for one of your own";
}

#endif
