// Ops that run one of their regions once.
#ifndef OPSMITH_SCF_CONDITIONALS_TD
#define OPSMITH_SCF_CONDITIONALS_TD
include "base.td"

def SCF_IfOp : SCF_ControlOp<"if", [], [SCF_ImplicitYield, RecursivelySpeculatable, NoRegionArguments]> {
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
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
  let hasFolder = 1;
}

def SCF_IndexSwitchOp : SCF_ControlOp<"index_switch", [SCF_ImplicitYield]> {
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
  let regions = (region SizedRegion<1>:$defaultRegion, VariadicRegion<SizedRegion<1>>:$caseRegions);
}

def SCF_ExecuteRegionOp : SCF_ControlOp<"execute_region"> {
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
  let regions = (region AnyRegion:$region);
}

#endif
