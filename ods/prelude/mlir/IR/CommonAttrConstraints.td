// Constraints on attributes. The summaries are MLIR's, since messages print them.
#ifndef OPSMITH_COMMONATTRCONSTRAINTS_TD
#define OPSMITH_COMMONATTRCONSTRAINTS_TD
include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred condition, string summary = "", string view = "::mlir::Attribute"> : AttrConstraint<condition, summary> {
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
class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary> {
  Dialect dialect = d;
  let cppNamespace = d.cppNamespace;
}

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
class AnyAttrOf<list<Attr> allowedAttrs, string summary = "", string cppType = "::mlir::Attribute",
                string fromStorage = "$_self"> : Attr<Or<!foreach(a, allowedAttrs, a.predicate)>,
    !if(!empty(summary), !interleave(!foreach(a, allowedAttrs, a.summary), " or "), summary)> {
  list<Attr> allowedAttributes = allowedAttrs;
  let returnType = cppType;
  let convertFromStorage = fromStorage;
}

// A method of the op that computes a value: its Rust type and its body. It is a field of the op, not an argument.
class DerivedAttr<code ret, code b, code convert = ""> : Attr<TruePred, "derived attribute"> {
  let returnType = ret;
  code body = b;
  let convertFromStorage = convert;
}
class DerivedTypeAttr<code body> : DerivedAttr<"Type", body>;

// Numbers.

// `attrKind` is the name of a builtin view, such as "IntegerAttr".
class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr>
    : Attr<And<[ViewPred<"::mlir::" # attrKind>, condition]>, descr, "::mlir::" # attrKind> {
  let valueType = attrValType;
}
class NumberAttrBase<string kind, Type type, string descr>
    : TypedAttrBase<type, kind # "Attr", InnerPred<"AttrType", type.predicate>, descr>;
class AnyIntegerAttrBase<AnyI attrValType, string descr> : NumberAttrBase<"Integer", attrValType, descr>;
class SignlessIntegerAttrBase<I attrValType, string descr> : NumberAttrBase<"Integer", attrValType, descr>;
class SignedIntegerAttrBase<SI attrValType, string descr> : NumberAttrBase<"Integer", attrValType, descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr> : NumberAttrBase<"Integer", attrValType, descr>;
class FloatAttrBase<F attrValType, string descr> : NumberAttrBase<"Float", attrValType, descr>;
// Accessors return the Rust integer of the type, whatever `retType` is.
class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr>
    : SignlessIntegerAttrBase<attrValType, descr> { let returnType = retType; }
class TypedSignedIntegerAttrBase<SI attrValType, string retType, string descr>
    : SignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }
class TypedUnsignedIntegerAttrBase<UI attrValType, string retType, string descr>
    : UnsignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }

