include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Say_Dialect : Dialect { let name = "say"; }

def Say_ProductOp : Op<Say_Dialect, "product", [ConstantLike, Pure]> {
  let arguments = (ins I32Attr:$value, I32Attr:$factor);
  let results = (outs I32:$result);
  let hasFolder = 1;
}

def Say_NumberOp : Op<Say_Dialect, "number", [ConstantLike, Pure]> {
  let arguments = (ins AnyAttr:$literal);
  let results = (outs AnyType:$result);
}

def Say_RoutineOp : Op<Say_Dialect, "routine", [FunctionOpInterface]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type);
  let regions = (region AnyRegion:$body);
}

def Say_StampOp : Op<Say_Dialect, "stamp", [DestinationStyleOpInterface]> {
  let arguments = (ins Destination<AnyMemRef>:$paper, AnyType:$output);
}

def Say_TuneOp : Op<Say_Dialect, "tune"> {
  let arguments = (ins UnitProp:$loud, OptionalAttr<DefaultValuedAttr<I8Attr, "2">>:$level,
                       OptionalAttr<ConfinedAttr<APIntAttr, [IntMinValue<5>]>>:$count,
                       OptionalAttr<ConfinedAttr<DenseF32ArrayAttr, [DenseArrayStrictlyPositive<DenseF32ArrayAttr>]>>:$gains);
  let allow = ["dropped-wrapper"];
}
