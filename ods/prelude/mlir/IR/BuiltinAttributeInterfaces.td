// The interfaces of builtin attributes.
#ifndef OPSMITH_BUILTINATTRIBUTEINTERFACES_TD
#define OPSMITH_BUILTINATTRIBUTEINTERFACES_TD
include "mlir/IR/OpBase.td"

// As a constraint it is `pred`, and in a list of traits `meaning`.
class BuiltinAttrInterface<string name, Pred pred, Trait meaning, string view = "::mlir::Attribute">
    : AttrInterface<name> {
  let cppNamespace = "::mlir";
  let storageType = view;
  let predicate = pred;
  let standsFor = meaning;
}

// The type of an `AttrDef` that lists this is its `AttributeSelfTypeParameter`, or else its parameter `type`.
def TypedAttrInterface
    : BuiltinAttrInterface<"TypedAttr", ViewPred<"::mlir::TypedAttr">, MarkerTrait<"TypedAttr">, "::mlir::TypedAttr">;
def ElementsAttrInterface : BuiltinAttrInterface<"ElementsAttr", ElementsAttr.predicate,
    TraitList<[TypedAttrInterface, CppOnlyTrait<"ElementsAttr", "Attribute",
        "only builtin attributes can be an `ElementsAttr`; list `TypedAttrInterface`, and an `AttrInterface` of your own">]>,
    "::mlir::ElementsAttr"> {
  // This only means something to C++.
  code ElementsAttrInterfaceAccessors = "";
}
def MemRefLayoutAttrInterface : BuiltinAttrInterface<"MemRefLayoutAttrInterface",
    Or<[AffineMapAttr.predicate, AttrKindPred<"StridedLayout">, ListedPred<"MemRefLayoutAttrInterface">]>,
    CppOnlyTrait<"MemRefLayoutAttrInterface", "Attribute", "the layout of a memref is an affine map or `strided<...>`">>;

def BlobAttrInterface : AttrInterface<"BlobAttr"> {
  let description = "An attribute that holds bytes.";
  let cppNamespace = "::mlir";
  let methods = [
    InterfaceMethod<"The bytes.", "&[u8]", "getData">
  ];
}

#endif
