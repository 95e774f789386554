// Constraints on attributes. The summaries are MLIR's, since messages print them.
#ifndef OPSMITH_COMMONATTRCONSTRAINTS_TD
#define OPSMITH_COMMONATTRCONSTRAINTS_TD
include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred condition, string descr = "", string view = "Attribute"> : AttrConstraint<condition, descr> {
  // The most precise kind that every such attribute has. With the predicate, it decides what accessors return.
  string storageType = view;
  // The attribute's type. If that is always the same, the custom form leaves it out.
  Type valueType = ?;
  string defaultValue = "";
  bit isOptional = 0;
  // What this wraps, as `OptionalAttr` does.
  Attr baseAttr = ?;
  string description = "";

  // These only mean something to C++.
  string returnType = "";
  string convertFromStorage = "";
  string constBuilderCall = "";
  string cppNamespace = "";
}
class DialectAttr<Dialect d, Pred condition, string descr = ""> : Attr<condition, descr> { Dialect dialect = d; }

class WrappedAttr<Attr attr> : Attr<attr.predicate, attr.summary, attr.storageType> {
  let valueType = attr.valueType;
  let defaultValue = attr.defaultValue;
  let isOptional = attr.isOptional;
  let baseAttr = attr;
}
class OptionalAttr<Attr attr> : WrappedAttr<attr> { let isOptional = 1; let defaultValue = ""; }
// An op that is made without the attribute gets the default.
class DefaultValuedAttr<Attr attr, string val> : WrappedAttr<attr> { let defaultValue = val; let isOptional = 0; }
// The attribute may be absent, and then stands for the default.
class DefaultValuedOptionalAttr<Attr attr, string val> : OptionalAttr<attr> { let defaultValue = val; }
class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, "\"" # val # "\"">;
class DefaultValuedOptionalStrAttr<Attr attr, string val> : DefaultValuedOptionalAttr<attr, "\"" # val # "\"">;
class ConfinedAttr<Attr attr, list<AttrConstraint> constraints> : WrappedAttr<attr> {
  let predicate = And<[attr.predicate] # !foreach(c, constraints, c.predicate)>;
  let summary = !interleave([attr.summary] # !foreach(c, constraints, c.summary), " ");
  list<AttrConstraint> attrConstraints = constraints;
}

def AnyAttr : Attr<TruePred, "any attribute">;
class AnyAttrOf<list<Attr> attrs, string descr = ""> : Attr<Or<!foreach(a, attrs, a.predicate)>,
    !if(!empty(descr), !interleave(!foreach(a, attrs, a.summary), " or "), descr)> {
  list<Attr> allowedAttributes = attrs;
}

// A method of the op that computes a value: its Rust type and its body. It is a field of the op, not an argument.
class DerivedAttr<code rustType, code rust> : Attr<TruePred, "derived attribute"> {
  let returnType = rustType;
  code body = rust;
}
class DerivedTypeAttr<code rust> : DerivedAttr<"Type", rust>;

// Numbers.

class NumberAttrBase<string kind, Type type, string descr>
    : Attr<And<[AttrKindPred<kind>, InnerPred<"AttrType", type.predicate>]>, descr, kind # "Attr"> {
  let valueType = type;
}
class AnyIntegerAttrBase<AnyI type, string descr> : NumberAttrBase<"Integer", type, descr>;
class SignlessIntegerAttrBase<I type, string descr> : NumberAttrBase<"Integer", type, descr>;
class SignedIntegerAttrBase<SI type, string descr> : NumberAttrBase<"Integer", type, descr>;
class UnsignedIntegerAttrBase<UI type, string descr> : NumberAttrBase<"Integer", type, descr>;
class FloatAttrBase<F type, string descr> : NumberAttrBase<"Float", type, descr>;

foreach type = [I1, I8, I16, I32, I64] in
  def !cast<string>(type) # Attr : SignlessIntegerAttrBase<type, type.summary # " attribute">;
