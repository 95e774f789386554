// The same elements in the same order, under another shape.
#ifndef TENSOR_RESHAPES_TD
#define TENSOR_RESHAPES_TD
include "base.td"

class Tensor_RegroupingOp<string mnemonic, string shown, list<Trait> traits, dag more = (ins), string moreFormat = "">
    : Tensor_Op<mnemonic, shown, [NoOpIfSameType<"src">, Tensor_ReifiesSizes] # traits> {
  let arguments = !con((ins AnyTensor:$src, IndexListArrayAttr:$reassociation), more);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = "$src $reassociation " # moreFormat # " attr-dict `:` type($src) `into` type($result)";
  let skipDefaultBuilders = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_CollapseShapeOp : Tensor_RegroupingOp<"collapse_shape", "collapsed", [
    PureIf<Or<[LessThan<Exactly<0>, RankOf<"result">>, Equal<NumElementsOf<"src">, Exactly<1>>]>>,
    Requires<AttrIs<"reassociation", EachEntry<ArrayMinCount<1>>>, "reassociation indices must not be empty">]> {
  let summary = "a tensor with neighbouring dimensions joined";
  let description = [{
    `reassociation` lists, for each dimension of the result, the dimensions of `src` that it joins. It is dynamic
    exactly if one of them is. An empty list turns a tensor of one element into one of rank 0.

    ```mlir
    %pixels = tensor.collapse_shape %image [[0, 1], [2]] : tensor<?x640x3xi8> into tensor<?x3xi8>
    ```
  }];
}

def Tensor_ExpandShapeOp : Tensor_RegroupingOp<"expand_shape", "expanded", [
    PureIf<RustPred<"speculation::expansion_fits">,
           "the sizes of each group are known to multiply to the size that it splits">,
    Requires<Equal<LengthOf<"static_output_shape">, RankOf<"result">>,
             "expected number of static shape dims to be equal to the output rank ({1}) but found {0} inputs instead">],
    (ins MixedList<"output_shape", "static_output_shape",
                   "mismatch in dynamic dims in output_shape and static_output_shape: "
                   "static_output_shape has {1} dynamic dims while output_shape has {0} values">:$mixed_sizes),
    "`output_shape` $mixed_sizes"> {
  let summary = "a tensor with dimensions split";
  let description = [{
    The inverse of `tensor.collapse_shape`: `reassociation` lists, for each dimension of `src`, the dimensions of the
    result that it becomes. `output_shape` gives all sizes of the result.

    ```mlir
    %batches = tensor.expand_shape %samples [[0, 1]] output_shape [%count, 16] : tensor<?xf32> into tensor<?x16xf32>
    ```
  }];
}

def Tensor_ReshapeOp : Tensor_Op<"reshape", "reshape", [
    NoMemoryEffect,
    Requires<SameElementTypes<["source", "result"]>,
             "element types of source and destination tensor types should be the same">,
    Requires<Equal<NumElementsOf<"source">, NumElementsOf<"result">>,
             "source and destination tensor should have the same number of elements">,
    Requires<Implies<TypeIsPred<"result", AnyRankedTensor>, TypeIsPred<"shape", AnyStaticShapeTensor>>,
             "cannot use shape operand with dynamic length to reshape to statically-ranked tensor type">,
    Requires<Equal<DimSizeOf<"shape", 0>, RankOf<"result">>,
             "length of shape operand differs from the result's tensor rank">]> {
  let summary = "a tensor with a shape that is itself a tensor";
  let description = [{
    `shape` holds the sizes of the result, which has as many elements as `source`. If the length of `shape` is dynamic,
    the result is unranked.

    ```mlir
    %grid = tensor.reshape %cells(%sizes) : (tensor<?xi1>, tensor<2xindex>) -> tensor<?x?xi1>
    ```
  }];
  let arguments = (ins AnyTensor:$source, TensorRankOf<[AnySignlessInteger, Index], [1]>:$shape);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  let hasFolder = 1;
}

#endif
