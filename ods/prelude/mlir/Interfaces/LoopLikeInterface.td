// Loops.
#ifndef OPSMITH_LOOPLIKEINTERFACE_TD
#define OPSMITH_LOOPLIKEINTERFACE_TD
include "mlir/IR/OpBase.td"

// The defaults answer from `CountingLoop`, `Carried` and `ControlFlow` of `opsmith/Regions.td`, or else know nothing.
def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface"> {
  let description = "An op that runs its regions any number of times, and may carry values from one turn to the next.";
  let methods = [
    InterfaceMethod<"The regions that run on each turn: by default, all.",
      "List<Region>", "getLoopRegions", (ins), "", "Op::regions(*self, ir).into()">,
    InterfaceMethod<"Whether the value is the same on every turn because it is defined outside.",
      "bool", "isDefinedOutsideOfLoop", (ins "Value":$value), "",
      "!value.parent_block(ir).and_then(|block| block.parent_op(ir)).is_some_and(|op| Op::contains(*self, ir, op))">,
    InterfaceMethod<"The induction variables, outermost first.",
      "Values", "getLoopInductionVars", (ins), "", "counting::induction_vars(ir, *self).into()">,
    InterfaceMethod<"The first value of each induction variable, if it is a value or a constant.",
      "Option<List<FoldResult>>", "getLoopLowerBounds", (ins), "", "counting::limits(ir, *self, 0)">,
    InterfaceMethod<"The bound that each induction variable stays below, if it is a value or a constant.",
      "Option<List<FoldResult>>", "getLoopUpperBounds", (ins), "", "counting::limits(ir, *self, 1)">,
    InterfaceMethod<"The step of each induction variable, if it is a value or a constant.",
      "Option<List<FoldResult>>", "getLoopSteps", (ins), "", "counting::limits(ir, *self, 2)">,
    InterfaceMethod<"How many turns the loop makes, if that is known.",
      "Option<u64>", "getStaticTripCount", (ins), "", "counting::trip_count(ir, *self)">,
    InterfaceMethod<"The operands that the carried values start as.",
      "Values", "getInits", (ins), "", "counting::inits(ir, *self).into()">,
    InterfaceMethod<"The block arguments that hold the carried values.",
      "Values", "getRegionIterArgs", (ins), "", "counting::iter_args(ir, *self).into()">,
    InterfaceMethod<"What a turn hands to the next, if it does so by value.",
      "Option<Values>", "getYieldedValues", (ins), "", "counting::yielded(ir, *self)">,
    InterfaceMethod<"The results that hold the carried values at the end, if there are such.",
      "Option<Values>", "getLoopResults", (ins), "", "counting::results(ir, *self)">
  ];
  let verify = "loop_like::verify(ir, self)";
  let verifyWithRegions = 1;
}

// The op's regions may run in parallel.
def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;

#endif
