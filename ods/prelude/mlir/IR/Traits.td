// The kinds of trait that ops, types and attributes share.
#ifndef OPSMITH_TRAITS_TD
#define OPSMITH_TRAITS_TD
include "mlir/IR/Constraints.td"

class Trait;
class TraitList<list<Trait> members> : Trait { list<Trait> traits = members; }

// A trait whose meaning opsmith knows by this name. Any other name is refused.
class NativeTrait<string name> : Trait { string trait = name; }

// A trait of the files under `opsmith/`, whose fields declare something about the op.
class DeclaredTrait<string name> : Trait { string trait = name; }

// Holds if the predicate does. The summary follows "failed to verify that".
class PredTrait<string descr, Pred pred> : Trait {
  string summary = descr;
  Pred predicate = pred;
}

// Demands nothing: it is there to be queried by name.
class MarkerTrait<string name, list<Trait> needs = []> : Trait {
  string trait = name;
  list<Trait> dependentTraits = needs;
}

// Can be queried by name, and is verified by the Rust function at this path.
class RustTrait<string name, string function, list<Trait> needs = []> : MarkerTrait<name, needs> {
  string path = function;
}

#endif
