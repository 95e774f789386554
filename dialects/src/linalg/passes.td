// The passes on structured ops. Each also folds the IR as it goes.
#ifndef LINALG_PASSES_TD
#define LINALG_PASSES_TD
include "mlir/Pass/PassBase.td"

def TileAndFuse : Pass<"linalg-tile-and-fuse"> {
  let summary = "Tile the last structured op of each chain and fuse its producers";
  let description = [{
    It tiles along the leading loops, and fuses the producers from the same block, and theirs. A producer that cannot
    be fused, or is also needed elsewhere, ends a chain of its own.
  }];
  let options = [
    ListOption<"tileSizes", "tile-sizes", "i64",
               "The tile's size along each leading loop, where 0 leaves a loop whole. It must be given">
  ];
}

def GeneralizeNamedOps : Pass<"linalg-generalize-named-ops"> {
  let summary = "Spell out each structured op as a `linalg.generic`";
}

def ConvertToLoops : Pass<"convert-linalg-to-loops"> {
  let summary = "Lower each structured op on buffers to `scf.for` loops";
}

#endif
