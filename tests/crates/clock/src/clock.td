include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Clock_Dialect : Dialect {
  let name = "clock";
  let hasConstantMaterializer = 1;
}

def Clock_HourType : TypeDef<Clock_Dialect, "Hour"> {
  let summary = "an hour on a dial";
  let mnemonic = "hour";
  let parameters = (ins "u32":$dial);
  let assemblyFormat = "`<` $dial `>`";
}

class Clock_Op<string mnemonic, list<Trait> traits> : Op<Clock_Dialect, mnemonic, [Pure] # traits> {
  let results = (outs Clock_HourType:$hour);
}

def Clock_ConstantOp : Clock_Op<"constant", [ConstantLike]> {
  let summary = "a fixed hour";
  let arguments = (ins UI32Attr:$value);
  let assemblyFormat = "$value attr-dict `:` qualified(type($hour))";
  let hasVerifier = 1;
}

def Clock_AddOp : Clock_Op<"add", [Commutative, SameOperandsAndResultType]> {
  let summary = "the hour that is `rhs` after `lhs`";
  let arguments = (ins Clock_HourType:$lhs, Clock_HourType:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` qualified(type($hour))";
  let hasFolder = 1;
}

def Clock_MirrorOp : Clock_Op<"mirror", [SameOperandsAndResultType]> {
  let summary = "the hour that a mirror shows";
  let arguments = (ins Clock_HourType:$input);
  let assemblyFormat = "$input attr-dict `:` qualified(type($hour))";
}

def Clock_MirrorOnce : Pat<(Clock_AddOp (Clock_MirrorOp $a), (Clock_MirrorOp $b)),
                           (Clock_MirrorOp (Clock_AddOp $a, $b))>;

include "opsmith/Regions.td"

def Clock_RepeatOp : Op<Clock_Dialect, "repeat", [
    RecursiveMemoryEffects, SingleBlock, LoopLikeOpInterface, RunsRepeatedly<"body", "start", "now", "end">]> {
  let summary = "moves the hand a number of times";
  let arguments = (ins Index:$times, Clock_HourType:$start);
  let results = (outs Clock_HourType:$end);
  let regions = (region Body<(ins Carried<"start">:$now), Yields<"NextOp">>:$body);
  let assemblyFormat = "$times `from` custom<Assignments>($now, $start) `:` qualified(type($end)) $body attr-dict";
}

def Clock_NextOp : Op<Clock_Dialect, "next", [Pure, Terminator, ReturnLike, HasParent<"RepeatOp">]> {
  let summary = "the hour at which the next turn starts";
  let arguments = (ins Clock_HourType:$hour);
  let assemblyFormat = "$hour attr-dict `:` qualified(type($hour))";
}

include "arith/arith.td"
include "mlir/Pass/PassBase.td"

def Clock_ReadOp : Op<Clock_Dialect, "read", [Pure]> {
  let summary = "the hour as a number";
  let arguments = (ins Clock_HourType:$hour);
  let results = (outs Index:$number);
  let assemblyFormat = "$hour attr-dict `:` qualified(type($hour))";
}

def Clock_Dial : NativeCodeCall<"lowering::dial(b, $0)">;

let group = "lowering" in {
  def Clock_LowerRead : Pat<(Clock_ReadOp $hour), (Arith_IndexCastOp $hour)>;
  def Clock_LowerAdd : Pat<(Clock_AddOp $a, $b), (Arith_RemUIOp (Arith_AddIOp $a, $b, ?), (Clock_Dial $a))>;
}

def LowerClock : Pass<"lower-clock"> {
  let summary = "Lower the clock dialect to arith and scf";
}
