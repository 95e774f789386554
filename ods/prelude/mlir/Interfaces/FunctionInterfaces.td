// Functions.
#ifndef OPSMITH_FUNCTIONINTERFACES_TD
#define OPSMITH_FUNCTIONINTERFACES_TD
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

// The op is a `Symbol` with a `function_type` attribute and one region. It may have `arg_attrs` and `res_attrs`, each an
// array of dictionaries.
def FunctionOpInterface : OpInterface<"FunctionOpInterface", [Symbol, CallableOpInterface]> {
  let description = "A named, callable op with a signature, whose region is its body or is empty.";
  let methods = [
    InterfaceMethod<"The types of the arguments and results: by default, those of the `function_type` attribute.",
      "FunctionType", "getSignature", (ins), "", "function::default_signature(ir, *self)">
  ];
  let verify = "function::verify(ir, self)";
}

#endif
