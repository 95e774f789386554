// Passes with every kind of option and anchor, beside the ops that they run on.
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Pass/PassBase.td"

def Kit_Dialect : Dialect { let name = "kit"; }

def Weighed : OpInterface<"Weighed"> {
  let methods = [InterfaceMethod<"", "usize", "weight", (ins), "", "3">];
}

def Kit_BoxOp : Op<Kit_Dialect, "box", [IsolatedFromAbove, GraphRegionNoTerminator, Weighed]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}

def Kit_Level : I32Enum<"Level", "", [
    I32EnumCase<"Remark", 0, "remark">, I32EnumCase<"Warning", 1, "warning">, I32EnumCase<"Error", 2, "error">]>;

def Kit_Say : Pass<"say", "kit::BoxOp"> {
  let summary = "Report a text at each box";
  let dependentDialects = ["kit::KitDialect"];
  let options = [
    Option<"level", "level", "Level", "Level::Warning", [{How serious
                                                         it is}]>,
    Option<"text", "text", "std::string", "\"hello there\"", "What to say">
  ];
}

def WeighIR : InterfacePass<"weigh", "Weighed"> {
  let statistics = [Statistic<"totalWeight", "weight", "The sum of the weights">];
}

def : Pass<"every-option"> {
  let options = [
    Option<"fast", "fast", "bool", "", "">,
    Option<"type", "type", "unsigned", "7", "">,
    Option<"ratio", "ratio", "double", "0.5", "">,
    Option<"label", "label", "String", "", "">,
    ListOption<"names", "names", "String", "">,
    ListOption<"levels", "levels", "Level", "">
  ];
}
