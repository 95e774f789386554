include "mlir/IR/PatternBase.td"
include "wave.td"

def Dsp_Dialect : Dialect { let name = "dsp"; }

def Dsp_Costed : OpInterface<"Costed"> {
  let methods = [InterfaceMethod<"The cycles that one sample takes.", "u32", "cycles">];
}

def Dsp_RingType : TypeDef<Dsp_Dialect, "Ring", [DeclareTypeInterfaceMethods<Wave_Sampled>]> {
  let mnemonic = "ring";
}

def Dsp_MuteAttr : AttrDef<Dsp_Dialect, "Mute", [DeclareAttrInterfaceMethods<Wave_Level>]> {
  let mnemonic = "mute";
}

def Dsp_DelayOp : Wave_Filter<Dsp_Dialect, "delay", (ins DefaultValuedAttr<I64Attr, "1">:$latency), "(`by` $latency^)?">;

def Dsp_BlendOp : Op<Dsp_Dialect, "blend", [
    Pure, SameOperandsAndResultType, DeclareOpInterfaceMethods<Wave_Delayed, ["latency"]>,
    DeclareOpInterfaceMethods<Dsp_Costed>]> {
  let summary = "mixes and amplifies in one step";
  let arguments = (ins Wave_StreamType:$lhs, Wave_StreamType:$rhs, Wave_GainAttr:$gain);
  let results = (outs Wave_StreamType:$output);
  let assemblyFormat = "$lhs `,` $rhs `by` $gain attr-dict `:` type($output)";
}

def Dsp_PlayOp : Op<Dsp_Dialect, "play"> {
  let arguments = (ins Wave_Sampled:$input, OptionalAttr<Wave_Level>:$level, OptionalAttr<Wave_Shape>:$dither);
}

let group = "lowering" in
def Dsp_Fuse : Pat<(Wave_AmplifyOp (Wave_MixOp $lhs, $rhs), $gain), (Dsp_BlendOp $lhs, $rhs, $gain)>;
