// What the C++ of a foreign spec means. A port includes that spec and then this file. `docs/ports.md` describes it.
#ifndef OPSMITH_PORTS_TD
#define OPSMITH_PORTS_TD
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"

// MLIR's own include files lack the classes that the files under `opsmith/` are built on.
#ifndef OPSMITH_CONSTRAINTS_TD
class TestPred<string name> : Pred { string test = name; }
class ExactlyPred<string mlir> : TestPred<"Exactly"> { string text = mlir; }
class ListedPred<string name> : TestPred<"Listed"> { string text = name; }
class RangePred<string measure, int least, int most> : TestPred<measure> { int min = least; int max = most; }
class InnerPred<string part, Pred pred> : TestPred<part> { Pred inner = pred; }
class ConstantPred<Attr attribute, string val> : TestPred<"Constant"> { Attr attr = attribute; string value = val; }
class PartsPred<string name, list<string> names> : TestPred<name> { list<string> parts = names; string words = ""; }
class PartTypePred<string name, Pred pred> : PartsPred<"TypeOf", [name]> { Pred inner = pred; }
class DerivedTypePred<string name, string from, string to, string how> : PartsPred<name, [from, to]> {
  string transformer = how;
}
class DeclaredTrait<string name> : Trait { string trait = name; }
class MarkerTrait<string name> : Trait { string trait = name; }
class AsmResultNames<list<string> resultNames> : NativeOpTrait<"AsmResultNames"> { list<string> names = resultNames; }
class AsmDefaultDialect<string name> : NativeOpTrait<"AsmDefaultDialect"> { string dialect = name; }
#endif

class PortWord;

// Ops. The fields have the names of those that they change, and a later port of an op wins.

class PortOfOps<string format, list<Trait> more> : PortWord {
  // In place of the op's own format or parser, unless it is empty.
  string assemblyFormat = format;
  // Beside the op's own.
  list<Trait> traits = more;
  // Each entry takes the place of the op's entry of that name.
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  // 0 says that the traits check all that the C++ did.
  bit hasVerifier = ?;
  bit hasRegionVerifier = ?;
}
class PortOp<Op op, string format = "", list<Trait> traits = []> : PortOfOps<format, traits> { Op target = op; }
// Every op that derives from the class of this name.
class PortOpClass<string name, string format = "", list<Trait> traits = []> : PortOfOps<format, traits> {
  string className = name;
}

// What a trait in C++ checks. Every op that has it gets these traits, and keeps its name.
class PortTrait<Trait trait, list<Trait> meaning = []> : PortWord {
  Trait target = trait;
  list<Trait> traits = meaning;
}

// Types and attributes.

class PortDef<AttrOrTypeDef definition, string format = ""> : PortWord {
  AttrOrTypeDef target = definition;
  string assemblyFormat = format;
  // In place of all its parameters.
  dag parameters = ?;
  string mnemonic = ?;
  bit genVerifyDecl = ?;
}

// A parameter that is a list in square brackets. If `omitsEmpty`, `struct`, `params` and optional groups leave it out
// when it has no entries.
class BracketedList<string element, bit omitsEmpty = 0> : ArrayRefParameter<element> {
  bit isBracketed = 1;
  let defaultValue = !if(omitsEmpty, "{}", "");
}

// What `custom<name>(…)` stands for, in every format. `$0` to `$9` are its arguments, and `$*` is all of them.
class PortDirective<string name, string elements> : PortWord {
  string directive = name;
  string format = elements;
}

// Predicates. Each meaning is a constraint on types or on attributes.

class PortOfCpp<string cpp, Constraint constraint> : PortWord {
  string path = cpp;
  Constraint meaning = constraint;
}
// The function at this path, which takes one type or attribute, is true of what meets the constraint.
class PortFunction<string path, Constraint meaning> : PortOfCpp<path, meaning>;
// `isa` of the class or interface at this path is true of what meets the constraint.
class PortClass<string path, Constraint meaning> : PortOfCpp<path, meaning>;
// The whole of a `CPred` on `$_self`.
class PortPred<CPred pred, Constraint meaning> : PortOfCpp<"ported::" # !cast<string>(pred), meaning> {
  CPred target = pred;
}

// The types that are written with this name, such as "quant.uniform", whether or not a spec defines them. For "quant."
// it is every type of the dialect.
class SpelledPred<string name> : TestPred<"Spelled"> { string text = name; }
class SpelledType<string name> : Type<SpelledPred<name>, "!" # name # " type">;

#endif
