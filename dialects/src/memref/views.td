// Ops that give another view of the same memory.
#ifndef MEMREF_VIEWS_TD
#define MEMREF_VIEWS_TD
include "base.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

// The syntax of an op that ends with the types of its source and its result.
class MemRef_Converts<string start> { string syntax = start # " attr-dict `:` type($source) `to` type(results)"; }

class MemRef_CastingOp<string mnemonic, string resultName, list<Trait> traits = []> : MemRef_Op<mnemonic,
    [DeclareOpInterfaceMethods<CastOpInterface>, MemRefsNormalizable] # traits #
    [SameOperandsAndResultShape, ViewLikeOpInterface, AsmResultNames<[resultName]>]> {
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs AnyRankedOrUnrankedMemRef:$dest);
  let assemblyFormat = MemRef_Converts<"$source">.syntax;
}

class MemRef_StridingOp<string mnemonic, Type from, Type to, list<Trait> traits = []>
    : MemRef_ViewingOp<mnemonic, traits # [AttrSizedOperandSegments, OffsetSizeAndStrideOpInterface]> {
  let arguments = (ins from:$source, MixedList<"offsets", "static_offsets">:$mixed_offsets,
                       MixedList<"sizes", "static_sizes">:$mixed_sizes, MixedList<"strides", "static_strides">:$mixed_strides);
  let results = (outs to:$result);
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
  let builders = [
    OpBuilder<"with_type", (ins "MemRefType":$ty, "Value":$source, "&Slice":$slice),
              "Self::build(b, *ty, source, &slice.offsets, &slice.sizes, &slice.strides)">
  ];
}

class MemRef_RegroupingOp<string mnemonic, dag more, string moreFormat, list<Trait> traits = []>
    : MemRef_ViewingOp<mnemonic, traits # [NoOpIfSameType<"src">]> {
  let arguments = !con((ins AnyStridedMemRef:$src, IndexListArrayAttr:$reassociation), more);
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = "$src $reassociation " # moreFormat # " attr-dict `:` type($src) `into` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def MemRef_CastOp : MemRef_CastingOp<"cast", "cast", [
    SizedLike<"source">,
    PureIf<RustPred<"speculation::cast_only_forgets">,
           "it only forgets what the type of its source says">]> {
  let summary = "a change in what the type knows";
  let description = [{
    The same memref with a type that knows more or less of its rank, sizes, strides and offset. What the new type
    claims must be true at run time.

    ```mlir
    %vague = memref.cast %tile : memref<4x4xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
    %unranked = memref.cast %tile : memref<4x4xf32> to memref<*xf32>
    ```
  }];
  let hasFolder = 1;
}

def MemRef_MemorySpaceCastOp : MemRef_CastingOp<"memory_space_cast", "memspacecast", [Pure, SameOperandsAndResultElementType]> {
  let summary = "a change of memory space";
  let description = [{
    The same memory, addressed through another memory space. Nothing else about the type changes.

    ```mlir
    %generic = memref.memory_space_cast %shared : memref<32xf32, 3> to memref<32xf32>
    ```
  }];
}

def MemRef_SubViewOp : MemRef_StridingOp<"subview", AnyMemRef, AnyMemRef, [
    Pure, SizedBy<"sizes">, MemRef_KeepsSpace<"base memref", "subview memref">]> {
  let summary = "a box within a memref";
  let description = [{
    The elements that the offsets, sizes and strides select, each counted in the source's own indices. The result's
    layout follows from them, and it may leave out dimensions whose size is the number 1. Making a view touches no memory, but
    using one that does not lie within its source is undefined behaviour.

    ```mlir
    %tile = memref.subview %grid[%i, 4] [2, 2] [1, 2] : memref<8x8xf32> to memref<2x2xf32, strided<[8, 2], offset: ?>>
    %row = memref.subview %grid[3, 0] [1, 8] [1, 1] : memref<8x8xf32> to memref<8xf32, strided<[1], offset: 24>>
    ```
  }];
  let assemblyFormat = MemRef_Converts<"$source `` $mixed_offsets $mixed_sizes $mixed_strides">.syntax;
}

def MemRef_ReinterpretCastOp : MemRef_StridingOp<"reinterpret_cast", AnyRankedOrUnrankedMemRef, AnyStridedMemRef, [
    MemRefsNormalizable, Pure,
    MemRef_KeepsSpace<"source", "result memref">, MemRef_KeepsElements<"source", "result memref">]> {
  let summary = "a view with a new offset, sizes and strides";
  let description = [{
    A view of the source's buffer that owes nothing to the source's own layout: the offset and the strides count
    elements from the start of the buffer.

    ```mlir
    %matrix = memref.reinterpret_cast %flat to offset: [0], sizes: [%rows, 3], strides: [3, 1]
        : memref<?xf32> to memref<?x3xf32>
    ```
  }];
  let assemblyFormat = MemRef_Converts<[{
    $source `to` `offset` `` `:` $mixed_offsets `` `,` `sizes` `` `:` $mixed_sizes `` `,` `strides` `` `:` $mixed_strides
  }]>.syntax;
}