foreach type = [Index, AnyI1, AnyI8, AnyI16, AnyI32, AnyI64, SI1, SI8, SI16, SI32, SI64, UI1, UI8, UI16, UI32, UI64] in
  def !cast<string>(type) # Attr : NumberAttrBase<"Integer", type, type.summary # " attribute">;
def F32Attr : FloatAttrBase<F32, "32-bit float attribute">;
def F64Attr : FloatAttrBase<F64, "64-bit float attribute">;
def APIntAttr : Attr<AttrKindPred<"Integer">, "arbitrary integer attribute", "IntegerAttr">;
def BoolAttr : NumberAttrBase<"Integer", I1, "bool attribute"> { let storageType = "BoolAttr"; }

// Other builtin kinds.

class UntypedAttrBase<Pred condition, string descr, string view> : Attr<condition, descr, view> {
  let valueType = NoneType;
}
class AttrOfKind<string kind, string descr> : UntypedAttrBase<AttrKindPred<kind>, descr, kind # "Attr">;

def UnitAttr : AttrOfKind<"Unit", "unit attribute"> { let isOptional = 1; }
def DictionaryAttr : AttrOfKind<"Dictionary", "dictionary of named attribute values">;
def AffineMapAttr : AttrOfKind<"AffineMap", "AffineMap attribute">;
def IntegerSetAttr : AttrOfKind<"IntegerSet", "IntegerSet attribute">;
def SymbolRefAttr : AttrOfKind<"SymbolRef", "symbol reference attribute">;
def FlatSymbolRefAttr : AttrOfKind<"FlatSymbolRef", "flat symbol reference attribute">;
def LocationAttr : Attr<AttrKindPred<"Location">, "location attribute", "LocationAttr">;

def StrAttrPred : AttrKindPred<"String">;
class StringBasedAttr<Pred condition, string descr> : UntypedAttrBase<condition, descr, "StringAttr">;
def StrAttr : StringBasedAttr<StrAttrPred, "string attribute">;
def SymbolNameAttr : StringBasedAttr<StrAttrPred, "string attribute">;
class TypedStrAttr<Type type>
    : StringBasedAttr<And<[StrAttrPred, InnerPred<"AttrType", type.predicate>]>, "string attribute of " # type.summary> {
  let valueType = type;
}

// `view` is the kind of the type that it holds, such as "FunctionType".
class TypeAttrBase<string view, string descr, Pred typePred = TruePred>
    : UntypedAttrBase<InnerPred<"HeldType", And<[ViewPred<view>, typePred]>>, descr, "TypeAttr"> {
  let returnType = view;
}
def TypeAttr : AttrOfKind<"Type", "any type attribute">;
class TypeAttrOf<Type type> : TypeAttrBase<type.cppType, "type attribute of " # type.summary, type.predicate>;

// Arrays.

class ArrayAttrBase<Pred condition, string descr> : UntypedAttrBase<condition, descr, "ArrayAttr">;
def ArrayAttr : ArrayAttrBase<AttrKindPred<"Array">, "array attribute">;
class TypedArrayAttrBase<Attr element, string descr>
    : ArrayAttrBase<And<[ArrayAttr.predicate, InnerPred<"Each", element.predicate>]>, descr> {
  Attr elementAttr = element;
}
def AffineMapArrayAttr : TypedArrayAttrBase<AffineMapAttr, "AffineMap array attribute">;
def BoolArrayAttr : TypedArrayAttrBase<BoolAttr, "1-bit boolean array attribute">;
def I32ArrayAttr : TypedArrayAttrBase<I32Attr, "32-bit integer array attribute">;
def I64ArrayAttr : TypedArrayAttrBase<I64Attr, "64-bit integer array attribute">;
def I64SmallVectorArrayAttr : TypedArrayAttrBase<I64Attr, "64-bit integer array attribute">;
def F32ArrayAttr : TypedArrayAttrBase<F32Attr, "32-bit float array attribute">;
def F64ArrayAttr : TypedArrayAttrBase<F64Attr, "64-bit float array attribute">;
def StrArrayAttr : TypedArrayAttrBase<StrAttr, "string array attribute">;
def TypeArrayAttr : TypedArrayAttrBase<TypeAttr, "type array attribute">;
def LocationArrayAttr : TypedArrayAttrBase<LocationAttr, "location array attribute">;
def IndexListArrayAttr : TypedArrayAttrBase<I64ArrayAttr, "Array of 64-bit integer array attributes">;
def DictArrayAttr : TypedArrayAttrBase<DictionaryAttr, "Array of dictionary attributes">;
def SymbolRefArrayAttr : TypedArrayAttrBase<SymbolRefAttr, "symbol ref array attribute">;
def FlatSymbolRefArrayAttr : TypedArrayAttrBase<FlatSymbolRefAttr, "flat symbol ref array attribute">;

