// Regions in which a value may be used before it is defined.
#ifndef OPSMITH_REGIONKINDINTERFACE_TD
#define OPSMITH_REGIONKINDINTERFACE_TD
include "mlir/IR/OpBase.td"

def RegionKindInterface : MarkerTrait<"RegionKindInterface">;
def HasOnlyGraphRegion : NativeOpTrait<"HasOnlyGraphRegion">;
def GraphRegionNoTerminator : TraitList<[NoTerminator, SingleBlock, RegionKindInterface, HasOnlyGraphRegion]>;

#endif