def MemRef_CollapseShapeOp : MemRef_RegroupingOp<"collapse_shape", (ins), "", [
    PureIf<RustPred<"speculation::groups_are_even">,
           "the type of its source shows that the elements of each group are evenly spaced">]> {
  let summary = "a view with dimensions joined";
  let description = [{
    Joins each group of neighbouring dimensions into one. The elements of a group must be evenly spaced in memory.

    ```mlir
    %pixels = memref.collapse_shape %image [[0, 1], [2]] : memref<?x640x3xi8> into memref<?x3xi8>
    ```
  }];
}

def MemRef_ExpandShapeOp : MemRef_RegroupingOp<"expand_shape",
    (ins MixedList<"output_shape", "static_output_shape",
                   "mismatch in dynamic dims in output_shape and static_output_shape: "
                   "static_output_shape has {1} dynamic dims while output_shape has {0} values">:$mixed_output_shape),
    "`output_shape` $mixed_output_shape", [
    PureIf<RustPred<"speculation::expansion_fits">,
           "the sizes of each group are known to multiply to the size that it splits">,
    DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface>]> {
  let summary = "a view with dimensions split";
  let description = [{
    Splits each dimension into a group of dimensions whose sizes multiply to its own.

    ```mlir
    %pairs = memref.expand_shape %flat [[0, 1]] output_shape [%count, 2] : memref<?xf32> into memref<?x2xf32>
    ```
  }];
}

def MemRef_ReshapeOp : MemRef_ViewingOp<"reshape", [
    Requires<SameElementTypes<["source", "result"]>,
             "element types of source and destination memref types should be the same">,
    Requires<MemRef_HasNoLayout<"source">, "source memref type should have identity affine map">,
    Requires<MemRef_HasNoLayout<"result">, "result memref type should have identity affine map">,
    Requires<Implies<TypeIsPred<"result", AnyMemRef>, TypeIsPred<"shape", AnyStaticShapeMemRef>>,
             "cannot use shape operand with dynamic length to reshape to statically-ranked memref type">,
    Requires<Equal<DimSizeOf<"shape", 0>, RankOf<"result">>,
             "length of shape operand differs from the result's memref rank">]> {
  let summary = "a view with a shape that is held in memory";
  let description = [{
    Views contiguous elements with the sizes that `shape` holds. If the length of `shape` is dynamic, the result is
    unranked.

    ```mlir
    %matrix = memref.reshape %flat(%sizes) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
    ```
  }];
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source,
                       Arg<MemRefRankOf<[AnySignlessInteger, Index], [1]>, "the sizes", [MemRead]>:$shape);
  let results = (outs AnyRankedOrUnrankedMemRef:$result);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
}

def MemRef_TransposeOp : MemRef_Op<"transpose", [Pure, AsmResultNames<["transpose"]>]> {
  let summary = "a view with dimensions reordered";
  let description = [{
    Permutes the sizes and the strides. No element moves.

    ```mlir
    %columns = memref.transpose %rows (i, j) -> (j, i) : memref<2x5xf32> to memref<5x2xf32, strided<[1, 5]>>
    ```
  }];
  let arguments = (ins AnyStridedMemRef:$in, AffineMapAttr:$permutation);
  let results = (outs AnyStridedMemRef:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
}

def MemRef_ViewOp : MemRef_ViewingOp<"view", [
    Pure, SizedBy<"sizes">,
    RequiresPlain<MemRef_HasNoLayout<"source">, "unsupported map for base memref type {0}">,
    RequiresPlain<MemRef_HasNoLayout<"result">, "unsupported map for result memref type {0}">,
    MemRef_KeepsSpace<"base memref", "view memref">, MemRef_HasSizes<"sizes", "result">]> {
  let summary = "typed elements within a buffer of bytes";
  let description = [{
    A contiguous memref that starts `byte_shift` bytes into the source. It takes a value for each dynamic size.

    ```mlir
    %samples = memref.view %arena[%start][%count] : memref<4096xi8> to memref<?x2xf32>
    ```
  }];
  let arguments = (ins MemRefRankOf<[I8], [1]>:$source, Index:$byte_shift, Variadic<Index>:$sizes);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = MemRef_Converts<"$source `[` $byte_shift `]` `` `[` $sizes `]`">.syntax;
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

#endif
