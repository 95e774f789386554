// Properties. Each is stored as the attribute that MLIR's generic form shows for it.
#ifndef OPSMITH_PROPERTIES_TD
#define OPSMITH_PROPERTIES_TD
include "mlir/IR/CommonAttrConstraints.td"

// One of this class alone has storage that only C++ knows.
class Property<string storageTypeParam = "", string desc = "", string interfaceTypeParam = storageTypeParam>
    : Attr<TruePred, desc> {
  // Whether the fields of `Attr` say how it is stored. If not, a native spec cannot use it.
  bit isStoredAsAttr = 0;
  // What this wraps or holds.
  Property baseProperty = ?;

  // These only mean something to C++.
  string interfaceType = interfaceTypeParam;
  code assignToStorage = "";
  code convertToAttribute = "";
  code convertFromAttribute = "";
  code hashProperty = "";
  code parser = "";
  code optionalParser = "";
  code printer = "";
  code writeToMlirBytecode = "";
  code readFromMlirBytecode = "";
  string storageTypeValueOverride = "";
}
defvar readMlirBytecodeUsingConvertFromAttribute = "";
defvar writeMlirBytecodeWithConvertToAttribute = "";

class StoredProp<Attr attr, string cppType, string desc = ""> : Property<cppType, !if(!empty(desc), attr.summary, desc)> {
  let isStoredAsAttr = 1;
  let predicate = attr.predicate;
  let storageType = attr.storageType;
  let valueType = attr.valueType;
  let defaultValue = attr.defaultValue;
  let baseAttr = attr;
}
class WrappedProp<Attr attr, Property p, string cppType, string desc = ""> : StoredProp<attr, cppType, desc> {
  let isStoredAsAttr = p.isStoredAsAttr;
  let baseProperty = p;
}

// The width of an integer with this name in C++ or in Rust, or 0.
class IntWidthOf<string name> {
  defvar plain = !subst("uint", "int", !subst("::", "", !subst("std::", "", name)));
  int ret = !cond(!eq(plain, "bool") : 1, !or(!eq(plain, "int"), !eq(plain, "unsigned")) : 32,
      true : !foldl(0, [8, 16, 32, 64], found, width,
                    !if(!or(!eq(plain, "int" # width # "_t"), !eq(plain, "i" # width)), width, found)));
}
class IntAttrOfWidth<int width> {
  Attr ret = !cast<Attr>(!cond(!eq(width, 0) : "Any", !eq(width, 1) : "Bool", true : "I" # width) # "Attr");
}
class IntProp<string storageTypeParam, string desc = "">
    : StoredProp<IntAttrOfWidth<IntWidthOf<storageTypeParam>.ret>.ret, storageTypeParam, desc> {
  let isStoredAsAttr = !ne(IntWidthOf<storageTypeParam>.ret, 0);
}
class _cls_BoolProp : IntProp<"bool">;
class _cls_StringProp : StoredProp<StrAttr, "std::string">;
// A flag, which is `unit` if it is set and `false` if it is not.
class _cls_UnitProp : StoredProp<AnyAttrOf<[UnitAttr, BoolAttr], "unit property">, "bool">;
def I32Prop : IntProp<"int32_t">;
def I64Prop : IntProp<"int64_t">;
def BoolProp : _cls_BoolProp;
def StringProp : _cls_StringProp;
def UnitProp : _cls_UnitProp;

class DefaultValuedProp<Property p, string default = "", string storageDefault = "">
    : WrappedProp<p, p, p.interfaceType> {
  let defaultValue = default;
  let storageTypeValueOverride = storageDefault;
}
// The predicate tests the stored attribute, as `IntPositive.predicate` does.
class ConfinedProp<Property p, Pred pred, string newSummary = ""> : WrappedProp<p, p, p.interfaceType, newSummary> {
  let predicate = And<[p.predicate, pred]>;
}
class ConstantProp<Property prop, string val>
    : ConfinedProp<prop, ConstantPred<prop, val>, "constant '" # prop.summary # "': " # val> {
  string value = val;
}

// An array attribute, written as `[a, b]`.
class ArrayProp<Property elem = Property<>, string newSummary = ""> : WrappedProp<
    TypedArrayAttrBase<elem, "array of " # elem.summary>, elem, "ArrayRef<" # elem.interfaceType # ">", newSummary>;
// A dense array, written alike.
class IntArrayProp<Property elem, string newSummary = ""> : ArrayProp<elem, newSummary> {
  defvar width = IntWidthOf<elem.interfaceType>.ret;
  defvar dense = !cast<Attr>("Dense" # !if(!le(width, 1), "Bool", "I" # width) # "ArrayAttr");
  let isStoredAsAttr = !ne(width, 0);
  let summary = !if(!empty(newSummary), dense.summary, newSummary);
  let predicate = And<[dense.predicate] # !if(!isa<ConfinedProp>(elem), [InnerPred<"Each", elem.predicate>], []<Pred>)>;
  let storageType = dense.storageType;
  let valueType = ?;
  let baseAttr = dense;
}
// An array attribute of at most one element, written as `none` or `some<a>`. If the element has no default, and
// `canDelegateParsing` is set, `a` stands alone.
class OptionalProp<Property p, bit canDelegateParsing = 1> : WrappedProp<
    ConfinedAttr<TypedArrayAttrBase<p, "">, [ArrayMaxCount<1>]>, p, "std::optional<" # p.interfaceType # ">",
    "optional " # p.summary> {
  let defaultValue = "std::nullopt";
  bit isBare = !and(canDelegateParsing, !empty(p.defaultValue), !not(!isa<_cls_UnitProp>(p)));
}

// MLIR's older names.
defvar PropertyIsRenamed = "the name now ends in `Prop`";
class IntProperty<string storageTypeParam, string desc = "">
    : IntProp<storageTypeParam, desc>, Deprecated<PropertyIsRenamed>;
def I32Property : IntProperty<"int32_t">;
def I64Property : IntProperty<"int64_t">;
def BoolProperty : _cls_BoolProp, Deprecated<PropertyIsRenamed>;
def StringProperty : _cls_StringProp, Deprecated<PropertyIsRenamed>;
def UnitProperty : _cls_UnitProp, Deprecated<PropertyIsRenamed>;
class DefaultValuedProperty<Property p, string default = "", string storageDefault = "">
    : DefaultValuedProp<p, default, storageDefault>, Deprecated<PropertyIsRenamed>;
class ConfinedProperty<Property p, Pred pred, string newSummary = "">
    : ConfinedProp<p, pred, newSummary>, Deprecated<PropertyIsRenamed>;
class ArrayProperty<Property elem = Property<>, string newSummary = "">
    : ArrayProp<elem, newSummary>, Deprecated<PropertyIsRenamed>;
class IntArrayProperty<Property elem, string newSummary = "">
    : IntArrayProp<elem, newSummary>, Deprecated<PropertyIsRenamed>;
class OptionalProperty<Property p, bit canDelegateParsing = 1>
    : OptionalProp<p, canDelegateParsing>, Deprecated<PropertyIsRenamed>;

// These only mean something to C++.
class _makePropStorage<Property prop, string name> { code ret = prop.interfaceType # " " # name # ";"; }
class _makeStorageWrapperPred<Property wrappedProp> { Pred ret = wrappedProp.predicate; }

#endif
