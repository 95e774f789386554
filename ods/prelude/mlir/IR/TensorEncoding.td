// The encodings of ranked tensors.
#ifndef OPSMITH_TENSORENCODING_TD
#define OPSMITH_TENSORENCODING_TD
include "mlir/IR/OpBase.td"

def VerifiableTensorEncoding : AttrInterface<"VerifiableTensorEncoding"> {
  let description = "An encoding that suits only some tensors.";
  let cppNamespace = "::mlir";
  let methods = [
    InterfaceMethod<"Checks that a tensor of this shape and element type can have the encoding.",
      "Result<(), InvalidParameters>", "verifyEncoding", (ins "&[i64]":$shape, "Type":$element_type)>
  ];
}

#endif