foreach width = [1, 8, 16, 32, 64] in {
  defvar unsigned = !if(!eq(width, 1), "bool", "uint" # width # "_t");
  defvar signed = !if(!eq(width, 1), "bool", "int" # width # "_t");
  def AnyI # width # Attr : AnyIntegerAttrBase<!cast<AnyI>("AnyI" # width), width # "-bit integer attribute">;
  def I # width # Attr
      : TypedSignlessIntegerAttrBase<!cast<I>("I" # width), unsigned, width # "-bit signless integer attribute">;
  def SI # width # Attr
      : TypedSignedIntegerAttrBase<!cast<SI>("SI" # width), signed, width # "-bit signed integer attribute">;
  def UI # width # Attr
      : TypedUnsignedIntegerAttrBase<!cast<UI>("UI" # width), unsigned, width # "-bit unsigned integer attribute">;
}
def IndexAttr : NumberAttrBase<"Integer", Index, "index attribute">;
def F32Attr : FloatAttrBase<F32, "32-bit float attribute">;
def F64Attr : FloatAttrBase<F64, "64-bit float attribute">;
def APIntAttr : Attr<AttrKindPred<"Integer">, "arbitrary integer attribute", "::mlir::IntegerAttr">;
def BoolAttr : NumberAttrBase<"Integer", I1, "bool attribute"> { let storageType = "::mlir::BoolAttr"; }

// Other builtin kinds.

class UntypedAttrBase<Pred condition, string descr, string view> : Attr<condition, descr, view> {
  let valueType = NoneType;
}
class AttrOfKind<string kind, string descr> : UntypedAttrBase<AttrKindPred<kind>, descr, "::mlir::" # kind # "Attr">;

def UnitAttr : AttrOfKind<"Unit", "unit attribute"> { let isOptional = 1; }
class DictionaryAttrBase<Pred condition, string summary>
    : UntypedAttrBase<And<[AttrKindPred<"Dictionary">, condition]>, summary, "::mlir::DictionaryAttr">;
def DictionaryAttr : DictionaryAttrBase<TruePred, "dictionary of named attribute values">;
def AffineMapAttr : AttrOfKind<"AffineMap", "AffineMap attribute">;
def IntegerSetAttr : AttrOfKind<"IntegerSet", "IntegerSet attribute">;
def SymbolRefAttr : AttrOfKind<"SymbolRef", "symbol reference attribute">;
def FlatSymbolRefAttr : AttrOfKind<"FlatSymbolRef", "flat symbol reference attribute">;
def LocationAttr : Attr<AttrKindPred<"Location">, "location attribute", "::mlir::LocationAttr">;

def StrAttrPred : AttrKindPred<"String">;
class StringBasedAttr<Pred condition, string descr> : UntypedAttrBase<condition, descr, "::mlir::StringAttr">;
def StrAttr : StringBasedAttr<StrAttrPred, "string attribute">;
def SymbolNameAttr : StringBasedAttr<StrAttrPred, "string attribute">;
class TypedStrAttr<Type ty>
    : StringBasedAttr<And<[StrAttrPred, InnerPred<"AttrType", ty.predicate>]>, "string attribute of " # ty.summary> {
  let valueType = ty;
}

// `view` is the kind of the type that it holds, such as "FunctionType".
class TypeAttrBase<string retType, string summary, Pred typePred = TruePred>
    : UntypedAttrBase<InnerPred<"HeldType", And<[ViewPred<retType>, typePred]>>, summary, "::mlir::TypeAttr"> {
  let returnType = retType;
}
def TypeAttr : AttrOfKind<"Type", "any type attribute">;
class TypeAttrOf<Type ty> : TypeAttrBase<ty.cppType, "type attribute of " # ty.summary, ty.predicate>;

// Arrays.

class ArrayAttrBase<Pred condition, string summary> : UntypedAttrBase<condition, summary, "::mlir::ArrayAttr">;
def ArrayAttr : ArrayAttrBase<AttrKindPred<"Array">, "array attribute">;
class TypedArrayAttrBase<Attr element, string summary>
    : ArrayAttrBase<And<[ArrayAttr.predicate, InnerPred<"Each", element.predicate>]>, summary> {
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

// Elements.

class ElementsAttrBase<Pred condition, string summary> : Attr<condition, summary, "::mlir::ElementsAttr">;

class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : ElementsAttrBase<ViewPred<"::mlir::" # denseAttrName>, summaryName # " dense array attribute"> {
  let storageType = "::mlir::" # denseAttrName;
  let returnType = "::llvm::ArrayRef<" # cppType # ">";
}
def DenseBoolArrayAttr : DenseArrayAttrBase<"DenseBoolArrayAttr", "bool", "i1">;
foreach width = [8, 16, 32, 64] in
  def DenseI # width # ArrayAttr : DenseArrayAttrBase<"DenseI" # width # "ArrayAttr", "int" # width # "_t", "i" # width>;
def DenseF32ArrayAttr : DenseArrayAttrBase<"DenseF32ArrayAttr", "float", "f32">;
def DenseF64ArrayAttr : DenseArrayAttrBase<"DenseF64ArrayAttr", "double", "f64">;

class IntElementsAttrBase<Pred condition, string summary>
    : ElementsAttrBase<And<[ViewPred<"::mlir::DenseIntElementsAttr">, condition]>, summary> {
  let storageType = "::mlir::DenseIntElementsAttr";
}
def ElementsAttr : ElementsAttrBase<
    Or<[AttrKindPred<"DenseElements">, AttrKindPred<"SparseElements">, AttrKindPred<"DenseResource">,
        ListedPred<"ElementsAttr">]>,
    "constant vector/tensor attribute">;
class DenseElementsPred<Pred element, Pred shape>
    : And<[AttrKindPred<"DenseElements">, InnerPred<"AttrType", And<[shape, InnerPred<"Element", element>]>>]>;
class DenseElementsAttrOf<Pred element, Pred shape, string descr, string view>
    : ElementsAttrBase<DenseElementsPred<element, shape>, descr> {
  let storageType = view;
}
class IntElementsAttrWith<Pred element, string descr, Pred shape = TruePred> : IntElementsAttrBase<TruePred, descr> {
  let predicate = DenseElementsPred<element, shape>;
}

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
    width # "-bit float elements attribute", "::mlir::DenseElementsAttr">;
def F64ElementsAttr : FloatElementsAttr<64>;
class RankedFloatElementsAttr<int width, list<int> dims> : DenseElementsAttrOf<ExactlyPred<"f" # width>,
    HasExactShapePred<dims>, width # "-bit float elements attribute of shape [" # !interleave(dims, ", ") # "]",
    "::mlir::DenseFPElementsAttr">;
class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;
def StringElementsAttr : DenseElementsAttrOf<
    Neg<Or<[AnyInteger.predicate, Index.predicate, AnyFloat.predicate, AnyComplex.predicate]>>, TruePred,
    "string elements attribute", "::mlir::DenseElementsAttr">;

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
class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType>
    : DenseArrayWhere<arrayType, InnerPred<"Each", And<[IntNonNegative.predicate, IntNEQValue<0>.predicate]>>,
                      "whose value is positive">;
class DenseArrayNonNegative<DenseArrayAttrBase arrayType>
    : DenseArrayWhere<arrayType, InnerPred<"Each", IntNonNegative.predicate>, "whose value is non-negative">;
class DenseArraySorted<DenseArrayAttrBase arrayType>
    : DenseArrayWhere<arrayType, TestPred<"Sorted">, "should be in non-decreasing order">;
class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType>
    : DenseArrayWhere<arrayType, TestPred<"StrictlySorted">, "should be in increasing order">;

class IntArrayNthElem<int index, int min, int max, string descr>
    : AttrConstraint<NthPred<index, RangePred<"Value", min, max>>, "whose " # index # "-th element must be " # descr>;
class IntArrayNthElemEq<int index, int value> : IntArrayNthElem<index, value, value, !cast<string>(value)>;
class IntArrayNthElemMinValue<int index, int min> : IntArrayNthElem<index, min, ?, "at least " # min>;
class IntArrayNthElemMaxValue<int index, int max> : IntArrayNthElem<index, ?, max, "at most " # max>;
class IntArrayNthElemInRange<int index, int min, int max>
    : IntArrayNthElem<index, min, max, "at least " # min # " and at most " # max>;

// For patterns: the optional attribute is absent.
def IsNullAttr : AttrConstraint<TestPred<"Absent">, "empty attribute (for optional attributes)">;

#endif
