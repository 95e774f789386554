// Loops whose turns may run in any order, or at once.
#ifndef OPSMITH_SCF_PARALLEL_TD
#define OPSMITH_SCF_PARALLEL_TD
include "base.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "opsmith/Composites.td"

// No value flows along an edge: the turns share the outputs, or reduce into the results.
class SCF_ParallelLoopOp<string mnemonic, string terminator, list<Trait> traits> : SCF_ControlOp<mnemonic, [
    AutomaticAllocationScope, AttrSizedOperandSegments, LoopLikeOpInterface, RunsRepeatedly<"region">,
    SingleBlockImplicitTerminator<terminator>, HasParallelRegion] # traits>;

def SCF_ParallelOp : SCF_ParallelLoopOp<"parallel", "ReduceOp", [
    CountingLoop<"inductionVars", "lowerBound", "upperBound", "step">,
    Requires<LessThan<Exactly<0>, LengthOf<"step">>,
             "needs at least one tuple element for lowerBound, upperBound and step">,
    AllLengthsMatch<["results", "initVals"],
                    "expects number of results: {0} to be the same as number of initial values: {1}">,
    // MLIR's verifier demands neither.
    CustomFormAssumes<"each dimension has both bounds", And<[Equal<LengthOf<"lowerBound">, LengthOf<"step">>,
                                                             Equal<LengthOf<"upperBound">, LengthOf<"step">>]>>,
    CustomFormAssumes<"each result has the type of its init", SameTypes<"initVals", "results">>]> {
  let summary = "a nest of parallel loops, with reductions";
  let description = [{
    Runs its body once for each point of a grid, in any order. Each dimension goes from its lower bound, in positive
    steps, up to but not including its upper bound. Each result starts as an `init` value, into which `scf.reduce`
    combines one value from each point.

    ```mlir
    scf.parallel (%row, %column) = (%zero, %zero) to (%rows, %columns) step (%one, %one) {
      "some.visit"(%row, %column) : (index, index) -> ()
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound, Variadic<Index>:$step,
                       Variadic<AnyType>:$initVals);
  let regions = (region Body<(ins Repeated<Index, LengthOf<"step">>:$inductionVars),
    Yields<"ReduceOp", [Like<"results">], wrongOp = "expects body to terminate with 'scf.reduce'",
           wrongType = "expects type of {index}-th reduction operand: {0} to be the same as the {index}-th result type: {1}">,
    wrongCount = "expects the same number of induction variables: {0} as bound and step values: {1}",
    wrongType = "expects arguments for the induction variable to be of index type">:$region);
  let assemblyFormat = [{
    ` ` `(` $inductionVars `)` `=` `(` $lowerBound `)` `to` ` ` `(` $upperBound `)` `step` ` ` `(` $step `)`
    (`init` ` ` `(` $initVals^ `)`)? (`->` custom<ResultTypes>(type($results))^)? custom<WithTerminator>($region) attr-dict
  }];
}

def SCF_ReduceOp : SCF_Terminator<"reduce", [
    HasParent<"ParallelOp">, RecursiveMemoryEffects, HandsOn<>, SingleBlock,
    AllLengthsMatch<["reductions", "values"],
                    "expects number of reduction regions: {0} to be the same as number of reduction operands: {1}">]> {
  let summary = "the end of a parallel loop's body, with its reductions";
  let description = [{
    Has an operand and a region for each result of the loop. The region combines two values into one. It should be
    associative and commutative, as the order in which it is applied is not fixed.

    ```mlir
    %peak = scf.parallel (%i) = (%zero) to (%count) step (%one) init (%lowest) -> f32 {
      %sample = "some.sample"(%i) : (index) -> f32
      scf.reduce(%sample : f32) {
      ^bb0(%a: f32, %b: f32):
        %larger = arith.maximumf %a, %b : f32
        scf.reduce.return %larger : f32
      }
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$values);
  let regions = (region VariadicRegion<SizedRegion<1>>:$reductions);
  let assemblyFormat = "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict";
  let skipDefaultBuilders = 1;
  let hasRegionVerifier = 1;
}

def SCF_ReduceReturnOp : SCF_Terminator<"reduce.return", [HasParent<"ReduceOp">, Pure]> {
  let summary = "the combination of the two values of a reduction";
  let description = [{
    Ends a region of `scf.reduce`. Its operand has the type of the region's two arguments.

    ```mlir
    %any = scf.parallel (%i) = (%zero) to (%count) step (%one) init (%false) -> i1 {
      scf.reduce(%found : i1) {
      ^bb0(%a: i1, %b: i1):
        %either = arith.ori %a, %b : i1
        scf.reduce.return %either : i1
      }
    }
    ```
  }];
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def SCF_DeviceMappingAttrInterface : AttrInterface<"DeviceMappingAttrInterface"> {
  let description = "An attribute that ties a dimension of `scf.forall` to the processors of a device.";
  let methods = [InterfaceMethod<"Which dimension of the device's processors is meant.", "i64", "getMappingId">];
}

// An attribute of an unregistered dialect, such as `#gpu.thread<x>`, gets the benefit of the doubt.
def SCF_DeviceMappingArrayAttr : TypedArrayAttrBase<
    Attr<Or<[SCF_DeviceMappingAttrInterface.predicate, AttrKindPred<"Opaque">]>, "device mapping">,
    "Device Mapping array attribute">;

defvar SCF_GridRank = LengthOf<"staticLowerBound">;

def SCF_ForallOp : SCF_ParallelLoopOp<"forall", "InParallelOp", [
    DestinationStyleOpInterface, CountingLoop<"inductionVars", "lowerBounds", "upperBounds", "steps">,
    AllLengthsMatch<["results", "outputs"], "produces {0} results, but has only {1} outputs">,
    Requires<Or<[Equal<LengthOf<"mapping">, Exactly<0>>, Equal<LengthOf<"mapping">, SCF_GridRank>]>,
             "mapping attribute size must match op rank">,
    RequiresPlain<Equal<LengthOf<"staticUpperBound">, SCF_GridRank>, "expected {1} upper bound values, got {0}">,
    RequiresPlain<Equal<LengthOf<"staticStep">, SCF_GridRank>, "expected {1} step values, got {0}">]> {
  let summary = "a grid of threads that fill in shared tensors";
  let description = [{
    Runs its body once for each point of a grid, each in a thread of its own. `in (…)` is short for lower bounds of 0
    and steps of 1. The results are the `shared_outs` tensors, once every thread has written its part in
    `scf.forall.in_parallel`. An optional `mapping` names a dimension of a device for each dimension of the grid.

    ```mlir
    scf.forall (%row, %column) = (0, %first) to (64, %end) step (8, 1) {
      "some.visit"(%row, %column) : (index, index) -> ()
    }
    ```
  }];
  let arguments = (ins MixedList<"dynamicLowerBound", "staticLowerBound">:$lowerBounds,
                       MixedList<"dynamicUpperBound", "staticUpperBound">:$upperBounds,
                       MixedList<"dynamicStep", "staticStep">:$steps,
                       Destination<Variadic<AnyRankedTensor>>:$outputs,
                       OptionalAttr<SCF_DeviceMappingArrayAttr>:$mapping);
  let regions = (region Body<(ins Repeated<Index, SCF_GridRank>:$inductionVars, Carried<"outputs">:$sharedOuts)>:$region);
  let hasCustomAssemblyFormat = 1;
}

def SCF_InParallelOp : SCF_Terminator<"forall.in_parallel", [
    Pure, DeclareOpInterfaceMethods<InParallelOpInterface>, HasParent<"ForallOp">, GraphRegionNoTerminator]> {
  let summary = "the end of a thread, with its writes to the shared tensors";
  let description = [{
    Holds ops such as `tensor.parallel_insert_slice`, each of which updates one of the `shared_outs` arguments. They
    take effect in no particular order, so the parts that threads write should not overlap.

    ```mlir
    %same = scf.forall (%i) in (4) shared_outs(%out = %initial) -> (tensor<4xf32>) {
      scf.forall.in_parallel {
      }
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$region attr-dict";
  let skipDefaultBuilders = 1;
  let hasVerifier = 1;
}

#endif
