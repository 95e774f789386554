// The interfaces of builtin types, as constraints.
#ifndef OPSMITH_BUILTINTYPEINTERFACES_TD
#define OPSMITH_BUILTINTYPEINTERFACES_TD
include "mlir/IR/OpBase.td"

def ShapedTypeInterface : Type<IsShapedTypePred, "ShapedType instance", "ShapedType">;
def FloatTypeInterface : Type<AnyFloat.predicate, "FloatType instance", "FloatType">;

// A `TypeDef` that lists one of these may be the element type of a memref, or of a vector.
def MemRefElementTypeInterface : MarkerTrait<"MemRefElementTypeInterface">;
def VectorElementTypeInterface : MarkerTrait<"VectorElementTypeInterface">;

#endif
