// The simple properties. Each is stored as the attribute that MLIR's generic form shows for it.
#ifndef OPSMITH_PROPERTIES_TD
#define OPSMITH_PROPERTIES_TD
include "mlir/IR/CommonAttrConstraints.td"

class Property<Attr attr> : WrappedAttr<attr>;
def I32Prop : Property<I32Attr>;
def I64Prop : Property<I64Attr>;
def BoolProp : Property<BoolAttr>;
def StringProp : Property<StrAttr>;
def UnitProp : Property<UnitAttr>;
class DefaultValuedProp<Property prop, string default> : Property<prop> { let defaultValue = default; }
class IntArrayProp<Property element>
    : Property<!cast<Attr>("Dense" # !cast<string>(element.valueType) # "ArrayAttr")>;

#endif
