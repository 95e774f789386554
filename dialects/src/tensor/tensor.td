// The tensor dialect: casts and questions about shapes, and the files with its other ops.
#ifndef TENSOR_TENSOR_TD
#define TENSOR_TENSOR_TD
include "creation.td"
include "elements.td"
include "reshapes.td"
include "slices.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"

class Tensor_ConversionOp<string mnemonic, TypeConstraint type, Pred elements, list<Trait> traits = []>
    : Op<Tensor_Dialect, mnemonic,
         [PureIf<RustPred<"speculation::cast_claims_nothing">, "it only forgets sizes">,
          CastsIf<And<[elements, CompatibleShapes<["source", "dest"]>]>>] # traits> {
  let arguments = (ins type:$source);
  let results = (outs type:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
}

def Tensor_CastOp
    : Tensor_ConversionOp<"cast", AnyTensor, SameElementTypes<["source", "dest"]>, [AsmResultNames<["cast"]>]> {
  let summary = "the same tensor, with more or less of its shape in its type";
  let description = [{
    The two types have the same element type, and agree on the rank and on each size where both give one. The
    behaviour is undefined if the tensor does not have the shape that the new type claims.

    ```mlir
    %any_height = tensor.cast %image : tensor<480x640xf32> to tensor<?x640xf32>
    %matrix = tensor.cast %unknown : tensor<*xi8> to tensor<?x?xi8>
    ```
  }];
  let hasCanonicalizer = 1;
}

def Tensor_BitcastOp
    : Tensor_ConversionOp<"bitcast", TensorOf<[AnySignlessInteger, AnyUnsignedInteger, AnySignedInteger, AnyFloat]>,
                          Equal<BitWidthOf<"source">, BitWidthOf<"dest">>> {
  let summary = "the same bits, as elements of another type";
  let description = [{
    The element types are equally wide, and the shapes agree as those of `tensor.cast` do.

    ```mlir
    %bits = tensor.bitcast %samples : tensor<16xf32> to tensor<16xui32>
    ```
  }];
}

def Tensor_DimOp : Tensor_Op<"dim", "dim", [
    PureIf<IsConstantDimOf<"index", "source">>, DeclareOpInterfaceMethods<ShapedDimOpInterface>]> {
  let summary = "the size of one dimension";
  let description = [{
    Dimensions count from 0. The behaviour is undefined if the tensor has no such dimension.

    ```mlir
    %columns = tensor.dim %matrix, %one : tensor<8x?xf32>
    ```
  }];
  let arguments = (ins AnyNon0RankedOrUnrankedTensor:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_RankOp : Tensor_Op<"rank", "rank", [Pure]> {
  let summary = "the number of dimensions";
  let description = [{
    It is only unknown before the program runs if the type is unranked.

    ```mlir
    %rank = tensor.rank %unknown : tensor<*xf32>
    ```
  }];
  let arguments = (ins AnyTensor:$tensor);
  let results = (outs Index:$result);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
  let hasFolder = 1;
}

include "patterns.td"

#endif
