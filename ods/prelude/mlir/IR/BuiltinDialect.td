// The dialect that every context has.
#ifndef OPSMITH_BUILTINDIALECT_TD
#define OPSMITH_BUILTINDIALECT_TD
include "mlir/IR/OpBase.td"

def Builtin_Dialect : Dialect {
  let name = "builtin";
  let summary = "The ops, types and attributes that every IR knows";
  let cppNamespace = "::mlir";
}

#endif
