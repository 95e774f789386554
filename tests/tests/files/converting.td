// A dialect with which `tests/files/conversion` tests conversions.
include "arith/arith.td"
include "mlir/IR/PatternBase.td"
include "mlir/Pass/PassBase.td"

def Cv_Dialect : Dialect { let name = "cv"; }

class Cv_Type<string name, string word, dag held = (ins)> : TypeDef<Cv_Dialect, name> {
  let mnemonic = word;
  let parameters = held;
  let assemblyFormat = !if(!empty(held), "", "`<` params `>`");
}
// These become `i64`, two of `Num`, nothing, and a `Box` of itself.
def Cv_Num : Cv_Type<"Num", "num">;
def Cv_Pair : Cv_Type<"Pair", "pair">;
def Cv_Token : Cv_Type<"Token", "token">;
def Cv_Endless : Cv_Type<"Endless", "endless">;
// These have no rule.
def Cv_Box : Cv_Type<"Box", "box", (ins "Type":$held)>;
def Cv_Row : Cv_Type<"Row", "row", (ins ArrayRefParameter<"Type">:$held)>;

def Cv_Tag : AttrDef<Cv_Dialect, "Tag"> {
  let mnemonic = "tag";
  let parameters = (ins "Type":$held);
  let assemblyFormat = "`<` params `>`";
}

class Cv_Op<string mnemonic, dag inputs, dag outputs, list<Trait> traits = [Pure]> : Op<Cv_Dialect, mnemonic, traits> {
  let arguments = inputs;
  let results = outputs;
  let assemblyFormat = "operands attr-dict";
}
class Cv_Unary<string mnemonic> : Cv_Op<mnemonic, (ins Cv_Num:$input), (outs Cv_Num:$result)>;
class Cv_Binary<string mnemonic> : Cv_Op<mnemonic, (ins Cv_Num:$lhs, Cv_Num:$rhs), (outs Cv_Num:$result)>;

def Cv_AddOp : Cv_Binary<"add">;
def Cv_TwiceOp : Cv_Unary<"twice">;
def Cv_SameOp : Cv_Unary<"same">;
// It is lowered only together with an addition.
def Cv_NegOp : Cv_Unary<"neg">;
def Cv_PackOp : Cv_Op<"pack", (ins Cv_Num:$first, Cv_Num:$second), (outs Cv_Pair:$result)>;
def Cv_FirstOp : Cv_Op<"first", (ins Cv_Pair:$pair), (outs Cv_Num:$result)>;
def Cv_SwapOp : Cv_Op<"swap", (ins Cv_Pair:$pair, Cv_Token:$after), (outs Cv_Token:$done, Cv_Pair:$result)>;
// The casts at the borders.
def Cv_WrapOp : Cv_Op<"wrap", (ins I64:$input), (outs Cv_Num:$result)>;
def Cv_UnwrapOp : Cv_Op<"unwrap", (ins Cv_Num:$input), (outs I64:$result)>;
// Their patterns decline, go on for ever, break their word, and leave an illegal op.
def Cv_StuckOp : Cv_Unary<"stuck">;
def Cv_SpinOp : Cv_Unary<"spin">;
def Cv_RudeOp : Cv_Unary<"rude">;
def Cv_DetourOp : Cv_Unary<"detour">;

let group = "lowering" in {
  def Cv_LowerAdd : Pat<(Cv_AddOp $x, $y), (Arith_AddIOp $x, $y, ?)>;
  def Cv_LowerDifference : Pat<(Cv_AddOp $x, (Cv_NegOp $y)), (Arith_SubIOp $x, $y, ?)>;
  def Cv_LowerTwice : Pat<(Cv_TwiceOp $x), (Cv_AddOp $x, $x)>;
  def Cv_LowerSame : Pat<(Cv_SameOp $x), (replaceWithValue $x)>;
  def Cv_StuckAsFloat : Pat<(Cv_StuckOp $x), (Arith_NegFOp $x, ?)>;
  def Cv_StuckTwice : Pat<(Cv_StuckOp (Cv_StuckOp $x)), (replaceWithValue $x)>;
  def Cv_Detour : Pat<(Cv_DetourOp $x), (Cv_NegOp $x)>;
}

def Convert : Pass<"cv-convert"> {
  let summary = "Lower the cv dialect";
  let options = [
    Option<"full", "full", "bool", "false", "Allow only what is legal">,
    Option<"casts", "casts", "bool", "false", "Supply casts for numbers">,
    Option<"keepPublic", "keep-public", "bool", "false", "Keep the types of public functions">,
    Option<"toBranches", "to-branches", "bool", "false", "Lower affine and scf too">,
    ListOption<"retype", "retype", "String", "Dialects whose ops only hand values on">
  ];
}
