// The kinds of trait that ops, types and attributes share.
#ifndef OPSMITH_TRAITS_TD
#define OPSMITH_TRAITS_TD
include "mlir/IR/Constraints.td"

class Trait;
class TraitList<list<Trait> props> : Trait { list<Trait> traits = props; }

// A trait whose meaning opsmith knows by this name. Any other name is refused.
class NativeTrait<string name, string entityType = "Op", code extraClassDeclaration = "",
                  code extraClassDefinition = ""> : Trait {
  string trait = name;
  // If this is not empty, a native spec cannot list the trait, and is told this.
  string refusal = !if(!empty(extraClassDeclaration # extraClassDefinition), "",
                       "to share methods between ops, give them a class that sets `extraClassDeclaration`");

  // These only mean something to C++.
  string cppNamespace = "::mlir::" # entityType # "Trait";
  code extraConcreteClassDeclaration = extraClassDeclaration;
  code extraConcreteClassDefinition = extraClassDefinition;
}
class ParamNativeTrait<string prop, string params, string entityType>
    : NativeTrait<prop # "<" # params # ">::Impl", entityType>;
class CppOnlyTrait<string name, string entityType, string hint> : NativeTrait<name, entityType> { let refusal = hint; }

// A trait that changes what is generated, and that the verifier does not test.
class GenInternalTrait<string prop, string entityType> : Trait {
  string trait = prop;
  string cppNamespace = "::mlir::" # entityType # "Trait";
}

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
