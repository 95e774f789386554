// Loops whose turns run one after another.
#ifndef OPSMITH_SCF_LOOPS_TD
#define OPSMITH_SCF_LOOPS_TD
include "base.td"

def SCF_ForOp : SCF_ControlOp<"for", [
    AutomaticAllocationScope, AllTypesMatch<["lowerBound", "upperBound", "step"]>, SCF_ImplicitYield,
    CountingLoop<"inductionVar", "lowerBound", "upperBound", "step", unsignedIf = "unsignedCmp">,
    RunsRepeatedly<"region", "initArgs", "iterArgs", "results">, BodyBuilder<"carrying">,
    AllLengthsMatch<["initArgs", "results"], "mismatch in number of loop-carried values and defined values">,
    // Rust also knows how long a loop runs whose upper bound is its lower one plus a constant.
    DeclareOpInterfaceMethods<LoopLikeOpInterface, ["getStaticTripCount"]>,
    DeclareOpInterfaceMethods<RegionBranchOpInterface, ["getEntrySuccessorRegions"]>,
    DeclareOpInterfaceMethods<ConditionallySpeculatable>]> {
  let summary = "a counting loop";
  let description = [{
    Runs its body for each value from the lower bound, in positive steps, that is less than the upper bound. They are
    compared as signed numbers unless the op says `unsigned`.

    Each of `iter_args` starts as its operand and then becomes what the body yields. The results are their last values.

    ```mlir
    %total = scf.for %i = %first to %end step %stride iter_args(%sum = %zero) -> (f32) {
      %term = "some.term"(%i) : (index) -> f32
      %next = arith.addf %sum, %term : f32
      scf.yield %next : f32
    }
    ```
  }];
  let arguments = (ins AnySignlessIntegerOrIndex:$lowerBound, AnySignlessIntegerOrIndex:$upperBound,
                       AnySignlessIntegerOrIndex:$step, Variadic<AnyType>:$initArgs, UnitAttr:$unsignedCmp);
  let regions = (region Body<(ins Like<"lowerBound">:$inductionVar, Carried<"initArgs">:$iterArgs),
                             wrongType = "expected induction variable to be same type as bounds and step">:$region);
  let assemblyFormat = [{
    (`unsigned` $unsignedCmp^)? $inductionVar `=` $lowerBound `to` $upperBound `step` $step
    (`iter_args` `` custom<Assignments>($iterArgs, $initArgs)^ `->` custom<ParenTypes>(type($results)))?
    (` ` ` ` `:` custom<OrDefault>(type($lowerBound), "index")^)? $region attr-dict
  }];
}

def SCF_WhileOp : SCF_ControlOp<"while", [
    ControlFlow<[Start<["beforeArguments"], "inits">, After<"before", ["results", "afterArguments"]>,
                 After<"after", ["beforeArguments"]>]>,
    LoopLikeOpInterface, SingleBlock, BodyBuilder<"build">]> {
  let summary = "a loop that runs while a condition holds";
  let description = [{
    The operands enter the first region, which ends with `scf.condition`. If the condition is true, the values after it
    enter the second region, whose `scf.yield` leads back to the first. Otherwise they are the results.

    ```mlir
    %odd = scf.while (%n = %start) : (i32) -> i32 {
      %is_even = "some.is_even"(%n) : (i32) -> i1
      scf.condition(%is_even) %n : i32
    } do {
    ^bb0(%even: i32):
      %half = arith.shrsi %even, %one : i32
      scf.yield %half : i32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$inits);
  let regions = (region
    Body<(ins Carried<"inits">:$beforeArguments),
         Yields<"ConditionOp", wrongOp = "expects the 'before' region to terminate with 'scf.condition'">>:$before,
    Body<(ins Like<"results">:$afterArguments),
         Yields<"YieldOp", wrongOp = "expects the 'after' region to terminate with 'scf.yield'">>:$after);
  let assemblyFormat = [{
    (custom<Assignments>($beforeArguments, $inits)^)? `:` functional-type($inits, $results) $before `do` $after
    attr-dict-with-keyword
  }];
}

def SCF_ConditionOp : SCF_Terminator<"condition", [HasParent<"WhileOp">, HandsOn<"args", "condition">, Pure]> {
  let summary = "the test of a while loop";
  let description = [{
    Hands its values to the loop's second region if the condition is true, and otherwise makes them the loop's results.

    ```mlir
    scf.while : () -> () {
      %more = "some.poll"() : () -> i1
      scf.condition(%more)
    } do {
      scf.yield
    }
    ```
  }];
  let arguments = (ins I1:$condition, Variadic<AnyType>:$args);
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

#endif
