// Ops that make and free buffers.
#ifndef MEMREF_ALLOCATION_TD
#define MEMREF_ALLOCATION_TD
include "base.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

class MemRef_AllocatingOp<string mnemonic, Resource from, list<Trait> traits = []>
    : MemRef_Op<mnemonic, traits # [
        AttrSizedOperandSegments, AsmResultNames<[mnemonic]>, MemRef_HasSizes<"dynamicSizes", "memref">,
        Requires<Equal<LengthOf<"symbolOperands">, NumSymbolsOf<"memref">>,
                 "symbol operand count does not equal memref symbol count: expected {1}, got {0}">,
        SharedHooks<"allocation::Allocation", [CanonicalPatternsHook], (ins PartAccessor<"dynamicSizes">:$sizes,
                    PartAccessor<"symbolOperands">:$symbols)>]> {
  let arguments = (ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands, MemRef_Alignment:$alignment);
  let results = (outs Res<AnyMemRef, "the new buffer", [MemAlloc<from, 0, FullEffect>]>:$memref);
  let assemblyFormat = "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)";
  let builders = [
    OpBuilder<"with_sizes", (ins "&[FoldResult]":$sizes, "Type":$element), [{
      let (values, shape) = FoldResult::split(b, sizes);
      Ok(Self::build(b, *MemRefType::try_new(b, &shape, element, None, None)?, values, []))
    }], "Result<Self, InvalidParameters>">
  ];
}

def MemRef_AllocOp : MemRef_AllocatingOp<"alloc", DefaultResource, [SizedBy<"dynamicSizes">]> {
  let summary = "a new buffer on the heap";
  let description = [{
    A buffer with undefined contents, which lives until `memref.dealloc`. It takes a value for each dynamic size and,
    in square brackets, one for each symbol of the layout.

    ```mlir
    %rows = memref.alloc(%count) {alignment = 64} : memref<?x16xf32>
    %padded = memref.alloc()[%pitch] : memref<4x4xf32, strided<[?, 1]>>
    ```
  }];
}

def MemRef_AllocaOp : MemRef_AllocatingOp<"alloca", AutomaticAllocationScopeResource, [
    DeclareOpInterfaceMethods<PromotableAllocationOpInterface>]> {
  let summary = "a new buffer on the stack";
  let description = [{
    As `memref.alloc`, but the buffer is freed when control leaves the nearest enclosing op that has
    `AutomaticAllocationScope`, such as a function.

    ```mlir
    %scratch = memref.alloca() : memref<32xi8>
    ```
  }];
  let hasVerifier = 1;
}

def MemRef_ReallocOp : MemRef_Op<"realloc", [
    RequiresPlain<MemRef_HasNoLayout<"source">, "unsupported layout for source memref type {0}">,
    RequiresPlain<MemRef_HasNoLayout<"result">, "unsupported layout for result memref type {0}">,
    MemRef_KeepsSpace<"source memref", "result memref">, MemRef_KeepsElements<"source memref", "result memref">,
    RequiresPlain<AtMost<DynamicDimsOf<"result">, LengthOf<"dynamicResultSize">>,
                  "missing dimension operand for result type {$result}">,
    RequiresPlain<AtMost<LengthOf<"dynamicResultSize">, DynamicDimsOf<"result">>,
                  "unnecessary dimension operand for result type {$result}">]> {
  let summary = "a buffer of another length";
  let description = [{
    Frees a one-dimensional buffer and gives one of the new length, which starts with as many of the old elements as
    fit. The length is an operand if the result's type leaves it dynamic.

    ```mlir
    %grown = memref.realloc %items(%capacity) : memref<8xi32> to memref<?xi32>
    ```
  }];
  let arguments = (ins Arg<MemRefRankOf<[AnyType], [1]>, "the old buffer", [MemRead, MemFreeAt<0, FullEffect>]>:$source,
                       Optional<Index>:$dynamicResultSize, MemRef_Alignment:$alignment);
  let results = (outs Res<MemRefRankOf<[AnyType], [1]>, "the new buffer", [MemAllocAt<1, FullEffect>]>:$result);
  let assemblyFormat = "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)";
  let hasCanonicalizeMethod = 1;
}

