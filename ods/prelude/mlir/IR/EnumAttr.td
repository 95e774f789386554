// Integer enums and bit enums.
#ifndef OPSMITH_ENUMATTR_TD
#define OPSMITH_ENUMATTR_TD
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Properties.td"

// `sym` names the Rust variant, and `keyword` is what the text form writes.
class EnumCase<string sym, int val, string keyword, int size> {
  string symbol = sym;
  int value = val;
  string str = keyword;
  int width = size;
}
// A case that is also a constraint, for patterns.
class IntEnumAttrCaseBase<I type, string sym, string keyword, int val> : EnumCase<sym, val, keyword, type.bitwidth>,
    Attr<ExactlyPred<val # " : i" # type.bitwidth>, "case " # keyword, "IntegerAttr"> {
  let valueType = type;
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
class I8BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 8>;
class I8BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 8>;
class I8BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 8>;
class I8BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 8>;
class I8BitEnumAttrCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 8>;
class I8BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 8>;
class I8BitEnumAttrCaseGroup<string sym, list<BitEnumCaseBase> of, string str = sym> : BitEnumCaseGroup<sym, of, str>;
class I16BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 16>;
class I16BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 16>;
class I16BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 16>;
class I16BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 16>;
class I16BitEnumAttrCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 16>;
class I16BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 16>;
class I16BitEnumAttrCaseGroup<string sym, list<BitEnumCaseBase> of, string str = sym> : BitEnumCaseGroup<sym, of, str>;
class I32BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 32>;
class I32BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 32>;
class I32BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 32>;
class I32BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 32>;
class I32BitEnumAttrCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 32>;
class I32BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 32>;
class I32BitEnumAttrCaseGroup<string sym, list<BitEnumCaseBase> of, string str = sym> : BitEnumCaseGroup<sym, of, str>;
class I64BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 64>;
class I64BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 64>;
class I64BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 64>;
class I64BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 64>;
class I64BitEnumAttrCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 64>;
class I64BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 64>;
class I64BitEnumAttrCaseGroup<string sym, list<BitEnumCaseBase> of, string str = sym> : BitEnumCaseGroup<sym, of, str>;

class EnumInfo<string name, string descr, list<EnumCase> cases, int width> {
  // The name of the Rust type.
  string className = name;
  string summary = descr;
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

class BitEnumBase {
  // What is printed between two cases: `|` or `,`, with any spaces.
  string separator = "|";
  // Whether a group is printed in place of its members.
  bit printBitEnumPrimaryGroups = 0;
  // This has no effect, and setting it is warned about.
  bit printBitEnumQuoted = 0;
}

// Enums that are stored through `EnumAttr`, or as a parameter.

class IntEnum<string name, string descr, list<EnumCase> cases, int width> : EnumInfo<name,
    !if(!empty(descr), "allowed i" # width # " cases: " # !interleave(!foreach(c, cases, c.value), ", "), descr),
    cases, width>;
class BitEnum<string name, string descr, list<BitEnumCaseBase> cases, int width>
    : EnumInfo<name, descr, cases, width>, BitEnumBase;
class I32Enum<string name, string descr, list<EnumCase> cases> : IntEnum<name, descr, cases, 32>;
class I64Enum<string name, string descr, list<EnumCase> cases> : IntEnum<name, descr, cases, 64>;
class I8BitEnum<string name, string descr, list<BitEnumCaseBase> cases> : BitEnum<name, descr, cases, 8>;
class I16BitEnum<string name, string descr, list<BitEnumCaseBase> cases> : BitEnum<name, descr, cases, 16>;
class I32BitEnum<string name, string descr, list<BitEnumCaseBase> cases> : BitEnum<name, descr, cases, 32>;
class I64BitEnum<string name, string descr, list<BitEnumCaseBase> cases> : BitEnum<name, descr, cases, 64>;

// Enums that are also constraints: an integer attribute that holds one of their values.

class EnumValuePred<string name, list<EnumCase> cases> : TestPred<"Case"> {
  string text = name;
  list<EnumCase> enumerants = cases;
}
class EnumIntegerAttr<I type, string name, string descr, list<EnumCase> cases> : Attr<
    And<[AttrKindPred<"Integer">, InnerPred<"AttrType", type.predicate>, EnumValuePred<name, cases>]>, descr,
    "IntegerAttr"> {
  let valueType = type;
}
class EnumAttrInfo<I type, string name, string descr, list<EnumCase> cases>
    : EnumInfo<name, descr, cases, type.bitwidth>, EnumIntegerAttr<type, name, descr, cases> {
  // Whether the generic form refuses another integer while parsing, rather than while verifying.
  bit genSpecializedAttr = 1;
}
class IntEnumAttr<I type, string name, string descr, list<EnumCase> cases> : EnumAttrInfo<type, name,
    !if(!empty(descr), "allowed " # type.summary # " cases: " # !interleave(!foreach(c, cases, c.value), ", "), descr),
    cases>;
class BitEnumAttr<I type, string name, string descr, list<BitEnumCaseBase> cases>
    : EnumAttrInfo<type, name, descr, cases>, BitEnumBase;
class I32EnumAttr<string name, string descr, list<I32EnumAttrCase> cases> : IntEnumAttr<I32, name, descr, cases>;
class I64EnumAttr<string name, string descr, list<I64EnumAttrCase> cases> : IntEnumAttr<I64, name, descr, cases>;
class I8BitEnumAttr<string name, string descr, list<BitEnumCaseBase> cases> : BitEnumAttr<I8, name, descr, cases>;
class I16BitEnumAttr<string name, string descr, list<BitEnumCaseBase> cases> : BitEnumAttr<I16, name, descr, cases>;
class I32BitEnumAttr<string name, string descr, list<BitEnumCaseBase> cases> : BitEnumAttr<I32, name, descr, cases>;
class I64BitEnumAttr<string name, string descr, list<BitEnumCaseBase> cases> : BitEnumAttr<I64, name, descr, cases>;
class DefaultValuedEnumAttr<EnumAttrInfo attr, EnumCase case> : DefaultValuedAttr<attr, case.symbol>;
class ConstantEnumCase<Attr attr, string case> : ConstantAttr<attr, case>;

class EnumProp<EnumInfo info> : Property<EnumIntegerAttr<I<info.bitwidth>, info.className, info.summary, info.enumerants>> {
  EnumInfo enum = info;
}

class EnumParameter<EnumInfo info> : AttrParameter<info.className, "an enum of type " # info.className> {
  EnumInfo enum = info;
}

// An attribute of the dialect that holds a value of the enum.
class EnumAttr<Dialect d, EnumInfo info, string name = "", list<Trait> traits = []>
    : AttrDef<d, info.className, traits> {
  EnumInfo enum = info;
  let summary = info.summary;
  let description = info.description;
  let mnemonic = name;
  let parameters = (ins EnumParameter<info>:$value);
  let assemblyFormat = "$value";
}

#endif
