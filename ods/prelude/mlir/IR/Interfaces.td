// Interfaces. Each becomes a Rust trait, and a dynamic view that generic code casts to.
#ifndef OPSMITH_INTERFACES_TD
#define OPSMITH_INTERFACES_TD
include "mlir/IR/AttrTypeBase.td"

// The types are Rust's, as in `(ins "usize":$index)`. Every implementation shares `rust`, if there is one; `default`
// is the body for those that give none of their own.
class InterfaceMethod<string desc, string returns, string methodName, dag args = (ins), code rust = "",
                      code default = ""> {
  string description = desc;
  string name = methodName;
  string returnType = returns;
  dag arguments = args;
  code body = rust;
  code defaultBody = default;
}
class StaticInterfaceMethod<string desc, string returns, string name, dag args = (ins), code rust = "",
                            code default = ""> : InterfaceMethod<desc, returns, name, args, rust, default>;

class Interface<string name, list<Trait> bases = []> : Trait {
  // The name of the Rust trait.
  string cppInterfaceName = name;
  string description = "";
  // The interfaces and traits that whatever has this interface gets with it.
  list<Trait> baseInterfaces = bases;
  list<InterfaceMethod> methods = [];
  // Traits that whatever implements the interface must also have.
  list<Trait> dependentTraits = [];
  // Rust items for the dynamic view, for the Rust trait, and for both.
  code extraClassDeclaration = "";
  code extraTraitClassDeclaration = "";
  code extraSharedClassDeclaration = "";
  string cppNamespace = "";
}

class OpInterface<string name, list<Trait> bases = []> : Interface<name, bases> {
  // The Rust body of a verifier for every op that has the interface, and whether it runs after the op's regions.
  code verify = "";
  bit verifyWithRegions = 0;
}
class TypeInterface<string name, list<Trait> bases = []>
    : Interface<name, bases>, Type<InterfacePred<name>, name # " instance", name>;
class AttrInterface<string name, list<Trait> bases = []>
    : Interface<name, bases>, Attr<InterfacePred<name>, name # " instance", name>;

// Says that a Rust impl of the interface is written by hand, and which defaults it overrides.
class DeclareInterfaceMethods<Interface interface, list<string> overridden> {
  Interface declaredInterface = interface;
  list<string> alwaysOverriddenMethods = overridden;
}
class DeclareOpInterfaceMethods<OpInterface interface, list<string> overridden = []>
    : DeclareInterfaceMethods<interface, overridden>, OpInterface<interface.cppInterfaceName>;
class DeclareTypeInterfaceMethods<TypeInterface interface, list<string> overridden = []>
    : DeclareInterfaceMethods<interface, overridden>, TypeInterface<interface.cppInterfaceName>;
class DeclareAttrInterfaceMethods<AttrInterface interface, list<string> overridden = []>
    : DeclareInterfaceMethods<interface, overridden>, AttrInterface<interface.cppInterfaceName>;

#endif
