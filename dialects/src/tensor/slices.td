// Reading and replacing boxes of elements.
#ifndef TENSOR_SLICES_TD
#define TENSOR_SLICES_TD
include "base.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/ViewLikeInterface.td"

// An op on a slice of the operand `whole`. The slice's elements are those of the operand or result `part`.
class Tensor_SliceOp<string mnemonic, dag tensors, string whole, string part, string before, string between,
                     list<Trait> traits>
    : Op<Tensor_Dialect, mnemonic, [AttrSizedOperandSegments] # traits # [OffsetSizeAndStrideOpInterface,
        SharedHooks<"slices::Sides", [], (ins PartAccessor<whole>:$whole, PartAccessor<part>:$part)>]> {
  let arguments = !con(tensors, (ins MixedList<"offsets", "static_offsets">:$mixed_offsets,
      MixedList<"sizes", "static_sizes">:$mixed_sizes, MixedList<"strides", "static_strides">:$mixed_strides));
  let assemblyFormat = before # " `` $mixed_offsets $mixed_sizes $mixed_strides attr-dict `:` type($source) " # between;
  let extraClassDeclaration = [{
    fn array_attr_max_ranks(self, ir: &Ir) -> [usize; 3] {
        [sizes::shape_of(ir, (Self::SIDES.whole)(*self, ir)).len(); 3]
    }

    /// For each dimension of the slice, whether it is one of size 1 that the smaller tensor leaves out.
    pub fn dropped_dims(self, ir: &Ir) -> List<bool> {
        slices::dropped_dims(self.static_sizes(ir), sizes::shape_of(ir, (Self::SIDES.part)(*self, ir)))
    }
  }];
  let skipDefaultBuilders = 1;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

class Tensor_InsertionOp<string mnemonic, OpVariable dest, list<Trait> traits>
    : Tensor_SliceOp<mnemonic, (ins AnyRankedTensor:$source, dest:$dest), "dest", "source",
                     "$source `into` $dest", "`into` type($dest)", traits>;

def Tensor_ExtractSliceOp : Tensor_SliceOp<"extract_slice", (ins AnyRankedTensor:$source), "source", "result",
    "$source", "`to` type($result)", [
    PureIf<RustPred<"speculation::extracted_slice_fits">, "the slice is constant and lies within static sizes">,
    AsmResultNames<["extracted_slice"]>, Tensor_ReifiesSizes]> {
  let summary = "a box of a tensor's elements";
  let description = [{
    The three lists are the offsets, sizes and strides, with an entry for each dimension of `source`. The result's
    shape is the sizes, of which it may leave out any that are the number 1. The box must lie within `source`.

    ```mlir
    %tile = tensor.extract_slice %matrix[%i, 0] [8, %width] [1, 1] : tensor<64x?xf32> to tensor<8x?xf32>
    %even = tensor.extract_slice %matrix[3, 0] [1, 4] [1, 2] : tensor<64x?xf32> to tensor<4xf32>
    ```
  }];
  let results = (outs AnyRankedTensor:$result);
  let hasFolder = 1;
}

def Tensor_InsertSliceOp : Tensor_InsertionOp<"insert_slice", Destination<AnyRankedTensor>, [
    PureIf<RustPred<"speculation::inserted_slice_fits">, "the slice is constant and lies within static sizes">,
    AsmResultNames<["inserted_slice"]>, Tensor_ReifiesSizes, DestinationStyleOpInterface,
    TypesMatchWith<"expected result type to match dest type", "dest", "result", "$_self">]> {
  let summary = "a tensor with a box of its elements replaced";
  let description = [{
    The inverse of `tensor.extract_slice`: `source` has a type that extracting the same box from `dest` could give.

    ```mlir
    %updated = tensor.insert_slice %tile into %matrix[%i, 0] [8, %width] [1, 1] : tensor<8x?xf32> into tensor<64x?xf32>
    ```
  }];
  let results = (outs AnyRankedTensor:$result);
  let hasFolder = 1;
}

def Tensor_ParallelInsertSliceOp : Tensor_InsertionOp<"parallel_insert_slice", Arg<AnyRankedTensor>,
    [DeclareOpInterfaceMethods<ParallelCombiningOpInterface>]> {
  let summary = "one thread's box of a shared result";
  let description = [{
    As `tensor.insert_slice`, but the updated tensor is a result of the enclosing parallel op, to which all threads
    contribute. It stands in a terminator with `InParallelOpInterface`.

    ```mlir
    %filled = scf.forall (%i) in (4) shared_outs(%rows = %matrix) -> (tensor<4x8xf32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %row into %rows[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
      }
    }
    ```
  }];
}

#endif
