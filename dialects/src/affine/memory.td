// Accesses to memory at affine subscripts.

def Affine_Access : OpInterface<"AffineAccess"> {
  let description = "An op that accesses one memref, at subscripts that an affine map of its last operands gives.";
  let methods = [
    InterfaceMethod<"The memref.", "Value", "getMemref">,
    InterfaceMethod<"The map, which has a result for each dimension of the memref.", "AffineMap", "getMap">,
    InterfaceMethod<"The dimensions and symbols of the map.", "Values", "getIndices">
  ];
}

class Affine_AccessOp<string mnemonic, list<Trait> traits> : Affine_Op<mnemonic,
    [Affine_Access, MemRefsNormalizable, SharedHooks<"memory::Access", [FoldHook, CanonicalizeHook]>] # traits>;

defvar Affine_Subscripts = AppliedMap<"map", "indices", AffineInputs, "expects as many subscripts as affine map inputs">;
defvar Affine_Source = (ins Arg<AnyMemRef, "the buffer to read", [MemRead]>:$memref, Affine_Subscripts:$subscripts);
defvar Affine_Target = (ins Arg<AnyMemRef, "the buffer to write", [MemWrite]>:$memref, Affine_Subscripts:$subscripts);
defvar Affine_Element = "$memref `` custom<Subscripts>($subscripts) attr-dict `:` type($memref)";

class Affine_FitsRank<string prefix = "">
    : Requires<Equal<NumResultsOf<"map">, RankOf<"memref">>, prefix # "affine map num results must equal memref rank">;
class Affine_VectorAccessOp<string mnemonic, string vector> : Affine_AccessOp<mnemonic, [Affine_FitsRank<>,
    Requires<SameElementTypes<["memref", vector]>, "requires memref and vector types of the same elemental type">]>;

def Affine_LoadOp : Affine_AccessOp<"load", [
    Requires<IsElementOf<"result", "memref">, "result type must match element type of memref">, Affine_FitsRank<>]> {
  let summary = "reads an element of a memref";
  let description = [{
    ```mlir
    %value = affine.load %image[%i + 1, %j + symbol(%margin)] : memref<64x?xf32>
    ```
  }];
  let arguments = Affine_Source;
  let results = (outs AnyType:$result);
  let assemblyFormat = Affine_Element;
}

def Affine_StoreOp : Affine_AccessOp<"store", [
    Requires<IsElementOf<"value", "memref">, "value to store must have the same type as memref element type">,
    Affine_FitsRank<>]> {
  let summary = "writes an element of a memref";
  let description = [{
    ```mlir
    affine.store %value, %image[%i floordiv 2, %j] : memref<64x?xf32>
    ```
  }];
  let arguments = !con((ins AnyType:$value), Affine_Target);
  let assemblyFormat = !strconcat("$value `,` ", Affine_Element);
}

def Affine_VectorLoadOp : Affine_VectorAccessOp<"vector_load", "result"> {
  let summary = "reads a block of a memref as a vector";
  let description = [{
    The block starts at the subscripts and has the vector's shape.

    ```mlir
    %lanes = affine.vector_load %image[%i, %j * 8] : memref<64x?xf32>, vector<8xf32>
    ```
  }];
  let arguments = Affine_Source;
  let results = (outs AnyVectorOfNonZeroRank:$result);
  let assemblyFormat = Affine_Element # " `,` type($result)";
}

def Affine_VectorStoreOp : Affine_VectorAccessOp<"vector_store", "value"> {
  let summary = "writes a vector to a block of a memref";
  let description = [{
    ```mlir
    affine.vector_store %lanes, %image[%i, %j * 8] : memref<64x?xf32>, vector<8xf32>
    ```
  }];
  let arguments = !con((ins AnyVectorOfNonZeroRank:$value), Affine_Target);
  let assemblyFormat = !strconcat("$value `,` ", Affine_Element, " `,` type($value)");
}

def Affine_PrefetchOp : Affine_AccessOp<"prefetch", [Affine_FitsRank<"affine.prefetch ">]> {
  let summary = "asks for an element to be brought into a cache";
  let description = [{
    It says whether a `read` or a `write` follows, how long the element is worth keeping from 0 to 3, and whether the
    cache is for `data` or `instr`.

    ```mlir
    affine.prefetch %image[%i + 4, %j], read, locality<3>, data : memref<64x?xf32>
    ```
  }];
  let arguments = (ins AnyMemRef:$memref, AppliedMap<"map", "indices", AffineDimInputs, "too few operands">:$subscripts,
    BoolAttr:$isWrite, ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint, BoolAttr:$isDataCache);
  let assemblyFormat = [{
    $memref `` custom<Subscripts>($subscripts) `,` custom<Either>($isWrite, "write", "read") `,`
    `locality` `<` $localityHint `>` `,` custom<Either>($isDataCache, "data", "instr") attr-dict `:` type($memref)
  }];
}

// MLIR keeps the maps of these ops among the discardable attributes, and the maps divide the operands.
class Affine_DmaOp<string mnemonic, RustValue parts> : Affine_Op<mnemonic, [
    MemRefsNormalizable,
    SharedHooks<"dma::Transfer", [VerifyHook, CustomSyntaxHook, FoldHook, MemoryEffectsOpInterface], (ins parts:$parts)>]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let skipDefaultBuilders = 1;
}

def Affine_DmaStartOp : Affine_DmaOp<"dma_start", RustValue<"dma::START">> {
  let summary = "starts a copy between memrefs";
  let description = [{
    The operands are the source, the destination, an element that tags the transfer and the number of elements. A
    stride and the number of elements in each stride may follow.

    ```mlir
    affine.dma_start %far[%i * 16], %near[0], %tag[0], %count : memref<256xf32>, memref<16xf32, 1>, memref<1xi32>
    ```
  }];
}

def Affine_DmaWaitOp : Affine_DmaOp<"dma_wait", RustValue<"dma::WAIT">> {
  let summary = "waits for the copy that has this tag";
  let description = [{
    ```mlir
    affine.dma_wait %tag[0], %count : memref<1xi32>
    ```
  }];
}
