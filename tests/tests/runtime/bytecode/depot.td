// A dialect in its second version. `old_depot` in `dialects.rs` is the first.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Depot_Dialect : Dialect {
  let name = "depot";
  let bytecodeVersion = 2;
  let hasBytecodeHooks = 1;
}

def Depot_CrateType : TypeDef<Depot_Dialect, "Crate"> {
  let mnemonic = "crate";
  let parameters = (ins "Type":$content, "i64":$count);
  let assemblyFormat = "`<` $content `,` $count `>`";
}

def Depot_LabelAttr : AttrDef<Depot_Dialect, "Label"> {
  let mnemonic = "label";
  let parameters = (ins "Attribute":$value);
  let assemblyFormat = "`<` $value `>`";
}

def Depot_Speed : I32Enum<"Speed", "a speed", [I32EnumCase<"slow", 0>, I32EnumCase<"fast", 200>]>;

def Depot_PackOp : Op<Depot_Dialect, "pack", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I1>:$first, Variadic<I1>:$second, Variadic<I1>:$third,
      I64Prop:$weight, OptionalAttr<StrAttr>:$note, I32Prop:$shift, UnitProp:$fragile, BoolProp:$sealed,
      EnumProp<Depot_Speed>:$speed, StringProp:$owner, ArrayProp<I32Prop>:$stops, IntArrayProp<I64Prop>:$sizes,
      OptionalProp<I64Prop>:$limit, UnitAttr:$insured, I8Attr:$floor);
}

def Depot_ShipOp : Op<Depot_Dialect, "ship"> {
  let arguments = (ins I64Attr:$grams, DefaultValuedProp<I32Prop, "1">:$tries);
}
