// Integer enums and bit enums.
#ifndef OPSMITH_ENUMATTR_TD
#define OPSMITH_ENUMATTR_TD
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Properties.td"

// `sym` names the Rust variant, and `keyword` is what the text form writes.
class EnumCase<string sym, int intVal, string strVal, int widthVal> {
  string symbol = sym;
  int value = intVal;
  string str = strVal;
  int width = widthVal;
}
// A case that is also a constraint, for patterns.
class IntEnumAttrCaseBase<I intType, string sym, string strVal, int intVal>
    : EnumCase<sym, intVal, strVal, intType.bitwidth>, SignlessIntegerAttrBase<intType, "case " # strVal> {
  let predicate = ExactlyPred<intVal # " : i" # intType.bitwidth>;
}
class I32EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 32>;
class I32EnumAttrCase<string sym, int val, string str = sym> : IntEnumAttrCaseBase<I32, sym, str, val>;
class I64EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 64>;
class I64EnumAttrCase<string sym, int val, string str = sym> : IntEnumAttrCaseBase<I64, sym, str, val>;

// The value of a bit enum's case is its mask.
class BitEnumCaseBase<string sym, int val, string str, int width> : EnumCase<sym, val, str, width>;
class BitEnumCaseNone<string sym, string str, int width> : BitEnumCaseBase<sym, 0, str, width>;
class BitEnumCaseBit<string sym, int pos, string str, int width>
    : BitEnumCaseBase<sym, !shl(1, !and(pos, 63)), str, width> {
  int position = pos;
}
class BitEnumCaseGroup<string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumCaseBase<sym, !foldl(0, cases, mask, c, !or(mask, c.value)), str, !foldl(0, cases, w, c, c.width)> {
  list<BitEnumCaseBase> members = cases;
}
class BitEnumAttrCaseBase<I intType, string sym, int val, string str = sym>
    : BitEnumCaseBase<sym, val, str, intType.bitwidth>, SignlessIntegerAttrBase<intType, "case " # str> {
  let predicate = ExactlyPred<val # " : i" # intType.bitwidth>;
}
class BitEnumAttrCaseBit<I intType, string sym, int pos, string str = sym>
    : BitEnumAttrCaseBase<intType, sym, !shl(1, !and(pos, 63)), str> {
  int position = pos;
}
class BitEnumAttrCaseGroup<I intType, string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumAttrCaseBase<intType, sym, !foldl(0, cases, mask, c, !or(mask, c.value)), str> {
  list<BitEnumCaseBase> members = cases;
}
class I8BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 8>;
class I8BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 8>;
class I8BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 8>;
class I8BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I8, sym, val, str>;
class I8BitEnumAttrCaseNone<string sym, string str = sym> : I8BitEnumAttrCase<sym, 0, str>;
class I8BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I8, sym, pos, str>;
class I8BitEnumAttrCaseGroup<string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I8, sym, cases, str>;
class I16BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 16>;
class I16BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 16>;
class I16BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 16>;
class I16BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I16, sym, val, str>;
class I16BitEnumAttrCaseNone<string sym, string str = sym> : I16BitEnumAttrCase<sym, 0, str>;
class I16BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I16, sym, pos, str>;
class I16BitEnumAttrCaseGroup<string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I16, sym, cases, str>;
class I32BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 32>;
class I32BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 32>;
class I32BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 32>;
class I32BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I32, sym, val, str>;
class I32BitEnumAttrCaseNone<string sym, string str = sym> : I32BitEnumAttrCase<sym, 0, str>;
class I32BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I32, sym, pos, str>;
class I32BitEnumAttrCaseGroup<string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I32, sym, cases, str>;
class I64BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 64>;
class I64BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 64>;
class I64BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 64>;
class I64BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I64, sym, val, str>;
class I64BitEnumAttrCaseNone<string sym, string str = sym> : I64BitEnumAttrCase<sym, 0, str>;
class I64BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I64, sym, pos, str>;
class I64BitEnumAttrCaseGroup<string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I64, sym, cases, str>;

class EnumInfo<string name, string summaryValue, list<EnumCase> cases, int width> {
  // The name of the Rust type.
  string className = name;
  string summary = summaryValue;
  string description = "";
  list<EnumCase> enumerants = cases;
  int bitwidth = width;
  // Whether the Rust enum is `#[non_exhaustive]`, so that a new case breaks no other crate.
  bit nonExhaustive = 0;

  // These only mean something to C++.
  string cppNamespace = "";
  string cppType = cppNamespace # "::" # name;
  string underlyingType = "";
  string underlyingToSymbolFnName = "";
  string stringToSymbolFnName = "";
  string symbolToStringFnName = "";
  string symbolToStringFnRetType = "";
  string maxEnumValFnName = "";
}

class BitEnumBase<list<BitEnumCaseBase> cases> {
  // The bits of all cases.
  int validBits = !foldl(0, cases, mask, c, !or(mask, c.value));
  // What is printed between two cases: `|` or `,`, with any spaces.
  string separator = "|";
  // Whether a group is printed in place of its members.
  bit printBitEnumPrimaryGroups = 0;
  // This has no effect, and setting it is warned about.
  bit printBitEnumQuoted = 0;
}

// Enums that are stored through `EnumAttr`, or as a parameter.

