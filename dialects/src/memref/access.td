// Ops that read and write the elements of buffers.
#ifndef MEMREF_ACCESS_TD
#define MEMREF_ACCESS_TD
include "base.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

class MemRef_IsElement<string value, string summary> : TypesMatchWith<summary, "memref", value, "element($_self)">;

class MemRef_IsIndexed<string message> : Requires<Equal<LengthOf<"indices">, RankOf<"memref">>, message>;

// These kinds of update need a `value` of this type.
class MemRef_KindsNeed<list<string> kinds, Type type, string noun>
    : Requires<Implies<AttrIs<"kind", ValueIsOneOf<AtomicRMWKindAttr, kinds>>, TypeIsPred<"value", type>>,
               "with kind '{$kind}' expects " # noun # " type">;

defvar MemRef_AccessHints = (ins DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal, MemRef_Alignment:$alignment);
defvar MemRef_Number = AnyTypeOf<[AnySignlessInteger, AnyFloat]>;
defvar MemRef_AtomicTarget = Arg<MemRefOf<[AnySignlessInteger, AnyFloat]>, "the buffer", [MemRead, MemWrite]>;

def MemRef_LoadOp : MemRef_Op<"load", [
    MemRef_IsElement<"result", "result type matches element type of 'memref'">, MemRefsNormalizable,
    MemRef_IsIndexed<"incorrect number of indices for load, expected {1} but got {0}">, MemRef_FoldsCasts<>,
    DeclareOpInterfaceMethods<PromotableMemOpInterface>]> {
  let summary = "a read of one element";
  let description = [{
    The element at the indices, of which there is one for each dimension. They must be in bounds.

    ```mlir
    %pixel = memref.load %image[%y, %x] : memref<?x?xi8>
    ```
  }];
  let arguments = !con((ins Arg<AnyMemRef, "the buffer", [MemRead]>:$memref, Variadic<Index>:$indices), MemRef_AccessHints);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$memref `[` $indices `]` attr-dict `:` type($memref)";
}

def MemRef_StoreOp : MemRef_Op<"store", [
    MemRef_IsElement<"value", "type of 'value' matches element type of 'memref'">, MemRefsNormalizable,
    MemRef_IsIndexed<"store index operand count not equal to memref rank">,
    MemRef_FoldsCasts<1>, DeclareOpInterfaceMethods<PromotableMemOpInterface>]> {
  let summary = "a write of one element";
  let description = [{
    Sets the element at the indices, of which there is one for each dimension. They must be in bounds.

    ```mlir
    memref.store %pixel, %image[%y, %x] : memref<?x?xi8>
    ```
  }];
  let arguments = !con((ins AnyType:$value, Arg<AnyMemRef, "the buffer", [MemWrite]>:$memref, Variadic<Index>:$indices),
                       MemRef_AccessHints);
  let assemblyFormat = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
}

def MemRef_CopyOp : MemRef_Op<"copy", [SameOperandsElementType, SameOperandsShape]> {
  let summary = "a copy of every element";
  let description = [{
    Copies between two memrefs of the same shape, whose layouts may differ.

    ```mlir
    memref.copy %column, %packed : memref<8xf32, strided<[8]>> to memref<8xf32>
    ```
  }];
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "what is read", [MemReadAt<0, FullEffect>]>:$source,
                       Arg<AnyRankedOrUnrankedMemRef, "what is written", [MemWriteAt<0, FullEffect>]>:$target);
  let assemblyFormat = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
  let hasFolder = 1;
}

def MemRef_PrefetchOp : MemRef_Op<"prefetch", [MemRef_IsIndexed<"too few indices">, MemRef_FoldsCasts<>]> {
  let summary = "a hint that an element will be needed";
  let description = [{
    Asks for an element to be brought into the `data` or the `instr` cache, for a `read` or a `write`. The locality
    goes from 0, for a single use, to 3, for keeping it as long as possible.

    ```mlir
    memref.prefetch %table[%next], read, locality<3>, data : memref<?xi64>
    ```
  }];
  // The write keeps the hint from being erased as dead.
  let arguments = (ins Arg<AnyMemRef, "the buffer", [MemWrite]>:$memref, Variadic<Index>:$indices, BoolAttr:$isWrite,
                       ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint, BoolAttr:$isDataCache);
  let assemblyFormat = [{
    $memref `[` $indices `]` `,` custom<Either>($isWrite, "write", "read") `,` `locality` `<` $localityHint `>` `,`
    custom<Either>($isDataCache, "data", "instr") attr-dict `:` type($memref)
  }];
}

