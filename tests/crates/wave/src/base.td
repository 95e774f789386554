// What other dialects build on: a type, attributes, an enum, a trait, interfaces and a class of ops.
#ifndef WAVE_BASE_TD
#define WAVE_BASE_TD
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Wave_Dialect : Dialect { let name = "wave"; }

def Wave_Sampled : TypeInterface<"Sampled"> {
  let methods = [InterfaceMethod<"Samples in a second.", "u32", "rate">];
}

def Wave_Level : AttrInterface<"Level"> {
  let methods = [InterfaceMethod<"What a sample is multiplied by.", "i32", "factor">];
}

def Wave_Delayed : OpInterface<"Delayed"> {
  let methods = [InterfaceMethod<"By how many samples the output lags.", "i64", "latency", (ins), "", "0">];
}

def Wave_StreamType : TypeDef<Wave_Dialect, "Stream", [Wave_Sampled]> {
  let summary = "a stream of samples";
  let mnemonic = "stream";
  let parameters = (ins "u32":$rate);
  let assemblyFormat = "`<` $rate `>`";
}

def Wave_GainAttr : AttrDef<Wave_Dialect, "Gain", [Wave_Level]> {
  let mnemonic = "gain";
  let parameters = (ins "i32":$factor);
  let assemblyFormat = "`<` $factor `>`";
}

def Wave_Shape : I32EnumAttr<"Shape", "shape", [I32EnumAttrCase<"Sine", 0, "sine">, I32EnumAttrCase<"Saw", 1, "saw">]>;

def Wave_Audible : RustTrait<"Audible", "verify_audible">;

// An op from one stream to another, with these further arguments and the format of those.
class Wave_Filter<Dialect dialect, string mnemonic, dag settings, string format, list<Trait> traits = []>
    : Op<dialect, mnemonic, [Pure, SameOperandsAndResultType, Wave_Audible, Wave_Delayed] # traits> {
  let arguments = !con((ins Wave_StreamType:$input), settings);
  let results = (outs Wave_StreamType:$output);
  let assemblyFormat = "$input " # format # " attr-dict `:` type($output)";
}

#endif
