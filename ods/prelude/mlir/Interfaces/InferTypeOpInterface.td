// Result type inference.
#ifndef OPSMITH_INFERTYPEOPINTERFACE_TD
#define OPSMITH_INFERTYPEOPINTERFACE_TD
include "mlir/IR/OpBase.td"

#endif
