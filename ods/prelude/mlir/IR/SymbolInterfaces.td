// Symbols and symbol tables.
#ifndef OPSMITH_SYMBOLINTERFACES_TD
#define OPSMITH_SYMBOLINTERFACES_TD
include "mlir/IR/OpBase.td"

def Symbol : NativeOpTrait<"Symbol">;
def SymbolTable : NativeOpTrait<"SymbolTable">;

#endif
