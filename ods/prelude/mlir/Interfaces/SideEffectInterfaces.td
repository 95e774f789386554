// Memory effects and speculatability.
#ifndef OPSMITH_SIDEEFFECTINTERFACES_TD
#define OPSMITH_SIDEEFFECTINTERFACES_TD
include "mlir/Interfaces/SideEffectInterfaceBase.td"

#endif
