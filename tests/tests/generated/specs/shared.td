include "mlir/Interfaces/CastInterfaces.td"
include "opsmith/Hooks.td"

def Meter_Dialect : Dialect { let name = "meter"; }

def Meter_Priced : OpInterface<"Priced"> {
  let methods = [
    InterfaceMethod<"The price of this many runs.", "i64", "getPrice", (ins "i64":$runs)>,
    InterfaceMethod<"What is charged for.", "String", "getLabel", (ins), "", "String::new()">,
    InterfaceMethod<"The currency.", "char", "getCurrency", (ins), "", "'$'">
  ];
}

// `operands` is the name of a method of `Op`, so its accessor has another.
class Meter_ScaleOp<string mnemonic, int neutral, bit strict, code price> : Op<Meter_Dialect, mnemonic, [
    SharedHooks<"Scale", [VerifyHook, FoldHook, CustomSyntaxHook, DeclareOpInterfaceMethods<Meter_Priced, ["getLabel"]>],
      (ins neutral:$neutral, strict:$isStrict, $units, PartAccessor<"operands">:$input, PartAccessor<"by">:$by,
           RustClosure<["runs"], price, ["base", "_"]>:$price,
           RustValue<"Limit", (ins AttrText<"-9 : i64">:$least, RustValue<"i64::MAX">:$most)>:$limit)>]> {
  list<string> units = ["m"];
  let arguments = (ins I64:$operands, I64Attr:$by);
  let results = (outs I64:$result);
}

def Meter_AddOp : Meter_ScaleOp<"add", 0, false, "base + runs">;
def Meter_MulOp : Meter_ScaleOp<"mul", 1, true, "base * runs"> { let units = ["m", "s"]; }

class Meter_WideningOp<string mnemonic>
    : Op<Meter_Dialect, mnemonic, [SharedHooks<"Widening", [CastOpInterface, CanonicalPatternsHook]>]> {
  let arguments = (ins AnyInteger:$input);
  let results = (outs AnyInteger:$result);
}

def Meter_WidenOp : Meter_WideningOp<"widen">;