class DenseArrayAttrBase<string view, string element>
    : Attr<And<[AttrKindPred<"DenseArray">, InnerPred<"AttrType", ExactlyPred<element>>]>,
           element # " dense array attribute", view>;
def DenseBoolArrayAttr : DenseArrayAttrBase<"DenseBoolArrayAttr", "i1">;
foreach element = ["I8", "I16", "I32", "I64", "F32", "F64"] in
  def Dense # element # ArrayAttr : DenseArrayAttrBase<"Dense" # element # "ArrayAttr", !tolower(element)>;

// Elements.

class ElementsAttrBase<Pred condition, string descr> : Attr<condition, descr, "ElementsAttr">;
def ElementsAttr : ElementsAttrBase<
    Or<!foreach(kind, ["DenseElements", "SparseElements", "DenseResource"], AttrKindPred<kind>)>,
    "constant vector/tensor attribute">;
class DenseElementsAttrOf<Pred element, Pred shape, string descr, string view> : Attr<
    And<[AttrKindPred<"DenseElements">, InnerPred<"AttrType", And<[shape, InnerPred<"Element", element>]>>]>, descr, view>;
class IntElementsAttrWith<Pred element, string descr, Pred shape = TruePred>
    : DenseElementsAttrOf<element, shape, descr, "DenseIntElementsAttr">;

def AnyIntElementsAttr : IntElementsAttrWith<Or<[AnyInteger.predicate, Index.predicate]>, "integer elements attribute">;
def IndexElementsAttr : IntElementsAttrWith<Index.predicate, "index elements attribute">;
class IntElementsAttrOf<int width>
    : IntElementsAttrWith<AnyI<width>.predicate, width # "-bit integer elements attribute">;
def AnyI32ElementsAttr : IntElementsAttrOf<32>;
def AnyI64ElementsAttr : IntElementsAttrOf<64>;
class SignlessIntElementsAttr<int width>
    : IntElementsAttrWith<ExactlyPred<"i" # width>, width # "-bit signless integer elements attribute">;
def I32ElementsAttr : SignlessIntElementsAttr<32>;
def I64ElementsAttr : SignlessIntElementsAttr<64>;
class RankedSignlessIntElementsAttr<int width, list<int> dims> : IntElementsAttrWith<ExactlyPred<"i" # width>,
    width # "-bit signless int elements attribute of shape [" # !interleave(dims, ", ") # "]", HasExactShapePred<dims>>;
class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;
class FloatElementsAttr<int width> : DenseElementsAttrOf<ExactlyPred<"f" # width>, TruePred,
    width # "-bit float elements attribute", "DenseElementsAttr">;
def F64ElementsAttr : FloatElementsAttr<64>;
class RankedFloatElementsAttr<int width, list<int> dims> : DenseElementsAttrOf<ExactlyPred<"f" # width>,
    HasExactShapePred<dims>, width # "-bit float elements attribute of shape [" # !interleave(dims, ", ") # "]",
    "DenseFPElementsAttr">;
