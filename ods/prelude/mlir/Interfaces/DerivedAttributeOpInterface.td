// Attributes that are computed, not stored.
#ifndef OPSMITH_DERIVEDATTRIBUTEOPINTERFACE_TD
#define OPSMITH_DERIVEDATTRIBUTEOPINTERFACE_TD
include "mlir/IR/OpBase.td"

def DerivedAttributeOpInterface : OpInterface<"DerivedAttributeOpInterface"> {
  let description = "An op that can give its derived attributes as attributes.";
  let methods = [
    StaticInterfaceMethod<"Whether the op derives an attribute of this name.",
      "bool", "isDerivedAttribute", (ins "&str":$name)>,
    InterfaceMethod<"All derived attributes, if each can be made.",
      "Option<DictionaryAttr>", "materializeDerivedAttributes">
  ];
}

#endif
