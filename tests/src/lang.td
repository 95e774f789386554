include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opsmith/Regions.td"

def Lang_Dialect : Dialect {
  let name = "lang";
  let hasInliner = 1;
}

def Lang_FuncOp : Op<Lang_Dialect, "func", [FunctionOpInterface, IsolatedFromAbove, AutomaticAllocationScope]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region Body<(ins InputsOf<"function_type">:$parameters),
                             Yields<"ReturnOp", [ResultsOf<"function_type">]>, AnyRegion>:$body);
  let assemblyFormat = "custom<Function>(attr-dict, $body)";
}

def Lang_ReturnOp : Op<Lang_Dialect, "return", [Pure, Terminator, ReturnLike, HasParent<"FuncOp">]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def Lang_CallOp : Op<Lang_Dialect, "call", [CallOpInterface, CallsFunction<"FuncOp">]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)";
}
