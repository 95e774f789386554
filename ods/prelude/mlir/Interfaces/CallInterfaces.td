// Calls, and the ops that they call.
#ifndef OPSMITH_CALLINTERFACES_TD
#define OPSMITH_CALLINTERFACES_TD
include "mlir/IR/OpBase.td"

def CallOpInterface : OpInterface<"CallOpInterface"> {
  let description = "An op that calls another. Its results are what the callee returns.";
  let methods = [
    InterfaceMethod<"What is called: by default, the symbol in the `callee` attribute, or else the first operand.",
      "Option<Callee>", "getCallableForCallee", (ins), "", "call::default_callee(ir, *self)">,
    InterfaceMethod<"The values passed: by default, all operands but the callee.",
      "Values", "getArgOperands", (ins), "", "call::default_arguments(ir, *self, self.callable_for_callee(ir))">
  ];
}

def CallableOpInterface : OpInterface<"CallableOpInterface"> {
  let description = "An op whose region can be called.";
  let methods = [
    InterfaceMethod<"The body, or `None` for a declaration: by default, the first region unless it is empty.",
      "Option<Region>", "getCallableRegion", (ins), "",
      "Op::regions(*self, ir).first().copied().filter(|region| !region.is_empty(ir))">
  ];
}

def ArgAndResultAttrsOpInterface : OpInterface<"ArgAndResultAttrsOpInterface"> {
  let description = "A call or a callable op with attributes on its arguments and results.";
  let methods = [
    InterfaceMethod<"A dictionary for each argument, if any has attributes.",
      "Option<ArrayAttr>", "getArgAttrsAttr", (ins), "", "Op::attr(*self, ir, \"arg_attrs\")?.cast(ir)">,
    InterfaceMethod<"A dictionary for each result, if any has attributes.",
      "Option<ArrayAttr>", "getResAttrsAttr", (ins), "", "Op::attr(*self, ir, \"res_attrs\")?.cast(ir)">
  ];
}

#endif
