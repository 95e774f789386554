// Interfaces. Each becomes a Rust trait, and a dynamic view that generic code casts to.
#ifndef OPSMITH_INTERFACES_TD
#define OPSMITH_INTERFACES_TD
include "mlir/IR/AttrTypeBase.td"

// The types are Rust's, as in `(ins "usize":$index)`. Every implementation shares `rust`, if there is one; `default`
// is the body for those that give none of their own.
class InterfaceMethod<string desc, string retTy, string methodName, dag args = (ins), code methodBody = "",
                      code defaultImplementation = ""> {
  string description = desc;
  string name = methodName;
  string returnType = retTy;
  dag arguments = args;
  code body = methodBody;
  code defaultBody = defaultImplementation;
}
class StaticInterfaceMethod<string desc, string retTy, string methodName, dag args = (ins), code methodBody = "",
                            code defaultImplementation = ""> : InterfaceMethod<desc, retTy, methodName, args,
                                methodBody, defaultImplementation>;

class InterfaceTrait<string name> : NativeTrait<name> {
  let cppNamespace = "";
  // Rust items for the Rust trait.
  code extraTraitClassDeclaration = "";
}
// C++ makes a trait of an interface with this. A native spec lists the `OpInterface` itself.
class OpInterfaceTrait<string name, code verifyBody = "", list<Trait> traits = []> : InterfaceTrait<name> {
  let refusal = "declare an `OpInterface`, and list that";
  code verify = verifyBody;
  bit verifyWithRegions = 0;
  list<Trait> dependentTraits = traits;
}

class Interface<string name, list<Trait> baseInterfacesArg = []> : InterfaceTrait<name> {
  // The name of the Rust trait.
  string cppInterfaceName = name;
  string description = "";
  // The interfaces and traits that whatever has this interface gets with it.
  list<Trait> baseInterfaces = baseInterfacesArg;
  list<InterfaceMethod> methods = [];
  // Traits that whatever implements the interface must also have.
  list<Trait> dependentTraits = [];
  // Rust items for the dynamic view, and for both it and the Rust trait.
  code extraClassDeclaration = "";
  code extraSharedClassDeclaration = "";
  // For an interface of MLIR's that is no Rust trait here: the trait that listing it means.
  Trait standsFor = ?;
  // This has no effect, and setting it is warned about.
  code extraClassOf = "";
}

class OpInterface<string name, list<Trait> baseInterfaces = []> : Interface<name, baseInterfaces> {
  // The Rust body of a verifier for every op that has the interface, and whether it runs after the op's regions.
  code verify = "";
  bit verifyWithRegions = 0;
}
class TypeInterface<string name, list<Trait> baseInterfaces = []>
    : Interface<name, baseInterfaces>, Type<?, name # " instance"> {
  let cppType = !if(!empty(cppNamespace), name, cppNamespace # "::" # name);
  let predicate = InterfacePred<cppType>;
}
class AttrInterface<string name, list<Trait> baseInterfaces = []>
    : Interface<name, baseInterfaces>, Attr<?, name # " instance"> {
  let storageType = !if(!empty(cppNamespace), name, cppNamespace # "::" # name);
  let returnType = storageType;
  let predicate = InterfacePred<storageType>;
}
// Only a spec for C++ can declare one.
class DialectInterface<string name, list<Trait> baseInterfaces = []> : Interface<name, baseInterfaces> {
  code verify = "";
  bit verifyWithRegions = 0;
}

// Says that a Rust impl of the interface is written by hand, and which defaults it overrides.
class DeclareInterfaceMethods<list<string> overridenMethods = []> {
  Interface declaredInterface = ?;
  list<string> alwaysOverriddenMethods = overridenMethods;
}
class DeclareOpInterfaceMethods<OpInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>, OpInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let declaredInterface = interface;
  let cppNamespace = interface.cppNamespace;
  let methods = interface.methods;
  let verify = interface.verify;
}
class DeclareTypeInterfaceMethods<TypeInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>, TypeInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let declaredInterface = interface;
  let cppNamespace = interface.cppNamespace;
  let methods = interface.methods;
}
class DeclareAttrInterfaceMethods<AttrInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<overridenMethods>, AttrInterface<interface.cppInterfaceName, interface.baseInterfaces> {
  let declaredInterface = interface;
  let cppNamespace = interface.cppNamespace;
  let methods = interface.methods;
}

#endif
