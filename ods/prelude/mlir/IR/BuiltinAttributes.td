// The builtin attributes, as constraints.
#ifndef OPSMITH_BUILTINATTRIBUTES_TD
#define OPSMITH_BUILTINATTRIBUTES_TD
include "mlir/IR/BuiltinAttributeInterfaces.td"

class Builtin_Attr<string kind, string descr> : Attr<AttrKindPred<kind>, descr, kind # "Attr">;
def Builtin_AffineMapAttr : Builtin_Attr<"AffineMap", "An Attribute containing an AffineMap object">;
def Builtin_ArrayAttr : Builtin_Attr<"Array", "A collection of other Attribute values">;
def Builtin_DenseArray : Builtin_Attr<"DenseArray", "A dense array of integer or floating point elements.">;
def Builtin_DictionaryAttr : Builtin_Attr<"Dictionary", "An dictionary of named Attribute values">;
def Builtin_FloatAttr : Builtin_Attr<"Float", "An Attribute containing a floating-point value">;
def Builtin_IntegerAttr : Builtin_Attr<"Integer", "An Attribute containing a integer value">;
def Builtin_IntegerSetAttr : Builtin_Attr<"IntegerSet", "An Attribute containing an IntegerSet object">;
def Builtin_OpaqueAttr : Builtin_Attr<"Opaque", "An opaque representation of another Attribute">;
def Builtin_StringAttr : Builtin_Attr<"String", "An Attribute containing a string">;
def Builtin_SymbolRefAttr : Builtin_Attr<"SymbolRef", "An Attribute containing a symbolic reference to an Operation">;
def Builtin_TypeAttr : Builtin_Attr<"Type", "An Attribute containing a Type">;
def Builtin_UnitAttr : Builtin_Attr<"Unit", "An Attribute value of `unit` type">;
def StridedLayoutAttr : Builtin_Attr<"StridedLayout", "An Attribute representing a strided layout of a shaped type">;
def Builtin_DenseIntOrFPElementsAttr : DenseElementsAttrOf<
    Or<[AnyInteger.predicate, Index.predicate, AnyFloat.predicate, AnyComplex.predicate]>, TruePred,
    "An Attribute containing a dense multi-dimensional array of integer or floating-point values", "DenseElementsAttr">;

#endif
