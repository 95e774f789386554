// A dialect with one hook or claim of each kind. The specs beside this one define a macro to plant a false claim.
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opsmith/Algebra.td"

def Bug_Dialect : Dialect { let name = "bug"; }

class Bug_BinaryOp<string mnemonic, list<Trait> traits>
    : Op<Bug_Dialect, mnemonic, [NoMemoryEffect, SameOperandsAndResultType] # traits> {
  let arguments = (ins I32:$lhs, I32:$rhs);
  let results = (outs I32:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}

def Bug_ConstOp : Op<Bug_Dialect, "const", [Pure, ConstantLike, ConstantMaterializer]> {
  let arguments = (ins I32Attr:$value);
  let results = (outs I32:$result);
  let assemblyFormat = "$value attr-dict";
}

// It has no evaluator, and so is run by its folder.
def Bug_MulOp : Bug_BinaryOp<"mul", [AlwaysSpeculatable, Commutative, RightIdentity<ConstOne>]> { let hasFolder = 1; }

def Bug_SubOp : Bug_BinaryOp<"sub", [
#ifdef COMMUTATIVE
    Commutative,
#endif
    AlwaysSpeculatable]>;

def Bug_PokeOp : Op<Bug_Dialect, "poke"> {
#ifdef EFFECT
  let arguments = (ins Arg<MemRefRankOf<[I32], [0]>, "", [MemRead]>:$cell, I32:$value);
#else
  let arguments = (ins Arg<MemRefRankOf<[I32], [0]>, "", [MemWrite]>:$cell, I32:$value);
#endif
}

// Nothing says how to run it.
def Bug_WaitOp : Op<Bug_Dialect, "wait"> {
  let arguments = (ins OptionalAttr<I32Attr>:$cycles);
  let hasCustomAssemblyFormat = 1;
}

def Bug_FirstOp : Op<Bug_Dialect, "first"> {
  let arguments = (ins Variadic<I32>:$values);
  let hasVerifier = 1;
}
