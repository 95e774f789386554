// The simple properties. Each is stored as the attribute that MLIR's generic form shows for it.
#ifndef OPSMITH_PROPERTIES_TD
#define OPSMITH_PROPERTIES_TD
include "mlir/IR/CommonAttrConstraints.td"

class Property<Attr attr> : WrappedAttr<attr>;
def I32Prop : Property<I32Attr>;
def I64Prop : Property<I64Attr>;
def BoolProp : Property<BoolAttr>;
def StringProp : Property<StrAttr>;
// A flag, which is `unit` if it is set and `false` if it is not.
def UnitProp : Property<AnyAttrOf<[UnitAttr, BoolAttr], "unit property">>;
class DefaultValuedProp<Property prop, string default> : Property<prop> { let defaultValue = default; }
class IntArrayProp<Property element>
    : Property<!cast<Attr>("Dense" # !cast<string>(element.valueType) # "ArrayAttr")>;

#endif
