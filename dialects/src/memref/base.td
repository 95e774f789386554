// The memref dialect, and the classes that its ops share.
#ifndef MEMREF_BASE_TD
#define MEMREF_BASE_TD
include "arith/base.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"
include "opsmith/Algebra.td"
include "opsmith/Composites.td"
include "opsmith/Hooks.td"
include "opsmith/Regions.td"
include "opsmith/Speculation.td"

def MemRef_Dialect : Dialect {
  let name = "memref";
  let summary = "buffers and views of them";
  let description = [{
    A memref refers to a buffer, and carries a size and a stride for each dimension and an offset. These ops allocate
    and free buffers, read and write their elements, and make other views of the same memory.
  }];
  let hasConstantMaterializer = 1;
  let hasInliner = 1;
}

class MemRef_Op<string mnemonic, list<Trait> traits = []> : Op<MemRef_Dialect, mnemonic, traits>;

// An op that gives another view of the memory of its first operand. Its result is printed with the op's name.
class MemRef_ViewingOp<string mnemonic, list<Trait> traits>
    : MemRef_Op<mnemonic, traits # [ViewLikeOpInterface, AsmResultNames<[mnemonic]>]>;

// The folder of an op that works as well on a memref as on a cast of it. The first `kept` operands stay as they are.
class MemRef_FoldsCasts<int kept = 0> : SharedHooks<"SkipsCasts", [FoldHook], (ins kept:$kept)>;

// An op that takes a value in `sizes` for each dynamic size of `made`.
class MemRef_HasSizes<string sizes, string made>
    : Requires<Equal<LengthOf<sizes>, DynamicDimsOf<made>>, "incorrect number of dynamic sizes, has {0}, expected {1}">;

class MemRef_HasNoLayout<string name> : TypeIsPred<name,
    Type<Or<[IsUnrankedMemRefTypePred, HasIdentityLayoutPred]>, "a memref with the identity layout">>;

// What the result keeps of the source. Messages call the two `from` and `to`.
class MemRef_Keeps<Pred same, string what, string from, string to> : RequiresPlain<same,
    "different " # what # " specified for " # from # " type {$source} and " # to # " type {$result}">;
class MemRef_KeepsSpace<string from, string to>
    : MemRef_Keeps<SameMemorySpaces<["source", "result"]>, "memory spaces", from, to>;
class MemRef_KeepsElements<string from, string to>
    : MemRef_Keeps<SameElementTypes<["source", "result"]>, "element types", from, to>;

defvar MemRef_Alignment = OptionalAttr<IntValidAlignment<I64Attr>>;

#endif
