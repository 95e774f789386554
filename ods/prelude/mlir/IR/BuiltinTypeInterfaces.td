// The interfaces of builtin types.
#ifndef OPSMITH_BUILTINTYPEINTERFACES_TD
#define OPSMITH_BUILTINTYPEINTERFACES_TD
include "mlir/IR/OpBase.td"

// As a constraint it is `pred`, and in a list of traits `meaning`.
class BuiltinTypeInterface<string name, Pred pred, Trait meaning, string view = "::mlir::Type"> : TypeInterface<name> {
  let cppNamespace = "::mlir";
  let cppType = view;
  let predicate = pred;
  let standsFor = meaning;
}
class BuiltinOnlyTrait<string name>
    : CppOnlyTrait<name, "Type", "only builtin types can be a `" # name # "`; declare a `TypeInterface` of your own">;

// A `TypeDef` that lists one of these may be the element type of a vector, or of a memref.
def VectorElementTypeInterface : BuiltinTypeInterface<"VectorElementTypeInterface",
    Or<[AnyInteger.predicate, Index.predicate, AnyFloat.predicate, InterfacePred<"::mlir::VectorElementTypeInterface">]>,
    MarkerTrait<"VectorElementTypeInterface">>;
def MemRefElementTypeInterface : BuiltinTypeInterface<"MemRefElementTypeInterface",
    InterfacePred<"::mlir::MemRefElementTypeInterface">, MarkerTrait<"MemRefElementTypeInterface">>;

def ShapedTypeInterface
    : BuiltinTypeInterface<"ShapedType", IsShapedTypePred, BuiltinOnlyTrait<"ShapedType">, "::mlir::ShapedType">;
def FloatTypeInterface
    : BuiltinTypeInterface<"FloatType", AnyFloat.predicate, BuiltinOnlyTrait<"FloatType">, "::mlir::FloatType">;

// As a constraint it also allows memrefs, which have no Rust impl of it.
def PtrLikeTypeInterface : TypeInterface<"PtrLikeTypeInterface"> {
  let description = "A type whose values point into a memory space.";
  let cppNamespace = "::mlir";
  let methods = [
    InterfaceMethod<"The memory space, unless it is the default one.", "Option<Attr>", "getMemorySpace">,
    InterfaceMethod<"What is pointed at, if the type says.", "Option<Type>", "getElementType">,
    InterfaceMethod<"Whether a value holds more than an address.", "bool", "hasPtrMetadata">,
    InterfaceMethod<"A like type in another memory space and, if one is given, with another element type.",
      "Option<Type>", "clonePtrWith", (ins "Option<Attr>":$memory_space, "Option<Type>":$element_type)>
  ];
  let cppType = "::mlir::Type";
  let predicate = Or<[IsBaseMemRefTypePred, InterfacePred<"::mlir::PtrLikeTypeInterface">]>;
}

#endif
