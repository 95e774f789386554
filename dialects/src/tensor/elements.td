// Reading and replacing elements by their indices.
#ifndef TENSOR_ELEMENTS_TD
#define TENSOR_ELEMENTS_TD
include "base.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"

def Tensor_ExtractOp : Tensor_Op<"extract", "extracted", [
    PureIf<AreConstantIndicesOf<"indices", "tensor">>,
    Tensor_IsElementOf<"result type matches element type of tensor", "tensor", "result">,
    Requires<Equal<LengthOf<"indices">, RankOf<"tensor">>, "incorrect number of indices for extract_element">]> {
  let summary = "one element";
  let description = [{
    There is an index for each dimension, which must be within its bounds.

    ```mlir
    %pixel = tensor.extract %image[%y, %x] : tensor<?x?xi8>
    ```
  }];
  let arguments = (ins AnyRankedTensor:$tensor, Variadic<Index>:$indices);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

def Tensor_InsertOp : Tensor_Op<"insert", "inserted", [
    PureIf<AreConstantIndicesOf<"indices", "dest">>, DestinationStyleOpInterface,
    TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">,
    Tensor_IsElementOf<"scalar type matches element type of dest", "dest", "scalar">,
    Requires<Equal<LengthOf<"indices">, RankOf<"dest">>, "incorrect number of indices">]> {
  let summary = "a tensor with one element replaced";
  let description = [{
    There is an index for each dimension of `dest`, which itself stays as it is.

    ```mlir
    %dotted = tensor.insert %white into %image[%y, %x] : tensor<?x?xi8>
    ```
  }];
  let arguments = (ins AnyType:$scalar, Destination<AnyRankedTensor>:$dest, Variadic<Index>:$indices);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
  let hasFolder = 1;
}

// The attribute `dims` chooses dimensions of `whole`, one for each coordinate in `indices`.
class Tensor_ChoosesDims<string dims, string whole> : TraitList<[
  Requires<LessThan<Exactly<0>, LengthOf<dims>>, dims # " must be non-empty">,
  Requires<AtMost<LengthOf<dims>, RankOf<whole>>, dims # " overflow " # whole # " rank">,
  Requires<And<[TypeIsPred<"indices", Type<DimPred<-1, 0, ?>, "a tensor whose last dimension is static">>,
                Equal<LengthOf<dims>, DimSizeOf<"indices", -1>>]>,
           dims # " length must match the size of last dimension of indices">,
  Requires<AttrIs<dims, EachEntry<IntNonNegative>>, dims # " value must be non-negative">,
  Requires<LessThan<LargestEntryOf<dims>, RankOf<whole>>, dims # " value must be smaller than " # whole # " rank">,
  Requires<AttrIs<dims, IncreasingEntries>, dims # " values must be strictly increasing">
]>;

// An op that reaches into `whole`, one of `tensors`, at many places, each given along the last dimension of `indices`.
class Tensor_IndirectOp<string mnemonic, dag tensors, string whole, string tensorsFormat, list<Trait> traits = []>
    : Tensor_Op<mnemonic, mnemonic, !listconcat([NoMemoryEffect, Tensor_ChoosesDims<mnemonic # "_dims", whole>], traits)> {
  defvar dims = mnemonic # "_dims";
  let arguments = !con(tensors, (ins RankedTensorOf<[AnySignlessIntegerOrIndex]>:$indices),
                       !dag(ins, [DenseI64ArrayAttr], [dims]), (ins UnitAttr:$unique));
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = tensorsFormat # " `[` $indices `]` `" # dims # "` `(` $" # dims # " `)` "
                     # "(`unique` $unique^)? attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def Tensor_GatherOp : Tensor_IndirectOp<"gather", (ins AnyRankedTensor:$source), "source", "$source"> {
  let summary = "the parts of a tensor at a list of places";
  let description = [{
    A place is a coordinate in each of `gather_dims`, and its part is all of the other dimensions. The result has the
    leading dimensions of `indices` and then those of a part, in which the gathered dimensions either all have size 1 or
    are all left out. `unique` promises that no place occurs twice.

    ```mlir
    %rows = tensor.gather %table[%ids] gather_dims([0]) : (tensor<100x8xf32>, tensor<5x1xi32>) -> tensor<5x8xf32>
    ```
  }];
  let hasFolder = 1;
}

def Tensor_ScatterOp
    : Tensor_IndirectOp<"scatter", (ins AnyRankedTensor:$source, AnyRankedTensor:$dest), "dest",
                        "$source `into` $dest", [Requires<IsPresent<"unique">, "requires 'unique' attribute to be set">]> {
  let summary = "a tensor with the parts at a list of places replaced";
  let description = [{
    The inverse of `tensor.gather`: `source` has the type that gathering from `dest` would give. No place may occur
    twice, which the op must state with `unique`.

    ```mlir
    %updated = tensor.scatter %rows into %table[%ids] scatter_dims([0]) unique
        : (tensor<5x8xf32>, tensor<100x8xf32>, tensor<5x1xi32>) -> tensor<100x8xf32>
    ```
  }];
}

#endif
