// The files of the prelude whose interfaces the runtime generates.
include "mlir/IR/OpAsmInterface.td"
