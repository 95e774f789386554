// How an op shapes the text form around it.
#ifndef OPSMITH_OPASMINTERFACE_TD
#define OPSMITH_OPASMINTERFACE_TD
include "mlir/IR/OpBase.td"

// The names that the op's results are printed with, one for each entry of `results`.
class AsmResultNames<list<string> resultNames> : NativeOpTrait<"AsmResultNames"> { list<string> names = resultNames; }
// In the op's regions, the prefix of this dialect may be left out.
class AsmDefaultDialect<string name> : NativeOpTrait<"AsmDefaultDialect"> { string dialect = name; }

def OpAsmOpInterface : OpInterface<"OpAsmOpInterface"> {
  let description = "An op that works out the names with which values and blocks are printed in the custom form.";
  let methods = [
    InterfaceMethod<"Suggests names for the op's results.",
      "()", "getAsmResultNames", (ins "&mut AsmNames":$names), "", "{}">,
    InterfaceMethod<"Suggests names for the arguments of the blocks in one of the op's regions.",
      "()", "getAsmBlockArgumentNames", (ins "Region":$region, "&mut AsmNames":$names), "", "{}">,
    InterfaceMethod<"Suggests labels for the blocks in the op's regions.",
      "()", "getAsmBlockNames", (ins "&mut AsmNames":$names), "", "{}">
  ];
}

// The printer does not ask these two. `genMnemonicAlias` gives a type or an attribute an alias.
def OpAsmTypeInterface : TypeInterface<"OpAsmTypeInterface"> {
  let description = "A type that suggests names for itself and for its values.";
  let cppNamespace = "::mlir";
  let methods = [
    InterfaceMethod<"A name for a value of the type.", "Option<String>", "getAsmName", (ins), "", "None">,
    InterfaceMethod<"A name for an alias of the type.", "Option<String>", "getAlias", (ins), "", "None">
  ];
}

def OpAsmAttrInterface : AttrInterface<"OpAsmAttrInterface"> {
  let description = "An attribute that suggests a name for itself.";
  let cppNamespace = "::mlir";
  let methods = [
    InterfaceMethod<"A name for an alias of the attribute.", "Option<String>", "getAlias", (ins), "", "None">
  ];
}

// `handleType` is a class of C++, so a native spec holds the name of the resource in a string.
class ResourceHandleParameter<string handleType, string desc = ""> : AttrOrTypeParameter<handleType, desc>;

#endif