def MemRef_DeallocOp : MemRef_Op<"dealloc", [MemRefsNormalizable, MemRef_FoldsCasts<>]> {
  let summary = "the end of a heap buffer";
  let description = [{
    Frees a buffer that `memref.alloc` or `memref.realloc` made.

    ```mlir
    memref.dealloc %rows : memref<?x16xf32>
    ```
  }];
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "the buffer", [MemFreeAt<0, FullEffect>]>:$memref);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
}

def MemRef_AllocaScopeOp : MemRef_Op<"alloca_scope", [
    AutomaticAllocationScope, RunsOneOf<["bodyRegion"], "results">, BodyBuilder<"with_body">,
    SingleBlockImplicitTerminator<"AllocaScopeReturnOp">, RecursiveMemoryEffects, NoRegionArguments]> {
  let summary = "a lifetime for stack buffers";
  let description = [{
    Runs its body once, and then frees what `memref.alloca` made in it.

    ```mlir
    %first = memref.alloca_scope -> (i8) {
      %page = memref.alloca() : memref<4096xi8>
      "some.op"(%page) : (memref<4096xi8>) -> ()
      %byte = memref.load %page[%i] : memref<4096xi8>
      memref.alloca_scope.return %byte : i8
    }
    ```
  }];
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region Body<>:$bodyRegion);
  // MLIR prints two spaces after the name.
  let assemblyFormat = "` ` (` ` `->` custom<ParenTypes>(type($results))^)? $bodyRegion attr-dict";
  let hasCanonicalizeMethod = 1;
}

def MemRef_AllocaScopeReturnOp
    : MemRef_Op<"alloca_scope.return", [HasParent<"AllocaScopeOp">, Pure, ReturnLike, Terminator]> {
  let summary = "the end of an `alloca_scope`";
  let description = [{
    Its operands become the results of the scope. Without any, it need not be written.

    ```mlir
    %same = memref.alloca_scope -> (f32) {
      memref.alloca_scope.return %x : f32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

class MemRef_InitialElements<Pred pred, string message>
    : Requires<Implies<AttrIs<"initial_value", ElementsAttr>, pred>, "initial value " # message>;

def MemRef_GlobalOp : MemRef_Op<"global", [
    Symbol, Requires<TypeIsPred<"type", AnyStaticShapeMemRef>, "type should be static shaped memref, but got {0}">,
    Requires<AttrIs<"initial_value", AnyAttrOf<[UnitAttr, ElementsAttr]>>,
             "initial value should be a unit or elements attribute, but got {0}">,
    MemRef_InitialElements<TypeIsPred<"initial_value", AnyRankedTensor>, "should be a tensor, but got {0}">,
    MemRef_InitialElements<SameElementTypes<["type", "initial_value"]>,
                           "element expected to be of type {0}, but was of type {1}">,
    MemRef_InitialElements<SameShapes<["type", "initial_value"]>,
                           "shape expected to be that of {0} but was that of {1}">]> {
  let summary = "a buffer that lives as long as the program";
  let description = [{
    A named buffer of static shape. It is defined by its initial elements or as `uninitialized`; with neither, it is
    defined elsewhere. Writing to a `constant` one is undefined behaviour.

    ```mlir
    memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>
    memref.global @arena : memref<1024xi8> = uninitialized {alignment = 16}
    memref.global @errno : memref<i32>
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
                       TypeAttrBase<"MemRefType", "memref type attribute", IsMemRefTypePred>:$type,
                       OptionalAttr<AnyAttr>:$initial_value, UnitAttr:$constant, MemRef_Alignment:$alignment);
  let assemblyFormat = [{
    ($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<GlobalContents>($type, $initial_value) attr-dict
  }];
}

def MemRef_GetGlobalOp : MemRef_Op<"get_global", [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "the buffer of a global";
  let description = [{
    Refers to a `memref.global` of the same type.

    ```mlir
    memref.global @counter : memref<i64> = dense<0>
    %counter = memref.get_global @counter : memref<i64>
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$name);
  let results = (outs AnyStaticShapeMemRef:$result);
  let assemblyFormat = "$name `:` type($result) attr-dict";
}

#endif
