// Symbols, the tables that hold them, and the ops that refer to them.
#ifndef OPSMITH_SYMBOLINTERFACES_TD
#define OPSMITH_SYMBOLINTERFACES_TD
include "mlir/IR/OpBase.td"

// The op is named by its `sym_name` attribute, and may have a `sym_visibility`. Its view is `SymbolOp`.
def Symbol : OpInterface<"SymbolOpInterface"> { let standsFor = NativeOpTrait<"Symbol">; }
// The op's one block holds symbols with distinct names.
def SymbolTable : NativeOpTrait<"SymbolTable">;

def SymbolUserOpInterface : OpInterface<"SymbolUserOpInterface"> {
  let description = "An op that refers to symbols and has demands of them.";
  let methods = [
    InterfaceMethod<"Checks the symbols that the op refers to, once all ops in its table have passed their own checks.",
      "VerifyResult", "verifySymbolUses", (ins "&mut SymbolTables":$symbols)>
  ];
}

def SymbolUserAttrInterface : AttrInterface<"SymbolUserAttrInterface"> {
  let description = "An attribute that refers to symbols and has demands of them.";
  let cppNamespace = "::mlir";
  let methods = [
    InterfaceMethod<"Checks the symbols that the attribute refers to, as seen from the op that holds it.",
      "VerifyResult", "verifySymbolUses", (ins "&Ir":$ir, "Op":$op, "&mut SymbolTables":$symbols)>
  ];
}

#endif
