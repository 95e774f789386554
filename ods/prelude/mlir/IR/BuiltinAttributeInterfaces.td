// The interfaces of builtin attributes, as constraints.
#ifndef OPSMITH_BUILTINATTRIBUTEINTERFACES_TD
#define OPSMITH_BUILTINATTRIBUTEINTERFACES_TD
include "mlir/IR/OpBase.td"

// An `AttrDef` has a type if it has an `AttributeSelfTypeParameter`; listing this as its trait only says so.
def TypedAttrInterface : Attr<ViewPred<"TypedAttr">, "TypedAttr instance", "TypedAttr">, MarkerTrait<"TypedAttr">;
def ElementsAttrInterface : ElementsAttrBase<ElementsAttr.predicate, "ElementsAttr instance">;
def MemRefLayoutAttrInterface
    : Attr<Or<[AffineMapAttr.predicate, AttrKindPred<"StridedLayout">]>, "MemRefLayoutAttrInterface instance">;

#endif
