// Each op runs as its name says, and declares something that is not so.
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opsmith/Algebra.td"

def Claim_Dialect : Dialect { let name = "claim"; }

class Claim_Op<string mnemonic, dag operands, list<Trait> traits>
    : Op<Claim_Dialect, mnemonic, [Pure, SameOperandsAndResultType] # traits> {
  let arguments = operands;
  let results = (outs I8:$result);
}

def Claim_DivOp : Claim_Op<"div", (ins I8:$lhs, I8:$rhs), []>;
def Claim_SubOp : Claim_Op<"sub", (ins I8:$lhs, I8:$rhs), [LeftIdentity<ConstZero>]>;
def Claim_AddOp : Claim_Op<"add", (ins I8:$lhs, I8:$rhs), [Idempotent]>;
def Claim_MulOp : Claim_Op<"mul", (ins I8:$lhs, I8:$rhs), [Undoes<"AddOp">]>;
def Claim_SquareOp : Claim_Op<"square", (ins I8:$input), [Involution]>;
