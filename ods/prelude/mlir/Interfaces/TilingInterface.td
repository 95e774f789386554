// Cutting an op into tiles.
#ifndef OPSMITH_TILINGINTERFACE_TD
#define OPSMITH_TILINGINTERFACE_TD
include "mlir/IR/OpBase.td"

def TilingInterface : OpInterface<"TilingInterface"> {
  let description = "An op that loops over a box of indices, and can be built for a part of that box.";
  let methods = [
    InterfaceMethod<"For each loop, whether it is a reduction.", "Vec<bool>", "getLoopIteratorTypes">,
    InterfaceMethod<"The whole box.", "Slice", "getIterationDomain", (ins "&mut Builder<'_>":$b)>,
    InterfaceMethod<"Builds the op for one tile of the box, and gives its results.",
      "Option<Values>", "getTiledImplementation", (ins "&mut Builder<'_>":$b, "&Slice":$tile)>,
    InterfaceMethod<"The part of a result that a tile of the box computes.",
      "Option<Slice>", "getResultTilePosition", (ins "&mut Builder<'_>":$b, "usize":$result, "&Slice":$tile)>,
    InterfaceMethod<"Builds one part of a result.",
      "Option<Value>", "generateResultTileValue", (ins "&mut Builder<'_>":$_b, "usize":$_result, "&Slice":$_part), "",
      "None">,
    InterfaceMethod<"Builds the op for these parts of the operands at these positions.",
      "Option<Values>", "getTiledImplementationFromOperandTiles", (ins "&mut Builder<'_>":$_b,
      "&[(usize, Slice)]":$_parts), "", "None">,
    InterfaceMethod<"The tile of the box that reads these parts of the operands.",
      "Option<Slice>", "getIterationDomainTileFromOperandTiles", (ins "&mut Builder<'_>":$_b,
      "&[(usize, Slice)]":$_parts), "", "None">,
    InterfaceMethod<"The tile of the box that computes this part of a result.",
      "Option<Slice>", "getIterationDomainTileFromResultTile", (ins "&mut Builder<'_>":$_b, "usize":$_result,
      "&Slice":$_part), "", "None">,
    InterfaceMethod<"Builds the work of one point of the box, and says whether it could.",
      "bool", "generateScalarImplementation", (ins "&mut Builder<'_>":$_b, "&[Value]":$_indices), "", "false">,
    InterfaceMethod<"Whether the op can be computed inside the user of this part of a result.",
      "bool", "isOpFusableWithConsumerSlice", (ins "usize":$_result, "&Slice":$_part), "", "false">,
    InterfaceMethod<"Whether the op can be computed inside the makers of these parts of its operands.",
      "bool", "isOpFusableWithProducerSlices", (ins "&[(usize, Slice)]":$_parts), "", "false">
  ];
}

def PartialReductionOpInterface : OpInterface<"PartialReductionOpInterface", [TilingInterface]> {
  let description = "A reduction whose tiles can be reduced apart and then merged.";
  let methods = [
    InterfaceMethod<"Builds the neutral values that the partial results start as.",
      "Option<Values>", "generateInitialTensorForPartialReduction", (ins "&mut Builder<'_>":$b,
      "&[FoldResult]":$tile_sizes, "&[usize]":$reduced)>,
    InterfaceMethod<"Builds the reduction of one tile into the partial results.",
      "Option<Values>", "tileToPartialReduction", (ins "&mut Builder<'_>":$b, "&[Value]":$partials, "&Slice":$tile,
      "&[usize]":$reduced)>,
    InterfaceMethod<"Builds the op's results from the partial ones.",
      "Option<Values>", "mergeReductions", (ins "&mut Builder<'_>":$b, "&[Value]":$partials, "&[usize]":$reduced)>,
    InterfaceMethod<"The part of a partial result that a tile computes.",
      "Option<Slice>", "getPartialResultTilePosition", (ins "&mut Builder<'_>":$b, "usize":$result, "&Slice":$tile,
      "&[usize]":$reduced)>
  ];
}

#endif
