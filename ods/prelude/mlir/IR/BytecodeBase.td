// How C++ encodes a dialect's types and attributes. Nothing is generated from these, and as in MLIR they cannot be
// included together with `OpBase.td`.
#ifndef OPSMITH_BYTECODEBASE_TD
#define OPSMITH_BYTECODEBASE_TD

class Bytecode<string parse = "", string build = "", string print = "", string get = "", string t = ""> {
  string cParser = parse;
  string cBuilder = build;
  string cPrinter = print;
  string cGetter = get;
  string cType = t;
  string printerPredicate = "";
}
// Each of these replaces one field of `t`.
class CopyOfBytecode<Bytecode t> : Bytecode<t.cParser, t.cBuilder, t.cPrinter, t.cGetter, t.cType>;
class WithParser<string p = "", Bytecode t = Bytecode<>> : CopyOfBytecode<t> { let cParser = p; }
class WithBuilder<string b = "", Bytecode t = Bytecode<>> : CopyOfBytecode<t> { let cBuilder = b; }
class WithPrinter<string p = "", Bytecode t = Bytecode<>> : CopyOfBytecode<t> { let cPrinter = p; }
class WithGetter<string g = "", Bytecode t = Bytecode<>> : CopyOfBytecode<t> { let cGetter = g; }
class WithType<string ty = "", Bytecode t = Bytecode<>> : CopyOfBytecode<t> { let cType = ty; }

class CompositeBytecode<string t = ""> : WithType<t>;
class AttributeKind : WithParser;
class TypeKind : WithParser;
class KnownWidthAPInt<string s> : WithParser<s>;
class KnownSemanticsAPFloat<string s> : WithParser<s>;
class ResourceHandle<string s> : WithParser<s>;
class LocalVar<string t, string d> : WithParser<d, WithType<t>>;
class List<Bytecode t> : WithGetter<"", t>;
class Array<Bytecode t> {
  Bytecode elemT = t;
  string cBuilder = "";
}
def Attribute : AttributeKind;
def Type : TypeKind;
foreach name = ["Blob", "Bool", "SignedVarInt", "VarInt"] in
  def "" # name : WithParser;
def BoolList : List<Bool>;
def SignedVarIntList : List<SignedVarInt>;

def attr;
def type;
def none;
class DialectAttrOrType<dag d> {
  dag members = d;
  string cType = "";
  string postProcess = "";
}
class DialectAttribute<dag d> : DialectAttrOrType<d>, AttributeKind;
class DialectType<dag d> : DialectAttrOrType<d>, TypeKind;
def ReservedOrDead : DialectAttrOrType<(none)>;

class DialectEncodings<string d> {
  string dialect = d;
  list<DialectAttrOrType> elems = [];
  string refusal = "remove it: a dialect's types and attributes are stored as their text";
}
class DialectAttributes<string d> : DialectEncodings<d>;
class DialectTypes<string d> : DialectEncodings<d>;

#endif
