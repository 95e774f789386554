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

#endif
