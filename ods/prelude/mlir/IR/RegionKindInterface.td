// Regions in which a value may be used before it is defined.
#ifndef OPSMITH_REGIONKINDINTERFACE_TD
#define OPSMITH_REGIONKINDINTERFACE_TD
include "mlir/IR/OpBase.td"

def HasOnlyGraphRegion : NativeOpTrait<"HasOnlyGraphRegion">;
def RegionKindInterface : OpInterface<"RegionKindInterface"> {
  let standsFor = MarkerTrait<"RegionKindInterface", [HasOnlyGraphRegion]>;
}
def GraphRegionNoTerminator : TraitList<[NoTerminator, SingleBlock, RegionKindInterface, HasOnlyGraphRegion]>;

#endif
