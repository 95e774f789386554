// Ops whose verifiers are all declared. The tests beside this file load it.
include "opsmith/Relations.td"
include "mlir/IR/EnumAttr.td"

def Rel_Dialect : Dialect { let name = "rel"; }
class Rel_Op<string name, list<Trait> traits, dag inputs, dag outputs = (outs)> : Op<Rel_Dialect, name, traits> {
  let arguments = inputs;
  let results = outputs;
}

def Rel_PeekOp : Rel_Op<"peek",
    [Requires<IsElementOf<"value", "buffer">>, Requires<Equal<LengthOf<"indices">, RankOf<"buffer">>>],
    (ins AnyRankedOrUnrankedMemRef:$buffer, Variadic<Index>:$indices), (outs AnyType:$value)> {
  let assemblyFormat = "$buffer `[` $indices `]` attr-dict `:` type($buffer)";
}

def Rel_MapOp : Rel_Op<"map", [
    Requires<Equal<NumInputsOf<"map">, SumOf<[LengthOf<"inputs">, Exactly<1>]>>, "has {{{0}}} inputs for {1} values">,
    RequiresPlain<AtMost<NumResultsOf<"map">, NumSymbolsOf<"map">>, "{$map} has too many results">],
    (ins AnyAttrOf<[AffineMapAttr, IntegerSetAttr]>:$map, Variadic<Index>:$inputs)>;

def Rel_PickOp : Rel_Op<"pick", [
    AllLengthsMatch<["cases", "arms", "steps"]>,
    Requires<AttrIs<"cases", DistinctEntries>, "repeats {entry} at {index}">,
    Requires<AttrIs<"steps", EachEntry<OrDynamic<IntPositive>>>>],
    (ins I64ArrayAttr:$cases, OptionalAttr<DenseI64ArrayAttr>:$steps)> {
  let regions = (region AnyRegion:$otherwise, VariadicRegion<AnyRegion>:$arms);
}

def Rel_Mode : I32EnumAttr<"Mode", "mode", [I32EnumAttrCase<"sum", 0>, I32EnumAttrCase<"mean", 1>]>;
def Rel_ReduceOp : Rel_Op<"reduce", [
    Requires<LessThan<IntValueOf<"axis">, RankOf<"input">>, "has no axis {$axis} in {$input}">,
    Requires<Implies<AttrIs<"mode", ValueIsOneOf<Rel_Mode, ["mean"]>>, ElementTypeIsPred<"input", AnyFloat>>,
             "cannot take the {$mode} of {element($input)}">,
    Requires<Neg<Equal<DimSizeOf<"input", -1>, Exactly<0>>>>],
    (ins AnyTensor:$input, I64Attr:$axis, Rel_Mode:$mode)>;

def Rel_PassOp : Rel_Op<"pass",
    [Requires<SameTypes<"inputs", "outputs">, "passes {0} as {1} at {index}">],
    (ins Variadic<AnyType>:$inputs), (outs Variadic<AnyType>:$outputs)> {
  let assemblyFormat = "$inputs attr-dict `:` type($inputs)";
}

def Rel_InvokeOp : Rel_Op<"invoke",
    [Requires<SameTypes<"arguments", "signature", "inputs($_self)">>,
     Requires<SameTypes<"answers", "signature", "results($_self)">>],
    (ins TypeAttrOf<FunctionType>:$signature, Variadic<AnyType>:$arguments), (outs Variadic<AnyType>:$answers)> {
  let assemblyFormat = "`(` $arguments `)` attr-dict `:` $signature";
}

def Rel_PackOp : Rel_Op<"pack", [Requires<SameTypes<"lanes", "packed", "elements($_self)">>],
    (ins Variadic<AnyType>:$lanes), (outs AnyVectorOfAnyRank:$packed)> {
  let assemblyFormat = "$lanes attr-dict `:` type($packed)";
}

def Rel_WidenOp : Rel_Op<"widen",
    [CastsIf<And<[CompatibleShapes<["narrow", "wide"]>, LessThan<BitWidthOf<"narrow">, BitWidthOf<"wide">>]>>],
    (ins AnyType:$narrow), (outs AnyType:$wide)>;

def Rel_OrderedOp : Rel_Op<"ordered",
    [Requires<IsPresent<"flag">, "first">, Requires<TypeIsPred<"x", I32>, "second">, SameTypeOperands],
    (ins AnyType:$x, AnyType:$y, UnitAttr:$flag)>;