class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;
def StringElementsAttr : DenseElementsAttrOf<
    Neg<Or<[AnyInteger.predicate, Index.predicate, AnyFloat.predicate, AnyComplex.predicate]>>, TruePred,
    "string elements attribute", "DenseElementsAttr">;

// Constants. The value is written as a default is.

class ConstantPred<Attr attribute, string val> : TestPred<"Constant"> { Attr attr = attribute; string value = val; }
class ConstantAttr<Attr attribute, string val>
    : AttrConstraint<ConstantPred<attribute, val>, "constant attribute " # val> {
  Attr attr = attribute;
  string value = val;
}
class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, "\"" # val # "\"">;
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;

// What `ConfinedAttr` takes.

class AllAttrOf<list<AttrConstraint> constraints> : AttrConstraint<
    And<!foreach(c, constraints, c.predicate)>, !interleave(!foreach(c, constraints, c.summary), " and ")>;
class IntMinValue<int n> : AttrConstraint<RangePred<"Value", n, ?>, "whose minimum value is " # n>;
class IntMaxValue<int n> : AttrConstraint<RangePred<"Value", ?, n>, "whose maximum value is " # n>;
class IntNEQValue<int n> : AttrConstraint<Neg<RangePred<"Value", n, n>>, "whose value is not " # n>;
class IntIsOneOf<list<int> values>
    : AttrConstraint<OneOfPred<"Value", values>, "whose value is one of {" # !interleave(values, ", ") # "}">;
def IntNonNegative : AttrConstraint<RangePred<"Value", 0, ?>, "whose value is non-negative">;
def IntPositive : AttrConstraint<RangePred<"Value", 1, ?>, "whose value is positive">;
def IntPowerOf2 : AttrConstraint<TestPred<"PowerOfTwo">, "whose value is a power of two > 0">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;

class ArrayCount<int n> : AttrConstraint<RangePred<"Len", n, n>, "with exactly " # n # " elements">;
class ArrayMinCount<int n> : AttrConstraint<RangePred<"Len", n, ?>, "with at least " # n # " elements">;
class ArrayMaxCount<int n> : AttrConstraint<RangePred<"Len", ?, n>, "with at most " # n # " elements">;
class DenseArrayCount<int n> : ArrayCount<n>;
class DenseArrayMinCt<int n> : ArrayMinCount<n>;
class DenseArrayMaxCt<int n> : ArrayMaxCount<n>;
class DenseArrayWhere<DenseArrayAttrBase array, Pred pred, string descr>
    : AttrConstraint<And<[array.predicate, pred]>, descr>;
class DenseArrayStrictlyPositive<DenseArrayAttrBase array>
    : DenseArrayWhere<array, InnerPred<"Each", And<[IntNonNegative.predicate, IntNEQValue<0>.predicate]>>,
                      "whose value is positive">;
class DenseArrayNonNegative<DenseArrayAttrBase array>
    : DenseArrayWhere<array, InnerPred<"Each", IntNonNegative.predicate>, "whose value is non-negative">;
class DenseArraySorted<DenseArrayAttrBase array>
    : DenseArrayWhere<array, TestPred<"Sorted">, "should be in non-decreasing order">;
class DenseArrayStrictlySorted<DenseArrayAttrBase array>
    : DenseArrayWhere<array, TestPred<"StrictlySorted">, "should be in increasing order">;

class IntArrayNthElem<int index, int min, int max, string descr>
    : AttrConstraint<NthPred<index, RangePred<"Value", min, max>>, "whose " # index # "-th element must be " # descr>;
class IntArrayNthElemEq<int index, int value> : IntArrayNthElem<index, value, value, !cast<string>(value)>;
class IntArrayNthElemMinValue<int index, int min> : IntArrayNthElem<index, min, ?, "at least " # min>;
class IntArrayNthElemMaxValue<int index, int max> : IntArrayNthElem<index, ?, max, "at most " # max>;
class IntArrayNthElemInRange<int index, int min, int max>
    : IntArrayNthElem<index, min, max, "at least " # min # " and at most " # max>;

#endif
