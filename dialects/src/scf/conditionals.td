// Ops that run one of their regions once.
#ifndef OPSMITH_SCF_CONDITIONALS_TD
#define OPSMITH_SCF_CONDITIONALS_TD
include "base.td"

def SCF_IfOp : SCF_ControlOp<"if", [
    RunsOneOf<["thenRegion", "elseRegion"], "results", "condition">, SCF_ImplicitYield, RecursivelySpeculatable,
    NoRegionArguments, BodyBuilder<"with_else">,
    Requires<Or<[Equal<LengthOf<"results">, Exactly<0>>, HasBlock<"elseRegion">]>,
             "must have an else block if defining values">]> {
  let summary = "a choice between two regions";
  let description = [{
    Runs the first region if the condition is true, and otherwise the second. The results are what that region yields.
    An op without results may leave the second region out.

    ```mlir
    %magnitude = scf.if %is_negative -> (f32) {
      %flipped = arith.negf %x : f32
      scf.yield %flipped : f32
    } else {
      scf.yield %x : f32
    }
    ```
  }];
  let arguments = (ins I1:$condition);
  let regions = (region Body<>:$thenRegion, Body<blocks = MaxSizedRegion<1>>:$elseRegion);
  let assemblyFormat = [{
    $condition (`->` custom<ParenTypes>(type($results))^)? $thenRegion (`else` $elseRegion^)? attr-dict
  }];
  let hasFolder = 1;
}

defvar SCF_Case = Body<yields = Yields<"YieldOp", wrongOp = "expected region to end with scf.yield, but got {0}">>;

def SCF_IndexSwitchOp : SCF_ControlOp<"index_switch", [
    SCF_ImplicitYield, RunsOneOf<["defaultRegion", "caseRegions"], "results">,
    DeclareOpInterfaceMethods<RegionBranchOpInterface, ["getEntrySuccessorRegions"]>,
    AllLengthsMatch<["caseRegions", "cases"], "has {0} case regions but {1} case values">,
    Requires<AttrIs<"cases", DistinctEntries>, "has duplicate case value: {entry}">]> {
  let summary = "a choice between regions by an index";
  let description = [{
    Runs the region whose case equals the operand, or else the default region. The cases differ from each other, and
    control never falls from one into the next.

    ```mlir
    %cost = scf.index_switch %kind -> i32
    case 3 {
      scf.yield %cheap : i32
    }
    default {
      scf.yield %dear : i32
    }
    ```
  }];
  let arguments = (ins Index:$arg, DenseI64ArrayAttr:$cases);
  let regions = (region SCF_Case:$defaultRegion, VariadicRegion<SCF_Case>:$caseRegions);
  let hasCustomAssemblyFormat = 1;
}

def SCF_ExecuteRegionOp : SCF_ControlOp<"execute_region", [
    RunsOneOf<["region"], "results">,
    Requires<HasBlock<"region">, "region needs to have at least one block">]> {
  let summary = "a region that runs once";
  let description = [{
    Makes room for branches between blocks where only one block is allowed. Any block may end with `scf.yield`.
    Canonicalization dissolves the op where it can, unless it says `no_inline`.

    ```mlir
    %chosen = scf.execute_region -> i8 {
      cf.cond_br %early, ^first, ^second
    ^first:
      scf.yield %a : i8
    ^second:
      scf.yield %b : i8
    }
    ```
  }];
  let arguments = (ins UnitAttr:$no_inline);
  let regions = (region Body<(ins), Yields<"YieldOp">, AnyRegion, wrongCount = "region cannot have any arguments">:$region);
  let assemblyFormat = "(`->` custom<ResultTypes>(type($results))^)? (`no_inline` $no_inline^)? $region attr-dict";
}

#endif
