// Loops and conditions.

class Affine_RegionOp<string mnemonic, list<Trait> traits>
    : Affine_Op<mnemonic, !listconcat([SingleBlockImplicitTerminator<"YieldOp">, RecursiveMemoryEffects], traits)> {
  let results = (outs Variadic<AnyType>:$results);
  let skipDefaultBuilders = 1;
  let hasFolder = 1;
}

def Affine_Yields : Yields<"YieldOp", [Like<"results">],
    "parent of yield must have same number of results as the yield operands",
    "types mismatch between yield op and its parent">;

class Affine_HasResults<string side> : Requires<
    LessThan<Exactly<0>, NumResultsOf<side # "BoundMap">>, "expected " # side # " bound map to have at least one result">;

def Affine_ForOp : Affine_RegionOp<"for", [
    // A greater step may overflow past the bound, and the loop then never ends.
    SpeculatableIf<And<[Equal<IntValueOf<"step">, Exactly<1>>, RustPred<"speculation::bounds_divide_safely">]>,
                   "its step is 1, and " # Affine_DividesSafely>,
    AttrSizedOperandSegments, AutomaticAllocationScope, AffineLoop, BodyBuilder<"carrying">,
    CountingLoop<"inductionVar", "lowerBound", "upperBound", "step">,
    RunsRepeatedly<"region", "inits", "iterArgs", "results">,
    Requires<LessThan<Exactly<0>, IntValueOf<"step">>, "expected step to be a positive integer, got {1}">,
    Affine_HasResults<"lower">, Affine_HasResults<"upper">]> {
  let summary = "a loop with affine bounds and a constant, positive step";
  let description = [{
    The induction variable starts at the greatest result of the lower map and stays below the least result of the upper
    one. A bound that is a constant or a single symbol is written as such. `iter_args` names values that each turn hands
    to the next, and the last turn to the results.

    ```mlir
    %total = affine.for %i = 0 to min affine_map<()[s0] -> (s0, 64)>()[%count] step 2 iter_args(%sum = %zero) -> (f32) {
      %next = "some.op"(%sum, %i) : (f32, index) -> f32
      affine.yield %next : f32
    }
    ```
  }];
  let arguments = (ins
    AffineBound<"lowerBoundMap", "lowerBoundOperands", AffineInputs>:$lowerBound,
    AffineBound<"upperBoundMap", "upperBoundOperands", AffineInputs>:$upperBound,
    IndexAttr:$step, Variadic<AnyType>:$inits);
  defvar noCounter = "expected body to have a single index argument for the induction variable";
  let regions = (region Body<(ins Index:$inductionVar, Carried<"inits">:$iterArgs), Affine_Yields,
                             wrongCount = noCounter, wrongType = noCounter>:$region);
  let assemblyFormat = [{
    custom<WithLocation>($inductionVar) `=` custom<LowerBound>($lowerBound) `to` custom<UpperBound>($upperBound)
    (`step` custom<OrDefault>($step, "1 : index")^)?
    (`iter_args` `` custom<Assignments>($iterArgs, $inits)^ `->` custom<ParenTypes>(type($results)))? $region attr-dict
  }];
}

def Affine_ParallelOp : Affine_RegionOp<"parallel", [
    SpeculatableIf<RustPred<"speculation::nest_ends">, "no step can overflow past its bound, and " # Affine_DividesSafely>,
    AutomaticAllocationScope, MemRefsNormalizable, AffineLoop, CountingLoop<"inductionVars", step = "steps">]> {
  let summary = "a nest of loops whose turns may run in any order";
  let description = [{
    Each induction variable has a group of lower bounds, of which the greatest counts, and a group of upper bounds, of
    which the least counts. Its step is a positive constant. Each result combines what the turns yield, in the way that
    `reduce` names.

    ```mlir
    %total = affine.parallel (%i, %j) = (0, 0) to (8, min(symbol(%n), 64)) step (1, 4) reduce ("addf") -> (f32) {
      %part = "some.op"(%i, %j) : (index, index) -> f32
      affine.yield %part : f32
    }
    ```
  }];
  let arguments = (ins
    TypedArrayAttrBase<AtomicRMWKindAttr, "Reduction ops">:$reductions,
    AffineMapAttr:$lowerBoundsMap, I32ElementsAttr:$lowerBoundsGroups,
    AffineMapAttr:$upperBoundsMap, I32ElementsAttr:$upperBoundsGroups,
    I64ArrayAttr:$steps, Variadic<Index>:$mapOperands);
  let regions = (region Body<(ins AnyValues:$inductionVars), Affine_Yields>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

// Any other type than `index` is no dimension or symbol, and is refused as such.
def Affine_SetOperand : Type<AnyType.predicate, AnyType.summary>, BuildableType<"index">;

def Affine_IfOp : Affine_RegionOp<"if", [
    SpeculatableIf<RustPred<"speculation::set_divides_safely">, Affine_DividesSafely>,
    NoRegionArguments, RunsOneOf<["thenRegion", "elseRegion"], "results">, BodyBuilder<"with_else">]> {
  let summary = "runs a region if the operands are in an integer set";
  let description = [{
    Otherwise the `else` region runs, which may be left out if there are no results.

    ```mlir
    affine.if affine_set<(d0)[s0] : (d0 >= 0, s0 - d0 - 1 >= 0)>(%i)[%size] {
      "some.op"() : () -> ()
    }
    ```
  }];
  let arguments = (ins AppliedSet<"condition", "setOperands", AffineInputs,
      "operand count and condition integer set dimension and symbol count must match", Affine_SetOperand>:$constraints);
  let regions = (region Body<(ins), Affine_Yields>:$thenRegion, Body<(ins), Affine_Yields, AnyRegion>:$elseRegion);
  let assemblyFormat = [{
    $constraints (`->` custom<ResultTypes>(type($results))^)? $thenRegion (`else` $elseRegion^)? attr-dict
  }];
  let hasCanonicalizeMethod = 1;
}

def Affine_YieldOp : Affine_Op<"yield", [
    Pure, Terminator, ReturnLike, MemRefsNormalizable, ParentOneOf<["ForOp", "IfOp", "ParallelOp"]>]> {
  let summary = "ends the region of an affine loop or condition";
  let description = [{
    It has an operand for each result of its parent. Without operands, the parent's custom form leaves it out.

    ```mlir
    %chosen = affine.if affine_set<(d0) : (d0 == 0)>(%i) -> f32 {
      affine.yield %first : f32
    } else {
      affine.yield %other : f32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}