def MemRef_AtomicRMWOp : MemRef_Op<"atomic_rmw", [
    AllTypesMatch<["value", "result"]>, MemRef_IsElement<"value", "value type matches element type of memref">,
    MemRef_IsIndexed<"expects the number of subscripts to be equal to memref rank">,
    MemRef_KindsNeed<["addf", "maximumf", "minimumf", "mulf"], AnyFloat, "a floating-point">,
    MemRef_KindsNeed<["addi", "andi", "maxs", "maxu", "mins", "minu", "muli", "ori", "xori"], AnyInteger, "an integer">,
    MemRef_FoldsCasts<>]> {
  let summary = "an atomic update of one element";
  let description = [{
    Combines an element with `value` in one indivisible step, and gives what the element was before.

    ```mlir
    %ticket = memref.atomic_rmw addi %one, %counters[%i] : (i32, memref<16xi32>) -> i32
    ```
  }];
  let arguments = (ins AtomicRMWKindAttr:$kind, MemRef_Number:$value, MemRef_AtomicTarget:$memref, Variadic<Index>:$indices);
  let results = (outs MemRef_Number:$result);
  let assemblyFormat = [{
    $kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)
  }];
}

defvar MemRef_NeedsOneArgument = "expected single number of entry block arguments";

def MemRef_GenericAtomicRMWOp : MemRef_Op<"generic_atomic_rmw", [
    SingleBlockImplicitTerminator<"AtomicYieldOp">, MemRef_IsElement<"result", "result type matches element type of memref">,
    BodyBuilder<"with_body">, Requires<HasBlock<"atomic_body">, MemRef_NeedsOneArgument>]> {
  let summary = "an atomic update that a region computes";
  let description = [{
    Replaces an element, in one indivisible step, by what the body makes of it. The body may run more than once, and
    so must not touch memory.

    ```mlir
    %seen = memref.generic_atomic_rmw %weights[%i] : memref<16xf32> {
    ^bb0(%old: f32):
      %new = arith.mulf %old, %old : f32
      memref.atomic_yield %new : f32
    }
    ```
  }];
  let arguments = (ins MemRef_AtomicTarget:$memref, Variadic<Index>:$indices);
  let results = (outs MemRef_Number:$result);
  let regions = (region Body<(ins Like<"result">:$current_value),
      Yields<"AtomicYieldOp", [Like<"result">], wrongType = "types mismatch between yield op: {0} and its parent: {1}">,
      AnyRegion, MemRef_NeedsOneArgument, "expected block argument of the same type result type">:$atomic_body);
  let assemblyFormat = "$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict";
  let hasVerifier = 1;
}

def MemRef_AtomicYieldOp : MemRef_Op<"atomic_yield", [HasParent<"GenericAtomicRMWOp">, Pure, Terminator, ReturnLike]> {
  let summary = "the end of a `generic_atomic_rmw`";
  let description = [{
    Gives the element its new value.

    ```mlir
    %seen = memref.generic_atomic_rmw %flags[%i] : memref<4xi32> {
    ^bb0(%old: i32):
      memref.atomic_yield %old : i32
    }
    ```
  }];
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
}

def MemRef_DmaStartOp : MemRef_Op<"dma_start", [MemRef_FoldsCasts<>]> {
  let summary = "the start of a transfer in the background";
  let description = [{
    Starts to copy a number of elements from one place to another, and goes on at once. The third place is a tag, with
    which `memref.dma_wait` waits for the end. Two more operands make the transfer strided: the stride, and the number
    of elements that are moved at each step.

    ```mlir
    memref.dma_start %far[%i, %j], %near[%k], %count, %tags[%slot] : memref<64x64xf32>, memref<64xf32, 1>, memref<2xi32>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def MemRef_DmaWaitOp : MemRef_Op<"dma_wait", [
    Requires<Equal<LengthOf<"tagIndices">, RankOf<"tagMemRef">>,
             "expected tagIndices to have the same number of elements as the tagMemRef rank, expected {1}, but got {0}">,
    MemRef_FoldsCasts<>]> {
  let summary = "a wait for a transfer";
  let description = [{
    Blocks until the transfer that has this tag, of this many elements, has ended.

    ```mlir
    memref.dma_wait %tags[%slot], %count : memref<2xi32>
    ```
  }];
  let arguments = (ins AnyMemRef:$tagMemRef, Variadic<Index>:$tagIndices, Index:$numElements);
  let assemblyFormat = "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)";
}

#endif
