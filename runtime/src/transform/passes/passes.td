// The passes that know an op only by its traits and interfaces.
#ifndef OPSMITH_GENERIC_PASSES_TD
#define OPSMITH_GENERIC_PASSES_TD
include "mlir/IR/EnumAttr.td"
include "mlir/Pass/PassBase.td"

def RegionSimplification : I32Enum<"RegionSimplification", "how far `--canonicalize` simplifies regions", [
    I32EnumCase<"Disabled", 0, "disabled">,
    I32EnumCase<"Normal", 1, "normal">,
    I32EnumCase<"Aggressive", 2, "aggressive">]> {
  let nonExhaustive = 1;
}

def Canonicalizer : Pass<"canonicalize"> {
  let summary = "Fold ops, apply their canonicalization patterns and erase dead code";
  let description = [{
    It works in rounds until nothing changes or a limit is reached. The IR is valid either way.
  }];
  let options = [
    Option<"topDown", "top-down", "bool", "true", "Start each round with the first op, and not with the last">,
    Option<"regionSimplify", "region-simplify", "RegionSimplification", "normal",
           "Whether dead block arguments are erased, and with `aggressive` equal blocks merged too">,
    Option<"maxIterations", "max-iterations", "i64", "10", "The most rounds, or -1 for no limit">,
    Option<"maxNumRewrites", "max-num-rewrites", "i64", "-1",
           "The most rewrites, or -1 for a limit that grows with the input">,
    Option<"testConvergence", "test-convergence", "bool", "false", "Fail if a limit is reached">,
    ListOption<"enablePatterns", "enable-patterns", "String", "Apply only the patterns of these names">,
    ListOption<"disablePatterns", "disable-patterns", "String", "Leave out the patterns of these names">
  ];
}

def CSE : Pass<"cse"> {
  let summary = "Merge ops that compute the same";
  let description = [{
    Replaces an op by an equal one that dominates it, and erases ops that are unused and harmless. Ops without effects
    merge anywhere. Ops that only read merge within a block, where nothing between them may write.
  }];
  let statistics = [
    Statistic<"merged", "num-cse'd", "Ops that an equal one replaced">,
    Statistic<"erased", "num-dce'd", "Unused ops that were erased">
  ];
}

def Inliner : Pass<"inline"> {
  let summary = "Replace calls by the bodies of their callees";
  let description = [{
    It also canonicalizes each callable, and erases the private ones that are no longer referred to. Each dialect's
    `Inline` says what is allowed.
  }];
  let options = [
    Option<"maxIterations", "max-iterations", "usize", "4", "How often each callable is searched for calls">,
    Option<"defaultPipeline", "default-pipeline", "String", "canonicalize",
           "What simplifies each callable: `canonicalize`, or nothing if it is empty">
  ];
}

def LoopInvariantCodeMotion : Pass<"loop-invariant-code-motion"> {
  let summary = "Move pure ops that do not depend on a loop out of it";
  let description = [{
    Each pure op whose operands are the same on every turn leaves as many loops as that holds for. A loop may not run
    at all, so an op that is not speculatable, such as a division by an unknown number, stays unless the first turn is
    known to reach it and it is no loop itself.
  }];
}

def Mem2Reg : Pass<"mem2reg"> {
  let summary = "Turn slots of memory into values";
  let description = [{
    Replaces each slot that is only read and written whole, within its own region, by the values that it holds.
  }];
  let statistics = [
    Statistic<"promoted", "promoted slots", "Slots that became values">,
    Statistic<"newArguments", "new block args", "Block arguments that were added for them">
  ];
}

def ReconcileUnrealizedCasts : Pass<"reconcile-unrealized-casts"> {
  let summary = "Erase the unrealized casts that cancel out";
  let description = [{
    Erases the chains of `builtin.unrealized_conversion_cast` that lead back to the types they start from, and the casts
    that nothing needs.
  }];
}

def ResolveResultDims : Pass<"resolve-ranked-shaped-type-result-dims"> {
  let summary = "Compute the sizes of results from operands";
  let description = [{
    Asking for the size of a result then no longer keeps its op alive. The pass rewrites each `ShapedDimOpInterface` op
    with a constant dimension whose subject has `ReifyRankedShapedTypeOpInterface`.
  }];
}

def SCCP : Pass<"sccp"> {
  let summary = "Propagate constants through branches, regions and calls";
  let description = [{
    Replaces each value that is the same constant on every path that can run.
  }];
}

def StripDebugInfo : Pass<"strip-debuginfo"> {
  let summary = "Forget all locations";
  let description = [{
    Makes the location of every op and block argument unknown.
  }];
}

def SymbolDCE : Pass<"symbol-dce"> {
  let summary = "Erase private symbols that nothing refers to";
  let description = [{
    A symbol is erased if it is not visible from outside, and nothing that stays refers to it.
  }];
  let statistics = [Statistic<"erased", "num-dce'd", "Symbols that were erased">];
}

#endif
