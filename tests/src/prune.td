include "mlir/Pass/PassBase.td"

def Prune : Pass<"prune-modules", "builtin.module"> {
  let summary = "Erase the nested modules that hold too few ops";
  let options = [
    Option<"minOps", "min-ops", "usize", "1", "How many ops a module needs to stay">,
    ListOption<"keep", "keep", "String", "The names of modules that always stay">
  ];
  let statistics = [Statistic<"erased", "num-erased", "Modules that were erased">];
}
