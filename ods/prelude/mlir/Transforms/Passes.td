// The names and flags of MLIR's general passes. `--help` lists those that opsmith has.
#ifndef OPSMITH_PASSES_TD
#define OPSMITH_PASSES_TD
include "mlir/Pass/PassBase.td"
include "mlir/Rewrite/PassUtil.td"

def BubbleDownMemorySpaceCasts : Pass<"bubble-down-memory-space-casts">;
def CSE : Pass<"cse">;
def Canonicalizer : Pass<"canonicalize">;
def CompositeFixedPointPass : Pass<"composite-fixed-point-pass">;
def ControlFlowSink : Pass<"control-flow-sink">;
def GenerateRuntimeVerification : Pass<"generate-runtime-verification">;
def Inliner : Pass<"inline">;
def LocationSnapshot : Pass<"snapshot-op-locations">;
def LoopInvariantCodeMotion : Pass<"loop-invariant-code-motion">;
def LoopInvariantSubsetHoisting : Pass<"loop-invariant-subset-hoisting">;
def Mem2Reg : Pass<"mem2reg">;
def PrintIRPass : Pass<"print-ir">;
def PrintOpStats : Pass<"print-op-stats">;
def RemoveDeadValues : Pass<"remove-dead-values">;
def SCCP : Pass<"sccp">;
def SROA : Pass<"sroa">;
def StripDebugInfo : Pass<"strip-debuginfo">;
def SymbolDCE : Pass<"symbol-dce">;
def SymbolPrivatize : Pass<"symbol-privatize">;
def TopologicalSort : Pass<"topological-sort">;
def ViewOpGraph : Pass<"view-op-graph">;

#endif
