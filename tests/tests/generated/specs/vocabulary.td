include "mlir/IR/BuiltinOps.td"
include "mlir/IR/BuiltinTypes.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

def Kit_Dialect : Dialect { let name = "kit"; }
def Speed : I32Enum<"Speed", "speed", [I32EnumCase<"Slow", 0, "slow">, I32EnumCase<"Fast", 7, "fast">]>;

def Kit_TimerOp : Op<Kit_Dialect, "timer", [HasParent<"ModuleOp">]> {
  let arguments = (ins OptionalProp<I32Prop>:$delay, OptionalProp<StringProp, 0>:$label, ArrayProp<I32Prop>:$steps,
                       NamedEnumProp<Speed, "speed">:$speed,
                       ConfinedProp<I64Prop, IntPositive.predicate, "count">:$count);
  let assemblyFormat = "$delay $label $steps $speed $count attr-dict";
}

def Kit_PickOp : Op<Kit_Dialect, "pick", [SelectLikeOpInterface]> {
  let arguments = (ins I1:$condition, Builtin_Float32:$true_value, Builtin_Float32:$false_value);
}

def Kit_ForkOp : Op<Kit_Dialect, "fork", [WeightedRegionBranchOpInterface]> {
  let regions = (region VariadicRegion<AnyRegion>:$arms);
}

def Kit_WordType : TypeDef<Kit_Dialect, "Word", [DeclareTypeInterfaceMethods<DataLayoutTypeInterface>]> {
  let mnemonic = "word";
}
