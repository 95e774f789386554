// The ops that compute into a destination but are no single nest of loops.
#ifndef LINALG_LAYOUT_TD
#define LINALG_LAYOUT_TD
include "base.td"
include "opsmith/Speculation.td"

// `unpacked` and `packed` say which of `source` and `dest` is the whole tensor, and which its tiles.
class Linalg_RelayoutOp<string mnemonic, string unpacked, string packed, dag padding, string paddingSyntax,
                        list<Trait> traits = []>
    : Op<Linalg_Dialect, mnemonic, !listconcat(traits, [
        AsmResultNames<[mnemonic]>, DestinationStyleOpInterface,
        // Sizes that the verifier could not compare may turn out not to fit.
        PureIf<And<[TypeIsPred<"source", AnyStaticShapeTensor>, TypeIsPred<"dest", AnyStaticShapeTensor>]>,
               "both tensors have static shapes">,
        SharedHooks<"pack::Relayout", [ReifyRankedShapedTypeOpInterface, CanonicalizeHook], (ins
          !if(!eq(packed, "source"), 0, 1):$packed,
          PartAccessor<"outer_dims_perm">:$outer_dims_perm, PartAccessor<"inner_dims_pos">:$inner_dims_pos,
          PartAccessor<"static_inner_tiles">:$tiles, PartAccessor<"inner_tiles">:$dynamic_tiles,
          RustClosure<["op", "ir", "values", "numbers"],
                      "$Self(op).set_inner_tiles(ir, values); $Self(op).set_static_inner_tiles(ir, numbers)">:$set_tiles)>,
        TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">,
        Requires<AtMost<DynamicEntriesOf<"static_inner_tiles">, LengthOf<"inner_tiles">>,
                 "expected {0} dynamic tile sizes, but got {1}">,
        RequiresPlain<AttrIs<"static_inner_tiles", EachEntry<IntNEQValue<0>>>, "invalid zero tile factor">,
        RequiresPlain<Linalg_ArePositions<"inner_dims_pos", RankOf<unpacked>>, "invalid inner_dims_pos vector">,
        RequiresPlain<Linalg_ArePositions<"outer_dims_perm", RankOf<unpacked>>, "invalid outer_dims_perm vector">,
        RequiresPlain<Or<!foreach(n, [Exactly<0>, RankOf<unpacked>], Equal<LengthOf<"outer_dims_perm">, n>)>,
                      "outer_dims_perm must be a permutation or empty">,
        RequiresPlain<AtMost<LengthOf<"static_inner_tiles">, RankOf<unpacked>>,
                      "tiling factors must be less than or equal to the input rank for pack or output rank for unpack">,
        RequiresPlain<Equal<LengthOf<"static_inner_tiles">, LengthOf<"inner_dims_pos">>,
                      "tiling factors must equal the number of dimensions to tile">,
        RequiresPlain<Equal<RankOf<packed>, SumOf<[RankOf<unpacked>, LengthOf<"static_inner_tiles">]>>,
                      "packed rank != (unpacked rank + num tiling factors), got {0} != {1}">])> {
  let arguments = !con((ins AnyRankedTensor:$source, Destination<AnyRankedTensor>:$dest), padding,
                       (ins DefaultValuedOptionalAttr<DenseI64ArrayAttr, "{}">:$outer_dims_perm,
                            DenseI64ArrayAttr:$inner_dims_pos, Variadic<Index>:$inner_tiles,
                            DenseI64ArrayAttr:$static_inner_tiles));
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$source " # paddingSyntax # [{
    (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
    `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles)
    `into` $dest attr-dict `:` type($source) `->` type($dest)
  }];
  let builders = [
    OpBuilder<"withTiles", (ins "Value":$source, "Value":$dest, "&[i64]":$inner_dims_pos, "&[FoldResult]":$tiles), [{
      let (values, sizes) = FoldResult::split(b, tiles);
      Self::build(b, source, dest, inner_dims_pos, values, &sizes)
    }]>
  ];
  let extraClassDeclaration = [{
    /// The size of each tile, as a constant or a value.
    pub fn mixed_tiles(self, ir: &Ir) -> List<FoldResult> {
      FoldResult::mixed(ir, self.static_inner_tiles(ir), &self.inner_tiles(ir))
    }
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Linalg_PackOp : Linalg_RelayoutOp<"pack", "source", "dest", (ins Optional<AnyType>:$padding_value),
    "(`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?", [AttrSizedOperandSegments]> {
  let summary = "cuts a tensor into tiles";
  let description = [{
    Each dimension in `inner_dims_pos` is divided by its entry of `inner_tiles`, and the tile's dimensions come last.
    `outer_dims_perm` reorders the others. Without a `padding_value`, every tile must be full.

    ```mlir
    %tiles = linalg.pack %matrix padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [8, 2]
        into %empty : tensor<13x6xf32> -> tensor<2x3x8x2xf32>
    ```
  }];
}

def Linalg_UnPackOp : Linalg_RelayoutOp<"unpack", "dest", "source", (ins), ""> {
  let summary = "joins the tiles of a packed tensor";
  let description = [{
    It undoes the `linalg.pack` with the same attributes, and drops any padding.

    ```mlir
    %matrix = linalg.unpack %tiles inner_dims_pos = [0, 1] inner_tiles = [8, 2]
        into %empty : tensor<2x3x8x2xf32> -> tensor<13x6xf32>
    ```
  }];
}

def Linalg_SkipsCasts : SharedHooks<"canonical::SkipsCasts", [CanonicalizeHook]>;

def Linalg_SoftmaxOp : Op<Linalg_Dialect, "softmax", [
    DestinationStyleOpInterface, PredOpTrait<"input and output have same element type", TCopVTEtIsSameAs<0, 1>>,
    Requires<And<[TypeIsPred<"input", Type<HasRankPred, "ranked">>, CompatibleShapes<["input", "output"]>]>,
             "incompatible output shape">,
    Requires<And<[AttrIs<"dimension", IntNonNegative>, LessThan<IntValueOf<"dimension">, RankOf<"input">>]>,
             "incorrect dimension specified">,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>, DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface>,
    Linalg_SkipsCasts]> {
  let summary = "turns the numbers along one dimension into probabilities";
  let description = [{
    Each element becomes its exponential, divided by the sum of the exponentials along `dimension`.

    ```mlir
    %odds = linalg.softmax dimension(1) ins(%scores : tensor<4x8xf32>) outs(%empty : tensor<4x8xf32>) -> tensor<4x8xf32>
    ```
  }];
  let arguments = (ins AnyShaped:$input, Destination<AnyShaped>:$output, I64Attr:$dimension);
  let results = (outs Variadic<AnyRankedTensor>:$result);
  let assemblyFormat = [{
    attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)`
    `outs` `(` $output `:` type($output) `)` (`->` type($result)^)?
  }];
  let allow = ["unranked-destination"];
}

// `F_m_r` gives tiles of `m` outputs from a filter of size `r`.
let nonExhaustive = 1 in
def Linalg_WinogradFmr : I32EnumAttr<"WinogradConv2DFmr", "",
    [I32EnumAttrCase<"F2By3", 0, "F_2_3">, I32EnumAttrCase<"F4By3", 1, "F_4_3">, I32EnumAttrCase<"F2By5", 2, "F_2_5">]>;

class Linalg_WinogradOp<string what, string operand, int from, int to>
    : Op<Linalg_Dialect, "winograd_" # what # "_transform",
         [AllElementTypesMatch<[operand, "output"]>, DestinationStyleOpInterface, Linalg_SkipsCasts]> {
  let summary = "the " # what # " step of a convolution by Winograd's method";
  let arguments = !con(!dag(ins, [TensorRankOf<[AnyType], [from]>], [operand]),
                       (ins Destination<TensorRankOf<[AnyType], [to]>>:$output, Linalg_WinogradFmr:$fmr));
  let results = (outs TensorRankOf<[AnyType], [to]>:$result);
  let assemblyFormat = "attr-dict `fmr` `(` $fmr `)` `ins` `(` $" # operand # " `:` type($" # operand # ") `)` "
                       # "`outs` `(` $output `:` type($output) `)` `->` type($result)";
  let hasVerifier = 1;
}

def Linalg_WinogradFilterTransformOp : Linalg_WinogradOp<"filter", "filter", 4, 4> {
  let description = [{
    A filter of shape `F x H x W x C` becomes `alpha x alpha x C x F`, where `alpha` is `m + r - 1`. An axis of size 1
    is left alone.

    ```mlir
    %u = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<2x3x3x5xf32>)
        outs(%empty : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
    ```
  }];
}

def Linalg_WinogradInputTransformOp : Linalg_WinogradOp<"input", "input", 4, 6> {
  let description = [{
    An image of shape `N x H x W x C` becomes overlapping tiles, `alpha x alpha x rows x columns x N x C`.

    ```mlir
    %v = linalg.winograd_input_transform fmr(F_4_3) ins(%image : tensor<1x10x10x5xf32>)
        outs(%empty : tensor<6x6x2x2x1x5xf32>) -> tensor<6x6x2x2x1x5xf32>
    ```
  }];
}

def Linalg_WinogradOutputTransformOp : Linalg_WinogradOp<"output", "value", 6, 4> {
  let description = [{
    Products of shape `alpha x alpha x rows x columns x N x F` become the image `N x H x W x F`.

    ```mlir
    %image = linalg.winograd_output_transform fmr(F_4_3) ins(%products : tensor<6x6x2x2x1x2xf32>)
        outs(%empty : tensor<1x8x8x2xf32>) -> tensor<1x8x8x2xf32>
    ```
  }];
}

#endif
