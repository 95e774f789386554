include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Odd_Dialect : Dialect { let name = "odd"; }

def Odd_Kind : I32EnumAttr<"Signedness", "*/ {kind}", [I32EnumAttrCase<"self", 0>, I32EnumAttrCase<"2d", 1>]>;

def Odd_Signed : OpInterface<"Signed"> {
  let methods = [InterfaceMethod<"The kind.", "Signedness", "getType">];
}

def Odd_KeywordOp : Op<Odd_Dialect, "keyword", [Odd_Signed]> {
  let arguments = (ins I32:$self, I32:$in, I32:$b, I32:$draft, Odd_Kind:$type, UnitAttr:$build);
  let results = (outs I32:$match);
  let regions = (region AnyRegion:$else);
}

def Odd_ClashOp : Op<Odd_Dialect, "clash"> {
  let arguments = (ins I64Attr:$size, I64Attr:$size_attr, I64Attr:$set_size, OptionalAttr<I64Attr>:$builder);
  let extraClassDeclaration = "pub(super) fn whose() -> Value { Value(\"the author's\") }";
}

def Odd_ListsOp : Op<Odd_Dialect, "lists"> {
  let arguments = (ins I32:$results, Variadic<I32>:$operands);
  let results = (outs I32:$only);
}

def Odd_WholeOp : Op<Odd_Dialect, "whole"> {
  let arguments = (ins Variadic<I32>:$operands);
}

def Odd_ClashOpBuilder : Op<Odd_Dialect, "clash_builder">;
