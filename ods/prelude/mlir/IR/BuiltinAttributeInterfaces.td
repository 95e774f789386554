// The interfaces of builtin attributes, as constraints.
#ifndef OPSMITH_BUILTINATTRIBUTEINTERFACES_TD
#define OPSMITH_BUILTINATTRIBUTEINTERFACES_TD
include "mlir/IR/OpBase.td"

// The type of an `AttrDef` that lists this is its `AttributeSelfTypeParameter`, or else its parameter `type`.
def TypedAttrInterface : Attr<ViewPred<"TypedAttr">, "TypedAttr instance", "TypedAttr">, MarkerTrait<"TypedAttr">;
def ElementsAttrInterface : ElementsAttrBase<ElementsAttr.predicate, "ElementsAttr instance">;
def MemRefLayoutAttrInterface
    : Attr<Or<[AffineMapAttr.predicate, AttrKindPred<"StridedLayout">]>, "MemRefLayoutAttrInterface instance">;

#endif
