// Ops that ask much of the generator, in a dialect that has no functions.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "opsmith/Regions.td"

def Dice_Dialect : Dialect { let name = "dice"; }
class Dice_Op<string mnemonic, list<Trait> traits = []> : Op<Dice_Dialect, mnemonic, traits>;

def Dice_Colour : I32EnumAttr<"Colour", "", [I32EnumAttrCase<"red", 3>, I32EnumAttrCase<"blue", 9>]>;

def Dice_BagType : TypeDef<Dice_Dialect, "Bag"> {
  let mnemonic = "bag";
  let parameters = (ins AnyFloat:$element, "u32":$sides);
  let assemblyFormat = "`<` $element `,` $sides `>`";
}

def Dice_RollOp : Dice_Op<"roll", [
    Requires<Equal<LengthOf<"weights">, RankOf<"table">>, "needs a weight for each dimension">,
    Requires<LessThan<BitWidthOf<"table">, BitWidthOf<"result">>, "must widen">]> {
  let arguments = (ins Dice_BagType:$bag, TensorRankOf<[I8, I16], [5]>:$table, Dice_Colour:$colour,
                       ConfinedAttr<DenseI64ArrayAttr, [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>:$weights,
                       ConfinedAttr<I32Attr, [IntMinValue<1000>]>:$seed);
  let results = (outs AnySignlessInteger:$result);
}

def Dice_CupOp : Dice_Op<"cup", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
}

def Dice_ShakeOp : Dice_Op<"shake"> {
  let arguments = (ins FlatSymbolRefAttr:$cup);
}

def Dice_GameOp : Dice_Op<"game", [NoTerminator, SingleBlock]> {
  let regions = (region Body<>:$body);
}

def Dice_RoundOp : Dice_Op<"round", [HasParent<"GameOp">, SingleBlock]> {
  let arguments = (ins Variadic<F64>:$stakes);
  let regions = (region Body<(ins Like<"stakes">:$held), Yields<"ScoreOp", [Like<"stakes">]>>:$body);
}

def Dice_ScoreOp : Dice_Op<"score", [Terminator, HasParent<"RoundOp">]> {
  let arguments = (ins Variadic<F64>:$values);
}

// Its verifier asks for a word that chance does not find.
def Dice_CheatOp : Dice_Op<"cheat"> {
  let description = [{
    ```mlir
    %won = "dice.cheat"(%stake) <{word = "abracadabra"}> : (tensor<8xf32>) -> tensor<8xf32>
    ```
  }];
  let arguments = (ins AnyRankedTensor:$stake, StrAttr:$word);
  let results = (outs AnyRankedTensor:$won);
  let hasVerifier = 1;
}

// Its verifier panics on a second operand.
def Dice_DropOp : Dice_Op<"drop", [Requires<LessThan<Exactly<1>, LengthOf<"dice">>, "needs two dice">]> {
  let arguments = (ins Variadic<AnyType>:$dice);
  let hasVerifier = 1;
}
