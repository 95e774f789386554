#ifndef WAVE_WAVE_TD
#define WAVE_WAVE_TD
include "base.td"

def Wave_ToneOp : Op<Wave_Dialect, "tone", [Pure]> {
  let arguments = (ins Wave_Shape:$shape);
  let results = (outs Wave_StreamType:$output);
  let assemblyFormat = "$shape attr-dict `:` type($output)";
}

def Wave_AmplifyOp : Wave_Filter<Wave_Dialect, "amplify", (ins Wave_GainAttr:$gain), "`by` $gain">;

def Wave_MixOp : Op<Wave_Dialect, "mix", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins Wave_StreamType:$lhs, Wave_StreamType:$rhs);
  let results = (outs Wave_StreamType:$output);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($output)";
}

#endif