class IntEnum<string name, string summary, list<EnumCase> cases, int width> : EnumInfo<name,
    !if(!empty(summary), "allowed i" # width # " cases: " # !interleave(!foreach(c, cases, c.value), ", "), summary),
    cases, width>;
class BitEnum<string name, string summary, list<BitEnumCaseBase> cases, int width>
    : EnumInfo<name, summary, cases, width>, BitEnumBase<cases>;
class I32Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 32>;
class I64Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 64>;
class I8BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 8>;
class I16BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 16>;
class I32BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 32>;
class I64BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 64>;

// Enums that are also constraints: an integer attribute that holds one of their values.

class EnumValuePred<string name, list<EnumCase> cases> : TestPred<"Case"> {
  string text = name;
  list<EnumCase> enumerants = cases;
}
class EnumIntegerAttr<I type, string name, string descr, list<EnumCase> cases> : Attr<
    And<[AttrKindPred<"Integer">, InnerPred<"AttrType", type.predicate>, EnumValuePred<name, cases>]>, descr,
    "::mlir::IntegerAttr"> {
  let valueType = type;
}
class EnumAttrInfo<string name, list<EnumCase> cases, SignlessIntegerAttrBase baseClass>
    : EnumInfo<name, baseClass.summary, cases, !cast<I>(baseClass.valueType).bitwidth>,
      Attr<And<[baseClass.predicate, EnumValuePred<name, cases>]>, baseClass.summary, "::mlir::IntegerAttr"> {
  let valueType = baseClass.valueType;
  Attr baseAttrClass = baseClass;
  // Whether the generic form refuses another integer while parsing, rather than while verifying.
  bit genSpecializedAttr = 1;

  // These only mean something to C++.
  let returnType = cppType;
  string specializedAttrClassName = name # "Attr";
  string parameterParser = "";
  string parameterPrinter = "";
}
// The same constraints without an enum.
class IntEnumAttrBase<I intType, list<IntEnumAttrCaseBase> cases, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  let predicate = And<[AttrKindPred<"Integer">, Or<!foreach(c, cases, c.predicate)>]>;
}
class BitEnumAttrBase<I intType, list<BitEnumCaseBase> cases, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  let predicate = And<[AttrKindPred<"Integer">, InnerPred<"AttrType", intType.predicate>,
                       UntestablePred<"declare the enum with `BitEnumAttr`, and use that">]>;
  int validBits = BitEnumBase<cases>.validBits;
}
class IntEnumAttr<I intType, string name, string summary, list<EnumCase> cases>
    : EnumAttrInfo<name, cases, SignlessIntegerAttrBase<intType, !if(!empty(summary),
          "allowed " # intType.summary # " cases: " # !interleave(!foreach(c, cases, c.value), ", "), summary)>>;
class BitEnumAttr<I intType, string name, string summary, list<BitEnumCaseBase> cases>
    : EnumAttrInfo<name, cases, SignlessIntegerAttrBase<intType, summary>>, BitEnumBase<cases> {
  // This only means something to C++.
  string parseSeparatorFn = "";
}
class I32EnumAttr<string name, string summary, list<I32EnumAttrCase> cases> : IntEnumAttr<I32, name, summary, cases>;
class I64EnumAttr<string name, string summary, list<I64EnumAttrCase> cases> : IntEnumAttr<I64, name, summary, cases>;
class I8BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I8, name, summary, cases>;
class I16BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I16, name, summary, cases>;
class I32BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I32, name, summary, cases>;
class I64BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I64, name, summary, cases>;
class DefaultValuedEnumAttr<EnumAttrInfo attr, EnumCase case> : DefaultValuedAttr<attr, case.symbol>;
class ConstantEnumCaseBase<Attr attribute, EnumInfo enumInfo, string case> : ConstantAttr<attribute, case> {
  EnumInfo enum = enumInfo;
}
class ConstantEnumCase<Attr attribute, string case> : ConstantEnumCaseBase<attribute, ?, case>;

class EnumProp<EnumInfo enumInfo> : StoredProp<
    EnumIntegerAttr<I<enumInfo.bitwidth>, enumInfo.className, enumInfo.summary, enumInfo.enumerants>, enumInfo.cppType> {
  EnumInfo enum = enumInfo;
}
// A format writes it as `name<value>`.
class NamedEnumProp<EnumInfo enumInfo, string name> : EnumProp<enumInfo> { string mnemonic = name; }
// Only the integer is read and written; to store `attributeForm`, a native spec makes that the argument.
class EnumPropWithAttrForm<EnumInfo enumInfo, Attr attributeForm> : EnumProp<enumInfo> {
  Attr attrForm = attributeForm;
  bit storeInCustomAttribute = 0;
  let isStoredAsAttr = !not(storeInCustomAttribute);
}
class NamedEnumPropWithAttrForm<EnumInfo enumInfo, string name, Attr attributeForm>
    : EnumPropWithAttrForm<enumInfo, attributeForm> {
  string mnemonic = name;
}

// These only mean something to C++.
class _symbolToValue<EnumInfo enumInfo, string case> { string value = enumInfo.cppType # "::" # case; }
class _bitSymbolsToValue<EnumInfo bitEnum, string case> : _symbolToValue<bitEnum, case>;
class _namedEnumPropFields<string cppType, string mnemonic> {
  string summary = cppType # " after " # mnemonic;
  code parser = "";
  code optionalParser = "";
  code printer = "";
}

class EnumParameter<EnumInfo enumInfo> : AttrParameter<enumInfo.className, "an enum of type " # enumInfo.className> {
  EnumInfo enum = enumInfo;
}

// An attribute of the dialect that holds a value of the enum.
class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo;
  let cppNamespace = enumInfo.cppNamespace;
  let summary = enumInfo.summary;
  let description = enumInfo.description;
  let mnemonic = name;
  let parameters = (ins EnumParameter<enumInfo>:$value);
  let assemblyFormat = "$value";
}

#endif
