// Bounds on indices and sizes.
#ifndef OPSMITH_VALUEBOUNDSOPINTERFACE_TD
#define OPSMITH_VALUEBOUNDSOPINTERFACE_TD
include "mlir/IR/OpBase.td"

def ValueBoundsOpInterface : OpInterface<"ValueBoundsOpInterface"> {
  let description = "An op that bounds the values it defines in terms of other values.";
  let methods = [
    InterfaceMethod<"What is known of an `index` that the op defines.",
      "Vec<ValueBound>", "getBoundsForIndexValue", (ins "Value":$_value), "", "Vec::new()">,
    InterfaceMethod<"What is known of the size of a dimension of a value that the op defines.",
      "Vec<ValueBound>", "getBoundsForShapedValueDim", (ins "Value":$_value, "usize":$_dim), "", "Vec::new()">
  ];
}

#endif
