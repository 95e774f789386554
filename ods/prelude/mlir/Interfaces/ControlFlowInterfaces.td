// Control flow between blocks and between regions.
#ifndef OPSMITH_CONTROLFLOWINTERFACES_TD
#define OPSMITH_CONTROLFLOWINTERFACES_TD
include "mlir/IR/OpBase.td"

def BranchOpInterface : OpInterface<"BranchOpInterface"> {
  let description = "A terminator that passes control, and values, to one of its successors.";
  let methods = [
    InterfaceMethod<"The positions of the operands that become the arguments of the successor at this position.",
      "std::ops::Range<usize>", "getSuccessorOperands", (ins "usize":$successor)>,
    InterfaceMethod<"The successor that is taken when the operands are these constants, if that is known.",
      "Option<Block>", "getSuccessorForOperands", (ins "&[Option<Attr>]":$_constants), "", "None">,
    InterfaceMethod<"Whether a value of the first type may become an argument of the second.",
      "bool", "areTypesCompatible", (ins "Type":$from, "Type":$to), "", "from == to">
  ];
  let verify = "branch::verify(ir, self)";
}

// `ControlFlow` of `opsmith/Regions.td` gives all its methods.
def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface"> {
  let description = "An op that says how control and values flow into, between and out of its regions.";
  let methods = [
    InterfaceMethod<"Where control may go from the start of the op, or from the end of one of its regions.",
      "List<RegionPoint>", "getSuccessorRegions", (ins "RegionPoint":$from)>,
    InterfaceMethod<"Where control may go first when the operands are these constants.",
      "List<RegionPoint>", "getEntrySuccessorRegions", (ins "&[Option<Attr>]":$_constants), "",
      "flow::entry_successors(ir, *self, _constants, self.successor_regions(ir, RegionPoint::Parent))">,
    InterfaceMethod<"The operands that the op hands on when control goes here first.",
      "Values", "getEntrySuccessorOperands", (ins "RegionPoint":$_to), "", "flow::entry_operands(ir, *self)">,
    InterfaceMethod<"The values that receive what is handed on: by default, all results or all region arguments.",
      "Values", "getSuccessorInputs", (ins "RegionPoint":$to), "", "flow::inputs(ir, *self, to)">,
    InterfaceMethod<"Whether a value of the first type may flow into one of the second.",
      "bool", "areTypesCompatible", (ins "Type":$from, "Type":$to), "", "from == to">
  ];
  let verify = "region_branch::verify(ir, self)";
  let verifyWithRegions = 1;
}

def RegionBranchTerminatorOpInterface : OpInterface<"RegionBranchTerminatorOpInterface"> {
  let description = "A terminator that leaves its region and hands on some of its operands.";
  let methods = [
    InterfaceMethod<"The positions of the operands that are handed on when control goes here: by default, all.",
      "std::ops::Range<usize>", "getSuccessorOperands", (ins "RegionPoint":$_to), "", "flow::handed_on(ir, *self)">,
    InterfaceMethod<"Where control may go when the operands are these constants.",
      "List<RegionPoint>", "getSuccessorRegions", (ins "&[Option<Attr>]":$_constants), "",
      "flow::successors_of_terminator(ir, *self, _constants)">
  ];
  let dependentTraits = [Terminator];
}

// A terminator that hands on all its operands, wherever control goes. It has the interface above, with its defaults.
def ReturnLike : NativeOpTrait<"ReturnLike", [Terminator]> {
  // For a spec that takes it for a list, as it is in MLIR.
  list<Trait> traits = [NativeOpTrait<"ReturnLike", [Terminator]>];
}

def SelectLikeOpInterface : OpInterface<"SelectLikeOpInterface"> {
  let description = "An op whose result is one of two values, by a condition.";
  let methods = [
    InterfaceMethod<"What decides.", "Value", "getCondition">,
    InterfaceMethod<"The result where the condition holds.", "Value", "getTrueValue">,
    InterfaceMethod<"The result where it does not.", "Value", "getFalseValue">
  ];
}

def WeightedBranchOpInterface : OpInterface<"WeightedBranchOpInterface"> {
  let description = "A branch that may say how likely its successors are, by default in `branch_weights`.";
  let methods = [
    InterfaceMethod<"How likely each successor is, relative to the others. It is empty if that is not known.",
      "Vec<i32>", "getWeights", (ins), "", "weights::stored(ir, *self, \"branch_weights\")">
  ];
  let verify = "weights::verify_branch(ir, self)";
}

def WeightedRegionBranchOpInterface : OpInterface<"WeightedRegionBranchOpInterface"> {
  let description = "An op that may say how likely its regions are to run, by default in `region_weights`.";
  let methods = [
    InterfaceMethod<"How likely each region is, relative to the others. It is empty if that is not known.",
      "Vec<i32>", "getWeights", (ins), "", "weights::stored(ir, *self, \"region_weights\")">
  ];
  let verify = "weights::verify_regions(ir, self)";
}

#endif
