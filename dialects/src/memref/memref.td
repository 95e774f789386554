// The memref dialect: questions and promises about memrefs, and the files with its other ops.
#ifndef MEMREF_MEMREF_TD
#define MEMREF_MEMREF_TD
include "access.td"
include "allocation.td"
include "views.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"

def MemRef_DimOp : MemRef_Op<"dim", [
    MemRefsNormalizable, PureIf<IsConstantDimOf<"index", "source">>,
    DeclareOpInterfaceMethods<ShapedDimOpInterface>, AsmResultNames<["dim"]>]> {
  let summary = "the size of a dimension";
  let description = [{
    The size of the dimension at `index`. It is undefined behaviour if there is no such dimension.

    ```mlir
    %width = memref.dim %image, %c1 : memref<?x?xi8>
    ```
  }];
  let arguments = (ins AnyNon0RankedOrUnrankedMemRef:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

def MemRef_RankOp : MemRef_Op<"rank", [Pure]> {
  let summary = "the number of dimensions";
  let description = [{
    The rank of a memref, which its type need not know.

    ```mlir
    %rank = memref.rank %any : memref<*xf32>
    ```
  }];
  let arguments = (ins AnyRankedOrUnrankedMemRef:$memref);
  let results = (outs Index:$result);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_ExtractStridedMetadataOp : MemRef_Op<"extract_strided_metadata", [
    Pure, SameVariadicResultSize, ViewLikeOpInterface, AsmResultNames<["base_buffer", "offset", "sizes", "strides"]>,
    DeclareOpInterfaceMethods<InferTypeOpInterface, ["inferReturnTypes"]>]> {
  let summary = "the parts of a memref";
  let description = [{
    The buffer, the offset, the sizes and the strides, from which `memref.reinterpret_cast` could make the memref again.

    ```mlir
    %buffer, %offset, %size, %stride = memref.extract_strided_metadata %column
        : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
    ```
  }];
  let arguments = (ins AnyStridedMemRef:$source);
  let results = (outs AnyStridedMemRefOfRank<0>:$base_buffer, Index:$offset, Variadic<Index>:$sizes, Variadic<Index>:$strides);
  let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict";
  let hasFolder = 1;
}

def MemRef_ExtractAlignedPointerAsIndexOp
    : MemRef_Op<"extract_aligned_pointer_as_index", [Pure, AsmResultNames<["intptr"]>]> {
  let summary = "the address of a buffer";
  let description = [{
    The address from which the memref's offset counts, for handing to code outside the IR.

    ```mlir
    %address = memref.extract_aligned_pointer_as_index %image : memref<?x?xi8> -> index
    ```
  }];
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs Index:$aligned_pointer);
  let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict";
}

def MemRef_AssumeAlignmentOp : MemRef_Op<"assume_alignment", [
    NoMemoryEffect, ViewLikeOpInterface, SameOperandsAndResultType,
    DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface>, AsmResultNames<["assume_align"]>,
    Requires<AttrIs<"alignment", IntPowerOf2>, "alignment must be power of 2">]> {
  let summary = "a promise about an address";
  let description = [{
    The same memref, with the promise that its buffer's address is a multiple of `alignment`, a power of two.

    ```mlir
    %aligned = memref.assume_alignment %samples, 32 : memref<?xf32>
    ```
  }];
  let arguments = (ins AnyMemRef:$memref, ConfinedAttr<I32Attr, [IntPositive]>:$alignment);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref `,` $alignment attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_DistinctObjectsOp : MemRef_Op<"distinct_objects", [
    NoMemoryEffect, Requires<SameTypes<"results", "operands">, "operand types and result types must match">,
    Requires<IsPresent<"operands">, "expected at least one operand">]> {
  let summary = "a promise that memrefs do not overlap";
  let description = [{
    The same memrefs, with the promise that no two of them share memory.

    ```mlir
    %input, %output = memref.distinct_objects %a, %b : memref<?xf32>, memref<?xf32>
    ```
  }];
  let arguments = (ins Variadic<AnyMemRef>:$operands);
  let results = (outs Variadic<AnyMemRef>:$results);
  let assemblyFormat = "$operands attr-dict `:` type($operands)";
}

include "patterns.td"

#endif
